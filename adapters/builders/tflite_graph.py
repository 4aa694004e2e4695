"""Graphs as TFLite's tensors and operators, in plain data that the two file writers share."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from opconform.adapters.builders.source import (
    blocks_and_margins,
    calls,
    input_dims,
    is_depthwise,
    pad_pairs,
    padding_name,
    weight_values,
)
from opconform.harness.adapter import Dims
from opconform.harness.graph import Graph
from opconform.harness.operators import Quant, Step
from opconform.harness.operators.base import zero_of


class Tensor(NamedTuple):
    dims: Dims
    dtype: str
    quant: Quant | None = None
    values: Sequence[Any] | None = None  # a constant's, flat
    name: str = ""


class Operator(NamedTuple):
    """One builtin, without the tensors that it takes from and gives to its neighbours."""

    code: str
    constants: Sequence[Tensor] = ()
    options: str = ""  # the name of its options table
    fields: Mapping[str, int] = {}  # that table's first fields, in the schema's order


class Node(NamedTuple):
    operator: Operator
    code_index: int
    inputs: list[int]
    output: int


class Model(NamedTuple):
    codes: list[tuple[str, int]]  # each builtin's name and version
    tensors: list[Tensor]
    nodes: list[Node]
    inputs: list[int]
    outputs: list[int]


def _vector(values: Sequence[int]) -> Tensor:
    return Tensor((len(values),), "int32", None, values)


def _pairs(pairs: Sequence[Sequence[int]]) -> Tensor:
    return Tensor((len(pairs), 2), "int32", None, [size for pair in pairs for size in pair])


def _fill(step: Step, key: str) -> Tensor:
    return Tensor((), step.dtype, step.quant, [step.params[key]])


def _depth(code: str, options: str) -> Callable[[Step], list[Operator]]:
    return lambda s: [Operator(code, (), options, {"blockSize": s.params["block_size"]})]


def _batch(code: str, options: str) -> Callable[[Step], list[Operator]]:
    def spell(step: Step) -> list[Operator]:
        # TFLite blocks every axis between the first and the last, so the others get blocks of 1.
        blocks, pairs = blocks_and_margins(step, 1, len(step.shape) - 1)
        return [Operator(code, (_vector(blocks), _pairs(pairs)), options)]

    return spell


def _pad(step: Step) -> list[Operator]:
    widths, value = _pairs(step.params["pad_width"]), step.params["constant_values"]
    if value == zero_of(step.quant) and repr(value) != "-0.0":
        return [Operator("PAD", (widths,), "PadOptions")]
    return [Operator("PADV2", (widths, _fill(step, "constant_values")), "PadV2Options")]


def _conv(step: Step) -> list[Operator]:
    p, padding, depthwise = step.params, padding_name(step), is_depthwise(step)
    shape, flat = weight_values(step, "IHWO" if depthwise else "OHWI")
    count = p["out_channels"]
    constants = (
        Tensor(tuple(shape), "float32", None, flat),
        Tensor((count,), "float32", None, [0] * count),
    )
    fields = {
        "padding": int(padding != "SAME"),
        "strideW": p["strides"][1],
        "strideH": p["strides"][0],
        **({"depthMultiplier": count // p["group"]} if depthwise else {}),
        "fusedActivationFunction": 0,
        "dilationWFactor": p["dilations"][1],
        "dilationHFactor": p["dilations"][0],
    }
    if depthwise:
        conv = Operator("DEPTHWISE_CONV_2D", constants, "DepthwiseConv2DOptions", fields)
    else:
        conv = Operator("CONV_2D", constants, "Conv2DOptions", fields)
    # Any other padding is an operator of its own, as in the files that TFLite's converter writes.
    return [conv] if padding else [Operator("PAD", (_pairs(pad_pairs(step)),), "PadOptions"), conv]


SPELLINGS: dict[str, Callable[[Step], list[Operator]]] = {
    "depth_to_space": _depth("DEPTH_TO_SPACE", "DepthToSpaceOptions"),
    "space_to_depth": _depth("SPACE_TO_DEPTH", "SpaceToDepthOptions"),
    "space_to_batch": _batch("SPACE_TO_BATCH_ND", "SpaceToBatchNDOptions"),
    "batch_to_space": _batch("BATCH_TO_SPACE_ND", "BatchToSpaceNDOptions"),
    "dilate": lambda s: [
        Operator("DILATE", (_vector(s.params["strides"]), _fill(s, "dilation_value")))
    ],
    "transpose": lambda s: [
        Operator("TRANSPOSE", (_vector(s.params["axes"]),), "TransposeOptions")
    ],
    "reshape": lambda s: [Operator("RESHAPE", (_vector(s.params["shape"]),))],
    "pad": _pad,
    "quantize": lambda s: [Operator("QUANTIZE")],
    "dequantize": lambda s: [Operator("DEQUANTIZE")],
    "relu": lambda s: [Operator("RELU")],
    "conv2d": _conv,
}


def _version(code: str, step: Step) -> int:
    """The operator version that TFLite's converter would write, from its op_version.cc."""
    dtype, rank = step.dtype, len(step.shape)
    base = 2 if dtype == "int8" else 1
    if code.endswith("_ND"):
        return 4 if dtype == "int16" else 3 if rank != 4 else base
    if code == "TRANSPOSE":
        by_rank = 6 if rank > 5 else 4 if rank > 4 else 1
        return max(by_rank, {"int16": 5, "bool": 3}.get(dtype, base))
    if code in ("PAD", "PADV2"):
        return max(4 if rank > 4 else 1, {"bool": 5, "int16": 3}.get(dtype, base))
    if code == "DEQUANTIZE":
        return 3 if dtype == "int16" else base
    if code == "QUANTIZE":
        return 2 if step.out_dtype == "int16" else 1
    if code == "CONV_2D":
        return 6 if step.params["group"] > 1 else 1
    if code == "DEPTHWISE_CONV_2D":
        return 2 if max(step.params["dilations"]) > 1 else 1
    return 1 if code in ("DILATE", "RESHAPE") else base


