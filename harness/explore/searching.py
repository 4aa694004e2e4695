"""Running generated cases on targets for a while, and gathering what fails."""

from __future__ import annotations

import collections
import contextlib
import hashlib
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from opconform.harness.case import Case, definition_text
from opconform.harness.execution.process import StartError
from opconform.harness.explore.avoiding import Avoiding
from opconform.harness.explore.judging import Attempt, judge
from opconform.harness.explore.steering import Steering
from opconform.harness.outcome import Status
from opconform.harness.triage.defects import Defect, find_defects, unseen, unshrunk
from opconform.harness.triage.evidence import TargetEvidence
from opconform.harness.triage.live import LiveTarget

# How many cases are drawn at once depends only on how many were drawn before, so that timing never
# changes what is drawn. The first rounds are small, or a slow target would never get to a graph.
_LEAST_ROUND, _ROUND = 16, 512
_BATCH_SECONDS = 1.0
_KEPT = 20  # failures of one defect: enough to start shrinking from


class Search:
    """On one target, with at most `jobs` workers."""

    def __init__(self, live: LiveTarget, seed: int, jobs: int = 1) -> None:
        self.live, self.steering = live, Steering(seed)
        self.evidence = TargetEvidence(live.target.text)  # the failures that are not known issues
        self.tally: collections.Counter[str] = collections.Counter()  # by status, or `known`
        self.finds: collections.Counter[str] = collections.Counter()  # cases, by defect
        self.steps = 0  # in all the cases that ran
        self.dry_seconds = 0.0  # spent since its last find
        self.lost = ""  # why it no longer starts
        self._avoiding = Avoiding(live.matcher)
        self._drawn: set[bytes] = set()
        self._waiting: list[Case] = []  # of this round
        self._next: list[Case] = []
        self._batch_size = 1
        self._lanes = [live]
        with contextlib.suppress(StartError):  # those that did start carry on, as in a run
            while len(self._lanes) < min(jobs, live.info.max_workers or jobs):
                self._lanes.append(live.another())

    @contextlib.contextmanager
    def while_it_starts(self) -> Iterator[None]:
        """A target that no longer starts must not cost the others' finds."""
        try:
            yield
        except StartError as error:
            self.lost = str(error)

    def rest(self) -> None:
        """End the workers. `live` gets the afterwords of them all."""
        while len(self._lanes) > 1:
            lane = self._lanes.pop()
            lane.rest()
            self.live.afterwords += lane.afterwords
        self.live.rest()

    def shrink(self, defects: list[Defect], seconds: float) -> None:
        """Add its finds to `defects`. If the target is lost, they are added as they were found."""
        live, earlier = self.live, defects[:]
        with self.while_it_starts():
            defects.extend(find_defects(live, self.evidence, earlier, seconds))
        live.rest()
        if self.lost:
            named = {defect.name for defect in defects}
            found = unseen(live.target, live.info, self.evidence, ())
            defects += [unshrunk(name, sighting) for name, sighting in found if name not in named]

    def _round(self) -> list[Case]:
        cases: list[Case] = []
        size = min(_ROUND, max(_LEAST_ROUND, len(self._drawn) // 4))
        while len(cases) < size:
            if (graph := self.steering.draw()) and not self._avoiding.is_spoilt(graph):
                case = Case(f"explore/{len(self._drawn)}", graph)
                digest = hashlib.blake2b(definition_text(case).encode(), digest_size=8).digest()
                if digest not in self._drawn:
                    self._drawn.add(digest)
                    cases.append(case)
        return cases

    def advance(self, limit: int | None) -> None:
        """Run cases for about a second. Raises StartError."""
        began, finds = time.monotonic(), len(self.finds)
        if not self._waiting:
            self._waiting, self._next = self._next or self._round(), []
        count = self._batch_size * len(self._lanes)
        count = min(count, limit - self.tally.total()) if limit else count
        cases, self._waiting = self._waiting[:count], self._waiting[count:]
        self._run(cases)
        spent = time.monotonic() - began
        if spent >= _BATCH_SECONDS:
            self._batch_size = max(1, self._batch_size // 2)
        elif len(cases) == count:
            self._batch_size = min(2 * self._batch_size, _ROUND)
        self.dry_seconds = 0.0 if len(self.finds) > finds else self.dry_seconds + spent

    def _run(self, cases: list[Case]) -> None:
        """The workers share the cases. Meanwhile the next round is drawn, if this one is new."""
        size = -(-len(cases) // len(self._lanes))
        shares = [cases[start : start + size] for start in range(0, len(cases), size)]
        threads = ThreadPoolExecutor(len(shares))
        futures = [threads.submit(judge, *pair) for pair in zip(self._lanes, shares, strict=False)]
        threads.shutdown(wait=False)  # Ctrl-C must not wait for a case that hangs
        self._next = self._next or self._round()
        for future in futures:
            for attempt in () if future.exception() else future.result():
                self._note(attempt)
        for future in futures:
            future.result()

    def _note(self, attempt: Attempt) -> None:
        case, outcome, failures = attempt
        if outcome.status is Status.UNSUPPORTED:
            return
        self._avoiding.note(attempt)
        if outcome.status is Status.PASS:
            self.steering.passed(case.graph, outcome.executed or "")
            self.evidence.slowest_pass = max(self.evidence.slowest_pass, outcome.seconds)
        new = [failure for failure in failures if not failure.known]
        self.tally["known" if outcome.findings and not new else outcome.status] += 1
        self.steps += len(case.graph.steps)
        for failure in new:
            self.finds[failure.defect] += 1
            if self.finds[failure.defect] <= _KEPT:
                self.evidence.failures.append(failure)


def explore(searches: Sequence[Search], seconds: float, limit: int | None = None) -> None:
    """The time goes to whichever target has spent the least of it since its last find.

    A target stops after `limit` supported cases, if that comes first.
    """
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        going = [search for search in searches if search.tally.total() != limit and not search.lost]
        if not going:
            return
        search = min(going, key=lambda search: search.dry_seconds)
        with search.while_it_starts():
            search.advance(limit)
