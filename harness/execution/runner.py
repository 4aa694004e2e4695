"""One target on one worker: from cases to their outcomes, with every check that applies."""

from __future__ import annotations

import collections
import functools
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from opconform.harness.case import Case
from opconform.harness.credentials import scrub
from opconform.harness.device.calls import DeviceRun
from opconform.harness.errors import InputError
from opconform.harness.execution.health import Health
from opconform.harness.execution.isolating import reduction_cases, traced
from opconform.harness.execution.packs import CheckOutcome, PackSettler
from opconform.harness.execution.process import Server, StartError
from opconform.harness.execution.relay import ANSWERED, DEATHS, MAX_HISTORY, Late, of_target
from opconform.harness.execution.supervisor import Supervisor
from opconform.harness.execution.trials import twin_cases
from opconform.harness.graph import Graph
from opconform.harness.outcome import FELL_BACK, Check, Finding, Outcome, Status, Support, failure
from opconform.harness.script import Part
from opconform.harness.target import Target, TargetInfo
from opconform.harness.worker.messages import Apply, FindRun, ListTurns, PlanBatch, WriteScript
from opconform.harness.worker.planning import Plan

if TYPE_CHECKING:
    from typing import Self

DEFAULT_TIMEOUT = 60.0
_ORDER = {check: place for place, check in enumerate(Check)}


class RunOptions(NamedTuple):
    """How cases are put to a target."""

    timeout: float = DEFAULT_TIMEOUT
    pack: bool = True
    try_unsupported: bool = False


def settle_timeout(given: float | None) -> float:
    """The timeout that the user asked for, or the default. Raises InputError."""
    if given is not None and not 0 < given < float("inf"):
        raise InputError(f"the timeout must be a positive number of seconds, not {given}")
    return given or DEFAULT_TIMEOUT


def _combined(verdicts: list[CheckOutcome], api: str) -> Outcome:
    """A case's outcome from those of its checks. It passes only if they all do."""
    if len(verdicts) > 1:
        verdicts.sort(key=lambda verdict: _ORDER[verdict.check])
    kernel, seconds, undone = verdicts[0].outcome, 0.0, None
    findings: tuple[Finding, ...] = ()
    for _, _, outcome, share in verdicts:
        seconds += share
        findings += outcome.findings
        if outcome.status is Status.NOT_RUN:
            undone = undone or outcome
    # A row with a check left undone must not pass, nor count as a known issue. A death is kept,
    # since it may be the reason, and a resumed run would otherwise never hear of it.
    if undone and not any(finding.status in DEATHS for finding in findings):
        return Outcome(Status.NOT_RUN, undone.detail, api=api, seconds=seconds)
    if not findings and kernel.executed.startswith(FELL_BACK):
        detail, support = f"all of it {kernel.executed}", Support.INEXPRESSIBLE
        kernel = kernel._replace(status=Status.UNSUPPORTED, detail=detail, support=support)
        return kernel._replace(api=api, seconds=seconds)
    if not findings:
        return Outcome(kernel.status, kernel.detail, (), api, kernel.executed, seconds)
    pack = next((verdict.outcome.pack for verdict in verdicts if verdict.outcome.pack), ())
    return failure(*findings, api=api, executed=kernel.executed, seconds=seconds, pack=pack)


def _attempted(declined: Outcome, outcome: Outcome) -> Outcome:
    """A case that was declared unsupported stays so if the framework raises too."""
    if outcome.status in (Status.ERROR, Status.UNSUPPORTED):
        return declined._replace(detail=f"{declined.detail}; when tried: {outcome.detail}")
    detail = outcome.detail or f"it passes, although the adapter says: {declined.detail}"
    return outcome._replace(detail=detail, support=declined.support)


def _with(outcome: Outcome, more: Outcome) -> Outcome:
    """An outcome with the findings of another added."""
    findings = outcome.findings + more.findings
    pack = outcome.pack or more.pack
    return outcome._replace(
        status=findings[0].status, detail=findings[0].detail, findings=findings, pack=pack
    )


def by_twins(case: Case, outcome: Outcome, twins: Mapping[str, Outcome]) -> Outcome:
    """A refusal counts only if the target runs valid calls like it. A twin's death shows."""
    for place, twin in enumerate(twin_cases(case)):
        ran = twins[twin.id]
        harmless = ran.status in ANSWERED or ran.pack or outcome.status is not Status.PASS
        if harmless and ran.status not in DEATHS:
            continue
        note = f"its valid twin, of shape {list(twin.graph.shape)}, does not run either: "
        findings = tuple(f.noted(note)._replace(twin=place, beside=False) for f in ran.findings)
        ran = ran._replace(detail=note + ran.detail, findings=findings, pack=())
        return _with(outcome, ran) if outcome.findings else ran
    return outcome


