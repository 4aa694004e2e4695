"""A run's failures, gathered by the id of their defect. Every view counts these."""

from __future__ import annotations

import contextlib
import functools
import json
import math
from array import array
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from opconform.harness.case import from_definition
from opconform.harness.outcome import Finding
from opconform.harness.results.findings import read_finding
from opconform.harness.results.records import CRASH, LIMIT, REFUSED, SEVERITIES, TARGET_OP
from opconform.harness.results.scanning import Scan, chosen
from opconform.harness.results.wording import circumstances, what_fails, what_happens
from opconform.harness.text import count, one_line
from opconform.reports.causes import Integers, RowDefect, row_defects, severity_rank

SEVERITY_NAMES = dict(
    zip(
        SEVERITIES,
        ("wrong result", "crash", "refused", "invalid input", "documented limit"),
        strict=True,
    )
)
_PLURALS = {CRASH: "crashes", REFUSED: "refused"}
_ENOUGH_TO_TELL = 4  # cases that share a dtype, for it to be more than chance


class FailingCase(NamedTuple):
    """The columns of one row that its picture, sentence and rerun command are made from."""

    case_id: str
    target: str
    op: str
    dtype: str
    shape: str
    source: str
    definition: str
    findings: str
    pack: str | None

    @classmethod
    def of(cls, row: Mapping[Any, Any]) -> FailingCase:
        """From a row of a table or of a frame, whose nulls are NaN."""
        values = (row[name] for name in cls._fields)
        return cls._make(value if isinstance(value, str) else "" for value in values)

    def finding(self, defect: str) -> Finding:
        """The one that shows this defect best: it has no excuse, and names a cause."""
        own = [f for f in json.loads(self.findings) if f["defect"] == defect]
        vague = (None, "unexplained")
        return read_finding(min(own, key=lambda f: (bool(f["known"]), f["diagnosis"] in vague)))


class Occurrence(NamedTuple):
    """What the rows of a defect are counted by."""

    defect: str
    target: str
    op: str
    dtype: str
    severity: str
    diagnosis: str
    rule: str  # that describes it
    is_excused: bool


@dataclass
class RunDefect:
    """One defect, on all the targets of a run that show it."""

    id: str
    severity: str  # of its worst new row, or with none, of its worst row
    row: int  # the number of its smallest case among those
    new: Counter[str] = field(default_factory=Counter)  # rows by target
    known: Counter[str] = field(default_factory=Counter)
    ops: Counter[str] = field(default_factory=Counter)
    dtypes: Counter[str] = field(default_factory=Counter)
    rules: Counter[str] = field(default_factory=Counter)  # that describe some of its rows

    @property
    def state(self) -> str:
        """`new` if any row has no excuse, or else `known` or `limit`."""
        return "new" if self.new else "limit" if self.is_limit else "known"

    @property
    def is_limit(self) -> bool:
        """The vendor documents it, so it is listed but not counted, even where it fails the run."""
        return self.severity == LIMIT

    @property
    def rows(self) -> int:
        return self.new.total() + self.known.total()

    @property
    def targets(self) -> list[str]:
        return list(dict.fromkeys([*self.new, *self.known]))

    @property
    def rule_caveat(self) -> str:
        """What follows a known issue's name, so that a new failure does not pass for an old one."""
        return ", which does not excuse the new failures" if self.new else ""

    def size_on(self, target: str) -> str:
        new, known = self.new[target], self.known[target]
        whole = count(new + known, "time" if TARGET_OP in self.ops else "case")
        return f"{whole}, {new:,} of them new" if new and known else whole


class Failures(NamedTuple):
    """An entry for each defect of each failing row, in the order of the rows."""

    rows: Integers
    codes: Integers  # places in `occurrences`
    sizes: Integers  # to choose examples by: the smaller, the plainer
    lengths: Integers  # of the row's evidence, as text
    checks: Integers  # how many the row fails
    occurrences: list[Occurrence]


@functools.lru_cache(maxsize=4096)
def _size(shape: str, is_graph: bool) -> int:
    """A single operator is plainer than a graph, and an empty tensor has no picture."""
    elements = math.prod(json.loads(shape or "[]"))
    return min(elements, 2**40) + 2**41 * is_graph + 2**42 * (not elements)


def read_failures(scan: Scan, failed: Integers) -> Failures:
    numbers, seen = array("q"), dict[tuple[Any, ...], int]()
    names = "target", "op", "dtype", "shape", "findings", "defect", "severity", "diagnosis", "known"
    for rows, piece in chosen(scan, failed, names):
        columns = (column.fill_null("").to_pylist() for column in piece.columns)
        for row, target, op, dtype, shape, findings, defect, severity, diagnosis, known in zip(
            rows.tolist(), *columns, strict=True
        ):
            first = RowDefect(defect, severity, diagnosis, known, bool(known))
            checks, size = findings.count('"defect": '), _size(shape, "+" in op)
            for each in row_defects(findings, checks, first):
                code = seen.setdefault((each.id, target, op, dtype, *each[1:]), len(seen))
                numbers.extend((row, code, size, len(findings), checks))
    rows, codes, sizes, lengths, checks = np.array(numbers, np.int64).reshape(-1, 5).T
    return Failures(rows, codes, sizes, lengths, checks, list(map(Occurrence._make, seen)))


