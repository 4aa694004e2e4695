"""Each operator as a node in ONNX's textual syntax."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Mapping, Sequence

from opconform.adapters.builders.forms import (
    as_depth_step,
    crops_border,
    reverses_by_default,
    takes_lower_ranks,
    weight_values,
)
from opconform.adapters.builders.parameters import Parameters, index_tensor, tensor
from opconform.adapters.builders.source import dtype_source, quoted
from opconform.adapters.builders.table import Limits, Spelling
from opconform.harness.dtypes import DTYPES, FLOAT8, Array
from opconform.harness.operators import Step
from opconform.harness.operators.base import numbers_in
from opconform.harness.operators.layout import first_blocked_axis
from opconform.harness.script import Package, literal

ONNX = Package("onnx", "onnx", "1.14")
AXES_OPSET = 18  # from which Resize can be told which axes it changes

PLAIN_DTYPES = frozenset(DTYPES) - set(FLOAT8)
_FLOAT8 = ("float8_e4m3fn", "float8_e4m3fnuz", "float8_e5m2", "float8_e5m2fnuz")
_TYPES = {
    **{dtype: dtype.replace("_", "") for dtype in (*PLAIN_DTYPES, *_FLOAT8)},
    "float32": "float",
    "float64": "double",
}


def tensor_type(dtype: str, dims: Sequence[int | None]) -> str:
    return _TYPES[dtype] + (str(list(dims)).replace("None", "?") if dims else "")


class Operands:
    """What a model's nodes take beside data. Each method adds one for the node that makes `y`."""

    def __init__(self, opset: int, settings: Mapping[str, str]) -> None:
        self.opset, self.y, self.parameters = opset, "", Parameters(settings)
        self.written: list[str] = []
        self.appended: list[str] = []

    def write(self, role: str, dtype: str, shape: Sequence[int], values: Sequence[float]) -> str:
        name = f"{self.y}_{role}"
        self.written.append(f"{tensor_type(dtype, shape)} {name} = {{{str(list(values))[1:-1]}}}")
        return name

    def parameter(self, role: str, array: Array) -> str:
        if self.parameters.at_runtime:
            return self.parameters.add_input(array)
        return self.write(role, array.dtype.name, array.shape, array.ravel().tolist())

    def integers(self, role: str, values: Sequence[int]) -> str:
        return self.parameter(role, tensor(values))

    def append(self, role: str, dtype: str, value: complex) -> str:
        """For a scalar of any dtype: the textual syntax cannot spell them all."""
        name, array = f"{self.y}_{role}", f"np.array({literal(value)}, {dtype_source(dtype)})"
        made = f'onnx.numpy_helper.from_array({array}, "{name}")'
        self.appended.append(f"proto.graph.initializer.append({made})")
        return name


# A node's attributes, and the inputs that follow its first.
_Written = tuple[Mapping[str, object], Sequence[str]]


_Write = Callable[[Step, Operands], _Written]


@dataclasses.dataclass(frozen=True)
class OnnxSpelling(Spelling[_Write]):
    op_type: str
    since: Callable[[Step], int]  # the first opset that has it with these parameters and dtypes


def _blocks(step: Step, operands: Operands) -> _Written:
    p = as_depth_step(step).params
    # DCR is the default, and the only order of the opsets that have no `mode`.
    mode = {"mode": '"CRD"'} if p["mode"] == "CRD" else {}
    return {"blocksize": p["block_size"], **mode}, ()


def _crd_since(opset: int) -> Callable[[Step], int]:
    return lambda step: 1 if step.params.get("mode") == "DCR" else opset


def _reshape(step: Step, operands: Operands) -> _Written:
    sizes = step.params["shape"]
    return {"allowzero": 1} if 0 in sizes else {}, [operands.integers("shape", sizes)]


def _reshape_since(step: Step) -> int:
    return 19 if step.dtype in _FLOAT8 else 14 if 0 in step.params["shape"] else 1


def _widths(step: Step, operands: Operands) -> str:
    widths = [pair[end] for end in (0, 1) for pair in step.params["pad_width"]]
    return operands.integers("pads", widths)


