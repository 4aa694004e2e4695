"""The default suite on nine frameworks, beside that of an earlier commit. It needs a git clone."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import measure

import opconform

ROOT = Path(__file__).parents[1]
TARGETS = "tensorflow torch onnxruntime onnx openvino tvm litert jax armnn"
FIRST_RELEASE = "1cfedbd"


def install(commit: str, folder: Path) -> None:
    """That commit's opconform alone, to be used with this environment's frameworks."""
    source = f"git+{ROOT.as_uri()}@{commit}"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", folder]
    subprocess.run([*pip, source], check=True)


def row(name: str, targets: list[str], settings: dict[str, str], out: Path) -> str:
    run = [sys.executable, "-m", "opconform", "run", "--out", out]
    # An old commit has no rules for what today's frameworks, or today's CPU, do differently.
    codes = (0, 1) if settings else (0,)
    cost = measure([*run, *(f"--target={t}" for t in targets)], settings, out.parent, codes)
    frame = opconform.load_results(out, columns=["target", "status", "seconds"])
    ran = frame[~frame.status.isin(["unsupported", "deselected"])]
    busy = ran.groupby("target", observed=True).seconds.sum().nlargest(3)
    slowest = ", ".join(f"{target} {seconds:.0f}" for target, seconds in busy.items())
    return f"| {name} | {len(ran):,} | {cost.seconds:.0f} | {slowest} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=TARGETS.split(), metavar="TARGET")
    parser.add_argument("--against", default=FIRST_RELEASE, metavar="COMMIT")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        install(args.against, folder / "earlier")
        print("| commit | cases run | seconds | slowest targets, in workers' seconds |")
        print("|---|--:|--:|---|")
        earlier = {"PYTHONPATH": str(folder / "earlier")}
        print(row(args.against, args.targets, earlier, folder / "before"), flush=True)
        print(row("this one", args.targets, {}, folder / "now"))


if __name__ == "__main__":
    main()
