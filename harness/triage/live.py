"""A started target on which cases are tried one at a time."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping, Sequence

from opconform.harness.case import Case
from opconform.harness.execution.health import Health
from opconform.harness.execution.process import Server
from opconform.harness.execution.runner import Afterword, Runner
from opconform.harness.known.match import Matcher
from opconform.harness.known.rules import Rule
from opconform.harness.outcome import Outcome, Status
from opconform.harness.results.signature import defect_ids
from opconform.harness.target import Target
from opconform.harness.triage.evidence import Failure, failures_of


class LiveTarget:
    """Unlike a run, it never gives up on an operator: hanging is what a shrunk hang should do."""

    def __init__(
        self,
        target: Target,
        server: Server,
        timeout: float,
        rules: Sequence[Rule],
        health: Health | None = None,
    ):
        self.target, self.timeout, self._server = target, timeout, server
        self._open, self._health = contextlib.ExitStack(), health or Health()
        self._current: tuple[Runner, float] | None = None
        self.afterwords: list[Afterword] = []  # the deaths that no case at hand was blamed for
        self.info = self.runner().info
        self.matcher = Matcher(rules, target, self.info)
        self._threads: int | None = None

    def another(self) -> LiveTarget:
        """The same target on a worker of its own, for another thread. Raises StartError."""
        return LiveTarget(self.target, self._server, self.timeout, self.matcher.rules, self._health)

    @contextlib.contextmanager
    def varied(self, options: Mapping[str, str], threads: int | None) -> Iterator[LiveTarget]:
        """The target with some options changed, and no known issues. Raises StartError."""
        self.rest()
        target = self.target._replace(options={**self.target.options, **options})
        server = self._server.varied(target.options, threads or self._threads)
        other = LiveTarget(target, server, self.timeout, ())
        other._threads = threads or self._threads
        try:
            yield other
        finally:
            other.rest()

    def runner(self, timeout: float | None = None) -> Runner:
        """Raises StartError."""
        timeout = timeout or self.timeout
        if not self._current or self._current[1] != timeout:
            self.rest()
            self._health = self._health.forgiven()
            runner = Runner(self.target, timeout, server=self._server, health=self._health)
            self._current = self._open.enter_context(runner), timeout
        return self._current[0]

    def rest(self) -> None:
        """End the worker, which frees its device. The next trial starts another."""
        ended, self._current = self._current, None
        self._open.close()
        if ended:
            self.afterwords += ended[0].afterwords

    def outcomes(
        self, cases: Sequence[Case], timeout: float | None = None, closing: bool = False
    ) -> list[Outcome]:
        """With `closing`, they include what the cases do to the adapter's `close`."""
        outcomes = self.runner(timeout).outcomes(cases, rest=closing)
        statuses = {outcome.status for outcome in outcomes}
        statuses |= {finding.status for outcome in outcomes for finding in outcome.findings}
        if statuses & {Status.TIMEOUT, Status.NOT_RUN}:
            self.rest()
        return outcomes

    def failures(
        self, cases: Sequence[Case], outcomes: Sequence[Outcome], loosely: bool
    ) -> Iterator[Failure]:
        """See `Matcher.recognise` for `loosely`."""
        by_id = {case.id: case for case in cases}
        for case, outcome in zip(cases, outcomes, strict=True):
            known = self.matcher.recognise(case, outcome, loosely)
            defects = defect_ids(self.info.name, case.graph, outcome.findings)
            pack = [by_id[name] for name in outcome.pack if name in by_id]
            yield from failures_of(case, outcome, defects, known, pack)


@contextlib.contextmanager
def start_target(target: Target, timeout: float, rules: Sequence[Rule]) -> Iterator[LiveTarget]:
    """Raises StartError."""
    with contextlib.closing(Server(target)) as server:
        live = LiveTarget(target, server, timeout, rules)
        yield live
        live.rest()
