"""A run's failures and passes, read in bounded memory.

Every failing row is counted, but only a sample of each defect's rows is kept whole.
"""

from __future__ import annotations

import collections
import contextlib
import json
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.compute as pc

from opconform.harness.case import Case, from_definition
from opconform.harness.errors import InputError
from opconform.harness.operators import OPERATORS
from opconform.harness.outcome import Finding, failure
from opconform.harness.results import scanning
from opconform.harness.results.findings import read_finding, without_samples
from opconform.harness.results.records import LIMIT, TARGET_OP
from opconform.harness.results.scanning import Scan
from opconform.harness.triage.conditions import Facts, facts_of
from opconform.harness.triage.evidence import TargetEvidence, failures_of

MAX_FAILURES, MAX_PASSES = 16_000, 24_000  # rows of the whole run
_MOST, _LEAST = 2000, 8  # rows of one defect, or passes of one operator
_WINDOW = 32  # elements of a wrong output
_CASE = ("case_id", "op", "target", "definition")


def _case(row: Mapping[str, Any]) -> Case:
    if lacking := sorted(set(row["op"].split("+")) - OPERATORS.keys()):
        cause = "install its package, or restore the adapter's file"
        raise InputError(f"{row['case_id']}: triage needs the operator {lacking[0]}; {cause}")
    return from_definition(row["case_id"], json.loads(row["definition"]))


def _rows(scan: Scan, columns: Sequence[str], wanted: Collection[int]) -> Iterator[dict[str, Any]]:
    """By their numbers."""
    for _, piece in scanning.chosen(scan, np.fromiter(wanted, np.int64), columns):
        yield from piece.to_pylist()


def _sampled(groups: Collection[Sequence[int]], total: int) -> set[int]:
    """Evenly spaced rows of each group. What a small group leaves of its share goes to the rest."""
    chosen: set[int] = set()
    for place, rows in enumerate(sorted(groups, key=len)):
        share = max(_LEAST, (total - len(chosen)) // (len(groups) - place))
        count = min(len(rows), _MOST, share)
        chosen.update(rows[n * len(rows) // count] for n in range(count))
    return chosen


def _rule(stored: Mapping[str, Any]) -> str | None:
    rule: str | None = stored.get("rule") or stored["known"]
    return rule


def _is_wanted(stored: Mapping[str, Any], include_known: bool) -> bool:
    return not stored["known"] or (include_known and stored["severity"] != LIMIT)


def _trimmed(finding: Finding) -> Finding:
    if not (sample := finding.sample):
        return finding
    start = max(0, next(iter(sample["wrong"]), 0) - 4)
    window = {key: sample[key][start : start + _WINDOW] for key in ("expected", "actual")}
    wrong = [place - start for place in sample["wrong"][:_WINDOW] if place < start + _WINDOW]
    return finding._replace(
        sample={**sample, **window, "wrong": wrong, "offset": sample["offset"] + start}
    )


class _RowIndex:
    """One pass over the rows, which finds the numbers of those that are worth reading whole."""

    def __init__(self, scan: Scan, include_known: bool) -> None:
        self.targets: dict[str, TargetEvidence] = {}
        self.failing: dict[Hashable, list[int]] = collections.defaultdict(list)
        self.first_of_kind: dict[Hashable, int] = {}
        self.passing: dict[tuple[str, str], list[int]] = collections.defaultdict(list)
        wanted = pc.field("findings").is_valid() & (pc.field("op") != TARGET_OP)
        wanted &= pc.scalar(include_known) | pc.field("known").is_null()
        columns = "case_id", "op", "target", "status", "dtype", "known", "findings"
        start = 0
        for batch in scan(columns):
            batch = batch.append_column("row", [range(start, start + len(batch))])
            start += len(batch)
            passed = batch.filter(pc.field("status") == "pass").select(["target", "op", "row"])
            for target, op, number in zip(*passed.to_pydict().values(), strict=True):
                self.passing[target, op].append(number)
            for row in batch.filter(wanted).to_pylist():
                self._add(row, include_known)

    def _add(self, row: Mapping[str, Any], include_known: bool) -> None:
        target, findings = row["target"], json.loads(without_samples(row["findings"]))
        stored = [each for each in findings if _is_wanted(each, include_known)]
        for defect in dict.fromkeys(each["defect"] for each in stored):
            if target not in self.targets:
                self.targets[target] = TargetEvidence(target)
            self.targets[target].ids[defect].append(row["case_id"])
        for defect, rule in dict.fromkeys((each["defect"], _rule(each)) for each in stored):
            self.failing[target, defect, rule].append(row["row"])
        for each in stored:
            how = (each.get(key) for key in ("defect", "status", "check", "diagnosis", "cause"))
            self.first_of_kind.setdefault((target, row["op"], row["dtype"], *how), row["row"])


def _companions(scan: Scan, wanted: Collection[str]) -> dict[str, Case]:
    found = {}
    for batch in scan(_CASE) if wanted else ():
        for row in batch.filter(pc.field("case_id").isin(list(wanted))).to_pylist():
            found[row["case_id"]] = _case(row)
    return found


def _add_failures(scan: Scan, survey: _RowIndex, include_known: bool) -> None:
    chosen = _sampled(survey.failing.values(), MAX_FAILURES) | {*survey.first_of_kind.values()}
    packs = (json.loads(row["pack"] or "[]") for row in _rows(scan, ("pack",), chosen))
    companions = _companions(scan, {name for pack in packs for name in pack})
    for row in _rows(scan, (*_CASE, "api", "findings", "pack"), chosen):
        stored = [each for each in json.loads(row["findings"]) if _is_wanted(each, include_known)]
        outcome = failure(*(_trimmed(read_finding(each)) for each in stored), api=row["api"])
        pack = [companions[name] for name in json.loads(row["pack"] or "[]") if name in companions]
        defects, rules = [each["defect"] for each in stored], list(map(_rule, stored))
        found = failures_of(_case(row), outcome, defects, rules, pack)
        survey.targets[row["target"]].failures += found


def _add_passes(scan: Scan, survey: _RowIndex) -> None:
    kinds = {(name, f.facts["op"]) for name, own in survey.targets.items() for f in own.failures}
    chosen = _sampled([rows for kind, rows in survey.passing.items() if kind in kinds], MAX_PASSES)
    shared: dict[str, Facts] = {}  # by case, as every target has the same
    for row in _rows(scan, (*_CASE, "seconds"), chosen):
        if row["case_id"] not in shared:
            shared[row["case_id"]] = facts_of(_case(row).graph)
        survey.targets[row["target"]].add_pass(shared[row["case_id"]], row["seconds"])


@contextlib.contextmanager
def _naming_damage(folder: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"{folder}: a result is damaged: {error}") from None


def read_evidence(folder: Path, include_known: bool) -> list[TargetEvidence]:
    """For each target of a run that has failures. Raises InputError."""
    with _naming_damage(folder):
        scan = scanning.scan_folder(folder)
        survey = _RowIndex(scan, include_known)
        _add_failures(scan, survey, include_known)
        _add_passes(scan, survey)
    return list(survey.targets.values())
