"""The time and memory of each interface, from one case to a million.

python benchmarks/scale.py passing            # every interface, on 1, 100,000 and 1,000,000 cases
python benchmarks/scale.py pytest             # the plugin beside as many empty tests, and `run`
python benchmarks/scale.py failing 1000000    # run, report, triage and dashboard; every case fails
"""

import argparse
import sys
import tempfile
from pathlib import Path

from measure import measure

OPCONFORM, PYTEST = [sys.executable, "-m", "opconform"], [sys.executable, "-m", "pytest", "-q"]
PYTHON_API = "import opconform, sys; assert len(opconform.run(sys.argv[1], 'onnxruntime'))"
COUNTS = {"passing": [1, 100_000, 1_000_000], "pytest": [100_000], "failing": [100_000]}
EMPTY_TESTS = """
import pytest

@pytest.mark.parametrize("number", range({count}))
def test_nothing(number):
    pass
"""
# Each case fails two checks, and most have a full picture of 256 elements for both.
WRONG_ADAPTER = """
from opconform import Adapter

class OtherMode(Adapter):
    name = "other-mode"

    def apply(self, step, x):
        (n, c, h, w), r = x.shape, step.params["block_size"]
        if step.params["mode"] == "DCR":
            y = x.reshape(n, c // r**2, r, r, h, w).transpose(0, 1, 4, 2, 5, 3)
        else:
            y = x.reshape(n, r, r, c // r**2, h, w).transpose(0, 3, 4, 1, 5, 2)
        return y.reshape(n, c // r**2, h * r, w * r)
"""


def write_matrix(path: Path, count: int) -> None:
    """About `count` distinct small cases, from one matrix."""
    modes = ["DCR", "CRD"][:count]
    shapes = [
        [1 + i % 2, 36, 1 + i // 2 % 5, 1 + i // 10 % 7] for i in range(max(1, count // len(modes)))
    ]
    lines = ["op: depth_to_space", "block_size: 2", "cases:"]
    for start in range(0, len(shapes), 70):
        matrix = f"{{mode: {modes}, shape: {shapes[start : start + 70]}}}"
        lines.append(f"  - {{name: sweep{start}, matrix: {matrix}}}")
    path.write_text("\n".join(lines))


def commands(kind: str, jobs: list[str]) -> dict[str, list[str]]:
    target = "./wrong.py" if kind == "failing" else "onnxruntime"
    run = [*OPCONFORM, "run", "cases.yaml", "-t", target, "--out", "run", *jobs]
    dashboard = [*OPCONFORM, "dashboard", "run", "--out", "site"]
    if kind == "pytest":
        plugin = [*PYTEST, "cases.yaml", f"--opconform-target={target}"]
        return {"run": run, "empty tests": [*PYTEST, "test_empty.py"], "plugin": plugin}
    if kind == "failing":
        report = [*OPCONFORM, "report", "run", "--out", "copy"]
        triage = [*OPCONFORM, "triage", "run", "--out", "triage", *jobs]
        return {"run": run, "report": report, "triage": triage, "dashboard": dashboard}
    return {
        "cases": [*OPCONFORM, "cases", "cases.yaml", "--format", "count"],
        "run": run,
        "opconform.run": [sys.executable, "-c", PYTHON_API, "cases.yaml"],
        "report": [*OPCONFORM, "report", "run"],
        "diff": [*OPCONFORM, "diff", "run", "run"],
        "dashboard": dashboard,
    }


def measure_all(kind: str, count: int, jobs: list[str], folder: Path) -> None:
    write_matrix(folder / "cases.yaml", count)
    (folder / "test_empty.py").write_text(EMPTY_TESTS.format(count=count))
    (folder / "wrong.py").write_text(WRONG_ADAPTER)
    took = {}
    for name, command in commands(kind, jobs).items():
        code = int(kind == "failing" and name != "dashboard")
        took[name], own, total = measure(command, cwd=folder, codes=[code], interval=0.05)
        sizes = f"{own / 2**20:,.0f} | {total / 2**20:,.0f}"
        print(f"| `{name}` | {count:,} | {took[name]:.2f} | {sizes} |", flush=True)
    if kind == "pytest":
        print(
            f"| `empty tests` + `run` | {count:,} | {took['empty tests'] + took['run']:.2f} | | |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("kind", nargs="?", choices=COUNTS, default="passing")
    parser.add_argument("counts", nargs="*", type=int, help="numbers of cases")
    parser.add_argument("--jobs", help="for `run` and `triage`")
    args = parser.parse_args()
    print("| interface | cases | seconds | harness MiB | with workers MiB |\n|---|--:|--:|--:|--:|")
    for count in args.counts or COUNTS[args.kind]:
        with tempfile.TemporaryDirectory() as folder:
            measure_all(args.kind, count, ["--jobs", args.jobs] if args.jobs else [], Path(folder))


if __name__ == "__main__":
    main()
