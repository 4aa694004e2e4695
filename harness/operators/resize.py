"""resize_nearest, as ONNX's Resize defines it, in whole-number arithmetic."""

from __future__ import annotations

import functools
import itertools
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from opconform.harness.dtypes import Array
from opconform.harness.operators import values
from opconform.harness.operators.base import (
    Arguments,
    Mistake,
    Param,
    Params,
    Role,
    Shape,
    Step,
    StepTrait,
    require,
    with_size,
    without,
)
from opconform.harness.operators.contract import Operator
from opconform.harness.operators.layout import (
    first_blocked_axis,
    join_axes,
    layout_param,
    split_axes,
)

COORDINATES = values.Choice("coordinates", ("asymmetric", "half_pixel", "align_corners"))
ROUNDING = values.Choice("rounding", ("floor", "ceil", "round_prefer_floor", "round_prefer_ceil"))
# In which a kernel keeps its scale, and in which it computes.
_PRECISIONS: Sequence[tuple[Any, Any]] = [
    (np.float32, np.float32),
    (np.float32, np.float64),
    (np.float64, np.float64),
]
_EXACT = 2**22  # up to here, float32 holds every position and the halves between them


def _rounded(over: Array, under: int, rounding: str, size: int) -> Array:
    """The fractions `over / under` as positions of an axis of that size."""
    if rounding.startswith("round"):
        over, under = 2 * over + (under if rounding.endswith("ceil") else -under), 2 * under
    down = rounding in ("floor", "round_prefer_ceil")
    whole = over // under if down else -(-over // under)
    return np.asarray(np.minimum(np.maximum(whole, 0), size - 1), np.int64)


def _spans(size: int, new: int, coordinates: str) -> tuple[int, int]:
    """The input's length and the output's, whose ratio scales a coordinate."""
    return (size - 1, max(new - 1, 1)) if coordinates == "align_corners" else (size, new)


def sources(size: int, new: int, coordinates: str, rounding: str) -> Array:
    """The position that each of `new` output elements reads, along an axis of that size."""
    at, (span, new_span) = np.arange(new), _spans(size, new, coordinates)
    if coordinates == "half_pixel":
        return _rounded((2 * at + 1) * span - new_span, 2 * new_span, rounding, size)
    return _rounded(at * span, new_span, rounding, size)


@functools.lru_cache(maxsize=4096)
def can_tip(size: int, new: int, coordinates: str, rounding: str) -> bool:
    """Whether some usual way to compute the coordinates in floating point reads other elements."""
    if size == new or size == 1:
        return False
    if max(size, new) > _EXACT:
        return True
    right, (span, new_span) = (
        sources(size, new, coordinates, rounding),
        _spans(size, new, coordinates),
    )
    half = 0.5 if coordinates == "half_pixel" else 0.0
    for kept, used in _PRECISIONS:
        at = (np.arange(new) + half).astype(used)
        ratio, scale = kept(span) / kept(new_span), kept(new_span) / kept(span)
        ways = [at * used(ratio), at / used(scale), at * used(kept(1) / scale)]
        if coordinates == "align_corners":  # which ONNX writes as a product and then a quotient
            ways.append(at * used(span) / used(new_span))
        for scaled in ways:
            if (_rounded(scaled.astype(np.float64) - half, 1, rounding, size) != right).any():
                return True
    return False


def _changes(shape: Shape, p: Params) -> list[tuple[int, int]]:
    """Each spatial axis's size, before and after."""
    spatial = split_axes(shape, p["layout"])[2] if len(shape) > 2 else ()
    return list(zip(spatial, p["sizes"], strict=False))


def _some(test: Callable[[int, int], object], doc: str) -> StepTrait:
    return StepTrait(lambda s: any(itertools.starmap(test, _changes(s.shape, s.params))), doc)


