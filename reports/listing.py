"""The rows that a page lists, and the evidence of each failure among them, packed for report.js.

Evidence is in many small parts, so that a browser unpacks only that of the case which is opened.
"""

from __future__ import annotations

import base64
import functools
import json
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from opconform.harness.homes import without_home
from opconform.harness.results.records import TARGET_OP
from opconform.harness.results.scanning import chosen
from opconform.harness.text import one_line, shorten, visible
from opconform.reports.causes import KINDS, LABELS, NOT_RUN, SHOWN, Integers, is_failure
from opconform.reports.components import known_issue
from opconform.reports.defects import SEVERITY_NAMES, FailingCase
from opconform.reports.markup import readable
from opconform.reports.picture import drawing
from opconform.reports.rerun import rerun_start
from opconform.reports.summary import Summary, grid_row, ranks
from opconform.reports.text import options

_WHOLE = ("case_id", "op", "target", "status", "dtype", "shape", "source")
_CUT, _CUT_AT = ("detail", "api", "executed"), 300
_PART = 200_000  # characters of evidence
_MAX_MESSAGE, _MAX_DEFINITION = 5_000, 20_000
_OF_FINDING = ("status", "check", "stage", "diagnosis", "severity", "defect", "known", "rule")


class Budget(NamedTuple):
    """How much a page lists. Every failure that it lists has its evidence."""

    failures: int = 50_000
    evidence: int = 150_000_000  # characters, before they are packed into a tenth or less
    others: int = 250_000
    is_one_of_many: bool = False  # pages that have much the same failures, as nights do


def _packed(text: str) -> str:
    return _compressed(without_home(text))


@functools.lru_cache(maxsize=64)
def _compressed(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode(), 4)).decode()


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), check_circular=False)


def _failures_listed(summary: Summary, budget: Budget, first: Sequence[int]) -> Integers:
    """Where not all fit, each defect has its turn on each target and operator, smallest first."""
    failures = summary.failures
    order = np.lexsort((failures.lengths, failures.sizes))
    rows, turns = failures.rows[order], ranks(failures.codes[order])
    turns = np.where(np.isin(rows, [d.row for d in summary.defects]), -1, turns)
    turns = np.where(np.isin(rows, first), -2, turns)
    urgent = np.lexsort((summary.kinds[rows], turns))
    urgent = urgent[np.sort(np.unique(rows[urgent], return_index=True)[1])][: budget.failures]
    return rows[urgent[np.cumsum(failures.lengths[order][urgent]) <= budget.evidence]]


