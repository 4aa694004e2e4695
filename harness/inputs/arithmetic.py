"""Inputs for chains that compute, chosen so that every right implementation gives the same bits.

No sum is rounded and no value is near a rounding tie, whatever the order of the arithmetic.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence

import numpy as np

from opconform.harness.dtypes import DTYPES, Array, integer_range, numpy_dtype
from opconform.harness.errors import FieldError
from opconform.harness.graph import Graph
from opconform.harness.inputs.hard_values import noise
from opconform.harness.inputs.tracers import digit_count, digit_plane, ordinary_values, tiled
from opconform.harness.operators import OPERATORS, Step
from opconform.harness.operators.conv import MAX_WEIGHT, weight_shape

Maker = Callable[[], Array]

_TIE_MARGIN = 0.1  # in levels; float32 rounding moves a 16-bit level by under 0.03
_CONV_LEVEL = 15  # the largest input of a convolution, in steps of its grid


def _power_of_two(scale: float) -> bool:
    return math.frexp(scale)[0] == 0.5 and 2**-60 < scale < 2**60


def clear_of_ties(levels: Array) -> Array:
    """Which values, given in steps of a scale, every implementation rounds the same way."""
    return np.asarray(np.abs(levels % 1 - 0.5) > _TIE_MARGIN)


def _first(graph: Graph, *ops: str) -> Step | None:
    return next((step for step in graph.steps if step.op in ops), None)


def _follow(values: Array, steps: Sequence[Step]) -> tuple[Array, Array]:
    """What elementwise steps make of values, and which of them stay clear of every tie."""
    safe = np.ones(values.shape, bool)
    for step in steps:
        if step.op == "quantize":
            with np.errstate(invalid="ignore"):
                levels = values.astype(np.float64) / step.params["scale"]
                safe &= clear_of_ties(levels)
                # A negative value that rounds to zero may come back as either zero.
                safe &= ~(np.signbit(levels) & (levels > -0.5))
            values = np.where(safe, values, np.float32(0))
        if OPERATORS[step.op].moves_data:
            values = values.astype(numpy_dtype(step.out_dtype))
        else:
            values = OPERATORS[step.op].kernel(values, step)
    return values, safe


def _fills(graph: Graph) -> list[tuple[Array, Array]]:
    """`_follow` for each fill value, from the step that brings it in."""
    return [
        _follow(np.array([fill], numpy_dtype(step.out_dtype)), graph.steps[index + 1 :])
        for index, step in enumerate(graph.steps)
        if (fill := OPERATORS[step.op].fill(step)) is not None
    ]


def _candidates(graph: Graph) -> tuple[Array, Array]:
    """Input values for tracing, and awkward ones: off the grid, saturating or negative."""
    if DTYPES[graph.dtype].itemsize <= 2:
        values = ordinary_values(graph.dtype)
        if DTYPES[graph.dtype].kind not in "iu":
            return values, values[::-1]
        low, high = integer_range(graph.dtype)
        return values, np.array([low, high, 0, low + 1, high - 1], values.dtype)
    step = _first(graph, "quantize")
    if step is None:
        whole = np.arange(1, 2**12, dtype=np.float32)
        return whole, -whole[:8] / 4
    low, high = (end - step.params["zero_point"] for end in integer_range(step.out_dtype))
    levels = np.concatenate([np.arange(1, high + 1), np.arange(0, low - 1, -1)])
    awkward = np.array([low - 9, high + 9, 0.25, 0.75, -0.75, -1.25, low, high, 2.75, 0])
    scale = step.params["scale"]
    return (levels * scale).astype(np.float32), (awkward * scale).astype(np.float32)


def _elementwise_values(graph: Graph) -> tuple[Array, Array]:
    """Tracer symbols that the chain keeps apart, and a pool of all the values that it may see."""
    plain, awkward = _candidates(graph)
    results, safe = _follow(plain, graph.steps)
    plain, results = plain[safe], results[safe].astype(np.complex128)
    distinct = np.sort(np.unique(results, return_index=True)[1])
    is_fill = np.isin(results[distinct], [complex(value[0]) for value, _ in _fills(graph)])
    # Digit 0 may look like the fill, as no position is spelt with zeros alone.
    symbols = plain[np.roll(np.concatenate([distinct[~is_fill], distinct[is_fill][:1]]), 1)]
    shuffled = plain[np.argsort(noise(4 * len(plain), "pool").view("<u4"), kind="stable")]
    return symbols, np.concatenate([awkward[_follow(awkward, graph.steps)[1]], shuffled])


def _conv_grid(graph: Graph) -> float:
    """The distance between the float input values of a chain with a convolution."""
    step = _first(graph, "quantize", "conv2d")
    return float(step.params.get("scale", 1)) if step and graph.dtype == "float32" else 1.0


def _conv_input(graph: Graph, seed: str, most: int, signed: bool) -> Array:
    raw = noise(math.prod(graph.shape), seed).astype(np.int32)
    levels = (raw // 2 % most + 1) * (1 - 2 * (raw % 2) * signed)
    if DTYPES[graph.dtype].kind in "biu":
        step = _first(graph, "dequantize", "conv2d")
        zero = step.params.get("zero_point", 0) if step else 0
        low, high = integer_range(graph.dtype)
        levels = np.clip(zero + (levels if zero + most <= high else -levels), low, high)
    values = levels * _conv_grid(graph)
    return np.asarray(values.astype(numpy_dtype(graph.dtype)).reshape(graph.shape))


def _check_sums(graph: Graph) -> None:
    """Follow the grid that all values lie on, and how many of its steps they can reach."""
    grid, reach = _conv_grid(graph), float(_CONV_LEVEL)
    for index, step in enumerate(graph.steps):
        scale, fill = step.params.get("scale"), OPERATORS[step.op].fill(step)
        if scale is not None:
            if not _power_of_two(scale):
                raise FieldError("scale", "beside conv2d it must be a power of two", index)
            if step.op == "quantize" and scale > grid:
                cause = f"values lie {grid} apart, so a coarser scale would meet rounding ties"
                raise FieldError("scale", cause, index)
            stored = step.dtype if step.op == "dequantize" else step.out_dtype
            grid, reach = scale, 256.0 ** DTYPES[stored].itemsize
        elif fill and DTYPES[step.out_dtype].kind == "f":
            if not (fill.real / grid).is_integer():
                raise FieldError("op", f"beside conv2d a fill must be a multiple of {grid}", index)
            reach = max(reach, abs(fill) / grid)
        elif step.op == "conv2d":
            reach *= MAX_WEIGHT * math.prod(weight_shape(step)[1:])
            if reach > 2**24 or math.prod(weight_shape(step)) > 2**20:
                cause = "conv2d is too large for its sums to be exact in float32"
                raise FieldError("kernel_shape", cause, index)


def check_exact(graph: Graph) -> None:
    """Raise FieldError if a valid chain that computes has no inputs with one right answer."""
    if _first(graph, "conv2d"):
        _check_sums(graph)
        return
    scaled = [(i, step) for i, step in enumerate(graph.steps) if "scale" in step.params]
    for index, step in scaled[-1:]:
        if step.op == "dequantize" and not _power_of_two(step.params["scale"]):
            cause = (
                "right implementations round this differently, so it cannot be judged exactly; "
                "use a power of two, or end the chain with quantize"
            )
            raise FieldError("scale", cause, index)
    if not all(safe.all() for _, safe in _fills(graph)):
        raise FieldError("steps", "a fill value meets a rounding tie when it is quantised")
    if len(_elementwise_values(graph)[0]) < 2:
        raise FieldError("steps", "the chain maps every input to one value, so it proves nothing")


def inputs(graph: Graph) -> tuple[list[Maker], list[Maker]]:
    """Makers of the placement inputs and of the values inputs of a valid chain that computes."""
    if _first(graph, "conv2d"):
        make = functools.partial(_conv_input, graph)
        # The small signed levels keep sums from saturating a quantize that follows.
        placement: list[Maker] = [
            functools.partial(make, "first", _CONV_LEVEL, False),
            functools.partial(make, "second", 2, True),
        ]
        return placement, [functools.partial(make, "third", _CONV_LEVEL, True)]
    symbols, pool = _elementwise_values(graph)
    count = math.prod(graph.shape)

    def plane(digit: int) -> Array:
        return digit_plane(symbols, digit, count).reshape(graph.shape)

    def awkward(offset: int) -> Array:
        return tiled(np.roll(pool, -offset), count).reshape(graph.shape)

    return (
        [functools.partial(plane, digit) for digit in range(digit_count(count, len(symbols)))],
        [functools.partial(awkward, offset) for offset in range(0, 10, count)],
    )
