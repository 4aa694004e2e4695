"""An ONNX model with its shapes worked out, from the graph alone and without its weights."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnx.inliner

from opconform.adapters.readers.network import Declared, Sizes
from opconform.harness.dtypes import Array
from opconform.harness.errors import InputError
from opconform.harness.operators import Shape

STANDARD = ("", "ai.onnx")
_NO_NAME = ("", "?", "*", "None", "-1")  # exporters write these for unrelated dimensions
_SMALL = 256  # elements; shapes, pads and scales have fewer, and only their values matter


def load_model(path: Path, sizes: Sizes) -> tuple[Any, list[str]]:
    """The model with functions inlined and shapes inferred, and the options still wanted."""
    model = onnx.load(path, format="protobuf", load_external_data=False)
    if not (model.HasField("graph") and model.ir_version and model.opset_import):
        raise InputError(f"{path}: is damaged, or is no ONNX or TFLite model: it has no graph")
    for graph in graphs(model.graph):
        for tensor in graph.initializer:
            _keep_if_small(tensor, path.parent)
    if model.functions:
        model = onnx.inliner.inline_local_functions(model)
    missing = _fix_inputs(model.graph, sizes)
    return _inferred(model), missing


def graphs(graph: Any) -> Iterator[Any]:
    yield graph
    for node in graph.node:
        for inner in subgraphs(node):
            yield from graphs(inner)


def subgraphs(node: Any) -> Iterator[Any]:
    for attribute in node.attribute:
        yield from [attribute.g] if attribute.HasField("g") else attribute.graphs


def _keep_if_small(tensor: Any, folder: Path) -> None:
    if math.prod(tensor.dims) > _SMALL:
        tensor.CopyFrom(
            onnx.TensorProto(name=tensor.name, dims=tensor.dims, data_type=tensor.data_type)
        )
    elif onnx.external_data_helper.uses_external_data(tensor):
        # Without the data file the value stays unknown, and whatever needs it is left out.
        with contextlib.suppress(OSError, ValueError, onnx.checker.ValidationError):
            onnx.external_data_helper.load_external_data_for_tensor(tensor, str(folder))
            tensor.data_location = onnx.TensorProto.DEFAULT


def _fix_inputs(graph: Any, sizes: Sizes) -> list[str]:
    weights = {tensor.name for tensor in graph.initializer}
    inputs = {info.name: info for info in graph.input if info.name not in weights}
    declared = {name: _declared(info) for name, info in inputs.items()}
    unranked = [name for name, dims in declared.items() if dims is None]
    only = sizes.shapes.get("", ()) if len(inputs) == 1 else ()
    ranked = {
        name: [None] * len(sizes.shapes.get(name, only)) if dims is None else dims
        for name, dims in declared.items()
    }
    fixed, missing = sizes.fix(ranked)
    missing += [f"--shape {name}=SIZE,..." for name in unranked if not fixed[name]]
    symbols = {}
    for name, dims in fixed.items():
        shape = inputs[name].type.tensor_type.shape
        for axis, size in enumerate(dims):
            dim = shape.dim.add() if name in unranked else shape.dim[axis]
            if isinstance(size, int):
                symbols[dim.dim_param] = dim.dim_value = size
    if missing or fixed != declared:
        for inner in graphs(graph):
            _refresh_recorded(inner, symbols)
    return missing


def _refresh_recorded(graph: Any, symbols: Mapping[str, int]) -> None:
    """Recorded shapes may date from other input sizes, and inference would let them stand.

    Only those of custom operators are kept, as inference cannot reach past one.
    """
    inferable = {name for node in graph.node if node.domain in STANDARD for name in node.output}
    for info in (*graph.input, *graph.value_info, *graph.output):
        if info.name in inferable and info.type.HasField("tensor_type"):
            info.type.tensor_type.ClearField("shape")
        for dim in info.type.tensor_type.shape.dim:
            if dim.dim_param and dim.dim_param in symbols:
                dim.dim_value = symbols[dim.dim_param]


def _declared(info: Any) -> Declared | None:
    if not info.type.HasField("tensor_type"):
        return []
    if not info.type.tensor_type.HasField("shape"):
        return None
    return [_size(dim) for dim in info.type.tensor_type.shape.dim]


def _size(dim: Any) -> int | str | None:
    if dim.HasField("dim_value"):
        return int(dim.dim_value) if dim.dim_value >= 0 else None
    return None if dim.dim_param in _NO_NAME else str(dim.dim_param)


def types(graph: Any) -> dict[str, tuple[Shape | None, int]]:
    """The shape, if all of it is known, and the element type of each of a graph's own tensors."""
    found: dict[str, tuple[Shape | None, int]] = {}
    for info in (*graph.output, *graph.value_info, *graph.input):
        dims = _declared(info)
        shape = tuple(dim for dim in dims or () if isinstance(dim, int))
        whole = dims is not None and len(shape) == len(dims)
        found[info.name] = shape if whole else None, info.type.tensor_type.elem_type
    found.update({t.name: (tuple(t.dims), t.data_type) for t in graph.initializer})
    return found


