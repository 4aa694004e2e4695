"""Deliberately wrong kernels whose cause the diagnosis should name."""

import numpy as np
from support.definitions import BATCH, DEPTH, OPS, PIXEL, gather, source_indices
from support.wrong_kernels_base import (
    Wrong,
    after,
    block_transposed,
    other_layout,
    other_mode,
    padding_with,
    through,
    using,
    with_margins,
    without_tail,
)

from opconform.harness.diagnosis import POISON

D2S, S2D = DEPTH
S2B, B2S = BATCH


def _poison(dtype):
    return np.frombuffer(bytes([POISON] * dtype.itemsize), dtype)[0]


def _repeat_for_dilate(step, x):
    for axis, stride in enumerate(step.params["strides"]):
        x = x.repeat(stride, axis)
    return x[(*map(slice, step.out_shape), ...)].copy()


def _pad_past_the_end(step, x):
    """Checks the lower bound alone."""
    _, index = source_indices(step)
    y = gather(step, x)
    if index is not None:
        begun = np.all(np.broadcast_arrays(*(i >= 0 for i in index)), axis=0)
        y[begun] = gather(step, x, "wrap")[begun]
    return y


def _clear_input(step, x):
    y = gather(step, x)
    x[...] = 0
    return y


def _in_place(step, x):
    x[...] = gather(step, x)
    return x


def _first_batch_only(y):
    y[1:] = 0
    return y


def _odd_rows_skipped(y):
    y[..., 1::2, :] = _poison(y.dtype)
    return y


def _truncated_to_bfloat16(y):
    return (y.view(np.uint32) & np.uint32(0xFFFF0000)).view(np.float32)


def _saturated_float32(y):
    most = float(np.finfo(np.float32).max)
    return y.clip(-most, most).astype(np.float32).astype(y.dtype)


def _flushed(y):
    return np.where(np.abs(y) < np.finfo(y.dtype).tiny, y * 0, y)


def _shuffle_channels_last(step, x):
    pixels = x.reshape(x.size and -1, x.shape[1], 1)
    return gather(step._replace(shape=pixels.shape), pixels).reshape(x.shape)


def _fill_as(dtype):
    return using(dilation_value=lambda value: np.array(value).astype(dtype).item())


def _fill_zero_point(step, x):
    return using(dilation_value=step.quant.zero_point)(step, x)


def _sixteen_bit(facts):
    return facts.zero_point and facts.itemsize == 2


def _of(dtype):
    return lambda f: f.dtype == dtype and not f.step.params.get("out_dtype")


def _named(code, *kernels):
    return [Wrong(*kernel, code=code) for kernel in kernels]


