"""Values that a careless kernel changes: NaN, -0.0, infinities, denormals, extremes, any bit."""

from __future__ import annotations

import functools
import hashlib
import math
from collections.abc import Callable

import numpy as np

from opconform.harness.dtypes import DTYPES, Array, finfo, integer_range, numpy_dtype
from opconform.harness.graph import Graph, source_map
from opconform.harness.inputs.tracers import tiled
from opconform.harness.operators import Shape

# The essential values recur with this prime period, so that they meet every lane of a vector
# loop and its tail. Arbitrary bit patterns fill the rest of each period.
_PERIOD = 23
_POOL = _PERIOD * 2851
_FEW = 8 * _PERIOD  # an output this small could miss an essential value when it is cropped


def noise(count: int, seed: str) -> Array:
    """Arbitrary bytes that, unlike a NumPy generator's, are the same in every release."""
    return np.frombuffer(hashlib.shake_128(seed.encode()).digest(count), np.uint8)


@functools.cache
def essentials(dtype: str) -> Array:
    """The values that every case must carry, however small it is."""
    kind, size, _ = DTYPES[dtype]
    if kind == "b":
        return np.array([False, True])
    if kind == "c":
        parts = essentials(f"float{4 * size}")
        return np.stack([parts, parts[::-1]], axis=1).view(dtype).ravel()
    if kind in "iu":
        low, high = integer_range(dtype)
        # The first whole numbers lost to int32, float64, uint32, float32, float16 and bfloat16.
        edges = [2**bits + 1 for bits in (31, 53, 32, 24, 11, 8)]
        wanted = [*edges, high, low, -1, 0, high // 3, low + 1, high // 2 + 1]
        return np.array([v for v in dict.fromkeys(wanted) if low <= v <= high], dtype)
    info = finfo(dtype)
    eps, tiny, most = float(info.eps), float(info.tiny), float(info.max)
    denormals = [tiny * eps, -tiny * (1 - eps)]
    floats = [2 - eps, -0.0, math.nan, *denormals, math.inf, -math.inf, most, -most, -1 - eps, 0.0]
    with np.errstate(all="ignore"):
        return np.array([*floats, tiny]).astype(numpy_dtype(dtype))


@functools.cache
def _pool(dtype: str) -> Array:
    size = DTYPES[dtype].itemsize
    # A prime count of arbitrary values is reused, as hashing a pool's worth would be slow.
    raw = noise(4099 * size, dtype)
    arbitrary = raw > 127 if dtype == "bool" else raw.view(numpy_dtype(dtype))
    pool = tiled(arbitrary, _POOL).reshape(-1, _PERIOD)
    pool[:, : len(essentials(dtype))] = essentials(dtype)
    pool.flags.writeable = False
    return pool.ravel()


def _input(shape: Shape, dtype: str, offset: int, places: Array | None = None) -> Array:
    count, pool = math.prod(shape), _pool(dtype)
    flat = pool[offset : offset + count] if offset + count <= _POOL else tiled(pool, count)
    if places is not None:
        flat = flat.copy()
        flat[places] = pool[offset : offset + len(places)]
    return flat.reshape(shape)


def inputs(graph: Graph) -> list[Callable[[], Array]]:
    """Makers of as many inputs as it takes for every essential value to reach the output."""
    room, places = math.prod(graph.shape), None
    if graph.out_shape is None or 0 in graph.out_shape:
        return []
    cropped = any(any(map(any, step.params.get("crops", ()))) for step in graph.steps)
    if cropped and math.prod(graph.out_shape) < _FEW and room <= 2**20:
        sources = source_map(graph)
        places = sources[sources >= 0]
        room = len(places) or room
    offsets = range(0, len(essentials(graph.dtype)), room)
    return [functools.partial(_input, graph.shape, graph.dtype, at, places) for at in offsets]