def scrubbed(outcome: Outcome, clean: Callable[[str], str] = scrub) -> Outcome:
    """A framework may repeat a credential in anything that it says."""
    texts = outcome.detail, outcome.api, outcome.executed
    detail, api, executed = safe = tuple(map(clean, texts))
    if safe == texts and not outcome.findings:
        return outcome
    findings = tuple(
        f._replace(detail=clean(f.detail), note=clean(f.note)) for f in outcome.findings
    )
    return outcome._replace(detail=detail, findings=findings, api=api, executed=executed)


class Afterword(NamedTuple):
    """A new verdict on a case that already has one or, with no case, a failure of the target."""

    case: Case | None
    outcome: Outcome


class Runner:
    """A context manager; entering it raises StartError if the target cannot start.

    Runners of one target may share a `server` and its `health`, and then the caller closes it.
    Whoever gives verdicts must also empty `afterwords`, a last time after leaving the context.
    """

    info: TargetInfo
    python: Path
    location: str

    def __init__(
        self,
        target: Target,
        timeout: float = DEFAULT_TIMEOUT,
        pack: bool = True,
        server: Server | None = None,
        health: Health | None = None,
        try_unsupported: bool = False,
    ) -> None:
        self.target, self._timeout, self._pack = target, timeout, pack
        self._shared, self._health = server, health or Health()
        self._try_unsupported = try_unsupported
        self._scrubbed = functools.partial(scrubbed, clean=functools.lru_cache(1024)(scrub))
        self.afterwords: collections.deque[Afterword] = collections.deque()
        # The verdicts that a later death could still be traced back to.
        self._recent = collections.deque[tuple[Case, Outcome]](maxlen=MAX_HISTORY)
        self._held: dict[int, Outcome] = {}  # by the case's `id()`, until its reductions have run

    def __enter__(self) -> Self:
        self._server = self._shared or Server(self.target)
        try:
            self._supervisor = Supervisor(self._server, self._health, self._timeout)
        except BaseException:
            self._close_server()
            raise
        self._relay = self._supervisor.relay
        self.info = self.target.redact(self._relay.info)
        self.python, self.location = self._server.python, self._server.location
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        try:
            if kind is None:
                self.rest()
        finally:
            self._close_server()

    def _close_server(self) -> None:
        if not self._shared:
            self._server.close()

    def rest(self) -> None:
        """Close the worker, which frees its device. The next case starts another."""
        self._supervisor.inquest.retire()
        self._take_late()

    def unreported(self) -> list[Outcome]:
        """The failures that would be lost if the run stopped now. Any thread may ask."""
        late = [*self._supervisor.inquest.untraced.copy().values(), *self._relay.late.copy()]
        outcomes = [each.outcome for each in late] + [w.outcome for w in self.afterwords.copy()]
        return list(map(self._scrubbed, outcomes))

    def outcomes(self, cases: Sequence[Case], rest: bool = False) -> list[Outcome]:
        """With `rest`, they include what these cases do to the adapter's `close`."""
        done = dict(self.stream(cases))
        if rest:
            self.rest()
        places = {id(case): index for index, case in enumerate(cases)}
        for afterword in [word for word in self.afterwords if id(word.case) in places]:
            self.afterwords.remove(afterword)
            done[places[id(afterword.case)]] = afterword.outcome
        return [done[index] for index in range(len(cases))]

    def stream(self, cases: Sequence[Case]) -> Iterator[tuple[int, Outcome]]:
        """Each case's place and outcome, as soon as it is complete. Exhaust it before reuse."""
        cases = self._supervisor.inquest.batch = list(cases)  # a worker keeps it by identity
        waiting = []
        for member, outcome in self._judged(cases, self._try_unsupported):
            case = cases[member]
            if outcome.status is not Status.UNSUPPORTED or outcome.api:  # it reached the worker
                self._recent.append((case, outcome))
            if outcome.findings and reduction_cases(case, outcome):
                self._held[id(case)] = outcome
                waiting.append(member)
            else:
                yield member, outcome
        failed = [(cases[member], self._held[id(cases[member])]) for member in waiting]
        for member, plainer in zip(waiting, self._reduced(failed), strict=True):
            outcome = traced(self._held[id(cases[member])], plainer)
            self._recent.append((cases[member], outcome))
            yield member, outcome
        self._held.clear()

    def _reduced(self, failed: Sequence[tuple[Case, Outcome]]) -> list[list[Outcome]]:
        """For each case, the outcomes of its reductions, themselves traced to theirs."""
        wanted = [reduction_cases(case, outcome) for case, outcome in failed]
        cases = list({case.id: case for each in wanted for case in each}.values())
        if not cases:
            return [[] for _ in failed]
        ran = [(cases[member], outcome) for member, outcome in self._judged(cases, False)]
        plainer = zip(ran, self._reduced(ran), strict=True)
        by_id = {case.id: traced(outcome, own) for (case, outcome), own in plainer}
        return [[by_id[case.id] for case in each] for each in wanted]

    def _judged(self, cases: list[Case], try_unsupported: bool) -> Iterator[tuple[int, Outcome]]:
        settled, api, units, tried = self._plan(cases, try_unsupported)
        yield from ((member, self._scrubbed(outcome)) for member, outcome in settled.items())
        awaited = collections.Counter(member for unit in units for member in unit.members)
        self._run_twins([cases[member] for member in awaited if not cases[member].graph.valid])
        gathered: dict[int, list[CheckOutcome]] = collections.defaultdict(list)
        for verdict in PackSettler(self._supervisor, self._health, cases).verdicts(units):
            member = verdict.member
            if verdict.check is Check.REJECT:
                counted = by_twins(cases[member], verdict.outcome, self._health.twins)
                verdict = verdict._replace(outcome=counted)
            gathered[member].append(verdict)
            if len(gathered[member]) == awaited[member]:
                outcome = _combined(gathered.pop(member), api[member])
                if member in tried:
                    outcome = _attempted(tried[member], outcome)
                yield member, self._scrubbed(outcome)
                if self._relay.late:
                    self._take_late(more_to_come=True)
        self._supervisor.end_batch()
        self._take_late()

    def supported(self, cases: Sequence[Case]) -> list[bool]:
        """Which cases the target's declared capabilities take in. Nothing is run."""
        settled = self._plan(list(cases), self._try_unsupported).settled
        return [index not in settled for index in range(len(cases))]

    def declared(self, cases: Sequence[Case]) -> list[Support | None]:
        """Why each case is declared unsupported, or None if it is not. Nothing is run."""
        settled = self._plan(list(cases)).settled
        return [settled[i].support if i in settled else None for i in range(len(cases))]

    def script(self, graphs: Sequence[Graph], check: Check) -> list[Part] | None:
        """The source that a check executes, or None if the adapter does not write scripts."""
        parts: list[Part] | None = self._relay.request(WriteScript(list(graphs), check))
        return parts

    def turns(self, graphs: Sequence[Graph], check: Check) -> list[list[Graph]]:
        """The graphs with each of the further shapes, or parameters, that the check runs."""
        found: list[list[Graph]] = self._relay.request(ListTurns(list(graphs), check))
        return found

    def device_run(self, case: Case, finding: Finding) -> DeviceRun | None:
        """The run that shows a finding, or None if the target is not a command."""
        run: DeviceRun | None = self._relay.request(FindRun(case, finding))
        return run

    def ask(self, method: str, *arguments: object) -> Any:
        """What a method of the adapter gives. Raises StartError if it raises."""
        return self._relay.request(Apply(operator.methodcaller(method, *arguments), ()))

    def _plan(self, cases: list[Case], try_unsupported: bool = False) -> Plan:
        try:
            plan: Plan = self._relay.request(PlanBatch(self._pack, try_unsupported), cases)
        except StartError as error:
            outcome = Outcome(Status.NOT_RUN, str(error))
            return Plan(dict.fromkeys(range(len(cases)), outcome), {}, [], {})
        return plan

    def _take_late(self, more_to_come: bool = False) -> None:
        """Turn late failures into afterwords, but for those of cases that await a verdict."""
        waiting = []
        while self._relay.late:
            late = self._relay.late.popleft()
            late = late._replace(outcome=self._scrubbed(late.outcome))
            given = next((o for case, o in reversed(self._recent) if case is late.case), None)
            if late.case is None:
                self.afterwords.append(Afterword(None, late.outcome))
            elif given:
                self._amend(late.case, given, late)
            elif more_to_come:
                waiting.append(late)
            else:  # a twin, a trial, or a case that another runner judged
                outcome = of_target(late.outcome, f"traced to {late.case.id}").outcome
                self.afterwords.append(Afterword(None, outcome))
        self._relay.late += waiting

    def _amend(self, case: Case, given: Outcome, late: Late) -> None:
        if all(finding.status is not late.outcome.status for finding in given.findings):
            pack = (case.id, *(victim.id for victim in late.victims)) if late.victims else ()
            outcome = _with(given, late.outcome._replace(pack=pack))
            self._recent.append((case, outcome))
            if id(case) in self._held:
                self._held[id(case)] = outcome
            else:
                self.afterwords.append(Afterword(case, outcome))

    def _run_twins(self, invalid: list[Case]) -> None:
        known = self._health.twins
        wanted = {
            twin.id: twin for case in invalid for twin in twin_cases(case) if twin.id not in known
        }
        if not wanted:
            return
        cases = list(wanted.values())
        settled, _, units, _ = self._plan(cases)
        kernels = [unit for unit in units if unit.check is Check.PLACEMENT]
        for verdict in PackSettler(self._supervisor, self._health, cases).verdicts(kernels):
            settled[verdict.member] = verdict.outcome
        known.update({cases[member].id: outcome for member, outcome in settled.items()})
