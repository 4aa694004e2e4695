"""Seeded random cases: valid ones, chains that optimisers rewrite, and barely invalid ones."""

from __future__ import annotations

import math
import random
from collections.abc import Callable
from typing import Any, NamedTuple

from opconform.harness.dtypes import DTYPES, QUANTISED, integer_range
from opconform.harness.graph import Graph
from opconform.harness.operators import OPERATORS, Quant
from opconform.harness.operators.batch import first_blocked_axis
from opconform.harness.traits import BLOCK_KEYS, MARGIN_KEYS
from opconform.harness.triage.geometry import grains
from opconform.harness.triage.simpler import Call, Draft

_OPS = [name for name, operator in OPERATORS.items() if not operator.neighbour]
_INVERSES = {
    "depth_to_space": "space_to_depth",
    "space_to_batch": "batch_to_space",
    "pixel_shuffle": "pixel_unshuffle",
}
_INVERSES |= {b: a for a, b in _INVERSES.items()}
_RANKS = (1, 2, 3, 3, 4, 4, 4, 4, 5, 5, 6)
_BLOCKS = (1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 8, 9, 16)
_CELLS = (1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 7)
_LANES = (8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 129, 255, 257)  # around vector widths
_MAX_BYTES = 2**20


class Kind(NamedTuple):
    """What a target's support mostly depends on."""

    op: str
    rank: int
    dtype: str
    quantised: bool
    mode: str
    layout: str


def random_kind(rng: random.Random) -> Kind:
    quantised = rng.random() < 0.2
    dtype = rng.choice(QUANTISED if quantised else ["float32"] * 8 + list(DTYPES))
    mode, layout = rng.choice(("DCR", "CRD")), rng.choice(("NCHW", "NHWC"))
    return Kind(rng.choice(_OPS), rng.choice(_RANKS), dtype, quantised, mode, layout)


def _margin(rng: random.Random) -> list[int]:
    return [rng.choice((0, 0, 0, 1, 1, 2, 3, 5, 9)) for _ in range(2)]


def _call(rng: random.Random, kind: Kind) -> Call:
    count = rng.randint(1, max(1, kind.rank - first_blocked_axis(kind.layout)))
    margins = [_margin(rng) if rng.random() < 0.7 else [0, 0] for _ in range(count)]
    drawn: dict[str, Any] = {
        **dict.fromkeys(BLOCK_KEYS, rng.choice(_BLOCKS)),
        **dict.fromkeys(MARGIN_KEYS, margins),
        "mode": kind.mode,
        "layout": kind.layout,
        "block_shape": [rng.choice(_BLOCKS) for _ in range(count)],
        "strides": [rng.choice((1, 1, 2, 3, 4, 7)) for _ in range(kind.rank)],
        "dilation_value": rng.choice((0, 0, 1, -1, 7, 0.5, -0.0, math.inf)),
        "out_dtype": rng.choice(list(DTYPES)) if rng.random() < 0.2 else None,
    }
    return {"op": kind.op, **{key: drawn[key] for key in OPERATORS[kind.op].params}}


def _quant(rng: random.Random, dtype: str) -> Quant:
    low, high = integer_range(dtype)
    return Quant(2.0 ** rng.randint(-4, 1), rng.choice((0, 3, low, high, rng.randint(low, high))))


def _single(rng: random.Random, kind: Kind) -> Draft:
    call = _call(rng, kind)
    cells = [rng.choice(_CELLS) for _ in range(kind.rank)]
    if rng.random() < 0.4:
        cells[rng.randrange(kind.rank)] = rng.choice(_LANES)
    shape = [grain.size(n) for grain, n in zip(grains(call, kind.rank), cells, strict=True)]
    if rng.random() < 0.04:
        shape[rng.randrange(kind.rank)] = 0
    quant = _quant(rng, kind.dtype) if kind.quantised else None
    return Draft(tuple(shape), kind.dtype, quant, [call])


def _nudged(rng: random.Random, value: Any) -> Any:
    if not isinstance(value, list):
        return rng.choice((0, -1, value + 1, value + 1))
    index = rng.randrange(len(value))
    return [*value[:index], _nudged(rng, value[index]), *value[index + 1 :]]


