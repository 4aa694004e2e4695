"""conv2d, with ONNX's parameters and fixed whole-number weights."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

import numpy as np

from opconform.harness.dtypes import Array
from opconform.harness.errors import FieldError
from opconform.harness.operators import values
from opconform.harness.operators.base import (
    Arguments,
    Mistake,
    Param,
    Params,
    Quant,
    Role,
    Shape,
    Step,
    StepTrait,
)
from opconform.harness.operators.contract import Operator
from opconform.harness.operators.elementwise import need_dtype
from opconform.harness.operators.layout import (
    join_axes,
    layout_param,
    split_axes,
)
from opconform.harness.operators.pad import padded

MAX_WEIGHT = 7


def same_pads(spatial: Shape, conv: Params) -> list[int]:
    """conv2d's `pads` for SAME padding, which puts the odd one at the end."""
    totals = [
        max((-(-size // stride) - 1) * stride + (kernel - 1) * gap + 1 - size, 0)
        for size, stride, kernel, gap in zip(
            spatial, conv["strides"], conv["kernel_shape"], conv["dilations"], strict=True
        )
    ]
    return [total // 2 for total in totals] + [total - total // 2 for total in totals]


def weight_shape(step: Step) -> Shape:
    p = step.params
    channels = split_axes(step.shape, p["layout"])[1]
    return (p["out_channels"], channels // p["group"], *p["kernel_shape"])


def conv_weights(step: Step) -> Array:
    """The step's float32 weights in OIHW order.

    They are small whole numbers, so sums are exact in any order; positive, so that padding never
    contributes a -0.0; and without a short period, so that no two filters are likely to agree.
    """
    shape = weight_shape(step)
    index = np.arange(math.prod(shape), dtype=np.int64) % 1009
    return np.asarray((index * index + 3 * index) % 1009 % MAX_WEIGHT + 1, np.float32).reshape(
        shape
    )


def window_counts(spatial: Shape, p: Params) -> list[int]:
    """How many windows fit down and across."""
    reach = [(k - 1) * d + 1 for k, d in zip(p["kernel_shape"], p["dilations"], strict=True)]
    return [
        (spatial[i] + p["pads"][i] + p["pads"][i + 2] - reach[i]) // p["strides"][i] + 1
        for i in range(2)
    ]


def random_convolution(rng: random.Random, channels: int) -> Params:
    """Each attribute is mostly left alone, as it must be for many rewrites, which may forget it."""
    kernel = [rng.randint(1, 3), rng.randint(1, 3)] if rng.random() < 0.75 else [1, 1]
    call = {"kernel_shape": kernel, "out_channels": rng.choice((1, 2, 4, 8, 16))}
    if rng.random() < 0.5:
        pads = [rng.randrange(size) for size in kernel * 2]
        call["pads"] = pads if rng.random() < 0.4 else pads[:2] * 2
    for key in ("strides", "dilations"):
        if rng.random() < 0.25:
            call[key] = [rng.randint(1, 3), rng.randint(1, 3)] if rng.random() < 0.5 else [2, 2]
    if rng.random() < 0.3:
        group = rng.choice((channels, 2))
        call |= {"group": group, "out_channels": group * rng.choice((1, 1, 2, 4))}
    return call


class Conv2d(Operator):
    name = "conv2d"
    spellings = ("Conv",)
    usual_rank = 4
    neighbour = True
    moves_data = False
    params: ClassVar[Mapping[str, Param]] = {
        "kernel_shape": Param(values.integers, "The filter's [height, width].", role=Role.SIZE),
        "out_channels": Param(
            values.integer, "How many filters; the input's channels if absent.", None, Role.SIZE
        ),
        "strides": Param(values.integers, "The step in [height, width].", [1, 1], Role.FACTOR),
        "pads": Param(
            values.integers, "Zeros at [top, left, bottom, right].", [0, 0, 0, 0], Role.MARGIN
        ),
        "dilations": Param(
            values.integers, "The filter's spacing in [height, width].", [1, 1], Role.SIZE
        ),
        "group": Param(values.integer, "How many groups the channels form.", 1, Role.SIZE),
        "layout": layout_param("NCHW"),
    }
    traits: ClassVar[Mapping[str, StepTrait]] = {
        "filter_depth": StepTrait(
            lambda s: weight_shape(s)[1], "How many channels each filter of a conv2d reads.", int
        ),
    }

    def complete(self, p: Params, shape: Shape, dtype: str, quant: Quant | None) -> None:
        need_dtype(self.name, dtype, ("float32",))
        if len(shape) != 4 or 0 in shape:
            raise FieldError("op", f"conv2d takes a non-empty tensor of rank 4, not {list(shape)}")
        for key, count, least in (
            ("kernel_shape", 2, 1),
            ("strides", 2, 1),
            ("dilations", 2, 1),
            ("pads", 4, 0),
        ):
            if len(p[key]) != count or min(p[key]) < least:
                raise FieldError(key, f"needs {count} numbers of {least} or more")
        _, channels, spatial = split_axes(shape, p["layout"])
        if p["out_channels"] is None:
            p["out_channels"] = channels
        if p["out_channels"] < 1:
            raise FieldError("out_channels", "must be 1 or more")
        if p["group"] < 1 or channels % p["group"] or p["out_channels"] % p["group"]:
            raise FieldError("group", "must divide both the input's and the output's channels")
        if min(window_counts(spatial, p)) < 1:
            raise FieldError("kernel_shape", f"is larger than the padded input {list(spatial)}")

    def out_shape(self, shape: Shape, p: Params) -> Shape:
        batch, _, spatial = split_axes(shape, p["layout"])
        return join_axes(batch, p["out_channels"], window_counts(spatial, p), p["layout"])

    def kernel(self, x: Array, step: Step) -> Array:
        p = step.params
        top, left, bottom, right = p["pads"]
        images = x if p["layout"] == "NCHW" else x.transpose(0, 3, 1, 2)
        rows, columns = window_counts(images.shape[2:], p)
        images = padded(images, [[0, 0], [0, 0], [top, bottom], [left, right]], 0)
        images = images.reshape(len(images), p["group"], -1, *images.shape[2:])
        weights = conv_weights(step)
        weights = weights.reshape(p["group"], -1, *weights.shape[1:])
        out = np.zeros((len(images), *weights.shape[:2], rows, columns), np.float32)
        (down, across), (gap_y, gap_x) = p["strides"], p["dilations"]
        for i, j in np.ndindex(*p["kernel_shape"]):
            taps = images[..., i * gap_y :: down, j * gap_x :: across][..., :rows, :columns]
            out += np.einsum("ngchw,goc->ngohw", taps, weights[..., i, j])
        merged = out.reshape(len(images), -1, rows, columns)
        return merged if p["layout"] == "NCHW" else merged.transpose(0, 2, 3, 1)

    def twin(self, shapes: Sequence[Shape], p: Params) -> Arguments:
        shape = join_axes(1, 1, (3, 3), p["layout"])
        return Arguments([shape], {"kernel_shape": [2, 2], "layout": p["layout"]})

    def mistakes(self, step: Step) -> Iterator[Mistake]:
        return iter(())
