"""How many graphs `opconform explore` makes up, runs and judges in a second."""

import argparse
import time

from opconform.harness.execution.pool import settle_jobs
from opconform.harness.execution.runner import DEFAULT_TIMEOUT
from opconform.harness.explore.searching import Search, explore
from opconform.harness.target import parse_target
from opconform.harness.triage.live import start_target
from opconform.suites import load_known

GOAL = "230 of 5 steps on ONNX Runtime"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=["onnxruntime"], metavar="TARGET")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    print(f"The target's start and the shrinking of finds are not timed. The goal is {GOAL}.\n")
    print("| target | graphs | time, s | graphs a second | mean steps | steps a second |")
    print("|---|--:|--:|--:|--:|--:|")
    for text in args.targets:
        with start_target(parse_target(text), DEFAULT_TIMEOUT, load_known([])) as live:
            search = Search(live, args.seed, settle_jobs(args.jobs))
            began = time.perf_counter()
            explore([search], args.seconds)
            seconds, graphs = time.perf_counter() - began, search.tally.total()
            search.rest()
        rates = (
            f"{graphs / seconds:.0f} | {search.steps / graphs:.1f} | {search.steps / seconds:,.0f}"
        )
        print(f"| {text} | {graphs:,} | {seconds:.1f} | {rates} |", flush=True)


if __name__ == "__main__":
    main()
