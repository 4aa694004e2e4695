"""Running units of work on a worker that may die, so that each death costs one unit."""

from __future__ import annotations

import collections
import threading
import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from opconform.harness.case import Case
from opconform.harness.execution.health import Health
from opconform.harness.execution.planning import Unit
from opconform.harness.execution.process import START_TIMEOUT, Lost, Server, StartError, Worker
from opconform.harness.outcome import FAILURES, Finding, Outcome, Status, failure
from opconform.harness.target import is_builtin

_RESTART_TRIES = 3
_OWN_WORK = 300.0  # seconds to make inputs or diagnose, which are not the framework's to answer for
_HUGE_BYTES = 2**26
_COPIES = 5  # of a case's largest tensor that exist at once, ours and the framework's
_one_huge_case = threading.Lock()  # across all targets, so that memory does not grow with --jobs


class Answer(NamedTuple):
    unit: Unit
    outcomes: list[Outcome]  # one for each member
    seconds: float = 0.0


class Supervisor:
    """Keeps one worker going. The constructor raises StartError if the first cannot start."""

    def __init__(self, server: Server, health: Health, timeout: float) -> None:
        self._server, self._health, self.timeout = server, health, timeout
        self._worker = Worker(server)
        self.info = self._worker.info
        # An exception can leave a device or an SDK failing every later call, as CUDA's do. The
        # built-in targets do not on the CPU, where a trial after each refusal would cost a model.
        self._wary = not is_builtin(server.location) or "device" in server.options

    def close(self) -> None:
        self._worker.close(max(self.timeout, 10))

    def request(self, request: str, cases: Sequence[Case] | None, *arguments: Any) -> Any:
        """Ask for something that runs no operator. Raises StartError if it cannot be had."""
        for _ in range(2):
            if not self._revive():
                break
            self._worker.send(request, cases, *arguments)
            try:
                return self._worker.receive(START_TIMEOUT)
            except Lost as lost:
                cause = f"the adapter failed between cases: {lost.detail}"
        raise StartError(self._health.given_up or cause)

    def run(
        self, cases: Sequence[Case], queue: collections.deque[Unit], patience: int = 1
    ) -> Iterator[Answer]:
        """Answer units from the queue's head, at least one, stopping early if the worker ends.

        The worker is busy until the iterator is exhausted.
        """
        if reason := self._obstacle(cases, queue[0]):
            yield _not_run(queue.popleft(), reason)
        elif (nbytes := _huge_bytes(cases, queue[0])) > 0:
            with _one_huge_case:
                if reason := _short_of_memory(nbytes):
                    yield _not_run(queue.popleft(), reason)
                else:
                    yield from self._stream(cases, queue, [queue[0]], patience, nbytes)
        else:
            units: list[Unit] = []
            for unit in queue:
                if units and (self._obstacle(cases, unit) or _huge_bytes(cases, unit)):
                    break
                units.append(unit)
            yield from self._stream(cases, queue, units, patience, 0)

    def _obstacle(self, cases: Sequence[Case], unit: Unit) -> str | None:
        """A pack that is not run gets split, so its other members are not lost."""
        return next(filter(None, (self._health.obstacle(cases[i]) for i in unit.members)), None)

    def _stream(
        self,
        cases: Sequence[Case],
        queue: collections.deque[Unit],
        units: list[Unit],
        patience: int,
        nbytes: int,
    ) -> Iterator[Answer]:
        if not self._revive():
            yield _not_run(queue.popleft(), self._health.given_up or "")
            return
        worker = self._worker
        worker.send("run", cases, units, self._wary)
        timeout = self.timeout * patience
        for unit in units:
            began = time.perf_counter()
            queue.popleft()
            try:
                outcomes, seconds, tainted = worker.receive(timeout, nbytes, _OWN_WORK)
            except Lost as lost:
                seconds = time.perf_counter() - began
                if lost.status is Status.NOT_RUN:
                    self._health.given_up = lost.detail
                if reason := self._health.doubt():
                    yield _not_run(unit, reason)
                    return
                check, stage = worker.position
                outcome = failure(Finding(check, lost.status, lost.detail, stage))
                self._recover(f"a {lost.status}")
                yield Answer(unit, [outcome] * len(unit.members), seconds)
                return
            suspect = unit.raised(outcomes) or any(o.status in FAILURES for o in outcomes)
            if suspect and (reason := self._health.doubt()):
                worker.kill()
                yield _not_run(unit, reason)
                return
            if self._wary and unit.raised(outcomes):
                self._replace_if_broken()
                yield Answer(unit, outcomes, seconds)
                return
            yield Answer(unit, outcomes, seconds)
            if tainted:
                self.close()
                return

    def _revive(self) -> bool:
        """Have a live worker, or give up on the target."""
        for tries in range(1, _RESTART_TRIES + 1):
            if self._worker.alive or self._health.given_up:
                break
            try:
                self._worker = Worker(self._server)
            except StartError as error:
                if tries == _RESTART_TRIES:
                    self._health.given_up = f"could not start again in {tries} tries: {error}"
        return self._worker.alive and not self._health.given_up

    def _try(self, canary: Case) -> Outcome:
        self._worker.send("canary", None, canary)
        try:
            outcome: Outcome = self._worker.receive(self.timeout, canary.graph.nbytes, _OWN_WORK)
        except Lost as lost:
            return Outcome(lost.status, lost.detail)
        return outcome

    def _replace_if_broken(self) -> None:
        """A worker that now raises whatever it is given would seem to refuse every invalid case."""
        with self._health.recovering():
            canary = self._health.canary
            if canary and self._try(canary).status is not Status.PASS:
                self.close()
                self._recover("an exception")

    def _recover(self, event: str) -> None:
        """A crash can leave a device broken, and then later failures would be no one's fault."""
        with self._health.recovering():
            canary = self._health.canary
            if canary is None or not self._revive():
                return
            if (outcome := self._try(canary)).status is not Status.PASS:
                self._health.given_up = (
                    f"after {event} the target no longer passes {canary.id}, "
                    f"which it passed before ({outcome.status}: {outcome.detail})"
                )


def _not_run(unit: Unit, reason: str) -> Answer:
    return Answer(unit, [Outcome(Status.NOT_RUN, reason)] * len(unit.members))


def _huge_bytes(cases: Sequence[Case], unit: Unit) -> int:
    """The size of a huge case's largest tensor, or 0. A huge case is never in a pack."""
    nbytes = cases[unit.members[0]].graph.nbytes
    return nbytes if nbytes >= _HUGE_BYTES else 0


def _short_of_memory(nbytes: int) -> str | None:
    """Running out of memory would look like the framework's crash."""
    import psutil

    free = psutil.virtual_memory().available
    if _COPIES * nbytes <= free:
        return None
    return f"the case needs {_COPIES * nbytes / 1e9:.1f} GB of memory, and {free / 1e9:.1f} is free"
