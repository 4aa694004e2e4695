"""`opconform explore`."""

from __future__ import annotations

import argparse
import contextlib
import itertools
from pathlib import Path
from typing import TYPE_CHECKING

from opconform.commands._shared import add_shrinking, add_timeout, say, seconds, with_operators
from opconform.harness.errors import InputError

if TYPE_CHECKING:
    from opconform.harness.explore.searching import Search


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "-t",
        "--target",
        dest="targets",
        metavar="TARGET",
        action="append",
        required=True,
        help="NAME[==VERSION][:key=value,...], or an adapter's file; repeatable",
    )
    add("--seconds", type=seconds, required=True, metavar="N", help="how long to try new cases")
    add("--seed", type=int, default=0, help="the same seed gives the same cases (default: 0)")
    add(
        "--max-cases",
        type=int,
        metavar="N",
        help="stop each target after this many, for a repeatable run",
    )
    add("--out", type=Path, metavar="FILE", help="a new case file (default: explore-SEED.yaml)")
    add("--jobs", type=int, metavar="N", help="workers at once (default: one for each core)")
    add_shrinking(parser)
    add_timeout(parser)
    parser.epilog = "Exit codes: 0 nothing found; 1 finds; 2 bad input, or cases were not run."


def _free_path(chosen: Path | None, seed: int) -> Path:
    if chosen is None or chosen.is_dir():
        suffixes = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
        paths = (Path(chosen or "", f"explore-{seed}{suffix}.yaml") for suffix in suffixes)
        return next(path for path in paths if not path.exists())
    if chosen.exists():
        raise InputError(f"{chosen}: already exists; choose a new file")
    chosen.parent.mkdir(parents=True, exist_ok=True)
    return chosen


def _summary(search: Search) -> str:
    from opconform.harness.text import count

    total, title = search.tally.total(), search.live.target.text
    if not total:
        return f"{title}: no case is supported"
    counts = ", ".join(f"{number:,} {status}" for status, number in search.tally.most_common())
    size = f"{search.steps / total:.1f} steps on average"
    return f"{title}: {count(total, 'case')} run: {counts}; {size}"


@with_operators(lambda args: args.targets)
def main(args: argparse.Namespace) -> int:
    from opconform.harness.casefiles.write import dump_cases
    from opconform.harness.execution.pool import settle_jobs
    from opconform.harness.execution.process import StartError
    from opconform.harness.execution.runner import DEFAULT_TIMEOUT
    from opconform.harness.explore.searching import Search, explore
    from opconform.harness.homes import without_home
    from opconform.harness.outcome import Status
    from opconform.harness.target import parse_targets
    from opconform.harness.text import count, one_line
    from opconform.harness.triage.defects import Defect, headline
    from opconform.harness.triage.live import start_target
    from opconform.harness.triage.writing import flakiness, minimal_cases
    from opconform.suites import load_known

    if args.max_cases is not None and args.max_cases < 1:
        raise InputError(f"--max-cases: expected 1 or more, not {args.max_cases}")
    targets, rules = parse_targets(args.targets), load_known(args.known)
    jobs, out = settle_jobs(args.jobs), _free_path(args.out, args.seed)
    searches: list[Search] = []
    defects: list[Defect] = []
    with contextlib.ExitStack() as started:
        for target in targets:
            try:
                live = started.enter_context(
                    start_target(target, args.timeout or DEFAULT_TIMEOUT, rules)
                )
            except StartError as error:
                raise InputError(one_line(f"{target.text}: {error}", 600)) from None
            searches.append(Search(live, args.seed, jobs))
        names = ", ".join(f"{s.live.target.text} {s.live.info.version}" for s in searches)
        say(f"Exploring {names}, seed {args.seed}, for {args.seconds:g} s")
        explore(searches, args.seconds, args.max_cases)
        late = []
        for search in searches:
            print(_summary(search), flush=True)
            search.rest()
            late += [(search.live.target.text, word.outcome) for word in search.live.afterwords]
            search.shrink(defects, args.shrink_seconds)
    for name, outcome in late:
        print(f"{outcome.status} of {name}, with no case to shrink")
        print(f"    {one_line(outcome.findings[-1].detail, 400)}")
    lines = []
    for defect in defects:
        cases = count(sum(search.finds[defect.name] for search in searches), "case")
        notes = [f"{cases} on {defect.home.target.text}", flakiness(defect)]
        lines.append(
            one_line(f"{defect.name}: {headline(defect)} ({'; '.join(filter(None, notes))})")
        )
        print(f"{lines[-1]}\n    {one_line(defect.finding.detail, 200)}")
    if defects:
        minimal = [case for defect in defects for case in minimal_cases(defect)]
        with out.open("x", encoding="utf-8") as file:
            comment = "\n".join([f"Found by exploring {names}, seed {args.seed}.", *lines])
            file.write(dump_cases(minimal, without_home(comment)))
    if defects or not late:
        print(f"{count(len(defects), 'find')}: {out}" if defects else "Nothing new was found.")
    if lost := [one_line(f"{s.live.target.text}: {s.lost}", 600) for s in searches if s.lost]:
        raise InputError(*lost)
    if any(search.tally[Status.NOT_RUN] or not search.tally for search in searches):
        return 2
    return 1 if defects or late else 0