def _barely_invalid(rng: random.Random, draft: Draft) -> Draft:
    """One number changed, which is likely to break one rule."""
    (call,) = draft.calls
    if rng.random() < 0.4:
        axis, shape = rng.randrange(len(draft.shape)), list(draft.shape)
        shape[axis] = max(1, shape[axis] + rng.choice((-1, 1)))
        return draft._replace(shape=tuple(shape))
    key = rng.choice(
        [k for k in (*BLOCK_KEYS, *MARGIN_KEYS, "block_shape", "strides") if k in call]
    )
    return draft._replace(calls=[{**call, key: _nudged(rng, call[key])}])


def _with_inverse(rng: random.Random, draft: Draft) -> Draft:
    """An operator and its inverse, or a near miss that must not be cancelled."""
    (call,) = draft.calls
    op = _INVERSES.get(call["op"]) or str(call["op"])
    values = dict(zip(OPERATORS[op].params, list(call.values())[1:], strict=True))
    if rng.random() < 0.5:
        for key in values:
            if key == "mode":
                values[key] = rng.choice(("DCR", "CRD"))
            elif key in MARGIN_KEYS:
                values[key] = [rng.choice((pair, pair[::-1], [0, 0])) for pair in values[key]]
    return draft._replace(calls=[call, {"op": op, **values}])


def _between_transposes(rng: random.Random, draft: Draft) -> Draft:
    rank = len(draft.shape)
    axes = rng.choice(
        ([0, rank - 1, *range(1, rank - 1)], [0, *range(2, rank), 1], rng.sample(range(rank), rank))
    )
    if sorted(axes) != list(range(rank)):
        return draft
    back = [axes.index(axis) for axis in range(rank)]
    after = [{"op": "transpose", "axes": rng.choice((back, back, axes))}] * (rng.random() < 0.7)
    calls = [{"op": "transpose", "axes": axes}, *draft.calls, *after]
    return draft._replace(shape=tuple(draft.shape[axis] for axis in back), calls=calls)


def _between_quantisers(rng: random.Random, draft: Draft) -> Draft:
    dtype = rng.choice(("int8", "uint8"))
    quant = _quant(rng, dtype)._asdict()
    up, down = {"op": "dequantize", **quant}, {"op": "quantize", **quant, "dtype": dtype}
    if rng.random() < 0.6:
        return Draft(draft.shape, dtype, None, [up, *draft.calls, down])
    return Draft(draft.shape, "float32", None, [down, up, *draft.calls])


def _with_convolution(rng: random.Random, draft: Draft) -> Draft:
    (call,) = draft.calls
    kernel = [rng.randint(1, 3), rng.randint(1, 3)]
    conv = {"op": "conv2d", "kernel_shape": kernel, "layout": call.get("layout", "NCHW")}
    if call["op"] == "space_to_batch":
        calls = [call, conv, _with_inverse(rng, draft).calls[1]]
    else:
        same = [(size - 1) // 2 for size in kernel] + [size // 2 for size in kernel]
        calls = [{**conv, "pads": same}, call, *[{"op": "relu"}] * (rng.random() < 0.3)]
    return Draft(draft.shape, "float32", None, calls)


def _after_pad(rng: random.Random, draft: Draft) -> Draft:
    widths = [_margin(rng) if rng.random() < 0.5 else [0, 0] for _ in draft.shape]
    widths = [w if sum(w) < size else [0, 0] for w, size in zip(widths, draft.shape, strict=True)]
    shape = tuple(size - sum(w) for size, w in zip(draft.shape, widths, strict=True))
    pad = {"op": "pad", "pad_width": widths, "constant_values": rng.choice((None, None, 1))}
    return draft._replace(shape=shape, calls=[pad, *draft.calls])


_CHAINS: tuple[Callable[[random.Random, Draft], Draft], ...] = (
    _with_inverse,
    _between_transposes,
    _between_quantisers,
    _with_convolution,
    _after_pad,
)


def random_graph(rng: random.Random, kind: Kind) -> Graph | None:
    """None where the draw does not make a case, which is cheaper than drawing with more care."""
    draft = _single(rng, kind)
    graph, roll = draft.build(), rng.random()
    if graph is None or not graph.valid or graph.nbytes > _MAX_BYTES:
        return None
    if roll < 0.25:
        graph = _barely_invalid(rng, draft).build()
    elif roll < 0.5:
        graph = rng.choice(_CHAINS)(rng, draft).build()
        graph = graph if graph and graph.valid else None
    return graph if graph and graph.nbytes <= _MAX_BYTES else None
