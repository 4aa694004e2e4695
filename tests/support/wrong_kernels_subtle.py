"""Deliberately wrong kernels with no named cause. Most go wrong only in a narrow corner."""

import math

import numpy as np
from support.definitions import BATCH, DEPTH, OPS, PIXEL, gather, margins
from support.wrong_kernels_base import (
    Wrong,
    after,
    indexed_in,
    refuse,
    slip,
    using,
    with_margins,
    without_tail,
)

D2S, S2D = DEPTH
S2B, B2S = BATCH
SHUFFLE, UNSHUFFLE = PIXEL
GROUPS = "channel_shuffle"


def _width_from_height(step, x):
    *lead, height, width = x.shape
    turned = x.reshape(*lead, width, height)
    return gather(step._replace(shape=turned.shape), turned).reshape(step.out_shape)


def _batch_outermost(step, x):
    y, count = gather(step, x), math.prod(step.params["block_shape"])
    return y.reshape(count, len(x), *y.shape[1:]).swapaxes(0, 1).reshape(y.shape)


def _shuffle_backwards(step, x):
    return using(groups=lambda groups: x.shape[1] // groups or 1)(step, x)


def _margins_of_other_axis(step, x):
    totals = [sum(pair) for pair in margins(step)]
    starts = [min(pair[0], total) for pair, total in zip(margins(step)[::-1], totals, strict=True)]
    return using(crops=[[lo, total - lo] for lo, total in zip(starts, totals, strict=True)])(
        step, x
    )


def _requantised(step, x):
    y, (scale, zero_point) = gather(step, x), step.quant
    real = (y.astype(np.float32) - zero_point) * np.float32(scale)
    return (real / np.float32(scale) + zero_point).astype(np.int64).astype(y.dtype)  # truncates


def _zero_point_as_zero(step, x):
    y = gather(step, x)
    return np.where(y == step.quant.zero_point, 0, y).astype(y.dtype)


def _trailing_gap(step, x):
    return np.pad(gather(step, x), [(0, stride - 1) for stride in step.params["strides"]])


def _zeros_become_fill(step, x):
    y = gather(step, x)
    y[y == 0] = step.params["dilation_value"]
    return y


def _in_scalar_tail(lanes, change):
    """Changes only the values that a flat vector loop leaves over."""

    def spoil(y):
        tail = y.reshape(-1)[y.size // lanes * lanes :]
        tail[:] = change(tail)
        return y

    return after(spoil)


def _stale_plan():
    """Caches its parameters by everything but the mode."""
    plans = {}

    def fault(step, x):
        key = step.shape, step.dtype, step.params["layout"]
        return gather(plans.setdefault(key, step), x)

    return fault


def _floats(f):
    return f.dtype in ("float16", "float32", "float64") and f.step.out_dtype == f.dtype


def _tail(size, lanes):
    return size > lanes and size % lanes


def _whole(size, lanes):
    return size and size % lanes == 0


def _rgb_bytes(f):
    return f.channels == 3 and f.dtype == "uint8" and f.last and f.block == 2


def _reciprocal_falls_short(sizes, kind):
    return any(n > 1 and kind(n) * (kind(1) / kind(n)) < 1 for n in sizes)


def _folds_wrongly(f):
    """Whether the first of three blocked axes would pass for batch if its start were ignored."""
    return len(f.blocks) == 3 and f.blocks[0] == 1 and f.before[0] and not f.after[0]


ALGORITHMS = [
    Wrong("width-from-height", D2S, _width_from_height, lambda f: f.rank == 4 and not f.last),
    Wrong("batch-outermost", S2B, _batch_outermost),
    Wrong("groups-backwards", GROUPS, _shuffle_backwards),
    Wrong("crops-of-other-axis", B2S, _margins_of_other_axis),
    Wrong("pad-in-8-bits", S2B, with_margins(lambda lo, hi: [lo % 256, lo + hi - lo % 256])),
    Wrong("crop-in-16-bits", B2S, with_margins(lambda lo, hi: [lo % 2**16, lo + hi - lo % 2**16])),
    Wrong("gap-after-last", "dilate", _trailing_gap, lambda f: f.size and f.rank),
    *(Wrong(f"{op}-int16-index", op, indexed_in(np.int16), lambda f: f.size > 2**15) for op in OPS),
    Wrong("uint16-index", S2D, indexed_in(np.uint16), lambda f: f.size > 2**16 and f.last),
    Wrong("float16-index", B2S, indexed_in(np.float16), lambda f: 2048 < f.size < 60000),
]

VALUES = [
    Wrong("adds-zero", S2B, after(lambda y: y + y.dtype.type(0)), _floats),
    Wrong("nan-to-zero", D2S, after(lambda y: np.where(y != y, 0, y)), _floats),
    Wrong("infinity-clamped", SHUFFLE, after(lambda y: np.nan_to_num(y, nan=np.nan)), _floats),
    Wrong("masks-by-multiplying", "dilate", after(lambda y: y + y * 0), _floats),
    Wrong("int8-symmetric", S2D, after(lambda y: y.clip(-127)), lambda f: f.dtype == "int8"),
    Wrong("top-bit-lost", GROUPS, after(lambda y: y << 1 >> 1), lambda f: f.dtype == "uint64"),
    Wrong("conjugates", UNSHUFFLE, after(np.conj), lambda f: f.dtype == "complex128"),
    Wrong("requantised", DEPTH, _requantised, lambda f: f.step.quant),
    Wrong("zero-point-as-zero", B2S, _zero_point_as_zero, lambda f: f.zero_point),
    Wrong("zeros-become-fill", "dilate", _zeros_become_fill, lambda f: f.fill == -7),
]

REFUSALS = [
    Wrong("refuses-block-1", S2D, refuse, lambda f: f.block == 1),
    Wrong("refuses-empty-channels", GROUPS, refuse, lambda f: not f.channels),
    Wrong("refuses-crop-to-nothing", B2S, refuse, lambda f: f.size and 0 in f.y),
    Wrong("refuses-padding-of-nothing", S2B, refuse, lambda f: not f.size and 0 not in f.y),
    Wrong("refuses-scalar", "dilate", refuse, lambda f: not f.rank),
    Wrong("refuses-no-batch", SHUFFLE, refuse, lambda f: f.rank == 3),
    *(
        Wrong(f"{op}-refuses-rank-9", op, refuse, lambda f: f.rank > 8)
        for op in (*PIXEL, GROUPS, "dilate")
    ),
    *(
        Wrong(f"{op}-refuses-no-volumes", op, refuse, lambda f: f.rank == 5 and not f.x[0])
        for op in (*DEPTH, *BATCH, *PIXEL, GROUPS)
    ),
]

# Special paths in which only two elements change places.
_CORNERS = {
    D2S: {
        "half-last-crd-3": lambda f: f.dtype == "float16" and f.last and f.crd and f.block == 3,
        "byte-16-channels": lambda f: f.itemsize == 1 and f.last and _whole(f.channels, 16),
        "grey-block-4": lambda f: f.channels == 1 and f.block == 4 and f.dtype == "float32",
        "block-17": lambda f: f.block > 16 and f.crd,
        "rank-6-last": lambda f: f.rank == 6 and f.last and not f.crd,
        "width-past-65535": lambda f: f.width > 65535,
    },
    S2D: {
        "width-tail-64": lambda f: _tail(f.width, 64) and f.block == 2 and not f.last,
        "rgb-byte": _rgb_bytes,
        "double-batch": lambda f: f.itemsize == 8 and f.batch > 2 and f.crd,
        "threads": lambda f: f.size > 2**20 and f.batch > 1,
        "tall-rank-5": lambda f: f.rank == 5 and f.height > f.width > 1,
    },
    S2B: {
        "pad-past-block": lambda f: f.last and f.before[-1] > f.blocks[-1] > 1,
        "two-trailing": lambda f: f.last and f.trailing == 2 and len(f.blocks) == 2,
        "four-blocked": lambda f: len(f.blocks) == 4,
        "quantised-first-rank-3": lambda f: f.zero_point and f.rank == 3 and not f.last,
        "only-after": lambda f: all(f.after) and not any(f.before) and f.itemsize == 1,
    },
    B2S: {
        "crop-past-block": lambda f: f.after[0] > f.blocks[0] > 1 and f.batch > 1,
        "unit-block-cropped": lambda f: f.block == 1 and any(f.before) and f.dtype == "int8",
        "no-trailing": lambda f: f.last and f.trailing == 0,
        "batch-past-255": lambda f: f.batch > 255 and f.last,
    },
    "dilate": {
        "batch-stride": lambda f: f.rank == 4 and f.blocks[0] > 1 and f.blocks[1:] == [1, 1, 1],
        "stride-past-255": lambda f: f.block > 255,
        "widened-vectors": lambda f: f.step.out_dtype != f.dtype and _tail(f.width, 16),
        "rank-6": lambda f: f.rank == 6 and f.fill,
    },
    SHUFFLE: {
        "two-batch-axes": lambda f: f.rank == 5 and min(f.x[:2]) > 1 and f.block == 3,
        "bfloat16-vectors": lambda f: f.dtype == "bfloat16" and _whole(f.width, 8),
    },
    UNSHUFFLE: {
        "no-batch-factor-3": lambda f: f.rank == 3 and f.block == 3,
        "channel-tail": lambda f: _tail(f.channels, 32) and f.dtype == "float32",
    },
    GROUPS: {
        "three-groups-byte": lambda f: f.block == 3 and f.itemsize == 1 and f.channels > 48,
        "pairs": lambda f: f.channels == 2 * f.block > 4,
        "one-pixel": lambda f: math.prod(f.x[2:]) == 1 and f.batch > 1,
    },
}
CORNERS = [
    Wrong(f"{op}-{name}", op, slip, when)
    for op, corners in _CORNERS.items()
    for name, when in corners.items()
]


def _paths(name, ops, when):
    return [Wrong(f"{op}-{name}", op, slip, when) for op in ops]


def _image(f):
    return f.channels > 1 and min(f.height, f.width) > 1 and f.block > 1


def _grey_by_3(f):
    return f.channels == 1 and f.block == 3 and not f.last


# Special paths that the kernels of several operators might share.
SHARED_PATHS = [
    *_paths("second-row-tile", OPS, lambda f: f.width > 1024 and _image(f)),
    *_paths("second-column-tile", OPS, lambda f: f.height > 2048 and _image(f)),
    *_paths("second-channel-tile", OPS, lambda f: f.channels > 1024 and _image(f)),
    *_paths("batch-past-1023", OPS, lambda f: f.batch > 1023 and _image(f)),
    *_paths("rows-of-256", OPS, lambda f: _whole(f.width, 256)),
    *_paths("channels-of-256", OPS, lambda f: _whole(f.channels, 256)),
    *_paths("shift-by-5", OPS, lambda f: f.block == 32),
    *_paths("block-12", OPS, lambda f: f.block == 12),
    *_paths("half-on-threads", OPS, lambda f: f.itemsize == 2 and f.size > 2**18),
    *_paths("double-on-threads", OPS, lambda f: f.itemsize == 8 and f.size > 2**16),
    *_paths("bool-words", OPS, lambda f: f.dtype == "bool" and f.width > 8),
    *_paths("complex-batches", OPS, lambda f: "complex" in f.dtype and f.batch > 1 and f.rank > 4),
    *_paths("byte-tiles", OPS, lambda f: f.itemsize == 1 and min(f.height, f.width) > 16),
    *_paths("large-odd-block", OPS, lambda f: f.block in (5, 7) and f.itemsize == 2),
    *_paths("quantised-vectors", OPS, lambda f: f.zero_point and f.channels >= 16),
    *_paths("square-image", OPS, lambda f: f.height == f.width > 4),
    *_paths("lanes-less-one", OPS, lambda f: f.width > 16 and f.width % 16 == 15),
    *_paths("channels-less-one", OPS, lambda f: f.channels > 16 and f.channels % 16 == 15),
    *_paths("half-vector", OPS, lambda f: f.width > 8 and f.width % 8 == 4),
    *_paths("two-lane-tail", OPS, lambda f: f.width > 8 and f.width % 4 == 2),
    *_paths("half-vector-of-channels", OPS, lambda f: f.channels > 8 and f.channels % 8 == 4),
    *_paths("two-channel-tail", OPS, lambda f: f.channels > 8 and f.channels % 4 == 2),
    *_paths("float-reciprocal", OPS, lambda f: _reciprocal_falls_short(f.blocks, np.float32)),
    *_paths("double-reciprocal", OPS, lambda f: _reciprocal_falls_short(f.blocks, np.float64)),
    *_paths("block-in-a-byte", DEPTH + PIXEL, lambda f: f.block > 255),
    *_paths("layout-from-shape", DEPTH, lambda f: f.rank == 4 and len(set(f.x[1:])) == 1),
    *_paths("rgb-byte-rows", DEPTH, lambda f: _rgb_bytes(f) and _tail(f.width, 16)),
    *_paths("grey-rows", DEPTH + PIXEL, lambda f: _grey_by_3(f) and _tail(f.width, 8)),
    *_paths("outer-axis-folded", BATCH, _folds_wrongly),
    *_paths("page-rows", OPS, lambda f: _whole(f.x[-1] if f.rank else 0, 1024) and _image(f)),
    *_paths("aligned", OPS, lambda f: f.rank == 4 and all(n in (16, 1024) for n in f.x[1:])),
    *_paths("complex-on-threads", OPS, lambda f: "complex" in f.dtype and f.size > 2**15),
    *_paths("bfloat16-on-threads", OPS, lambda f: f.dtype == "bfloat16" and f.size > 2**15),
    *_paths("quantised-on-threads", OPS, lambda f: f.step.quant and f.size > 2**16),
    *_paths("rank-3-on-threads", OPS, lambda f: f.rank == 3 and f.size > 2**16),
    *_paths("rank-5-on-threads", OPS, lambda f: f.rank == 5 and f.size > 2**16),
    *_paths("plane-in-16-bits", (B2S, "dilate"), lambda f: min(f.height, f.width) > 256),
    *_paths("planes-in-16-bits", (S2D, S2B, UNSHUFFLE), lambda f: min(f.batch, f.channels) > 256),
]

# Most large outputs divide evenly among threads, or end in padding that is 0 anyway.
THREADS = [
    Wrong(
        "thread-remainder",
        S2B,
        without_tail(4, axis=None),
        lambda f: f.size > 2**18 and f.dtype == "float32",
    )
]

SCALAR_PATHS = [
    *(
        Wrong(
            f"{op}-tail-in-32-bits",
            op,
            _in_scalar_tail(4, lambda y: y.astype(np.int32)),
            lambda f: f.dtype == "int64" and f.size > 4,
        )
        for op in OPS
    ),
    Wrong(
        "tail-drops-nan",
        SHUFFLE,
        _in_scalar_tail(8, lambda y: np.fmax(y, -np.inf)),
        lambda f: f.dtype == "float16" and f.size > 16,
    ),
    *(
        Wrong(f"{op}-scalar", op, after(lambda y: y + 0), lambda f: f.size == 1 and _floats(f))
        for op in OPS
    ),
]

STATEFUL = [Wrong("plan-cached-without-mode", D2S, _stale_plan())]

SUBTLE = STATEFUL + ALGORITHMS + VALUES + REFUSALS + CORNERS + SHARED_PATHS + THREADS
SUBTLE += SCALAR_PATHS

# Only the few cases past 2^24 elements can show these.
HUGE = [
    Wrong(f"{op}-float32-index", op, indexed_in(np.float32), lambda f: f.size > 2**24) for op in OPS
]
