"""Sorts result rows into kinds, and failures into defects."""

from __future__ import annotations

import functools
import json
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from opconform.harness.operators import OPERATORS
from opconform.harness.outcome import FAILURES, Status
from opconform.harness.results.findings import without_samples
from opconform.harness.results.records import SEVERITIES

# What a row means for the run, most urgent first. A failure is either new or known.
KINDS = ("new", "not_run", "known", "pass", "unsupported", "deselected")
NEW, NOT_RUN, KNOWN, PASS, UNSUPPORTED, DESELECTED = range(len(KINDS))
LABELS = ("new", "not run", "known", "passed", "unsupported", "deselected")
# The order in which tables and charts give the kinds.
SHOWN = (PASS, NEW, KNOWN, NOT_RUN, UNSUPPORTED, DESELECTED)

Integers = NDArray[np.integer[Any]]

_KIND_OF_STATUS = {
    **{status.value: NEW for status in FAILURES},
    Status.PASS.value: PASS,
    Status.UNSUPPORTED.value: UNSUPPORTED,
    Status.DESELECTED.value: DESELECTED,
}


class RowDefect(NamedTuple):
    """One defect, as one row shows it."""

    id: str
    severity: str
    diagnosis: str
    rule: str  # that describes it
    is_excused: bool


def texts(column: pd.Series[Any]) -> list[str]:
    """A column as a list, with nulls as empty text."""
    values: list[str] = column.to_numpy(dtype=object, na_value="").tolist()
    return values


def kinds_of(frame: pd.DataFrame) -> Integers:
    codes, statuses = pd.factorize(frame["status"], use_na_sentinel=False)
    # A status that this release does not know is never a pass.
    kinds = np.array([_KIND_OF_STATUS.get(status, NOT_RUN) for status in statuses], np.int8)[codes]
    kinds[(kinds == NEW) & frame["known"].notna().to_numpy()] = KNOWN
    return kinds


def severity_rank(word: str) -> int:
    """A word of a later release is never taken for a mild one."""
    return SEVERITIES.index(word) if word in SEVERITIES else 0


def is_failure(kinds: Integers) -> NDArray[np.bool_]:
    return np.isin(kinds, (NEW, KNOWN))


@functools.cache
def operator_group(op: str) -> str:
    """Chains are too many to name each, so they go by their first subject."""
    steps = op.split("+")
    if len(steps) == 1:
        return op
    subjects = (step for step in steps if step not in OPERATORS or not OPERATORS[step].neighbour)
    return next(subjects, "other") + " chains"


def operators_text(ops: Iterable[str]) -> str:
    """The operators of some rows in a few words. Chains count only where there is nothing else."""
    counts = Counter(ops)
    singles = [op for op, _ in counts.most_common() if "+" not in op]
    names = singles or list(dict.fromkeys(map(operator_group, counts)))
    return " and ".join(names) if len(names) < 3 else f"{names[0]} and {len(names) - 1} more"


def _urgency(finding: dict[str, Any]) -> tuple[bool, int, bool]:
    return bool(finding["known"]), severity_rank(finding["severity"]), bool(finding.get("rule"))


def row_defects(findings: str, checks: int, first: RowDefect) -> Iterable[RowDefect]:
    """Those of a row that fails so many checks. `first` is what its columns say.

    One that no rule covers comes first, so that a known one cannot lend the row a familiar look.
    """
    # Parsing is slow, and mostly the columns say it all.
    if checks == findings.count(f'"defect": "{first.id}"') and (
        first.is_excused or not ('"known": "' in findings or '"rule": "' in findings)
    ):
        return (first,)
    found: dict[str, RowDefect] = {}
    for f in sorted(json.loads(without_samples(findings)), key=_urgency):
        severity, diagnosis = f.get("severity") or "", f.get("diagnosis") or ""
        rule = f["known"] or f.get("rule") or ""
        found.setdefault(
            f["defect"], RowDefect(f["defect"], severity, diagnosis, rule, bool(f["known"]))
        )
    return found.values()
