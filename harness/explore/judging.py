"""Running made-up cases, and laying each failure on the fewest steps that show it."""

from __future__ import annotations

import collections
import contextlib
from collections.abc import Sequence
from typing import NamedTuple

from opconform.harness.case import Case
from opconform.harness.execution.process import StartError
from opconform.harness.graph import Graph, part_of
from opconform.harness.outcome import Outcome, Status
from opconform.harness.triage.evidence import Failure
from opconform.harness.triage.live import LiveTarget


class Attempt(NamedTuple):
    case: Case
    outcome: Outcome
    failures: list[Failure]  # of its smallest part that fails


def judge(live: LiveTarget, cases: Sequence[Case]) -> list[Attempt]:
    """Raises StartError."""
    outcomes = live.outcomes(cases)
    failed = collections.defaultdict(list)
    for failure in live.failures(cases, outcomes, loosely=True):
        failed[failure.row.id].append(failure)
    with contextlib.suppress(StartError):  # the failure that cost the target must not be lost
        for case in cases:
            failed[case.id] = _smallest(live, case, failed[case.id])
    return [
        Attempt(case, outcome, [_recognised(live, failure) for failure in failed[case.id]])
        for case, outcome in zip(cases, outcomes, strict=True)
    ]


def _recognised(live: LiveTarget, failure: Failure) -> Failure:
    """No rule can list every graph that an optimiser refuses. A lone step is held to the rules."""
    graph = failure.case.graph
    if failure.known or len(graph.steps) == 1:
        return failure
    rules = [live.matcher.with_same_error(graph, finding) for finding in failure.findings]
    return failure._replace(known=rules[0]) if all(rules) else failure


def _failing_part(live: LiveTarget, case: Case, graphs: Sequence[Graph | None]) -> list[Failure]:
    """The failures of one of these parts. One with a known defect must not hide a new one."""
    parts = [Case(f"{case.id}.{n}", graph) for n, graph in enumerate(graphs) if graph]
    found = live.failures(parts, live.outcomes(parts), loosely=True)
    alone = [failure for failure in found if not failure.beside]
    first = min(alone, key=lambda failure: bool(failure.known), default=None)
    return [failure for failure in alone if first and failure.row is first.row]


def _smallest(
    live: LiveTarget, case: Case, failures: list[Failure], singles: bool = True
) -> list[Failure]:
    """The failures of the fewest of its steps that fail by themselves, in whatever way.

    A known defect within a larger graph is no find, and a new one gets the id of its own steps.
    """
    graph, every = case.graph, range(len(case.graph.steps))
    is_own = any(not f.known and not f.beside for f in failures)
    hangs = any(failure.finding.status is Status.TIMEOUT for failure in failures)
    if not is_own or hangs or not graph.valid or len(every) == 1:
        return failures
    # A run has tried each step alone already, and a finding says if one failed in the same way.
    has_bad_step = singles and any(finding.reduced for f in failures for finding in f.findings)
    if has_bad_step and (found := _failing_part(live, case, [part_of(graph, [i]) for i in every])):
        return found
    # One at a time, and the last first: most steps of a large graph have no part in its failure.
    for index in reversed(every):
        rest = part_of(graph, [other for other in every if other != index])
        if found := _failing_part(live, case, [rest]):
            return _smallest(live, found[0].row, found, singles=False)
    return failures
