"""Values that a careless kernel changes: NaN, -0.0, infinities, denormals, extremes, any bit."""

from __future__ import annotations

import functools
import hashlib
import itertools
import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from opconform.harness.dtypes import DTYPES, Array, finfo, integer_range, numpy_dtype
from opconform.harness.graph import Graph
from opconform.harness.indexmap import moved_codes
from opconform.harness.inputs.tracers import tiled
from opconform.harness.operators import OPERATORS, Shape

# The essential values recur with this prime period, so that they meet every lane of a vector
# loop and its tail. Arbitrary bit patterns fill the rest of each period.
_PERIOD = 23
_POOL = _PERIOD * 2851
_FEW = 8 * _PERIOD  # so few elements could miss an essential value
_FEW_INPUTS = 4  # each of which is worth a pass over every output
_MAX_TRACED = 2**24  # elements; a larger input is taken to carry them all by itself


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


def _input(shape: Shape, dtype: str, offset: int, places: Sequence[Array]) -> Array:
    count, pool = math.prod(shape), _pool(dtype)
    flat = pool[offset : offset + count] if offset + count <= _POOL else tiled(pool, count)
    if places:
        flat = flat.copy()
        for group in places:
            flat[group] = pool[offset : offset + len(group)]
    return flat.reshape(shape)


def _routes(graph: Graph) -> Iterator[Array]:
    """For each input and each output, the positions in the one that reach the other, from 1."""
    ends = list(itertools.accumulate(map(math.prod, graph.shapes)))
    for codes in map(np.ravel, moved_codes(graph)):
        if len(ends) <= _FEW_INPUTS:
            for start, end in itertools.pairwise([0, *ends]):
                yield codes[(codes > start) & (codes <= end)]
        else:
            read = codes[codes > 0]
            owners = np.searchsorted(ends, read)
            yield from (read[owners == owner] for owner in np.flatnonzero(np.bincount(owners)))


def _meets_all(read: Array, needed: int) -> bool:
    return bool(np.bincount((read - 1) % _PERIOD, minlength=needed)[:needed].all())


def _thin_routes(graph: Graph, needed: int) -> list[Array]:
    """The first positions of the routes that the pool's own order might leave without a value."""
    thin = []
    for read in _routes(graph):
        if 0 < read.size < _FEW:
            thin.append(np.array(list(dict.fromkeys(read.tolist()))) - 1)
        elif read.size and not (_meets_all(read[: 2 * _FEW], needed) or _meets_all(read, needed)):
            thin.append(read[np.sort(np.unique(read, return_index=True)[1])[:_FEW]] - 1)
    return thin


def inputs(graph: Graph, shape: Shape) -> list[Callable[[], Array]]:
    """Makers of as many inputs as it takes to bring every essential value along every route."""
    if not graph.valid or all(0 in out for out in graph.out_shapes):
        return []
    room, needed = math.prod(shape), len(essentials(graph.dtype))
    whole = graph.is_chain and not any(OPERATORS[step.op].may_drop(step) for step in graph.steps)
    places = [] if whole or room > _MAX_TRACED else _thin_routes(graph, needed)
    offsets = range(0, needed, min(map(len, places), default=room))
    return [functools.partial(_input, shape, graph.dtype, at, places) for at in offsets]