def gather(failures: Failures) -> list[RunDefect]:
    """New before known, then worse before milder, then larger before smaller."""
    occurrences = failures.occurrences
    counts = np.bincount(failures.codes, minlength=len(occurrences)).tolist()
    order = np.lexsort((failures.lengths, failures.sizes, failures.codes))
    smallest = order[np.searchsorted(failures.codes[order], np.arange(len(occurrences)))]
    sizes = (part[smallest].tolist() for part in (failures.sizes, failures.lengths, failures.rows))
    ranked = sorted(
        ((each.is_excused, severity_rank(each.severity), bool(each.rule), *size), code)
        for code, (each, *size) in enumerate(zip(occurrences, *sizes, strict=True))
    )
    found: dict[str, RunDefect] = {}
    for (_, rank, *_, row), code in ranked:
        each, number = occurrences[code], counts[code]
        if each.defect not in found:
            found[each.defect] = RunDefect(each.defect, SEVERITIES[rank], row)
        defect = found[each.defect]
        (defect.known if each.is_excused else defect.new)[each.target] += number
        defect.ops[each.op] += number
        defect.dtypes[each.dtype] += number
        if each.rule:
            defect.rules[each.rule] += number
    return sorted(found.values(), key=lambda d: (not d.new, severity_rank(d.severity), -d.rows))


def by_severity(defects: Iterable[RunDefect]) -> dict[str, int]:
    """How many there are of each severity that occurs, worst first."""
    counts = Counter(defect.severity for defect in defects)
    return {word: counts[word] for word in SEVERITIES if counts[word]}


def severity_name(severity: str, number: int = 1) -> str:
    name = SEVERITY_NAMES[severity]
    return name if number == 1 else _PLURALS.get(severity, f"{name}s")


def severities_text(defects: Iterable[RunDefect]) -> str:
    counts = by_severity(defects).items()
    return ", ".join(f"{number:,} {severity_name(word, number)}" for word, number in counts)


def new_title(new: Sequence[RunDefect]) -> str:
    only_limits = all(defect.is_limit for defect in new)
    return counted(new, "new") + ("" if only_limits else f": {severities_text(new)}")


def known_title(known: Sequence[RunDefect]) -> str:
    severities = severities_text(defect for defect in known if not defect.is_limit)
    return counted(known, "known") + (f"; by severity: {severities}" if severities else "")


def counted(defects: Sequence[RunDefect], adjective: str = "") -> str:
    """Such as `2 new defects and 1 documented limit`; empty if there is neither."""
    limits = sum(defect.is_limit for defect in defects)
    parts = (
        (len(defects) - limits, f"{adjective} defect".strip()),
        (limits, SEVERITY_NAMES[LIMIT]),
    )
    return " and ".join(count(number, noun) for number, noun in parts if number)


def _listing(words: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _violation(case: FailingCase) -> str:
    """Why a case must be refused. Its operator may come from a plug-in that is not here."""
    spelt = json.loads(case.definition)
    with contextlib.suppress(ValueError, KeyError):
        if spelt.get("expect") == "reject":
            return f": {from_definition(case.case_id, spelt).graph.violation()}"
    return ""


def sentence(defect: RunDefect, case: FailingCase) -> str:
    """What goes wrong, from its smallest case and from what its other rows have in common."""
    finding = case.finding(defect.id)
    happens = what_happens(finding) + circumstances(finding, beside=finding.beside)
    if case.op == TARGET_OP:
        return f"The target itself {happens}, and no case is to blame."
    steps = list(dict.fromkeys(case.op.split("+")))
    subject = what_fails(finding, f"a graph of {_listing(steps)}" if "+" in case.op else case.op)
    if not subject.startswith(case.op):  # an operator's name keeps its spelling
        subject = subject[0].upper() + subject[1:]
    if len(defect.dtypes) <= 2 and "float32" not in defect.dtypes:
        enough = defect.rows >= _ENOUGH_TO_TELL or finding.diagnosis == "precision_loss"
        happens += f" with {_listing(sorted(defect.dtypes), 'or')}" if enough else ""
    others = [op for op in defect.ops if op != case.op and "+" not in op]
    if not others:
        return f"{subject} {happens}{_violation(case)}."
    names = _listing(sorted(others)) if len(others) < 3 else f"{len(others)} other operators"
    return f"{subject} {happens}, as {'do' if others[1:] else 'does'} {names}."


def sentences(defects: Sequence[RunDefect], cases: Mapping[str, FailingCase]) -> dict[str, str]:
    """By id. Those that would read the same on one target name their case, or else their id."""
    said = {defect.id: sentence(defect, cases[defect.id]) for defect in defects}

    def twins() -> list[str]:
        uses = Counter((said[d.id], target) for d in defects for target in d.targets)
        return [d.id for d in defects if any(uses[said[d.id], t] > 1 for t in d.targets)]

    plain = said.copy()
    said |= {n: f"{plain[n][:-1]} (see {one_line(cases[n].case_id, 100)})." for n in twins()}
    return said | {name: f"{plain[name][:-1]} ({name})." for name in twins()}
