"""The operators. Each one's parameters, validity rules, shape rule and kernel live together."""

from opconform.harness.operators import batch, conv, depth, dilate, elementwise, movement, shuffle
from opconform.harness.operators.base import Invalid, Operator, Params, Quant, Shape, Step
from opconform.harness.operators.values import Choice

OPERATORS: dict[str, Operator] = {
    operator.name: operator
    for operator in (
        depth.DepthToSpace(),
        depth.SpaceToDepth(),
        batch.SpaceToBatch(),
        batch.BatchToSpace(),
        dilate.Dilate(),
        shuffle.PixelShuffle(),
        shuffle.PixelUnshuffle(),
        shuffle.ChannelShuffle(),
        movement.Transpose(),
        movement.Reshape(),
        movement.Pad(),
        elementwise.Quantize(),
        elementwise.Dequantize(),
        elementwise.Relu(),
        conv.Conv2d(),
    )
}

operator_name = Choice(
    "operator",
    tuple(OPERATORS),
    {
        "SpaceToBatchND": "space_to_batch",
        "BatchToSpaceND": "batch_to_space",
        "ShuffleChannels": "channel_shuffle",
        "QuantizeLinear": "quantize",
        "DequantizeLinear": "dequantize",
        "quantise": "quantize",
        "dequantise": "dequantize",
        "Conv": "conv2d",
    },
)

__all__ = [
    "OPERATORS",
    "Invalid",
    "Operator",
    "Params",
    "Quant",
    "Shape",
    "Step",
    "operator_name",
]
