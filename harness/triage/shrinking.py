"""From a group's failures to one minimal case that fails in the same way, every time."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from opconform.harness.case import Case, definition_text
from opconform.harness.outcome import Status
from opconform.harness.triage.bench import Bench
from opconform.harness.triage.evidence import Failure
from opconform.harness.triage.grouping import Group
from opconform.harness.triage.separation import Facts, facts_of
from opconform.harness.triage.simpler import MOVES, complexity, simpler_cases

MAX_TRIALS = 400
_REPEATS = 10
_SLOW_REPEATS, _SLOW_SECONDS = 2, 2.0  # a failure that is slow to show is repeated less
_SEEDS = 3
_LEAST_PATIENCE = 2.0


class Shrunk(NamedTuple):
    failure: Failure  # as it was last seen
    start: Failure  # the one that shrinking began with
    failed: int  # of `tried` repeats
    tried: int
    minimal: bool = False  # no simpler case was left untried
    failing: Sequence[Facts] = ()  # the cases tried on the way
    passing: Sequence[Facts] = ()

    @property
    def flaky(self) -> bool:
        return self.failed < self.tried


class _Trials:
    """Tries cases for the symptom of one failure."""

    def __init__(self, bench: Bench, seed: Failure, patience: float | None) -> None:
        self._bench, self._seed, self._patience = bench, seed, patience
        self.failing: list[Facts] = []
        self.passing: list[Facts] = []

    def show(self, case: Case, beside: Sequence[Case] = ()) -> Failure | None:
        cases = [case if other.id == case.id else other for other in beside] or [case]
        outcomes = self._bench.outcomes(cases, self._patience)
        for failure in self._bench.failures(cases, outcomes):
            own = failure.case is failure.row and (beside or not failure.beside)
            if own and failure.symptom.like(self._seed.symptom):
                self.failing.append(failure.facts)
                return failure
        if not beside and outcomes[0].status is Status.PASS:
            self.passing.append(facts_of(case.graph))
        return None

    def repeat(self, failure: Failure) -> Shrunk:
        began, seen, failed, tried = time.monotonic(), failure, 0, 0
        while tried < _REPEATS:
            again = self.show(failure.case, failure.beside)
            seen, failed, tried = again or seen, failed + bool(again), tried + 1
            if failed == tried >= _SLOW_REPEATS and time.monotonic() - began > _SLOW_SECONDS:
                break
        return Shrunk(seen, self._seed, failed, tried)


def _candidates(failure: Failure, move_index: int) -> Iterator[tuple[Case, Sequence[Case]]]:
    """Simpler cases, each with its pack. In a pack every member is made simpler in its turn."""
    move, pack = MOVES[move_index], failure.beside
    if pack and move_index == 0:
        others = [member.id for member in pack if member.id != failure.case.id]
        for size in sorted({max(1, len(others) >> halvings) for halvings in range(1, 8)})[::-1]:
            for start in range(0, len(others), size):
                dropped = others[start : start + size]
                yield failure.case, [member for member in pack if member.id not in dropped]
    for member in pack or [failure.case]:
        for simpler in simpler_cases(member, move):
            changed = [simpler if other is member else other for other in pack]
            yield simpler if member.id == failure.case.id else failure.case, changed


def _descend(trials: _Trials, failure: Failure, seconds: float) -> tuple[Failure, bool]:
    """The simplest failure that the budget reaches, and whether nothing was left to try."""
    deadline = time.monotonic() + seconds
    tried: set[tuple[str, ...]] = set()
    move = idle = 0
    while idle < len(MOVES):
        for case, beside in _candidates(failure, move):
            key = tuple(map(definition_text, beside or [case]))
            if key in tried:
                continue
            if len(tried) >= MAX_TRIALS or time.monotonic() > deadline:
                return failure, False
            tried.add(key)
            found = trials.show(case, beside)
            # Sliding into or out of a known issue would swap one bug for another.
            if found and found.known == failure.known:
                failure, idle = found, 0
                break
        else:
            move, idle = (move + 1) % len(MOVES), idle + 1
    return failure, True


def _seeds(group: Group) -> list[Failure]:
    """The most promising failures: diagnosed, of the kernel, not too large, and simple."""

    def promise(failure: Failure) -> tuple[int, ...]:
        symptom, large = failure.symptom, failure.case.graph.nbytes > 2**16
        rest = complexity(failure.case)
        return (len(failure.beside), rest[0], symptom.vague, symptom.part != "kernel", large, *rest)

    ranked = sorted(group.core, key=promise)
    return ranked[:: max(1, len(ranked) // (2 * _SEEDS))][:_SEEDS]


def shrink(bench: Bench, group: Group, seconds: float) -> Shrunk:
    """A failure that does not repeat is not shrunk, since a pass would then prove nothing."""
    flaky = []
    for seed in _seeds(group):
        patience = None
        if seed.symptom.status is Status.TIMEOUT:
            patience = min(bench.timeout, max(_LEAST_PATIENCE, 10 * group.evidence.slowest_pass))
        trials = _Trials(bench, seed, patience)
        first = trials.repeat(seed)
        if first.flaky:
            flaky.append(first)
            continue
        failure, minimal = _descend(trials, first.failure, seconds)
        if patience:
            # Shrinking had less patience than the run, so the case may only be slow.
            hangs = patience == bench.timeout or _Trials(bench, seed, None).show(failure.case)
            last = first._replace(failure=failure) if hangs or failure.beside else None
        else:
            last = trials.repeat(failure)
        if last is None:
            return first
        if last.flaky:
            return last if last.failed else first
        return last._replace(minimal=minimal, failing=trials.failing, passing=trials.passing)
    return max(flaky, key=lambda shrunk: shrunk.failed)


def shows(bench: Bench, failure: Failure) -> bool:
    """Whether another target's failure shows on this one too."""
    return _Trials(bench, failure, None).show(failure.case, failure.beside) is not None
