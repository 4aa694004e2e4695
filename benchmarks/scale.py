"""The time and memory of each interface, from one case to a million."""

import argparse
import sys
import tempfile
from pathlib import Path

from measure import measure

OPCONFORM = [sys.executable, "-m", "opconform"]
PYTHON_API = "import opconform, sys; assert len(opconform.run(sys.argv[1], 'onnxruntime'))"
MAX_PYTEST_CASES = 100_000  # pytest itself keeps several kilobytes for each test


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", nargs="*", type=int, default=[1, 100_000, 1_000_000])
    print("| interface | cases | seconds | harness MiB | with workers MiB |\n|---|--:|--:|--:|--:|")
    for count in parser.parse_args().counts:
        with tempfile.TemporaryDirectory() as folder:
            write_matrix(Path(folder, "cases.yaml"), count)
            commands = {
                "cases": [*OPCONFORM, "cases", "cases.yaml", "--format", "count"],
                "run": [*OPCONFORM, "run", "cases.yaml", "-t", "onnxruntime", "--out", "run"],
                "opconform.run": [sys.executable, "-c", PYTHON_API, "cases.yaml"],
                "report": [*OPCONFORM, "report", "run"],
                "diff": [*OPCONFORM, "diff", "run", "run"],
                "dashboard": [*OPCONFORM, "dashboard", "run", "--out", "site"],
            }
            if count <= MAX_PYTEST_CASES:
                plugin = ["-q", "cases.yaml", "--opconform-target=onnxruntime"]
                commands["pytest"] = [sys.executable, "-m", "pytest", *plugin]
            for name, command in commands.items():
                seconds, own, total = measure(command, cwd=folder, interval=0.05)
                sizes = f"{own / 2**20:,.0f} | {total / 2**20:,.0f}"
                print(f"| `{name}` | {count:,} | {seconds:.2f} | {sizes} |", flush=True)


if __name__ == "__main__":
    main()