class ResizeNearest(Operator):
    name = "resize_nearest"
    usual_rank = 4
    params: ClassVar[Mapping[str, Param]] = {
        "sizes": Param(values.integers, "The new size of each spatial axis.", role=Role.SIZE),
        "coordinates": Param(
            COORDINATES, "Where an output element lies in the input.", "asymmetric", Role.CHOICE
        ),
        "rounding": Param(
            ROUNDING, "Which neighbour of that place it takes.", "floor", Role.CHOICE
        ),
        "layout": layout_param("NCHW"),
    }
    rules = ("rank", "length", "negative", "empty_axis")
    data_rules = ("empty_axis",)
    traits: ClassVar[Mapping[str, StepTrait]] = {
        "enlarges": _some(lambda old, new: new > old, "A resize makes some axis longer."),
        "reduces": _some(lambda old, new: new < old, "A resize makes some axis shorter."),
        "keeps_an_axis": _some(
            lambda old, new: new == old, "A resize keeps some spatial axis's size."
        ),
        "to_one": _some(
            lambda old, new: new == 1 < old, "A resize leaves one element of some axis."
        ),
        "fractional": _some(
            lambda old, new: min(old, new) and max(old, new) % min(old, new),
            "On some axis, neither size is a multiple of the other.",
        ),
    }

    def out_shape(self, shape: Shape, p: Params) -> Shape:
        require(len(shape) > 2, "rank", f"needs rank 3 or more, not {len(shape)}")
        batch, channels, spatial = split_axes(shape, p["layout"])
        sizes = p["sizes"]
        cause = f"sizes needs one entry for each of the {len(spatial)} spatial axes"
        require(len(sizes) == len(spatial), "length", cause)
        require(min(sizes) >= 0, "negative", "a size is negative")
        has_elements = all(old or not new for old, new in _changes(shape, p))
        require(has_elements, "empty_axis", "an empty axis has nothing to repeat")
        return join_axes(batch, channels, sizes, p["layout"])

    def left_open(self, shapes: Sequence[Shape], p: Params) -> str | None:
        changes = _changes(shapes[0], p)
        if 0 in p["sizes"]:
            return "no specification says whether a resize to size 0 is valid"
        if len(changes) == len(p["sizes"]) == len(shapes[0]) - 2:
            for old, new in changes:
                if min(old, new) > 0 and can_tip(old, new, p["coordinates"], p["rounding"]):
                    return (
                        f"from {old} to {new} there is a tie that floating point can tip either way"
                    )
        return None

    def kernel(self, x: Array, step: Step) -> Array:
        p = step.params
        changes = enumerate(_changes(x.shape, p), first_blocked_axis(p["layout"]))
        # Axes that get shorter go first, so that no tensor is larger than both ends. Of the rest
        # the last goes first, as it is copied an element at a time.
        for axis, (old, new) in sorted(changes, key=lambda c: (c[1][1] > c[1][0], -c[0])):
            x = x.take(sources(old, new, p["coordinates"], p["rounding"]), axis, mode="clip")
        return x

    def spatial_sizes(self, step: Step) -> Shape:
        return tuple(old for old, _ in _changes(step.shape, step.params))

    def draw(self, rng: random.Random, shape: Shape, chosen: Params) -> Arguments:
        p = {key: rng.choice(names) for key, names in self.choices.items()} | chosen
        shape = (*shape, 2, 3, 2)[: max(3, len(shape))]
        p["sizes"] = [
            rng.choice(
                (n, 2 * n, 2 * n, 3 * n, 4 * n, n + 1, n // 2 or 1, 1, rng.randint(1, 3 * n + 1))
            )
            for n in split_axes(shape, p["layout"])[2]
        ]
        return Arguments([shape], p)

    def twin(self, shapes: Sequence[Shape], p: Params) -> Arguments:
        count = len(shapes[0]) - 2 if len(shapes[0]) > 2 else 2
        sizes = [1] * (count - 1)
        new = 3 if p["coordinates"] == "align_corners" else 4
        return Arguments([join_axes(1, 1, [*sizes, 2], p["layout"])], {**p, "sizes": [*sizes, new]})

    def resized(self, p: Params, axis: int, old: Shape, new: Shape) -> Iterator[Params]:
        at = axis - first_blocked_axis(p["layout"])
        if 0 <= at < len(p["sizes"]) and old[axis]:
            size = max(1, p["sizes"][at] * new[axis] // old[axis])
            yield {**p, "sizes": list(with_size(p["sizes"], at, size))}

    def without_axis(self, p: Params, axis: int, rank: int) -> Params:
        return {**p, "sizes": without(p["sizes"], axis - first_blocked_axis(p["layout"]))}

    def mistakes(self, step: Step) -> Iterator[Mistake]:
        yield from super().mistakes(step)
        p = step.params
        for coordinates, rounding in itertools.product(COORDINATES.names, ROUNDING.names):
            if coordinates != p["coordinates"] and rounding != p["rounding"]:
                asked = f"{p['coordinates']} with {p['rounding']}"
                said = f"computed {coordinates} with {rounding}, asked for {asked}"
                call = self.name, {**p, "coordinates": coordinates, "rounding": rounding}
                yield Mistake("wrong_mode", said, [call], coordinates)