NAMED = [
    *_named(
        "wrong_mode",
        ("d2s-always-dcr", D2S, using(mode="DCR")),
        ("s2d-always-crd", S2D, using(mode="CRD")),
        ("mode-ignored-last", DEPTH, using(mode="DCR"), lambda f: f.last),
        ("mode-ignored-rank-5", DEPTH, using(mode="DCR"), lambda f: f.rank == 5),
        ("mode-flipped-int8-block-4", S2D, other_mode, lambda f: (f.dtype, f.block) == ("int8", 4)),
        ("shuffle-as-dcr", "pixel_shuffle", other_mode),
        ("unshuffle-as-dcr", "pixel_unshuffle", other_mode),
    ),
    *_named(
        "wrong_layout",
        ("d2s-always-first", D2S, other_layout, lambda f: f.last),
        ("s2d-always-last", S2D, other_layout, lambda f: not f.last),
        ("s2b-always-last", S2B, other_layout, lambda f: not f.last),
        ("b2s-always-first", B2S, other_layout, lambda f: f.last and f.trailing == 1),
        ("groups-channels-last", "channel_shuffle", _shuffle_channels_last),
    ),
    *_named(
        "block_transposed",
        ("d2s-block-transposed", D2S, block_transposed, lambda f: f.rank > 3),
        ("s2d-block-transposed-crd", S2D, block_transposed, lambda f: f.rank == 4 and f.crd),
        ("s2b-block-transposed", S2B, block_transposed, lambda f: len(f.blocks) == 2),
        ("b2s-block-transposed", B2S, block_transposed, lambda f: len(f.blocks) > 1),
        ("pixel-block-transposed", PIXEL, block_transposed),
    ),
    *_named(
        "pads_swapped",
        ("pads-swapped", S2B, with_margins(lambda lo, hi: [hi, lo])),
        ("crops-swapped", B2S, with_margins(lambda lo, hi: [hi, lo])),
        ("pads-all-after", S2B, with_margins(lambda lo, hi: [0, lo + hi])),
        ("crops-all-after", B2S, with_margins(lambda lo, hi: [0, lo + hi])),
        ("last-pads-swapped", S2B, using(paddings=lambda p: [*p[:-1], p[-1][::-1]])),
    ),
    *_named(
        "wrong_fill",
        ("zero-point-ignored", S2B, padding_with(0), lambda f: f.zero_point),
        ("zero-point-by-memset", S2B, padding_with(lambda z: z % 256 * 257), _sixteen_bit),
        ("zero-point-negated", S2B, padding_with(lambda z: -z), lambda f: f.dtype == "int8"),
        ("pads-with-minus-zero", S2B, padding_with(-0.0), _of("float32")),
        ("pads-with-nan", S2B, padding_with(np.nan), _of("float16")),
        ("pads-with-one", S2B, padding_with(1)),
        ("dilation-value-ignored", "dilate", using(dilation_value=0)),
        ("dilation-value-as-float32", "dilate", _fill_as(np.float32), _of("float64")),
        ("dilation-value-as-int32", "dilate", _fill_as(np.int32), _of("int64")),
        ("dilate-fills-zero-point", "dilate", _fill_zero_point, lambda f: f.zero_point),
    ),
    *_named(
        "precision_loss",
        ("float32-through-float16", OPS, through("float16"), _of("float32")),
        ("float32-through-bfloat16", D2S, through("bfloat16"), _of("float32")),
        ("float32-truncated", S2D, after(_truncated_to_bfloat16), _of("float32")),
        ("float32-through-int32", B2S, through("int32"), _of("float32")),
        ("float64-through-float32", S2B, through("float32"), _of("float64")),
        ("float64-saturated", D2S, after(_saturated_float32), _of("float64")),
        ("float16-through-bfloat16", PIXEL, through("bfloat16"), _of("float16")),
        ("int32-through-float32", "dilate", through("float32"), _of("int32")),
        ("int64-through-float64", DEPTH, through("float64"), _of("int64")),
        ("int64-through-int32", "channel_shuffle", through("int32"), _of("int64")),
        ("int64-saturated", B2S, after(lambda y: y.clip(-(2**31), 2**31 - 1)), _of("int64")),
        ("uint16-through-uint8", S2D, through("uint8"), _of("uint16")),
        ("complex128-through-complex64", D2S, through("complex64"), _of("complex128")),
        ("imaginary-part-dropped", S2B, through("float32"), _of("complex64")),
    ),
    *_named("denormals_flushed", ("denormals-flushed", D2S, after(_flushed), _of("float32"))),
    *_named(
        "input_leaked",
        ("padding-repeats-edge", S2B, lambda step, x: gather(step, x, "clip")),
        ("padding-wraps-round", S2B, lambda step, x: gather(step, x, "wrap")),
        ("upper-bound-unchecked", S2B, _pad_past_the_end),
        ("dilate-repeats", "dilate", _repeat_for_dilate, _of("float32")),
    ),
    *_named(
        "output_unwritten",
        ("writes-nothing", S2D, after(np.zeros_like)),
        ("skips-odd-rows", D2S, after(_odd_rows_skipped), _of("float32")),
        ("padding-unwritten", S2B, padding_with(_poison(np.dtype("float32"))), _of("float32")),
    ),
    *_named(
        "tail_wrong",
        ("row-tail-of-8", D2S, without_tail(8)),
        ("row-tail-of-64", "pixel_unshuffle", without_tail(64)),
        ("channel-tail-of-16", B2S, without_tail(16, axis=1), lambda f: not f.last),
        ("flat-tail-of-1024", S2D, without_tail(1024, axis=None, left=1)),
        ("first-batch-only", "channel_shuffle", after(_first_batch_only)),
    ),
    *_named(
        "wrong_shape",
        ("empty-returned-as-is", "pixel_unshuffle", lambda step, x: x, lambda f: not f.size),
        ("unit-axes-squeezed", B2S, after(np.squeeze)),
        ("crops-ignored", B2S, with_margins(lambda lo, hi: [0, 0])),
        ("strides-reversed", "dilate", using(strides=lambda strides: strides[::-1])),
    ),
    *_named(
        "wrong_dtype",
        (
            "out-dtype-ignored",
            "dilate",
            using(out_dtype=None),
            lambda f: f.step.out_dtype == "float32" and not f.fill,
        ),
        ("bool-as-uint8", D2S, after(lambda y: y.view(np.uint8)), _of("bool")),
    ),
    *_named(
        "input_modified",
        ("input-as-scratch", S2D, _clear_input),
        ("shuffles-in-place", "channel_shuffle", _in_place),
    ),
]
