"""Deliberately wrong validation: each tests one rule in a way that lets some invalid call by."""

import math

from support.definitions import BATCH, DEPTH, OPS, PIXEL
from support.wrong_kernels_base import Lax

D2S, S2D = DEPTH
S2B, B2S = BATCH
SHUFFLE, UNSHUFFLE = PIXEL
GROUPS = "channel_shuffle"


def _depth(f):
    return f.x[f.channel_axis]


def _spatial(f):
    return [f.x[axis] for axis in f.blocked]


def _remainders(f):
    """What is left over on each blocked axis of a padded input."""
    totals = [sum(pair) for pair in f.margins] or [0] * len(f.blocked)
    blocks = f.blocks if f.margins else f.blocks * len(f.blocked)
    return [(n + t) % b for n, t, b in zip(_spatial(f), totals, blocks, strict=True)]


def _room(f):
    return [n * block for n, block in zip(_spatial(f), f.blocks, strict=True)]


def _left(f):
    return [room - sum(pair) for room, pair in zip(_room(f), f.margins, strict=True)]


def _divides_unpadded(f):
    return all(n % block == 0 for n, block in zip(_spatial(f), f.blocks, strict=True))


def _each_crop_fits(f):
    return all(max(pair) <= room for pair, room in zip(f.margins, _room(f), strict=True))


_TESTS = [
    *(("zero-only", op, "block_below_1", lambda f: 0 not in f.blocks) for op in OPS),
    *(("negative-only", op, "block_below_1", lambda f: min(f.blocks) == 0) for op in OPS),
    *(("skipped-when-empty", op, "block_below_1", lambda f: not f.size) for op in OPS),
    *(("rank-2", op, "rank", lambda f: f.rank == 2) for op in OPS if op != "dilate"),
    ("edge-only", D2S, "indivisible", lambda f: _depth(f) % f.block == 0),
    ("square-at-rank-5", D2S, "indivisible", lambda f: _depth(f) % f.block**2 == 0),
    ("skipped-last-crd", D2S, "indivisible", lambda f: f.last and f.crd),
    ("floors-to-nothing", D2S, "indivisible", lambda f: _depth(f) < f.block**2),
    ("height-only", S2D, "indivisible", lambda f: not _remainders(f)[0] and f.last),
    ("last-two-only", S2D, "indivisible", lambda f: not any(_remainders(f)[-2:])),
    ("count-only", S2D, "indivisible", lambda f: f.size % f.block ** len(f.blocked) == 0),
    ("skipped-when-empty", S2D, "indivisible", lambda f: not f.size),
    ("edge-only", SHUFFLE, "indivisible", lambda f: _depth(f) % f.block == 0),
    ("axis-1", SHUFFLE, "indivisible", lambda f: f.x[1] % f.block**2 == 0),
    ("width-only", UNSHUFFLE, "indivisible", lambda f: not _remainders(f)[1]),
    ("too-many-groups", GROUPS, "indivisible", lambda f: f.block > f.x[1]),
    ("first-axis-only", S2B, "indivisible", lambda f: not _remainders(f)[0]),
    ("unpadded", S2B, "indivisible", _divides_unpadded),
    ("before-only", S2B, "negative", lambda f: min(f.before) >= 0),
    ("sum-only", S2B, "negative", lambda f: min(map(sum, f.margins)) >= 0),
    ("product-only", S2B, "block_below_1", lambda f: math.prod(f.blocks) > 0),
    ("extra-pairs", S2B, "length", lambda f: len(f.margins) > len(f.blocks)),
    ("each-block", B2S, "indivisible", lambda f: all(f.x[0] % b == 0 for b in f.blocks)),
    ("each-end", B2S, "over_crop", _each_crop_fits),
    ("count-only", B2S, "over_crop", lambda f: math.prod(_left(f)) >= 0),
    ("off-by-one", B2S, "over_crop", lambda f: min(_left(f)) == -1 and f.last),
    ("after-only", B2S, "negative", lambda f: min(f.after) >= 0),
    ("missing-pairs", B2S, "length", lambda f: len(f.margins) < len(f.blocks)),
    ("broadcasts", "dilate", "length", lambda f: len(f.blocks) == 1),
    ("extra-strides", "dilate", "length", lambda f: len(f.blocks) > f.rank),
    ("inner-axes-only", "dilate", "block_below_1", lambda f: min(f.blocks[1:], default=0) > 0),
]
LAX = [Lax(f"{op}-{rule}-{name}", op, rule, passes) for name, op, rule, passes in _TESTS]
