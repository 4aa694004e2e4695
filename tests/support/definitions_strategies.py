"""Hypothesis strategies for small calls of every operator, valid and not."""

import copy
import math

from hypothesis import settings
from hypothesis import strategies as st
from support.definitions import BATCH, DEPTH, OPS, PIXEL

from opconform.harness.assembly import build_graph
from opconform.harness.dtypes import DTYPES, QUANTISED, holds_all
from opconform.harness.operators import Quant

QUICK = settings(derandomize=True, max_examples=60, deadline=None, database=None)
LAYOUTS = st.sampled_from(["NCHW", "NHWC"])
SIZES = st.sampled_from([2, 3, 1, 2, 3, 1, 2, 0])
FACTORS = {"pixel_shuffle": "upscale_factor", "pixel_unshuffle": "downscale_factor"}


def _list(draw, element, count):
    return [draw(element) for _ in range(count)]


def _pairs(draw, element, count):
    return [_list(draw, element, 2) for _ in range(count)]


def _depth_call(draw, op):
    count = 2 if op in PIXEL else draw(st.integers(1, 3))
    block = draw(st.sampled_from([2, 3, 1] if count < 3 else [2, 1]))
    channels, spatial = draw(SIZES), _list(draw, SIZES, count)
    if op in ("depth_to_space", "pixel_shuffle"):
        channels *= block**count
    else:
        spatial = [size * block for size in spatial]
    if op in PIXEL:
        return [*draw(st.lists(SIZES, max_size=2)), channels, *spatial], {FACTORS[op]: block}
    p = {
        "block_size": block,
        "mode": draw(st.sampled_from(["DCR", "CRD"])),
        "layout": draw(LAYOUTS),
    }
    return [
        draw(SIZES),
        *([channels, *spatial] if p["layout"] == "NCHW" else [*spatial, channels]),
    ], p


def _batch_call(draw, op):
    blocks, layout = draw(st.lists(st.integers(1, 3), min_size=1, max_size=3)), draw(LAYOUTS)
    cells, margins = _list(draw, SIZES, len(blocks)), []
    for size, block in zip(cells, blocks, strict=True):
        before = draw(st.integers(0, size * block // 2 + 1)) if size else 0
        margins.append([before, draw(st.integers(0, size * block - before))])
    inner = _list(draw, SIZES, layout == "NCHW")
    trailing = draw(st.lists(SIZES, max_size=4 - len(blocks) - len(inner)))
    p = {"block_shape": blocks, "layout": layout}
    if op == "batch_to_space":
        return [draw(SIZES) * math.prod(blocks), *inner, *cells, *trailing], {**p, "crops": margins}
    image = [n * b - sum(pair) for n, b, pair in zip(cells, blocks, margins, strict=True)]
    return [draw(SIZES), *inner, *image, *trailing], {**p, "paddings": margins}


def _conv_call(draw):
    group, layout = draw(st.integers(1, 2)), draw(LAYOUTS)
    p = {key: _list(draw, st.integers(1, 2), 2) for key in ("strides", "dilations")}
    p |= {
        "kernel_shape": _list(draw, st.integers(1, 3), 2),
        "pads": _list(draw, st.integers(0, 2), 4),
    }
    p |= {"out_channels": group * draw(st.integers(1, 2)), "group": group, "layout": layout}
    channels, spatial = group * draw(st.integers(1, 2)), _list(draw, st.integers(5, 7), 2)
    return [2, channels, *spatial] if layout == "NCHW" else [2, *spatial, channels], p


def _call(draw, op, dtype):
    if op in DEPTH + PIXEL:
        return _depth_call(draw, op)
    if op in BATCH:
        return _batch_call(draw, op)
    shape = draw(st.lists(SIZES, max_size=4))
    if op == "channel_shuffle":
        groups = draw(st.integers(1, 4))
        return [draw(SIZES), groups * draw(SIZES), draw(SIZES), *shape[:2]], {"groups": groups}
    if op == "dilate":
        wider = st.sampled_from([None, *(name for name in DTYPES if holds_all(name, dtype))])
        strides = _list(draw, st.integers(1, 3), len(shape))
        fill = draw(st.integers(0, 1))
        return shape, {"strides": strides, "dilation_value": fill, "out_dtype": draw(wider)}
    if op == "transpose":
        return shape, {"axes": draw(st.permutations(range(len(shape))))}
    if op == "reshape":
        return shape, {"shape": [math.prod(shape[1:]), *shape[:1], 1]}
    if op == "pad":
        widths = _pairs(draw, st.integers(0, 2), len(shape))
        return shape, {"pad_width": widths, "constant_values": draw(st.sampled_from([None, 1]))}
    if op == "relu":
        return shape, {}
    p = {"scale": draw(st.sampled_from([0.5, 1.0, 4.0])), "zero_point": draw(st.integers(0, 127))}
    return shape, {**p, "dtype": draw(st.sampled_from(QUANTISED))} if op == "quantize" else p


@st.composite
def valid_graphs(draw, op, dtypes=tuple(DTYPES)):
    needed = {
        "dequantize": QUANTISED,
        **dict.fromkeys(("quantize", "relu", "conv2d"), ("float32",)),
    }
    dtype = draw(st.sampled_from(needed.get(op, dtypes)))
    shape, params = _conv_call(draw) if op == "conv2d" else _call(draw, op, dtype)
    quantised = dtype in QUANTISED and op in (*OPS, "pad") and not params.get("out_dtype")
    quant = Quant(0.5, draw(st.integers(0, 127))) if quantised and draw(st.booleans()) else None
    return build_graph(tuple(shape), dtype, quant, [(op, params)])


@st.composite
def nudged_graphs(draw, op):
    """A valid call with one size or parameter changed, so that it is often barely invalid."""
    (step,) = draw(valid_graphs(op, ("float32",))).steps
    shape, params = list(step.shape), copy.deepcopy(step.params)
    first = next(iter(params))
    lists = [shape, *(value for value in params.values() if isinstance(value, list))]
    chosen = draw(st.sampled_from([*lists, None]))
    if chosen is None or not chosen:
        if isinstance(params[first], int):
            params[first] -= draw(st.integers(1, 4))
    elif draw(st.integers(0, 3)) == 0 and (chosen is shape or len(chosen) > 1):
        del chosen[draw(st.integers(chosen is not shape, len(chosen) - 1)) :]
    else:
        if isinstance(chosen[0], list):
            chosen = draw(st.sampled_from(chosen))
        change = draw(st.sampled_from([1] if chosen is shape else [-3, -1, 1, 7]))
        chosen[draw(st.integers(0, len(chosen) - 1))] += change
    return build_graph(tuple(shape), "float32", None, [(op, params)])