def _pad(step: Step, operands: Operands) -> _Written:
    pads, fill = _widths(step, operands), step.params["constant_values"]
    if repr(fill) in ("0", "0.0", "0j", "False"):
        return {}, [pads]
    return {}, [pads, operands.append("fill", step.dtype, fill)]


def _pad_since(step: Step) -> int:
    return 21 if step.dtype in _FLOAT8 else 13 if DTYPES[step.dtype].kind in "bc" else 11


def _pad_corner(step: Step) -> str | None:
    is_old = DTYPES[step.dtype].extended and ONNX.release() < (1, 19)
    return f"takes {step.dtype} constants from onnx 1.19" if is_old else None


def _border(step: Step, operands: Operands) -> _Written:
    return {"mode": quoted(step.params["border"])}, [_widths(step, operands)]


def _border_since(step: Step) -> int:
    return max(_pad_since(step), 19 if step.params["border"] == "wrap" else 1)


def _slice(step: Step, operands: Operands) -> _Written:
    p = step.params
    starts, ends, strides = (operands.integers(k, p[k]) for k in ("starts", "ends", "strides"))
    return {}, [starts, ends, operands.write("axes", "int64", [len(p["axes"])], p["axes"]), strides]


def _taking(key: str) -> _Write:
    return lambda step, operands: ({}, [operands.integers(key, step.params[key])])


def _indexed(step: Step, operands: Operands) -> _Written:
    """An attribute at its default of 0 is left out, as the first GatherND has none."""
    attributes = {key: step.params[key] for key in ("axis", "batch_dims") if step.params.get(key)}
    return attributes, [operands.parameter("indices", index_tensor(step))]


def _gather_since(step: Step) -> int:
    return 11 if min(numbers_in([step.params["indices"], step.params["axis"]])) < 0 else 1


def _tuples_since(step: Step) -> int:
    p = step.params
    return 29 if p["index_dtype"] == "int32" else 12 if p.get("batch_dims") else 11


def _resize(step: Step, operands: Operands) -> _Written:
    p, first = step.params, first_blocked_axis(step.params["layout"])
    attributes: dict[str, object] = {
        "mode": '"nearest"',
        "coordinate_transformation_mode": quoted(p["coordinates"]),
        "nearest_mode": quoted(p["rounding"]),
    }
    sizes, spatial = p["sizes"], range(first, first + len(step.shape) - 2)
    if operands.opset >= AXES_OPSET:
        attributes["axes"] = list(spatial)
    else:
        sizes = [*step.shape[: spatial.start], *sizes, *step.shape[spatial.stop :]]
    # `roi` and `scales` are not used. Before opset 13 they are there all the same, and empty.
    # Later they are left blank, as old parsers take no name in quotes.
    unused = "" if operands.opset >= 13 else operands.write("unused", "float32", [0], [])
    return attributes, [unused, unused, operands.integers("sizes", sizes)]


def _split(step: Step, operands: Operands) -> _Written:
    p = step.params
    if operands.opset < 13:
        return {"axis": p["axis"], "split": p["sizes"]}, ()
    return {"axis": p["axis"]}, [operands.integers("sizes", p["sizes"])]


def _axes_since(opset: int) -> Callable[[Step], int]:
    """Opset 11 brought negative axes."""
    return lambda s: 11 if min(s.params.get("axes") or [s.params.get("axis", 0)]) < 0 else opset


def _linear(step: Step, operands: Operands) -> _Written:
    p = step.params
    scale = operands.write("scale", "float32", [], [p["scale"]])
    return {}, [scale, operands.write("zero", p.get("dtype", step.dtype), [], [p["zero_point"]])]


def _linear_since(step: Step) -> int:
    return 21 if {step.dtype, step.out_dtype} & {"int16", "uint16"} else 10


def _conv(step: Step, operands: Operands) -> _Written:
    keys = ("kernel_shape", "strides", "pads", "dilations", "group")
    weights = operands.write("weights", "float32", *weight_values(step))
    return {key: step.params[key] for key in keys}, [weights]


