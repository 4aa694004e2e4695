"""What the workers of one target learn together, and when to give up on it."""

from __future__ import annotations

import collections
import threading

from opconform.harness.case import Case
from opconform.harness.outcome import Check, Outcome, Status
from opconform.harness.worker.messages import Task

OPERATOR_TIMEOUTS = 10
TARGET_TIMEOUTS = 30
_CANARIES = 3
_CANARY_BYTES = 2**16


class Health:
    def __init__(self) -> None:
        self.canaries: list[Case] = []  # cases that passed, to try again after a failure
        self.pack: Task | None = None  # one in which cases passed, as they may not pass alone
        self.twins: dict[str, Outcome] = {}  # by id
        self.given_up: str | None = None  # the reason
        self.warm_up: dict[Check, float] = {}  # the longest that a worker's first call has taken
        self.long_waits = 0  # how often a first call was waited for in vain
        self.searches = 0  # for the earlier case that caused a failure
        self.inquiry = threading.RLock()  # on a shared device, one worker at a time finds out
        self._given_up_operators: set[str] = set()
        self._timeouts: collections.Counter[tuple[str, bool]] = collections.Counter()
        self._all_timeouts = 0
        self._counting = threading.Lock()

    def forgiven(self) -> Health:
        """A fresh start, with only what was learnt of how long the target takes and what passes."""
        health = Health()
        health.canaries, health.pack = self.canaries, self.pack
        health.warm_up, health.long_waits = self.warm_up, self.long_waits
        health.inquiry = self.inquiry
        return health

    def obstacle(self, case: Case) -> str | None:
        """Why the case should not be tried, if there is a reason."""
        if self._given_up_operators and (op := case.graph.op) in self._given_up_operators:
            return f"gave up on {op} after {OPERATOR_TIMEOUTS} timeouts in a row"
        return self.given_up

    def note(self, check: Check, case: Case, status: Status) -> None:
        """Count what became of one case's check."""
        is_kernel = check in (Check.PLACEMENT, Check.REJECT)
        if status is Status.TIMEOUT:
            with self._counting:
                # Kernels and the other checks count apart, so that passes of one kind do not
                # excuse endless hangs of the other.
                self._timeouts[case.graph.op, is_kernel] += 1
                self._all_timeouts += is_kernel
                if self._timeouts[case.graph.op, is_kernel] >= OPERATOR_TIMEOUTS:
                    self._given_up_operators.add(case.graph.op)
                if self._all_timeouts >= TARGET_TIMEOUTS:
                    self.given_up = f"gave up after {TARGET_TIMEOUTS} timeouts in a row"
        elif self._timeouts and status not in (Status.UNSUPPORTED, Status.NOT_RUN):
            with self._counting:
                self._timeouts.pop((case.graph.op, is_kernel), None)
                self._all_timeouts *= not is_kernel
        if status is Status.PASS and check is Check.PLACEMENT:
            self._offer(case)

    def note_warm_up(self, check: Check, seconds: float) -> None:
        self.warm_up = {**self.warm_up, check: max(seconds, self.warm_up.get(check, 0.0))}

    def _offer(self, case: Case) -> None:
        """Keep a few small cases that move something. Until there is one, any case will do."""
        held = self.canaries
        if len(held) < _CANARIES:
            if _suits(case):
                self.canaries = [*filter(_suits, held), case]
            elif not held:
                self.canaries = [case]

    def distrust(self, case: Case) -> None:
        self.canaries = [canary for canary in self.canaries if canary is not case]


def _suits(case: Case) -> bool:
    return 0 < case.graph.nbytes < _CANARY_BYTES
