"""The operators of a TFLite model, in all of its subgraphs."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from ai_edge_litert import schema_py_generated as schema

from opconform.adapters.readers.network import Call, Network, Node, Sizes, Tensor
from opconform.adapters.readers.tflite_shapes import Entrances, declared, text
from opconform.harness.dtypes import DTYPES, QUANTISED, numpy_dtype
from opconform.harness.operators import Quant, Shape
from opconform.harness.operators.conv import same_pads

_KINDS = {code: name for name, code in vars(schema.BuiltinOperator).items() if name.isupper()}
_DTYPES = {code: name.lower() for name, code in vars(schema.TensorType).items() if name.isupper()}
_UNFUSED = "dilated convolution"


class _Unknown(Exception):
    """The file does not hold a value or shape that the call needs."""


class _Subgraph:
    def __init__(self, model: Any, index: int, data: bytes, interpreter: Any = None) -> None:
        self._model, self._index, self._data, self._interpreter = model, index, data, interpreter
        self._entries = model.subgraphs[index].tensors or []
        self.tensors = [_tensor(entry) for entry in self._entries]
        for detail in interpreter.get_tensor_details(index) if interpreter else ():
            if detail["index"] < len(self.tensors):  # the rest are kernels' scratch space
                self.tensors[detail["index"]].shape = tuple(detail["shape"].tolist())

    def shape(self, number: int) -> Shape:
        if (shape := self.tensors[number].shape) is None:
            raise _Unknown
        return shape

    def values(self, number: int) -> Any:
        """A tensor's values as nested lists."""
        buffer = self._model.buffers[self._entries[number].buffer]
        # A model over 2 GB keeps its data after the flatbuffer, and offset 1 marks none.
        outside = self._data[buffer.offset : buffer.offset + buffer.size] * (buffer.offset > 1)
        stored = outside if buffer.data is None else buffer.data.tobytes()
        dtype = self.tensors[number].dtype
        if stored and dtype in DTYPES:
            return np.frombuffer(stored, numpy_dtype(dtype)).reshape(self.shape(number)).tolist()
        if self._interpreter is None or dtype not in DTYPES:
            raise _Unknown
        return self._interpreter.get_tensor(number, self._index).tolist()

    def nodes(self) -> list[Node]:
        nodes = []
        for op in self._model.subgraphs[self._index].operators or ():
            node = self._node(op)
            nodes += _unfused(node) if _is_dilated(op.builtinOptions) else [node]
        return nodes

    def _node(self, op: Any) -> Node:
        code = self._model.operatorCodes[op.opcodeIndex]
        # Old files have only the deprecated field, which stops at 127.
        number = max(code.builtinCode, code.deprecatedBuiltinCode)
        kind = text(code.customCode) or _KINDS.get(number, f"operator {number}")
        if op.inputs is None or op.outputs is None or not len(op.inputs) or not len(op.outputs):
            return Node(kind, "", Tensor(), Tensor())
        name = text(self._entries[op.outputs[0]].name)
        node = Node(kind, name, self.tensors[op.inputs[0]], self.tensors[op.outputs[0]])
        if not code.customCode and (read_calls := _BLOCKS.get(kind) or _NEIGHBOURS.get(kind)):
            try:
                node.calls = read_calls(self, op)
            except _Unknown:
                if kind in _BLOCKS or _is_dilated(op.builtinOptions):
                    node.problem = "its sizes or parameters are known only as the model runs"
        return node


def _tensor(entry: Any) -> Tensor:
    dims = declared(entry)
    shape = tuple(size for size in dims if isinstance(size, int))
    tensor = Tensor(shape if len(shape) == len(dims) else None, _DTYPES.get(entry.type, "unknown"))
    given = entry.quantization
    if given and given.scale is not None and len(given.scale) and tensor.dtype in QUANTISED:
        tensor.per_axis = len(given.scale) > 1
        if not tensor.per_axis:
            zero_point = 0 if given.zeroPoint is None else int(given.zeroPoint[0])
            tensor.quant = Quant(float(given.scale[0]), zero_point)
    return tensor


Reader = Callable[[_Subgraph, Any], list[Call]]


def _depth(name: str) -> Reader:
    return lambda _, op: [(name, {"block_size": op.builtinOptions.blockSize, "layout": "NHWC"})]


def _batch(name: str, margins: str) -> Reader:
    def read_calls(graph: _Subgraph, op: Any) -> list[Call]:
        blocks, pairs = map(graph.values, op.inputs[1:])
        return [(name, {"block_shape": blocks, margins: pairs})]

    return read_calls


def _dilate(graph: _Subgraph, op: Any) -> list[Call]:
    strides, fill = map(graph.values, op.inputs[1:])
    return [("dilate", {"strides": strides, "dilation_value": np.ravel(fill)[0].item()})]


def _quantize(graph: _Subgraph, op: Any) -> list[Call]:
    result = graph.tensors[op.outputs[0]]
    return [("quantize", {**result.quant._asdict(), "dtype": result.dtype})] if result.quant else []