def input_quant(step: Step) -> Quant | None:
    """The quantisation that a step's input tensor must carry, as DEQUANTIZE has no parameters."""
    if step.op == "dequantize":
        return Quant(step.params["scale"], step.params["zero_point"])
    return step.quant


def describe(graphs: Sequence[Graph], settings: Mapping[str, str]) -> Model:
    dynamic = settings.get("shapes") == "dynamic"
    codes: dict[tuple[str, int], int] = {}
    tensors = [
        Tensor(input_dims(graph, settings), graph.dtype, input_quant(graph.steps[0]), None, f"x{i}")
        for i, graph in enumerate(graphs)
    ]
    position = {tensor.name: index for index, tensor in enumerate(tensors)}
    nodes = []

    def add(operator: Operator, step: Step, x: int, result: Tensor) -> int:
        code = codes.setdefault((operator.code, _version(operator.code, step)), len(codes))
        inputs = [x]
        for dims, dtype, quant, values, _ in operator.constants:
            inputs.append(len(tensors))
            tensors.append(Tensor(dims, dtype, quant, values, f"c{len(tensors)}"))
        nodes.append(Node(operator, code, inputs, len(tensors)))
        tensors.append(result)
        return len(tensors) - 1

    for step, x, y in calls(graphs):
        *padding, operator = SPELLINGS[step.op](step)
        source = position[x]
        if padding:
            sizes = (n + sum(pair) for n, pair in zip(step.shape, pad_pairs(step), strict=True))
            padded = tuple(None if dynamic else size for size in sizes)
            source = add(padding[0], step, source, Tensor(padded, step.dtype, name=f"{y}_padded"))
        # An invalid step's output has unknown sizes: a wrong guess could be the cause of a refusal.
        dims: Dims | None = step.out_shape
        if dims is None or (dynamic and step.op != "reshape"):
            dims = (None,) * len(step.shape if dims is None else dims)
        result = Tensor(dims, step.out_dtype, step.out_quant, None, y)
        position[y] = add(operator, step, source, result)
    every = range(len(graphs))
    return Model(list(codes), tensors, nodes, list(every), [position[f"y{i}"] for i in every])


def shape_fields(tensor: Tensor) -> tuple[Sequence[int], list[int] | None]:
    """A tensor's `shape` and `shape_signature`, in which an unknown size is 1 and -1."""
    shape = [1 if size is None else size for size in tensor.dims]
    if None not in tensor.dims:
        return shape, None
    return shape, [-1 if size is None else size for size in tensor.dims]
