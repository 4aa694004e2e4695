"""Confirms the wrong results that docs/defects.md lists for the current releases.

    python benchmarks/defects.py                     # all of them
    python benchmarks/defects.py mnn tract --out DIR # the rules whose ids hold these words

For each root cause it runs the page's command, in one run for each target. Then it has triage write
the vendor-only script of that case, and runs it where opconform cannot be imported. The case is not
minimised, and unlike `opconform triage` it keeps apart two causes that have one defect id.
"""

import argparse
import collections
import json
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support import catalogue

import opconform
from opconform.harness.execution.interpreter import choose
from opconform.harness.execution.process import StartError
from opconform.harness.execution.runner import DEFAULT_TIMEOUT
from opconform.harness.outcome import Status
from opconform.harness.reproducer.assembling import draft_script
from opconform.harness.reproducer.confirming import Reproducer, confirm
from opconform.harness.results.records import WRONG_RESULT
from opconform.harness.target import parse_target
from opconform.harness.triage.live import start_target
from opconform.suites import load_known

CONFIRMED, SHOWN, NOT_HERE = "confirmed", "shown", "not runnable here"


def _claimed(entry, check):
    return not entry.in_output or check in catalogue.OUTPUT_CHECKS


def _run(target, suite, ids, pack):
    return opconform.run(suite, target, ids=ids, strict=True, pack=pack, jobs=1)


def _is_shown(entry, frame):
    rows = frame[frame.case_id.isin(entry.witness.ids) & frame.findings.notna()]
    return any(
        (found["rule"], found["severity"]) == (entry.rule.id, entry.severity)
        and _claimed(entry, found["check"])
        for findings in rows.findings
        for found in json.loads(findings)
    )


def _script(live, entry):
    cases = entry.witness.cases
    for failure in live.failures(cases, live.outcomes(cases), loosely=False):
        for finding in failure.findings if failure.known == entry.rule.id else ():
            if finding.status is Status.MISMATCH and _claimed(entry, finding.check):
                failed = failure.failed_check._replace(finding=finding)
                draft = draft_script(live.runner(), DEFAULT_TIMEOUT, failed, entry.rule.reason)
                return confirm(draft, failed, False, choose(live.target), DEFAULT_TIMEOUT)
    return Reproducer(None, "the case did not fail again")


def _states(live, suite, entries, out):
    ids = sorted({name for entry in entries for name in entry.witness.ids})
    target = live.target.text
    frame = _run(target, suite, ids, pack=False)
    for entry in entries:
        if entry.rule not in live.matcher.rules:
            yield entry, f"{NOT_HERE}: it needs another CPU or release"
        # What a stray read finds depends on the cases before it, so the command itself decides.
        elif not _is_shown(entry, frame) and not _is_shown(
            entry, _run(target, suite, entry.witness.ids, pack=True)
        ):
            yield entry, "not shown by its command"
        elif entry.severity != WRONG_RESULT:
            yield entry, SHOWN
        else:
            script = _script(live, entry)
            if out and script.text:
                (out / f"{entry.rule.id}.py").write_text(script.text, encoding="utf-8")
                (out / f"{entry.rule.id}.txt").write_text(script.output, encoding="utf-8")
            yield (
                entry,
                CONFIRMED if script.confirmed else f"script not confirmed: {script.problem}",
            )


def states(entries, out):
    batches, rules = collections.defaultdict(list), load_known()
    for entry in entries:
        batches[entry.witness.target, entry.witness.suite].append(entry)
    for (target, suite), own in batches.items():
        left = list(own)
        try:
            with start_target(parse_target(target), DEFAULT_TIMEOUT, rules) as live:
                for entry, state in _states(live, suite, own, out):
                    left.remove(entry)
                    yield entry, state
        except StartError as error:
            yield from ((entry, f"{NOT_HERE}: {error}") for entry in left)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("words", nargs="*", default=[""], help="parts of rules' ids")
    parser.add_argument("--out", type=Path, help="a folder for the scripts and what they print")
    parser.add_argument("--all", action="store_true", help="the other severities' commands too")
    args, began = parser.parse_args(), time.monotonic()
    chosen = [
        entry
        for entry in catalogue.entries()
        if entry.witness and catalogue.is_current(entry.rule)
        if args.all or entry.severity == WRONG_RESULT
        if any(word in entry.rule.id for word in args.words)
    ]
    if not chosen:
        parser.error("no such defect of a current release")
    if args.out:
        args.out.mkdir(parents=True, exist_ok=True)
    by_state = collections.defaultdict(list)
    for entry, state in states(chosen, args.out):
        print(f"{entry.rule.id}: {state}", flush=True)
        by_state[state.partition(":")[0]].append(entry)
    print(f"\n{len(chosen)} root causes in {time.monotonic() - began:.0f} s")
    for state, own in by_state.items():
        output, explored = sum(e.in_output for e in own), sum(e.explored for e in own)
        print(f"{len(own)} {state}: {output} in the output of valid input, {explored} by explore")
    checked = by_state.keys() - {NOT_HERE}
    return 0 if checked and checked <= {CONFIRMED, SHOWN} else 1


if __name__ == "__main__":
    sys.exit(main())
