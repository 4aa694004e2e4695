"""opconform against a plain parametrised pytest suite: whole processes, with reports written."""

import argparse
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from measure import measure
from workloads import WORKLOADS, Workload, cases, write

import opconform

# Only the plugins that the baseline uses, so that it does not pay for whatever else is installed.
BARE = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}


def compare(name: str, workload: Workload, seed: int, folder: Path) -> str:
    ours, theirs = write(folder, cases(workload, seed))
    shutil.copy(Path(__file__).with_name("baseline.py"), folder)
    pytest = [sys.executable, "-m", "pytest", "-q", "baseline.py", "--junitxml=baseline.xml"]
    settings = BARE | {"BASELINE_CASES": str(theirs), "BASELINE_TARGET": workload.baseline}
    serial, parallel, own = [], [], []
    for attempt in range(9 if workload.count == 1 else 1):
        out = folder / f"run{attempt}"
        serial.append(measure(pytest, settings, folder))
        parallel.append(measure([*pytest, "-p", "xdist", "-n", "auto"], settings, folder))
        run = [sys.executable, "-m", "opconform", "run", ours, "-t", workload.target, "--out", out]
        own.append(measure(run, interval=0.02 if name == "huge" else 0.25))
        statuses = opconform.load_results(out).status.value_counts().to_dict()
        if statuses != {"pass": workload.count}:
            raise SystemExit(f"{name}: the baseline passed every case, but we have {statuses}")
    alone, spread, seconds = (
        statistics.median(c.seconds for c in x) for x in (serial, parallel, own)
    )
    return (
        f"| {name} | {workload.count:,} | {alone:.2f} | {spread:.2f} | {seconds:.2f} "
        f"| {min(alone, spread) / seconds:.1f} | {workload.goal:g} "
        f"| {own[0].total_bytes / 2**20:,.0f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="WORK", help=f"of {', '.join(WORKLOADS)}")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scale", type=float, default=1, help="a factor on the number of cases")
    args = parser.parse_args()
    print("| work | cases | pytest, s | xdist, s | opconform, s | ratio | goal | peak MiB |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for name in args.names or WORKLOADS:
        workload = WORKLOADS[name]
        workload = workload._replace(count=max(1, round(workload.count * args.scale)))
        with tempfile.TemporaryDirectory() as folder:
            print(compare(name, workload, args.seed, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
