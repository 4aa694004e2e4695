"""A vendor's kernels with bugs that a variable switches on, and an adapter that calls them."""

import json
import os
import subprocess
import sys

VENDOR = """
import ctypes, os, time
import numpy as np

calls = 0


def depth_to_space(x, block_size, mode, layout):
    global calls
    calls += 1
    bugs, b = os.environ.get("BUGS", "").split(), block_size
    given = x
    if layout == "NHWC":
        x = x.transpose(0, 3, 1, 2)
    n, c, h, w = x.shape
    if "mode" in bugs:
        mode = "DCR"
    if "floor" in bugs and b > 0:
        x = x[:, : c - c % (b * b)]
    elif b < 1 or c % (b * b):
        raise ValueError("bad block")
    if "raise" in bugs and layout == "NHWC":
        raise RuntimeError(f"no <b>kernel</b> ``` for {list(x.shape)} of {x.dtype} at {id(x):#x}")
    if b == 3:
        if "segv" in bugs:
            ctypes.string_at(0)
        if "exit" in bugs:
            os._exit(0)
        if "hang" in bugs:
            time.sleep(600)
    c //= b * b
    if mode == "DCR":
        y = x.reshape(n, b, b, c, h, w).transpose(0, 3, 4, 1, 5, 2)
    elif "split" in bugs:
        y = x.reshape(n, b, b, c, h, w).transpose(0, 1, 4, 2, 5, 3)
    else:
        y = x.reshape(n, c, b, b, h, w).transpose(0, 1, 4, 2, 5, 3)
    y = y.reshape(n, c, h * b, w * b).copy()
    if "odd" in bugs and b > 1 and b % 2:
        y = np.roll(y, 1)
    if "int8" in bugs and x.dtype == np.int8 and layout == "NHWC":
        y = np.roll(y, 2)
    if ("flip8" in bugs and x.dtype == np.int8) or ("flip_nchw" in bugs and layout == "NCHW"):
        y = y[..., ::-1]
    if ("roll64" in bugs and x.dtype == np.int64) or ("roll_nhwc" in bugs and layout == "NHWC"):
        y = np.roll(y, 1, 2)
    if "two_dtypes" in bugs and x.dtype in (np.int64, np.float64):
        y = np.roll(y, 1)
    if "three" in bugs and b == 3:
        y = np.roll(y, 1)
    if "wide" in bugs and h != w:
        y = np.roll(y, 1)
    if "large" in bugs and y.size > 3000:
        y.flat[-1] = y.flat[0]
    if "tail" in bugs and w * b > 8:
        y[..., w * b // 8 * 8 :] = 0
    if "wrap" in bugs and h * w > 2048:
        y[..., -1, :] = 0
    if "crash_tail" in bugs and w > 4 and w % 4:
        ctypes.string_at(0)
    if "crash_wrap" in bugs and h * w > 2048:
        ctypes.string_at(0)
    if "crash_odd" in bugs and h == w + 2:
        ctypes.string_at(0)
    if "overrun" in bugs and w * b > 8 and w * b % 8:
        ctypes.memset(y.ctypes.data + y.nbytes, 1, 1)
    if "denormal" in bugs and "float" in y.dtype.name:
        from ml_dtypes import finfo
        y[np.abs(y) < finfo(y.dtype).tiny] *= 0
    if "narrow" in bugs and y.dtype == np.int64:
        y = y.astype(np.int32).astype(np.int64)
    if "narrow_wide" in bugs and y.dtype == np.int64 and w > 3:
        y = y.astype(np.int32).astype(np.int64)
    if "flaky" in bugs and calls % 29 == 0:
        y = np.roll(y, 1)
    if "modify" in bugs:
        given[...] = 0
    return y.transpose(0, 2, 3, 1) if layout == "NHWC" else y
"""
ADAPTER = """
from __future__ import annotations

import vendor_kernels
from opconform import Adapter, Unsupported


class Buggy(Adapter):
    name = "buggy"

    def version(self):
        return "1.2"

    def apply(self, step, x):
        if step.op != "depth_to_space" or x.ndim != 4:
            raise Unsupported("only depth_to_space at rank 4")
        return vendor_kernels.depth_to_space(x, **step.params)


if __name__ == "__main__":
    raise SystemExit("a reproducer must not run this")
"""
CASES = """
op: depth_to_space
cases:
  - name: sweep
    matrix:
      shape: [{N: 2, C: 72, H: 3, W: 5}, {N: 1, C: 108, H: 2, W: 2}, {N: 3, C: 72, H: 4, W: 4}]
      block_size: [2, 3]
      mode: [DCR, CRD]
      layout: [NCHW, NHWC]
      dtype: [float32, int8, int64]
  - name: indivisible
    shape: {N: 2, C: 23, H: 3, W: 5}
    block_size: 2
    expect: reject
    matrix: {layout: [NCHW, NHWC]}
"""


def write_adapter(folder):
    (folder / "vendor_kernels.py").write_text(VENDOR)
    (folder / "buggy.py").write_text(ADAPTER)
    return str(folder / "buggy.py")


def run_script(path, bugs):
    """A reproducer, as a vendor who has no opconform would run it."""
    assert "import opconform" not in path.read_text()
    assert "from opconform" not in path.read_text()
    environment = {**os.environ, "BUGS": bugs}
    return subprocess.run([sys.executable, path], env=environment, capture_output=True, text=True)


def defects_in(folder):
    return json.loads((folder / "defects.json").read_text())
