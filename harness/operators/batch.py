"""space_to_batch and batch_to_space, as TensorFlow's N-D operators define them."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import ClassVar

from opconform.harness.dtypes import Array, Scalar
from opconform.harness.errors import FieldError
from opconform.harness.operators import values
from opconform.harness.operators.base import (
    Operator,
    Param,
    Params,
    Quant,
    Shape,
    Step,
    require,
    zero_of,
)
from opconform.harness.operators.movement import padded, permuted

_BLOCK_SHAPE = Param(values.integers, "The block's size on each blocked axis.")
_LAYOUT = Param(values.layout, "Blocked axes start at 1 (NHWC) or 2 (NCHW).", "NHWC")


def first_blocked_axis(layout: str) -> int:
    return 1 if layout == "NHWC" else 2


def _sections(shape: Shape, p: Params) -> tuple[Shape, Shape, Shape]:
    """The axes between the batch and the blocked ones, the blocked ones, and the trailing ones."""
    start = first_blocked_axis(p["layout"])
    end = start + len(p["block_shape"])
    return shape[1:start], shape[start:end], shape[end:]


def _move_batches(x: Array, wide: Shape, p: Params, to_batch: bool) -> Array:
    """Move between the uncropped `wide` form and the one with a batch for each block offset."""
    blocks = p["block_shape"]
    before, spatial, after = _sections(wide, p)
    cells = [size // block for size, block in zip(spatial, blocks, strict=True)]
    # Axes that stay together act as one: the batch with what follows it, and the trailing ones.
    outer, inner, count = wide[0] * math.prod(before), math.prod(after), len(blocks)
    split = [outer, *(n for pair in zip(cells, blocks, strict=True) for n in pair), inner]
    order = [*range(2, 2 * count + 1, 2), 0, *range(1, 2 * count, 2), 2 * count + 1]
    if to_batch:
        deep = (wide[0] * math.prod(blocks), *before, *cells, *after)
        return permuted(x.reshape(split), order, deep)
    back = [order.index(axis) for axis in range(len(order))]
    return permuted(x.reshape([split[axis] for axis in order]), back, wide)


class _BatchOperator(Operator):
    margins: ClassVar[str]  # the name of the [before, after] parameter

    def complete(self, p: Params, shape: Shape, dtype: str, quant: Quant | None) -> None:
        if not p["block_shape"]:
            raise FieldError("block_shape", "needs at least one blocked axis")
        if p[self.margins] is None:
            p[self.margins] = [[0, 0] for _ in p["block_shape"]]

    def _check(self, shape: Shape, p: Params) -> None:
        blocks, margins = p["block_shape"], p[self.margins]
        needed = first_blocked_axis(p["layout"]) + len(blocks)
        require(len(shape) >= needed, "rank", f"the blocked axes need rank {needed} or more")
        cause = f"{self.margins} needs one pair for each of the {len(blocks)} blocked axes"
        require(len(margins) == len(blocks), "length", cause)
        require(min(blocks) >= 1, "block_below_1", f"block {min(blocks)} is below 1")
        require(min(map(min, margins)) >= 0, "negative", f"{self.margins} may not be negative")

    def _twin_axes(self, shape: Shape, p: Params) -> tuple[Shape, Shape, Params]:
        start, count = first_blocked_axis(p["layout"]), len(p["block_shape"])
        if len(shape) < start + count:
            rank, count = 4, 2
        else:
            rank = len(shape)
        twin = {**p, "block_shape": [2] * count, self.margins: [[0, 0] for _ in range(count)]}
        return (1,) * (start - 1), (1,) * (rank - start - count), twin


class SpaceToBatch(_BatchOperator):
    name = "space_to_batch"
    margins = "paddings"
    params: ClassVar[Mapping[str, Param]] = {
        "block_shape": _BLOCK_SHAPE,
        "paddings": Param(values.pairs, "A [before, after] for each blocked axis.", None),
        "layout": _LAYOUT,
    }
    rules = ("rank", "length", "block_below_1", "negative", "indivisible")

    def out_shape(self, shape: Shape, p: Params) -> Shape:
        self._check(shape, p)
        before, spatial, after = _sections(shape, p)
        cells = []
        for size, block, pad in zip(spatial, p["block_shape"], p["paddings"], strict=True):
            whole, rest = divmod(size + sum(pad), block)
            cause = f"padded size {size + sum(pad)} does not divide into blocks of {block}"
            require(rest == 0, "indivisible", cause)
            cells.append(whole)
        return (shape[0] * math.prod(p["block_shape"]), *before, *cells, *after)

    def kernel(self, x: Array, step: Step) -> Array:
        before, _, after = _sections(x.shape, step.params)
        widths = [[0, 0]] * (1 + len(before)) + step.params["paddings"] + [[0, 0]] * len(after)
        wide = padded(x, widths, zero_of(step.quant))
        return _move_batches(wide, wide.shape, step.params, to_batch=True)

    def fill(self, step: Step) -> Scalar | None:
        return zero_of(step.quant)

    def twin(self, shape: Shape, p: Params) -> tuple[Shape, Params]:
        before, after, twin = self._twin_axes(shape, p)
        return (1, *before, *twin["block_shape"], *after), twin


class BatchToSpace(_BatchOperator):
    name = "batch_to_space"
    margins = "crops"
    params: ClassVar[Mapping[str, Param]] = {
        "block_shape": _BLOCK_SHAPE,
        "crops": Param(values.pairs, "A [before, after] for each blocked axis.", None),
        "layout": _LAYOUT,
    }
    rules = ("rank", "length", "block_below_1", "negative", "indivisible", "over_crop")

    def out_shape(self, shape: Shape, p: Params) -> Shape:
        self._check(shape, p)
        before, cells, after = _sections(shape, p)
        count = math.prod(p["block_shape"])
        cause = f"batch {shape[0]} does not divide into blocks of {count}"
        require(shape[0] % count == 0, "indivisible", cause)
        spatial = []
        for size, block, crop in zip(cells, p["block_shape"], p["crops"], strict=True):
            cause = f"crops {crop} take more than the {size * block} there are"
            require(sum(crop) <= size * block, "over_crop", cause)
            spatial.append(size * block - sum(crop))
        return (shape[0] // count, *before, *spatial, *after)

    def kernel(self, x: Array, step: Step) -> Array:
        p = step.params
        before, cells, after = _sections(x.shape, p)
        spatial = [size * block for size, block in zip(cells, p["block_shape"], strict=True)]
        wide = (x.shape[0] // math.prod(p["block_shape"]), *before, *spatial, *after)
        kept = [slice(lo, size - hi) for size, (lo, hi) in zip(spatial, p["crops"], strict=True)]
        window = (slice(None),) * (1 + len(before)) + tuple(kept)
        return _move_batches(x, wide, p, to_batch=False)[window]

    def twin(self, shape: Shape, p: Params) -> tuple[Shape, Params]:
        before, after, twin = self._twin_axes(shape, p)
        count = len(twin["block_shape"])
        return (2**count, *before, *(1,) * count, *after), twin
