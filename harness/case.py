"""A case: a named graph within the stated limits, and its form as plain data."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from opconform.harness.assembly import build_graph, spelt_steps
from opconform.harness.dtypes import DTYPES, QUANTISED, Array, numpy_dtype, stored_value
from opconform.harness.errors import FieldError
from opconform.harness.graph import Graph, addressable
from opconform.harness.indexmap import parts
from opconform.harness.inputs import literal_input
from opconform.harness.inputs.arithmetic import check_exact
from opconform.harness.operators import Quant, values
from opconform.harness.operators.contract import MAX_TENSORS

MAX_RANK = 16  # the kernels split axes in two, and NumPy 1 has 32
MAX_STEPS = 64
MAX_TENSOR_BYTES = 4 * 2**30


class Case(NamedTuple):
    """A must-reject case is one whose graph is not valid."""

    id: str
    graph: Graph
    literal: bytes | None = None  # the file's own `input`, run as well as the generated ones
    source: str = ""  # what to give `opconform run` to load it again: a path or `@suite`

    @property
    def bundled(self) -> bool:
        return self.source.startswith("@")


def _check_tensors(op: str, shapes: Sequence[Any], dtype: str) -> None:
    """The outputs of a step or, with no `op`, the graph's inputs."""
    size = 0
    for shape in shapes:
        count = math.prod(shape)
        size += count * DTYPES[dtype].itemsize
        if shape and min(shape) < 0:
            raise FieldError("shape", "a size may not be negative")
        if len(shape) > MAX_RANK:
            cause = f"has rank {len(shape)}; the limit is {MAX_RANK}"
        elif size > MAX_TENSOR_BYTES:
            cause = f"would take {size:,} bytes; the limit is {MAX_TENSOR_BYTES:,}"
        elif not count and not addressable(shape, dtype):
            cause = "is empty, but its other sizes overflow an index"
        else:
            continue
        raise FieldError("shape", f"{op}'s output {cause}" if op else f"the input {cause}")


def check_limits(graph: Graph) -> None:
    """Raise FieldError unless the graph can be run and judged exactly."""
    if len(graph.steps) > MAX_STEPS:
        raise FieldError("steps", f"a graph may have {MAX_STEPS} steps at most")
    shapes = graph.shapes
    if len(shapes) > MAX_TENSORS:
        raise FieldError("shapes", f"a graph may have {MAX_TENSORS} inputs at most")
    _check_tensors("", shapes, graph.dtype)
    for step in graph.steps:
        if step.out_shape is not None:
            _check_tensors(step.op, step.out_shapes, step.out_dtype)
    if graph.valid and not graph.moves_data:
        check_exact(graph)


def make_quant(scale: Any, zero_point: Any, dtype: str) -> Quant:
    """Raises FieldError."""
    try:
        if dtype not in QUANTISED:
            raise ValueError(f"a quantised dtype is one of {', '.join(QUANTISED)}, not {dtype}")
        quant = Quant(values.scale(scale), values.integer(zero_point))
        stored_value(quant.zero_point, dtype)
    except ValueError as error:
        raise FieldError("quant", str(error)) from None
    return quant


def literal_array(flat: Sequence[Any], dtype: str) -> Array:
    """Numbers, or their text, as a flat array. Raises ValueError if the dtype cannot hold one."""
    return np.array([stored_value(values.number(v), dtype) for v in flat], numpy_dtype(dtype))


def definition(case: Case) -> dict[str, Any]:
    """The case as a case file would spell it, without its name and with every default filled in."""
    graph = case.graph
    calls = [{key: v for key, v in call.items() if v is not None} for call in spelt_steps(graph)]
    # A lone quantize or reshape stays under `steps`, where its dtype or shape is its own.
    flat = len(calls) == 1 and not {"shape", "dtype", "inputs"} & calls[0].keys()
    shapes = graph.shapes
    spelt: dict[str, Any] = (
        {"shapes": list(map(list, shapes))} if shapes[1:] else {"shape": list(shapes[0])}
    )
    spelt["dtype"] = graph.dtype
    if graph.quant:
        spelt["quant"] = graph.quant._asdict()
    spelt = {"op": None, **spelt, **calls[0]} if flat else {**spelt, "steps": calls}
    if not graph.valid:
        spelt["expect"] = "reject"
    if case.literal is not None:
        x = literal_input(graph, case.literal)
        x = x.astype(np.float64) if DTYPES[graph.dtype].extended else x
        lists = [part.ravel().tolist() for part in parts(x, graph.shapes)]
        spelt["input"] = lists if len(lists) > 1 else lists[0]
    return spelt


_ENCODER = json.JSONEncoder(separators=(",", ":"), default=str, check_circular=False)


def definition_text(case: Case) -> str:
    """The definition as JSON, with complex numbers as text. Equal cases give equal text."""
    return _ENCODER.encode(definition(case))


def from_definition(case_id: str, spelt: Mapping[str, Any], source: str = "") -> Case:
    """The inverse of `definition`. Validity follows from the graph. Raises FieldError."""
    rest = dict(spelt)
    shape, *more = map(tuple, rest.pop("shapes", None) or [rest.pop("shape")])
    dtype = rest.pop("dtype", "float32")
    given, flat = rest.pop("quant", None), rest.pop("input", None)
    rest.pop("expect", None)
    quant = make_quant(given["scale"], given["zero_point"], dtype) if given else None
    calls = [
        (step["op"], {key: value for key, value in step.items() if key != "op"})
        for step in rest.get("steps", [rest])
    ]
    graph = build_graph(shape, dtype, quant, calls, more)
    check_limits(graph)
    if flat is not None and len(graph.shapes) > 1:
        flat = [value for part in flat for value in part]
    literal = None if flat is None else literal_array(flat, dtype).tobytes()
    return Case(case_id, graph, literal, source)
