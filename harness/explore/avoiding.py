"""Keeping steps with a known defect out of larger graphs, whose own defects they would hide."""

from __future__ import annotations

import collections

from opconform.harness.case import Case
from opconform.harness.explore.judging import Attempt
from opconform.harness.graph import Graph
from opconform.harness.known.match import Matcher
from opconform.harness.operators import Step
from opconform.harness.outcome import Status


class Avoiding:
    """A rule may be about many steps that pass, so what counts is how they have fared."""

    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher
        self._lead: collections.Counter[str] = collections.Counter()  # of failures over passes
        self._ops: set[str] = set()  # those that have shown a known defect

    def _rules(self, step: Step) -> list[str]:
        if step.op not in self._ops:
            return []
        return [rule.id for rule in self._matcher.expecting(Case("", Graph((step,))))]

    def note(self, attempt: Attempt) -> None:
        graph = attempt.case.graph
        if graph.valid and attempt.outcome.status is Status.PASS:
            self._lead.subtract(self._rules(graph.steps[-1]))  # the others were its parent's
        for failure in attempt.failures:
            if graph.valid and failure.known and len(failure.case.graph.steps) == 1:
                self._lead[failure.known] += 1
                self._ops.add(failure.case.graph.op)

    def is_spoilt(self, graph: Graph) -> bool:
        """A lone step never is, as it may still fail in a new way."""
        steps = graph.steps if graph.steps[1:] else ()
        return any(self._lead[rule] > 1 for step in steps for rule in self._rules(step))
