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


WORKLOADS = {
    "onnxruntime": Workload("onnxruntime", "onnxruntime", 40_000, 9_000, 10),
    "openvino": Workload("openvino", "openvino", 2_000, 500, 10),
    "torch": Workload("torch", "torch", 40_000, 9_000, 4, mode="CRD"),
    "tensorflow": Workload("tensorflow", "tensorflow", 40_000, 9_000, 4, "NHWC"),
    "litert": Workload("litert", "litert", 40_000, 9_000, 4, "NHWC"),
    "tvm": Workload("tvm", "tvm", 600, 500, 2),
    "xla": Workload("tensorflow:mode=xla", "xla", 1_000, 500, 2, "NHWC"),
    "huge": Workload("onnxruntime", "onnxruntime", 8, 2**26, 2, dtypes=("float32",)),
    "one": Workload("onnxruntime", "onnxruntime", 1, 500, 1),
}


def cases(workload: Workload, seed: int) -> list[dict]:
    """depth_to_space and space_to_depth at rank 4, with sizes that vary about the average."""
    draw, made = random.Random(seed), []
    for index in range(workload.count):
        block, batch, channels = draw.choice([2, 2, 3, 4]), draw.randint(1, 2), draw.randint(1, 6)
        spread = draw.uniform(0.2, 1.8) if workload.elements < 2**20 else 1
        cells = workload.elements * spread / (batch * channels * block**2)
        rows = max(1, round(math.sqrt(cells) * draw.uniform(0.6, 1.4)))
        columns = max(1, round(cells / rows))
        op = draw.choice(["depth_to_space", "space_to_depth"])
        if op == "depth_to_space":
            c, h, w = channels * block**2, rows, columns
        else:
            c, h, w = channels, rows * block, columns * block
        made.append(
            {
                "name": f"case{index}",
                "op": op,
                "shape": [batch, c, h, w] if workload.layout == "NCHW" else [batch, h, w, c],
                "dtype": draw.choice(workload.dtypes),
                "block_size": block,
                "mode": workload.mode,
                "layout": workload.layout,
            }
        )
    return made


def write(folder: Path, listed: list[dict]) -> tuple[Path, Path]:
    """The cases listed one by one in YAML for opconform, and in JSON for the baseline."""
    blocks = ("\n    ".join(f"{key}: {value}" for key, value in case.items()) for case in listed)
    ours, theirs = folder / "cases.yaml", folder / "cases.json"
    ours.write_text("cases:\n" + "".join(f"  - {block}\n" for block in blocks))
    theirs.write_text(json.dumps(listed))
    return ours, theirs
