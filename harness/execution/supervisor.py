"""Running units of work on a worker that may die, so that each death costs one unit."""

from __future__ import annotations

import collections
import itertools
import threading
from collections.abc import Iterator, Sequence

from opconform.harness.case import Case
from opconform.harness.execution.health import Health
from opconform.harness.execution.inquest import Inquest
from opconform.harness.execution.process import Server
from opconform.harness.execution.relay import DEATHS, Answer, Relay, not_run
from opconform.harness.outcome import Status
from opconform.harness.target import is_builtin
from opconform.harness.worker.messages import RunUnits, Task, ends_turn
from opconform.harness.worker.planning import Unit

_HUGE_BYTES = 2**26
# The units after one that ends the worker's turn are sent again, so few go after such an end.
_LEAST_AHEAD, _MOST_AHEAD = 4, 2**14
_COPIES = 5  # of a case's largest tensor that exist at once, ours and the framework's
_one_huge_case = threading.Lock()  # across all targets, so that memory does not grow with --jobs


class Supervisor:
    """The constructor raises StartError if the first worker cannot start."""

    def __init__(self, server: Server, health: Health, timeout: float) -> None:
        self._health = health
        # A failure can leave a device or an SDK failing every later call, as CUDA's do. The
        # built-in targets do not on the CPU, where a trial after each refusal would cost a model.
        self._wary = not is_builtin(server.location) or "device" in server.options
        self._declined = False  # a case of this batch turned out unsupported only as it ran
        self._ahead = _MOST_AHEAD  # units to send at once
        self.relay = Relay(server, health, timeout)
        self.inquest = Inquest(self.relay, health, self._wary)

    def run(
        self, cases: Sequence[Case], queue: collections.deque[Unit]
    ) -> Iterator[tuple[Unit, Answer]]:
        """Answer units from the queue's head, at least one, stopping early if one goes wrong.

        The worker is busy until the iterator is exhausted.
        """
        if reason := self._obstacle(cases, queue[0]):
            yield _skipped(cases, queue, reason)
        elif (nbytes := _huge_bytes(cases, queue[0])) > 0:
            with _one_huge_case:
                if reason := _short_of_memory(nbytes):
                    yield _skipped(cases, queue, reason)
                else:
                    yield from self._stream(cases, queue, [queue[0]])
        else:
            units: list[Unit] = []
            for unit in itertools.islice(queue, self._ahead):
                if units and (self._obstacle(cases, unit) or _huge_bytes(cases, unit)):
                    break
                units.append(unit)
            yield from self._stream(cases, queue, units)

    def _obstacle(self, cases: Sequence[Case], unit: Unit) -> str | None:
        """A pack that is not run gets split, so its other members are not lost."""
        return next(filter(None, (self._health.obstacle(cases[i]) for i in unit.members)), None)

    def _stream(
        self, cases: Sequence[Case], queue: collections.deque[Unit], units: list[Unit]
    ) -> Iterator[tuple[Unit, Answer]]:
        relay = self.relay
        if not relay.revive():
            yield _skipped(cases, queue, self._health.given_up or "")
            return
        canary = next(iter(self._health.canaries), None)
        relay.worker.send(RunUnits(units, self._wary, canary), cases)
        self._ahead = min(4 * self._ahead, _MOST_AHEAD)
        for unit in units:
            task = task_of(cases, queue.popleft())
            answer = relay.await_answer(task)
            wary = self._wary and not answer.vouched
            if not relay.worker.alive or ends_turn(unit.check, answer.outcomes, wary):
                if answer.status not in DEATHS:  # beside a new start, sending costs nothing
                    self._ahead = _LEAST_AHEAD
                judged = relay.worker.alive or answer.status is not Status.NOT_RUN
                yield unit, self.inquest.review(task, answer) if judged else answer
                return
            self._declined = self._declined or answer.status is Status.UNSUPPORTED
            yield unit, answer

    def end_batch(self) -> None:
        if self._declined and self._wary:
            self.inquest.check_still_offered()
        self._declined = False


def task_of(cases: Sequence[Case], unit: Unit) -> Task:
    return Task(unit.check, tuple([cases[index] for index in unit.members]))


def _skipped(
    cases: Sequence[Case], queue: collections.deque[Unit], reason: str
) -> tuple[Unit, Answer]:
    return queue[0], not_run(task_of(cases, queue.popleft()), reason)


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
