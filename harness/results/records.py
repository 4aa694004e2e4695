"""The result record: one row for every case and target. Every view derives from these."""

from __future__ import annotations

import itertools
import json
import uuid
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from opconform.harness.case import Case, definition_text
from opconform.harness.outcome import Check, Finding, Outcome, Status
from opconform.harness.results.findings import encodable, findings_text, stored_finding
from opconform.harness.results.signature import defect_ids
from opconform.harness.target import TargetInfo

if TYPE_CHECKING:
    from opconform.harness.known.rules import Rule

SEVERITIES = ("wrong_result", "crash", "refused", "invalid_input", "limit")  # worst first
WRONG_RESULT, CRASH, REFUSED, INVALID_INPUT, LIMIT = SEVERITIES


class Record(NamedTuple):
    case_id: str
    op: str  # a chain's are joined by +
    target: str  # as typed
    version: str
    status: str
    diagnosis: str | None
    detail: str
    known: str | None  # the first finding's known issue, if every finding has one
    dtype: str
    shape: str  # such as "[1, 8, 2, 3]"
    seconds: float
    expect: str  # ok or reject
    check: str | None  # the first that failed
    stage: str | None
    api: str
    executed: str
    packages: str  # JSON: version by name, for every package on the route
    findings: (
        str | None
    )  # JSON: every failed check, as Finding's fields, `defect`, `known`, `rule`, `severity`
    pack: str | None  # JSON: the ids in its pack, if it fails only there
    fixed: str | None  # the comma-separated known issues that this pass shows to be fixed
    source: str  # what to give `opconform run` to load the case again
    definition: str  # JSON: see `case.definition`
    severity: str | None  # that of its worst finding
    support: str | None  # why the case is declared unsupported
    defect: str | None  # the id of its first finding's; each finding has its own


COLUMNS = Record._fields
TARGET_OP = "(target)"  # the `op` of a row for a failure of the target, which has no case


def finding_severity(expect: str, finding: Mapping[str, Any]) -> str:
    status = finding["status"]
    if status == Status.ERROR:
        return REFUSED
    # The other findings of a must-reject case are those of its valid twin.
    invalid = expect == "reject" and finding["check"] in (Check.REJECT, Check.INFERENCE)
    if status == Status.ACCEPTED_INVALID or (invalid and finding.get("twin") is None):
        return INVALID_INPUT
    return CRASH if status in (Status.CRASH, Status.TIMEOUT) else WRONG_RESULT


def severity_of(expect: str, findings: str | None) -> str | None:
    """The `severity` of a row of format 1, from those two of its columns."""
    found = (finding_severity(expect, stored) for stored in json.loads(findings or "[]"))
    return min(found, key=SEVERITIES.index, default=None)


def _stored(
    finding: Finding, defect: str, expect: str, declined: bool, known: str | None, rule: Rule | None
) -> dict[str, Any]:
    fields = {**stored_finding(finding), "known": known, "defect": defect}
    severity = LIMIT if rule and rule.limit else finding_severity(expect, fields)
    if declined and severity == CRASH:  # it was tried, although nothing promises that it works
        severity = INVALID_INPUT
    return {**fields, "rule": rule.id if rule else known, "severity": severity}


class Recorder:
    """Makes the records of one target."""

    def __init__(self, target: str, info: TargetInfo | None) -> None:
        self._target, self._framework = target, info.name if info else ""
        self._version = encodable(info.version) if info else ""
        self._packages = json.dumps(dict(info.packages) if info else {})

    def record(
        self,
        case: Case,
        outcome: Outcome,
        known: Sequence[str | None] = (),
        rules: Sequence[Rule | None] = (),
    ) -> Record:
        """`known` and `rules` are those of `Matcher.match`."""
        graph = case.graph
        expect = "ok" if graph.valid else "reject"
        first = outcome.findings[0] if outcome.findings else None
        defects = defect_ids(self._framework, graph, outcome.findings) if first else ()
        findings = [
            _stored(finding, defect, expect, outcome.support is not None, excuse, rule)
            for finding, defect, excuse, rule in itertools.zip_longest(
                outcome.findings, defects, known, rules
            )
        ]
        return Record(
            case.id,
            graph.op,
            self._target,
            self._version,
            outcome.status.value,
            first.diagnosis if first else None,
            encodable(outcome.detail),
            known[0] if known and all(known) else None,
            graph.dtype,
            str(list(graph.shape)),
            outcome.seconds,
            expect,
            first.check.value if first else None,
            first.stage.value if first else None,
            outcome.api,
            encodable(outcome.executed),
            self._packages,
            findings_text(findings) if findings else None,
            json.dumps(outcome.pack) if outcome.pack else None,
            None,
            case.source,
            definition_text(case),
            min((f["severity"] for f in findings), key=SEVERITIES.index) if findings else None,
            outcome.support and outcome.support.value,
            defects[0] if defects else None,
        )

    def of_target(self, outcome: Outcome) -> Record:
        """Each is an event of its own, so its id is no other's, in any shard or resumed run."""
        first = outcome.findings[0]
        (defect,) = defect_ids(self._framework, None, [first])
        findings = [_stored(first, defect, "ok", False, None, None)]
        return Record._make([None] * len(COLUMNS))._replace(
            case_id=f"{TARGET_OP}/{uuid.uuid4().hex[:8]}",
            op=TARGET_OP,
            target=self._target,
            version=self._version,
            status=outcome.status.value,
            detail=encodable(outcome.detail),
            dtype="",
            shape="",
            seconds=outcome.seconds,
            expect="ok",
            check=first.check.value,
            stage=first.stage.value,
            api="",
            executed="",
            packages=self._packages,
            findings=findings_text(findings),
            source="",
            definition="{}",
            severity=findings[0]["severity"],
            defect=defect,
        )
