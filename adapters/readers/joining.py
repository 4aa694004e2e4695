"""Nodes of a model as one graph."""

from __future__ import annotations

from collections.abc import Sequence

from opconform.adapters.readers.network import Node, Tensor
from opconform.adapters.readers.reading import NO_SHAPE, NoCase
from opconform.harness.assembly import build_graph
from opconform.harness.case import check_limits, make_quant
from opconform.harness.dtypes import DTYPES
from opconform.harness.errors import FieldError
from opconform.harness.graph import Graph
from opconform.harness.operators import OPERATORS, Params, Quant


def exact_graph(node: Node) -> Graph:
    """One node, with an input for each of its own. Raises NoCase."""
    graph = joined_graph([node])
    for due, shape in zip(node.outputs, graph.out_shapes, strict=True):
        if due.shape not in (None, shape):
            raise NoCase(
                f"the model gives its output as {list(due.shape or ())}, not {list(shape)}"
            )
    return graph


def joined_graph(nodes: Sequence[Node]) -> Graph:
    """What the nodes take from elsewhere are its inputs. Raises NoCase."""
    for node in nodes:
        if node.problem or not node.inputs:
            raise NoCase(node.problem or "it lacks an input")
    inputs, calls = _wired(nodes)
    dtype, shapes = inputs[0].dtype, [tensor.shape for tensor in inputs if tensor.shape is not None]
    if len(shapes) < len(inputs):
        raise NoCase(NO_SHAPE)
    if dtype not in DTYPES:
        raise NoCase(f"its input's dtype is {dtype}, which a case cannot have")
    if any(tensor.dtype != dtype for tensor in inputs):
        raise NoCase("its inputs differ in dtype")
    try:
        # dequantize names its own scale, so a graph that starts with it needs no `quant`.
        given = None if calls[0][0] == "dequantize" else _quant(nodes, inputs)
        quant = make_quant(*given, dtype) if given else None
        graph = build_graph(shapes[0], dtype, quant, calls, shapes[1:])
        if not graph.valid:
            raise NoCase(f"it is invalid at shape {list(shapes[0])}: {graph.violation()}")
        check_limits(graph)
    except FieldError as error:
        raise NoCase(str(error)) from None
    if reason := graph.left_open():
        raise NoCase(reason)
    return graph


def _quant(nodes: Sequence[Node], inputs: Sequence[Tensor]) -> Quant | None:
    """ONNX may name the quantisation only where a result is used, or give the inputs several."""
    results = [t for node in nodes for t in node.outputs if t.dtype == inputs[0].dtype]
    if any(tensor.per_axis for tensor in inputs):
        raise NoCase("its input is quantised per axis")
    named = {tensor.quant for tensor in inputs} - {None} or {t.quant for t in results} - {None}
    return named.pop() if len(named) == 1 else None


def _wired(nodes: Sequence[Node]) -> tuple[list[Tensor], list[tuple[str, Params]]]:
    """The inputs, and the steps as a case file would name and connect them."""
    names: dict[Tensor, str] = {}
    inputs: list[Tensor] = []
    steps: list[tuple[str, Params]] = []
    for node in nodes:
        values: list[list[str]] = [[]]
        for tensor in node.inputs:
            if tensor not in names or len(nodes) == 1:
                names[tensor] = f"x{len(inputs)}"
                inputs.append(tensor)
            values[0].append(names[tensor])
        used: set[str] = set()
        for op, params, takes in node.calls:
            taken = values[-1] if takes is None else [values[n][k] for n, k in takes]
            name, operator = f"s{len(steps)}", OPERATORS[op]
            steps.append((op, {**params, "inputs": taken, "name": name}))
            used.update(taken)
            parts = [f"{name}.{k}" for k in range(operator.output_count(params))]
            values.append(parts if operator.several_outputs else [name])
        results = [name for made in values[1:] for name in made if name not in used]
        if len(results) != len(node.outputs):
            raise NoCase(f"it has {len(node.outputs)} outputs, not {len(results)}")
        names.update(zip(node.outputs, results, strict=True))
    return inputs, steps
