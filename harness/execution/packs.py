"""From the answers for packs to a verdict for each case.

Whatever does not pass in a pack runs again alone. What then passes stays a failure, with its pack.
"""

from __future__ import annotations

import collections
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from opconform.harness.case import Case
from opconform.harness.execution.health import Health
from opconform.harness.execution.planning import Unit
from opconform.harness.execution.supervisor import Answer, Supervisor
from opconform.harness.outcome import FAILURES, Check, Outcome, Status

_WAYS = 8  # a pack that fails as a whole is split into this many
_ANSWERED = (Status.PASS, Status.MISMATCH)  # the statuses that a pack's members get one by one


class Verdict(NamedTuple):
    """One check of one case."""

    member: int
    check: Check
    outcome: Outcome
    seconds: float


class PackSettler:
    def __init__(self, supervisor: Supervisor, health: Health, cases: Sequence[Case]) -> None:
        self._supervisor, self._health, self._cases = supervisor, health, cases

    def verdicts(self, units: Iterable[Unit]) -> Iterator[Verdict]:
        queue = collections.deque(units)
        while queue:
            doubtful = []
            for answer in self._supervisor.run(self._cases, queue):
                (check, members), outcomes, seconds = answer
                alone, share = len(members) == 1, seconds / len(members)
                for member, outcome in zip(members, outcomes, strict=True):
                    if alone or outcome.status is Status.PASS:
                        self._health.note(check, self._cases[member], outcome.status)
                        yield Verdict(member, check, outcome, share)
                if not alone and any(outcome.status is not Status.PASS for outcome in outcomes):
                    doubtful.append(answer)
            for answer in doubtful:
                one_by_one = answer.outcomes[0].status in _ANSWERED
                yield from self._retry_alone(answer) if one_by_one else self._split(answer)

    def _retry_alone(self, answer: Answer) -> Iterator[Verdict]:
        check, members = answer.unit
        packed = dict(zip(members, answer.outcomes, strict=True))
        wrong = [member for member in members if packed[member].status is not Status.PASS]
        for verdict in self.verdicts(Unit(check, (member,)) for member in wrong):
            # Failing alone in a lesser way must not hide what failed only in the pack.
            alone, beside = verdict.outcome, packed[verdict.member]
            checks = {finding.check for finding in alone.findings}
            more = tuple(finding for finding in beside.findings if finding.check not in checks)
            if more and alone.status in (*_ANSWERED, Status.UNSUPPORTED):
                both = beside._replace(findings=more + alone.findings)
                verdict = verdict._replace(outcome=self._in_pack(both, members, len(more)))
            yield verdict

    def _split(self, answer: Answer) -> Iterator[Verdict]:
        check, members = answer.unit
        size = -(-len(members) // _WAYS)
        parts = [Unit(check, members[at : at + size]) for at in range(0, len(members), size)]
        outcome = answer.outcomes[0]
        explained = outcome.status not in FAILURES
        held = []
        for verdict in self.verdicts(parts):
            explained = explained or verdict.outcome.status not in _ANSWERED
            held.append(verdict)
            if explained:
                yield from held
                held.clear()
        guilty = () if explained else self._culprits(answer.unit, outcome.status)
        for verdict in held:
            if verdict.member in guilty:
                both = outcome._replace(findings=outcome.findings + verdict.outcome.findings)
                verdict = verdict._replace(outcome=self._in_pack(both, guilty, 1))
            yield verdict

    def _status(self, unit: Unit, patience: int = 1) -> Status:
        (answer,) = self._supervisor.run(self._cases, collections.deque([unit]), patience)
        return answer.outcomes[0].status

    def _culprits(self, unit: Unit, status: Status) -> tuple[int, ...]:
        """The fewest members that still fail together, of a pack whose parts do not."""
        check, members = unit
        if status is Status.TIMEOUT:
            # The timeout is for one case, so the pack may only have been slow.
            return () if self._status(unit, len(members)) in _ANSWERED else members
        for member in unit.members:
            rest = tuple(other for other in members if other != member)
            if len(rest) > 1 and self._status(Unit(check, rest)) is status:
                members = rest
        return members

    def _in_pack(self, outcome: Outcome, members: Sequence[int], count: int) -> Outcome:
        """Mark the first `count` findings as seen only beside the other members."""
        note = f"only in a pack of {len(members)}: "
        marked = tuple(f._replace(detail=note + f.detail) for f in outcome.findings[:count])
        return outcome._replace(
            status=marked[0].status,
            detail=marked[0].detail,
            findings=marked + outcome.findings[count:],
            pack=tuple(self._cases[member].id for member in members),
        )