_EVERY_TYPE, _NO_FLOAT8 = Limits(dtypes=_TYPES), Limits(dtypes=PLAIN_DTYPES)
_PIXELS = _NO_FLOAT8._replace(ranks=(4,))  # at that rank a pixel shuffle is a CRD depth operator
_DEPTH = _PIXELS._replace(layouts=("NCHW",))
_INDEXED = _NO_FLOAT8._replace(choices={"index_dtype": ("int32", "int64")})
_BORDERS = _EVERY_TYPE._replace(choices={"border": ("reflect", "edge", "wrap")})
SPELLINGS = {
    "depth_to_space": OnnxSpelling(_blocks, "DepthToSpace", _crd_since(11), writable=_DEPTH),
    "space_to_depth": OnnxSpelling(_blocks, "SpaceToDepth", _crd_since(28), writable=_DEPTH),
    "pixel_shuffle": OnnxSpelling(_blocks, "DepthToSpace", _crd_since(11), writable=_PIXELS),
    "pixel_unshuffle": OnnxSpelling(_blocks, "SpaceToDepth", _crd_since(28), writable=_PIXELS),
    "slice": OnnxSpelling(_slice, "Slice", _axes_since(10), writable=_NO_FLOAT8),
    "concat": OnnxSpelling(
        lambda s, _: ({"axis": s.params["axis"]}, ()), "Concat", _axes_since(4), writable=_NO_FLOAT8
    ),
    "split": OnnxSpelling(_split, "Split", _axes_since(2), writable=_NO_FLOAT8),
    "transpose": OnnxSpelling(
        lambda s, _: ({"perm": s.params["axes"]} if s.params["axes"] else {}, ()),
        "Transpose",
        lambda s: 21 if s.dtype in _FLOAT8 else 1,
        writable=_EVERY_TYPE,
        corner=reverses_by_default,
    ),
    "reshape": OnnxSpelling(_reshape, "Reshape", _reshape_since, writable=_EVERY_TYPE),
    "pad": OnnxSpelling(_pad, "Pad", _pad_since, writable=_EVERY_TYPE, corner=_pad_corner),
    "border_pad": OnnxSpelling(
        _border, "Pad", _border_since, writable=_BORDERS, corner=crops_border
    ),
    "tile": OnnxSpelling(_taking("reps"), "Tile", lambda s: 6, writable=_NO_FLOAT8),
    "expand": OnnxSpelling(_taking("sizes"), "Expand", lambda s: 8, writable=_NO_FLOAT8),
    "gather": OnnxSpelling(_indexed, "Gather", _gather_since, writable=_INDEXED),
    "gather_elements": OnnxSpelling(_indexed, "GatherElements", lambda s: 11, writable=_INDEXED),
    "gather_nd": OnnxSpelling(_indexed, "GatherND", _tuples_since, writable=_INDEXED),
    "scatter_elements": OnnxSpelling(_indexed, "ScatterElements", lambda s: 11, writable=_INDEXED),
    "scatter_nd": OnnxSpelling(_indexed, "ScatterND", _tuples_since, writable=_INDEXED),
    "resize_nearest": OnnxSpelling(
        _resize, "Resize", lambda s: 11, writable=_NO_FLOAT8, corner=takes_lower_ranks
    ),
    "quantize": OnnxSpelling(_linear, "QuantizeLinear", _linear_since),
    "dequantize": OnnxSpelling(_linear, "DequantizeLinear", _linear_since),
    "relu": OnnxSpelling(lambda s, _: ({}, ()), "Relu", lambda s: 1),
    "conv2d": OnnxSpelling(_conv, "Conv", lambda s: 1, writable=Limits(layouts=("NCHW",))),
}


def first_opset(step: Step) -> int:
    return max(SPELLINGS[step.op].since(step), 13 if step.dtype == "bfloat16" else 1)


def node_text(step: Step, xs: Sequence[str], ys: Sequence[str], operands: Operands) -> str:
    entry, operands.y = SPELLINGS[step.op], ys[0]
    attributes, inputs = entry.write(step, operands)
    listed = ", ".join([f"{key} = {value}" for key, value in attributes.items()])
    head = f"{entry.op_type}<{listed}>" if listed else entry.op_type
    return f"{', '.join(ys)} = {head}({', '.join([xs[0], *inputs, *xs[1:]])})"