def constants(graph: Any) -> dict[str, Array]:
    """The small tensors whose values the graph holds."""
    held = {tensor.name: tensor for tensor in graph.initializer}
    for node in graph.node:
        if node.op_type == "Constant" and node.domain in STANDARD:
            held[node.output[0]] = onnx.helper.get_attribute_value(node.attribute[0])
    found = {}
    for name, value in held.items():
        if isinstance(value, int | float | list):
            array = np.array(value)
            found[name] = array.astype(np.float32) if array.dtype.kind == "f" else array
        elif isinstance(value, onnx.TensorProto) and _is_at_hand(value):
            found[name] = onnx.numpy_helper.to_array(value)
    return found


def _is_at_hand(tensor: Any) -> bool:
    external = onnx.external_data_helper.uses_external_data(tensor)
    return math.prod(tensor.dims) <= _SMALL and not external


def _inferred(model: Any) -> Any:
    """ONNX's inference stops at a shape that the graph computes, so fold that and infer again."""
    versions = {entry.domain: entry.version for entry in model.opset_import}
    while True:
        model = onnx.shape_inference.infer_shapes(model, data_prop=True)
        if not _fold(model.graph, {}, {}, versions):
            return model


def _fold(
    graph: Any,
    outer_types: Mapping[str, tuple[Shape | None, int]],
    outer_values: Mapping[str, Array],
    versions: dict[str, int],
) -> bool:
    known, held = {**outer_types, **types(graph)}, {**outer_values, **constants(graph)}
    changed = False
    for node in graph.node:
        for inner in subgraphs(node):
            changed |= _fold(inner, known, held, versions)
        value = _value(node, known, held, versions)
        if value is not None:
            changed, name = True, node.output[0]
            held[name] = value
            tensor = onnx.numpy_helper.from_array(value)
            node.CopyFrom(onnx.helper.make_node("Constant", [], [name], value=tensor))
    return changed


def _value(
    node: Any,
    known: Mapping[str, tuple[Shape | None, int]],
    held: Mapping[str, Array],
    versions: dict[str, int],
) -> Array | None:
    """The result of a node that does arithmetic on shapes, if its inputs are known."""
    if node.domain not in STANDARD or len(node.output) != 1 or any(subgraphs(node)):
        return None
    names = [name for name in node.input if name]
    shape = known.get(node.output[0], (None, 0))[0]
    if not names or shape is None or math.prod(shape) > _SMALL:
        return None
    if node.op_type == "Shape" and (measured := known.get(names[0], (None, 0))[0]) is not None:
        ends = {attribute.name: attribute.i for attribute in node.attribute}
        return np.array(measured[ends.get("start") : ends.get("end")], np.int64)
    if node.op_type in ("DepthToSpace", "SpaceToDepth") or not all(n in held for n in names):
        return None
    from onnx.reference import ReferenceEvaluator

    try:
        evaluator = ReferenceEvaluator(node, opsets=versions)
        return np.asarray(evaluator.run(None, {name: held[name] for name in names})[0])
    except Exception:  # the evaluator lacks the operator, so what follows from it stays unknown
        return None
