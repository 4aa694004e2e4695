"""Which input sizes an operator's parameters allow, for the code that makes up new cases."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from opconform.harness.operators import Shape
from opconform.harness.operators.batch import first_blocked_axis
from opconform.harness.traits import BLOCK_KEYS


class Grain(NamedTuple):
    """An axis's size, with its padding, must be a whole number of cells."""

    cell: int = 1
    padding: int = 0

    def size(self, cells: int) -> int:
        """The size with that many cells, or the least that has an element."""
        return max(cells, self.padding // self.cell + 1) * self.cell - self.padding


def grains(call: Mapping[str, Any], rank: int) -> list[Grain]:
    """For each axis of a step's input. `call` is the step as a case file spells it."""
    op, layout = call["op"], call.get("layout")
    block = max(1, next((call[key] for key in BLOCK_KEYS if key in call), 1))
    blocks = [max(1, size) for size in call.get("block_shape", ())]
    start = first_blocked_axis(layout or "NCHW")
    found: dict[int, Grain] = {}
    if op == "depth_to_space":
        found = {1 if layout == "NCHW" else rank - 1: Grain(block ** max(0, rank - 2))}
    elif op == "space_to_depth":
        found = dict.fromkeys(range(start, start + rank - 2), Grain(block))
    elif op == "pixel_shuffle":
        found = {rank - 3: Grain(block * block)}
    elif op == "pixel_unshuffle":
        found = dict.fromkeys((rank - 2, rank - 1), Grain(block))
    elif op == "channel_shuffle":
        found = {1: Grain(block)}
    elif op == "batch_to_space":
        found = {0: Grain(math.prod(blocks))}
    elif op == "space_to_batch":
        found = dict(enumerate(map(Grain, blocks, map(sum, call["paddings"])), start))
    return [found.get(axis, Grain()) for axis in range(rank)]


def refit(shape: Shape, old: list[Grain], new: list[Grain]) -> Shape:
    """The shape with as many cells under the new grains. A size that did not divide still won't."""
    sizes = []
    for size, before, after in zip(shape, old, new, strict=True):
        cells, rest = divmod(size + before.padding, before.cell)
        sizes.append(size if before == after or not size else after.size(cells) + bool(rest))
    return tuple(sizes)