def _others_listed(summary: Summary, budget: Budget, first: Sequence[int]) -> Integers:
    """Where not all fit, each cell of the heat map has its turn."""
    rows = np.flatnonzero(~is_failure(summary.kinds))
    wanted = np.isin(rows, first)
    if len(rows) <= budget.others or not budget.others:
        return rows if budget.others else rows[wanted]
    ops, targets = (pd.factorize(summary.frame[name])[0][rows] for name in ("op", "target"))
    kinds = summary.kinds[rows]
    turns = ranks((ops * len(summary.targets) + targets) * len(KINDS) + kinds)
    turns = np.where(wanted, -1, np.where(kinds == NOT_RUN, turns // 100, turns))
    return rows[np.argsort(turns, kind="stable")[: max(budget.others, wanted.sum())]]


def _finding(stored: Mapping[str, Any], drawn: set[str]) -> dict[str, Any]:
    shown = {key: visible(stored[key]) for key in _OF_FINDING if stored.get(key)}
    if "known" in shown:  # release 0.1.0 stored no `rule`
        shown.setdefault("rule", shown["known"])
    view: dict[str, Any] = {**shown, "detail": visible(shorten(stored["detail"], _MAX_MESSAGE))}
    if stored.get("returned"):
        view["returned"] = json.dumps(stored["returned"])  # as a rule can pin it
    if stored.get("sample") and stored["defect"] not in drawn:
        drawn.add(stored["defect"])
        view["picture"] = drawing(stored["sample"], stored["diagnosis"])
    return view


def _evidence(case: FailingCase, command: str = "") -> str:
    findings, drawn = json.loads(case.findings), set[str]()
    findings.sort(key=lambda f: (bool(f["known"]), f.get("diagnosis") in (None, "unexplained")))
    evidence = {
        "findings": [_finding(each, drawn) for each in findings],
        "definition": "" if case.op == TARGET_OP else shorten(case.definition, _MAX_DEFINITION),
        "pack": [visible(case_id) for case_id in json.loads(case.pack or "[]")],
    }
    return _json(evidence | ({"command": command} if command else {}))


_remembered_evidence = functools.lru_cache(maxsize=2**14)(_evidence)


def _evidence_parts(summary: Summary, rows: Integers, budget: Budget) -> Iterator[tuple[int, str]]:
    """Each part, after the first row that it holds."""
    held: dict[int, str] = {}
    size, evidence = 0, _remembered_evidence if budget.is_one_of_many else _evidence
    for place, (number, row) in enumerate(summary.rows(rows, FailingCase._fields), 1):
        case = FailingCase.of(row)
        is_merged = summary.targets[case.target].get("settings", [])[1:]
        is_special = case.pack or case.op == TARGET_OP or is_merged  # the page makes the others'
        held[number] = evidence(case, summary.rerun(case).command if is_special else "")
        size += len(held[number])
        if size > _PART or place == len(rows):
            yield min(held), _packed("{" + ",".join(f'"{n}":{e}' for n, e in held.items()) + "}")
            held, size = {}, 0


def _coded(column: pa.Array) -> tuple[list[str], list[int]]:
    coded = column.dictionary_encode()
    return coded.dictionary.to_pylist(), coded.indices.to_numpy().tolist()


def _columns(summary: Summary, rows: Integers) -> dict[str, tuple[list[str], list[int]]]:
    """For each column its distinct values, and each row's place among them."""
    pieces: dict[str, list[pa.Array]] = defaultdict(list)
    for _, piece in chosen(summary.scan, rows, _WHOLE + _CUT):
        for name, column in zip(piece.column_names, piece.columns, strict=True):
            text = pc.utf8_slice_codeunits(column, 0, _CUT_AT) if name in _CUT else column
            pieces[name] += text.fill_null("").chunks
    columns = {
        name: _coded(pa.chunked_array(pieces[name], pa.large_string()).combine_chunks())
        for name in _WHOLE + _CUT
    }
    failures, words = summary.failures, defaultdict[int, str](str)
    tags = [f" {each.defect} {each.rule} {each.diagnosis} " for each in failures.occurrences]
    listed = np.isin(failures.rows, rows)
    for row, code in np.stack([failures.rows, failures.codes], 1)[listed].tolist():
        words[row] += tags[code]
    columns["tags"] = _coded(pa.array([words.get(row, "") for row in rows.tolist()], pa.string()))
    return columns


def page_data(
    summary: Summary, budget: Budget, first: Sequence[int], notes: Mapping[int, str]
) -> tuple[str, list[tuple[int, str]]]:
    """The list, and the parts of its evidence. The rows `first` are listed even if not all fit."""
    failing = _failures_listed(summary, budget, first)
    rows = np.sort(np.concatenate([failing, _others_listed(summary, budget, first)]))
    columns = _columns(summary, rows)
    ids, ops, sources = (columns[name][0] for name in ("case_id", "op", "source"))
    columns["detail"] = [one_line(text) for text in columns["detail"][0]], columns["detail"][1]
    named = {each.rule for each in summary.failures.occurrences}
    targets = {}
    for target, entry in summary.targets.items():
        starts = [rerun_start(summary.manifest, entry, source) for source in sources]
        targets[readable(target)] = {
            "label": visible(summary.labels[target]),
            "packages": visible(", ".join(map(" ".join, entry["packages"].items()))),
            "reruns": [(start.command, start.conditions) for start in starts],
        }
    data = {
        "kinds": KINDS,
        "labels": LABELS,
        "shown": SHOWN,
        "severities": SEVERITY_NAMES,
        "total": summary.total,
        "targets": targets,
        "rules": {
            visible(name): known_issue(name, summary.rules.get(name))
            for name in sorted({*summary.rules, *named} - {""})
        },
        "columns": {
            name: {"values": list(map(visible, values)), "codes": codes}
            for name, (values, codes) in columns.items()
        },
        "selectors": options("--id", ids),
        "gridRows": [visible(grid_row(op)) for op in ops],
        "kind": summary.kinds[rows].tolist(),
        "steps": np.diff(rows, prepend=0).tolist(),  # from one row's number to the next
        "notes": {int(row): visible(text) for row, text in notes.items()},
    }
    return _packed(_json(data)), list(_evidence_parts(summary, failing, budget))
