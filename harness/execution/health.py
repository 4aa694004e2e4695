"""What the workers of one target learn together, and when to give up on it."""

from __future__ import annotations

import collections
import contextlib
import threading
from collections.abc import Iterator

from opconform.harness.case import Case
from opconform.harness.outcome import Check, Outcome, Status

OPERATOR_TIMEOUTS = 10
TARGET_TIMEOUTS = 30


class Health:
    def __init__(self) -> None:
        self.canary: Case | None = None  # a case that passed, to try again after a crash
        self.twins: dict[str, Outcome] = {}  # by definition
        self.given_up: str | None = None  # the reason
        self._given_up_operators: set[str] = set()
        self._timeouts: collections.Counter[tuple[str, bool]] = collections.Counter()
        self._all_timeouts = 0
        self._recovering = 0
        self._changed = threading.Condition()

    def obstacle(self, case: Case) -> str | None:
        """Why the case should not be tried, if there is a reason."""
        if self._given_up_operators and (op := case.graph.op) in self._given_up_operators:
            return f"gave up on {op} after {OPERATOR_TIMEOUTS} timeouts in a row"
        return self.given_up

    def note(self, check: Check, case: Case, status: Status) -> None:
        """Count what became of one case's check."""
        is_kernel = check in (Check.PLACEMENT, Check.REJECT)
        if status is Status.TIMEOUT:
            with self._changed:
                # Kernels and the other checks count apart, so that passes of one kind do not
                # excuse endless hangs of the other.
                self._timeouts[case.graph.op, is_kernel] += 1
                self._all_timeouts += is_kernel
                if self._timeouts[case.graph.op, is_kernel] >= OPERATOR_TIMEOUTS:
                    self._given_up_operators.add(case.graph.op)
                if self._all_timeouts >= TARGET_TIMEOUTS:
                    self.given_up = f"gave up after {TARGET_TIMEOUTS} timeouts in a row"
        elif self._timeouts and status not in (Status.UNSUPPORTED, Status.NOT_RUN):
            with self._changed:
                self._timeouts.pop((case.graph.op, is_kernel), None)
                self._all_timeouts *= not is_kernel
        if status is Status.PASS and check is Check.PLACEMENT:
            best = self.canary
            if best is None or (not 0 < best.graph.nbytes < 2**16 and case.graph.nbytes):
                self.canary = case

    @contextlib.contextmanager
    def recovering(self) -> Iterator[None]:
        with self._changed:
            self._recovering += 1
        try:
            yield
        finally:
            with self._changed:
                self._recovering -= 1
                self._changed.notify_all()

    def doubt(self) -> str | None:
        """Why a failure just seen cannot be trusted: another worker's crash broke the target."""
        with self._changed:
            self._changed.wait_for(lambda: not self._recovering)
        return self.given_up
