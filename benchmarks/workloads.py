"""Seeded cases that both opconform and the baseline can run."""

import json
import math
import random
from pathlib import Path
from typing import NamedTuple


class Workload(NamedTuple):
    target: str
    baseline: str  # a function in baseline.py
    count: int
    elements: int  # on average
    goal: float  # times the baseline's throughput
    layout: str = "NCHW"
    mode: str = "DCR"
    dtypes: tuple[str, ...] = ("float32", "float32", "uint8")
    mixed: bool = False  # twelve other operators, in place of the two block operators


WORKLOADS = {
    "onnxruntime": Workload("onnxruntime", "onnxruntime", 40_000, 9_000, 20),
    "openvino": Workload("openvino", "openvino", 2_000, 500, 20),
    "mix-onnxruntime": Workload("onnxruntime", "onnxruntime", 20_000, 9_000, 15, mixed=True),
    # No uint8: OpenVINO's Gather reads past such an input, which only opconform notices.
    "mix-openvino": Workload(
        "openvino:from=onnx", "openvino_onnx", 2_000, 500, 15, dtypes=("float32",), mixed=True
    ),
    "torch": Workload("torch", "torch", 40_000, 9_000, 4, mode="CRD"),
    "tensorflow": Workload("tensorflow", "tensorflow", 40_000, 9_000, 4, "NHWC"),
    "litert": Workload("litert", "litert", 40_000, 9_000, 4, "NHWC"),
    "tvm": Workload("tvm", "tvm", 600, 500, 2),
    "xla": Workload("tensorflow:mode=xla", "xla", 1_000, 500, 2, "NHWC"),
    "huge": Workload("onnxruntime", "onnxruntime", 8, 2**26, 2, dtypes=("float32",)),
    "one": Workload("onnxruntime", "onnxruntime", 1, 500, 1),
}


def _sides(draw: random.Random, cells: float) -> tuple[int, int]:
    rows = max(1, round(math.sqrt(cells) * draw.uniform(0.6, 1.4)))
    return rows, max(1, round(cells / rows))


def _block_call(draw: random.Random, elements: float, workload: Workload) -> dict:
    block, batch, channels = draw.choice([2, 2, 3, 4]), draw.randint(1, 2), draw.randint(1, 6)
    rows, columns = _sides(draw, elements / (batch * channels * block**2))
    op = draw.choice(["depth_to_space", "space_to_depth"])
    if op == "depth_to_space":
        c, h, w = channels * block**2, rows, columns
    else:
        c, h, w = channels, rows * block, columns * block
    shape = [batch, c, h, w] if workload.layout == "NCHW" else [batch, h, w, c]
    settings = {"block_size": block, "mode": workload.mode, "layout": workload.layout}
    return {"op": op, "shape": shape, **settings}


def _mixed_call(draw: random.Random, elements: float, workload: Workload) -> dict:
    n, c = draw.randint(1, 2), draw.randint(2, 6)
    h, w = (side + 2 for side in _sides(draw, elements / (n * c)))
    shape, axis = [n, c, h, w], draw.randint(1, 3)
    size = shape[axis]
    cut, stride = draw.randint(1, size - 1), draw.randint(1, 2)
    widths = [[0, 0], [0, 0], *([draw.randint(0, 2), draw.randint(1, 2)] for _ in "hw")]
    places = draw.sample([[i, j] for i in range(n) for j in range(c)], 2)
    calls = {
        "slice": {"starts": [cut - 1], "ends": [size], "axes": [axis], "strides": [stride]},
        "concat": {"axis": axis, "shapes": [shape, [*shape[:axis], cut, *shape[axis + 1 :]]]},
        "split": {"axis": axis, "sizes": [cut, size - cut]},
        "tile": {"reps": [1 + (k == axis) for k in range(4)]},
        "expand": {"sizes": shape, "shape": [*shape[:axis], 1, *shape[axis + 1 :]]},
        "gather": {"axis": axis, "indices": draw.choices(range(size), k=draw.randint(1, 8))},
        "gather_nd": {"indices": places},
        "scatter_nd": {"indices": places},
        "pad": {"pad_width": widths},
        "border_pad": {"pad_width": widths, "border": draw.choice(["reflect", "edge"])},
        "transpose": {"perm": draw.sample(range(4), 4)},
        "resize_nearest": {"sizes": [h * stride, w * 2]},
    }
    op, call = draw.choice(list(calls.items()))
    return {"op": op, **({} if op == "concat" else {"shape": shape}), **call}


def cases(workload: Workload, seed: int) -> list[dict]:
    """Calls at rank 4, with sizes that vary about the average."""
    draw, made = random.Random(seed), []
    for index in range(workload.count):
        spread = draw.uniform(0.2, 1.8) if workload.elements < 2**20 else 1
        drawn = _mixed_call if workload.mixed else _block_call
        call = drawn(draw, workload.elements * spread, workload)
        made.append({"name": f"case{index}", **call, "dtype": draw.choice(workload.dtypes)})
    return made


def write(folder: Path, listed: list[dict]) -> tuple[Path, Path]:
    """The cases listed one by one in YAML for opconform, and in JSON for the baseline."""
    blocks = ("\n    ".join(f"{key}: {value}" for key, value in case.items()) for case in listed)
    ours, theirs = folder / "cases.yaml", folder / "cases.json"
    ours.write_text("cases:\n" + "".join(f"  - {block}\n" for block in blocks))
    theirs.write_text(json.dumps(listed))
    return ours, theirs
