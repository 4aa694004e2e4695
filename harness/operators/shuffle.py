"""pixel_shuffle, pixel_unshuffle and channel_shuffle, as PyTorch defines them."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import ClassVar

from opconform.harness.dtypes import Array
from opconform.harness.operators import values
from opconform.harness.operators.base import Operator, Param, Params, Shape, Step, require
from opconform.harness.operators.depth import move_blocks, to_depth_shape, to_space_shape


def _images(shape: Shape) -> Shape:
    """The shape with all that precedes the channels as one batch axis."""
    return (math.prod(shape[:-3]), *shape[-3:])


class _PixelOperator(Operator):
    rules = ("rank", "block_below_1", "indivisible")
    factor: ClassVar[str]
    up: ClassVar[bool]

    def out_shape(self, shape: Shape, p: Params) -> Shape:
        require(len(shape) >= 3, "rank", f"rank {len(shape)} is below 3")
        rule = to_space_shape if self.up else to_depth_shape
        return shape[:-3] + rule(_images(shape), p[self.factor], "NCHW")[1:]

    def kernel(self, x: Array, step: Step) -> Array:
        assert step.out_shape is not None
        images, factor = x.reshape(_images(x.shape)), step.params[self.factor]
        moved = move_blocks(images, _images(step.out_shape), factor, "CRD", "NCHW", self.up)
        return moved.reshape(step.out_shape)

    def twin(self, shape: Shape, p: Params) -> tuple[Shape, Params]:
        leading = (1,) * (len(shape) - 3 if len(shape) >= 3 else 1)
        return leading + ((4, 1, 1) if self.up else (1, 2, 2)), {self.factor: 2}


class PixelShuffle(_PixelOperator):
    name = "pixel_shuffle"
    factor = "upscale_factor"
    params: ClassVar[Mapping[str, Param]] = {
        factor: Param(values.integer, "By how much height and width grow.")
    }
    up = True


class PixelUnshuffle(_PixelOperator):
    name = "pixel_unshuffle"
    factor = "downscale_factor"
    params: ClassVar[Mapping[str, Param]] = {
        factor: Param(values.integer, "By how much height and width shrink.")
    }
    up = False


class ChannelShuffle(Operator):
    name = "channel_shuffle"
    params: ClassVar[Mapping[str, Param]] = {
        "groups": Param(values.integer, "How many groups of channels are interleaved.")
    }
    rules = ("rank", "block_below_1", "indivisible")

    def out_shape(self, shape: Shape, p: Params) -> Shape:
        groups = p["groups"]
        require(len(shape) >= 3, "rank", f"rank {len(shape)} is below 3")
        require(groups >= 1, "block_below_1", f"groups {groups} is below 1")
        cause = f"{shape[1]} channels do not divide into {groups} groups"
        require(shape[1] % groups == 0, "indivisible", cause)
        return shape

    def kernel(self, x: Array, step: Step) -> Array:
        groups = step.params["groups"]
        grouped = x.reshape(x.shape[0], groups, x.shape[1] // groups, -1)
        return grouped.swapaxes(1, 2).reshape(x.shape)

    def twin(self, shape: Shape, p: Params) -> tuple[Shape, Params]:
        return (1, 4) + (1,) * (len(shape) - 2 if len(shape) >= 3 else 2), {"groups": 2}