def _dequantize(graph: _Subgraph, op: Any) -> list[Call]:
    quant = graph.tensors[op.inputs[0]].quant
    return [("dequantize", quant._asdict())] if quant else []


def _is_dilated(options: Any) -> bool:
    if not isinstance(options, schema.Conv2DOptionsT | schema.DepthwiseConv2DOptionsT):
        return False
    gaps = (options.dilationHFactor, options.dilationWFactor)
    return bool(max(gaps) > 1 and options.strideH == options.strideW == 1)


def _conv(graph: _Subgraph, op: Any) -> list[Call]:
    options, shape, weights = op.builtinOptions, *map(graph.shape, op.inputs[:2])
    depthwise = isinstance(options, schema.DepthwiseConv2DOptionsT)
    conv = {
        "kernel_shape": list(weights[1:3]),
        "out_channels": weights[3 if depthwise else 0],
        "strides": [options.strideH, options.strideW],
        "dilations": [options.dilationHFactor, options.dilationWFactor],
        "group": shape[3] if depthwise else shape[3] // weights[3],
        "layout": "NHWC",
    }
    same = options.padding == schema.Padding.SAME
    conv["pads"] = same_pads(shape[1:3], conv) if same else [0] * 4
    relu = options.fusedActivationFunction == schema.ActivationFunctionType.RELU
    return [("conv2d", conv), ("relu", {})] if relu else [("conv2d", conv)]


def _unfused(node: Node) -> list[Node]:
    """A dilated convolution as the three operators that TensorFlow's converter made it from."""
    if not node.calls or node.source.shape is None:
        return [node]
    (_, conv), *activation = node.calls
    batch, *spatial, channels = node.source.shape
    blocks, paddings, crops, cells, kept = conv["dilations"], [], [], [], []
    for axis, (size, block) in enumerate(zip(spatial, blocks, strict=True)):
        before, after = conv["pads"][axis::2]
        rest = -(before + size + after) % block
        paddings.append([before, after + rest])
        crops.append([0, rest])
        cells.append((before + size + after + rest) // block)
        kept.append(cells[-1] - conv["kernel_shape"][axis] + 1)
    batch *= math.prod(blocks)
    split = dataclasses.replace(node.source, shape=(batch, *cells, channels))
    convolved = dataclasses.replace(node.result, shape=(batch, *kept, conv["out_channels"]))
    plain = ("conv2d", {**conv, "dilations": [1, 1], "pads": [0] * 4})
    to_batch = ("space_to_batch", {"block_shape": blocks, "paddings": paddings})
    to_space = ("batch_to_space", {"block_shape": blocks, "crops": crops})
    return [
        Node(_UNFUSED, node.name, node.source, split, [to_batch]),
        Node(node.kind, node.name, split, convolved, [plain, *activation]),
        Node(_UNFUSED, node.name, convolved, node.result, [to_space]),
    ]


_BLOCKS: dict[str, Reader] = {
    "DEPTH_TO_SPACE": _depth("depth_to_space"),
    "SPACE_TO_DEPTH": _depth("space_to_depth"),
    "SPACE_TO_BATCH_ND": _batch("space_to_batch", "paddings"),
    "BATCH_TO_SPACE_ND": _batch("batch_to_space", "crops"),
    "DILATE": _dilate,
}
_NEIGHBOURS: dict[str, Reader] = {
    "QUANTIZE": _quantize,
    "DEQUANTIZE": _dequantize,
    "TRANSPOSE": lambda graph, op: [("transpose", {"axes": graph.values(op.inputs[1])})],
    "RESHAPE": lambda graph, op: [("reshape", {"shape": graph.shape(op.outputs[0])})],
    "PAD": lambda graph, op: [("pad", {"pad_width": graph.values(op.inputs[1])})],
    "RELU": lambda graph, op: [("relu", {})],
    "CONV_2D": _conv,
    "DEPTHWISE_CONV_2D": _conv,
}


def read(path: Path, sizes: Sizes) -> Network:
    data = path.read_bytes()
    model = schema.ModelT.InitFromPackedBuf(data)
    entrances = Entrances(model, sizes)
    network = Network([], entrances.missing, [])
    for index in range(len(model.subgraphs)):
        nodes = _Subgraph(model, index, data).nodes()
        # An unknown rank is stored as no sizes at all.
        unknown = any(n.problem or not n.source.shape for n in nodes if n.is_subject)
        if unknown and entrances.can_run(index):
            try:
                interpreter = entrances.run(path, index)
            except (RuntimeError, ValueError) as error:
                network.notes.append(f"LiteRT could not run the model to find its sizes: {error}")
            else:
                nodes = _Subgraph(model, index, data, interpreter).nodes()
                network.notes.append("sizes and parameters come from a run on zeros")
        network.nodes.extend(nodes)
    if any(node.kind == _UNFUSED for node in network.nodes):
        network.notes.append(
            "each dilated convolution is taken as the space_to_batch, conv2d and batch_to_space "
            "that the converter fuses into it"
        )
    return network
