"""junit.xml: a suite for each target and a test for each case, written as a stream."""

from __future__ import annotations

import html
import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from opconform.harness.results.findings import without_samples
from opconform.harness.text import count, one_line, shorten, visible
from opconform.reports.causes import (
    KINDS,
    KNOWN,
    NEW,
    NOT_RUN,
    PASS,
    Integers,
    texts,
)
from opconform.reports.defects import FailingCase
from opconform.reports.summary import Summary

# GitLab reads files under 30 MB. A longer run lists about this many bytes of tests, the most
# urgent first, and gives the rest as one test for each target and kind.
LIST_BYTES = 21_000_000
_MESSAGE = 160
# Only so many failures carry their whole message and their command.
_MAX_BODIES = 2_000
_SPECIAL = re.compile(r"""[^ !#-%(-;=?-~]""")  # markup, and all but printable ASCII
_TAGS = {NEW: "failure", NOT_RUN: "error"}


def _attribute(text: str) -> str:
    if not _SPECIAL.search(text):
        return text
    return html.escape(visible(text)).replace("\n", "&#10;").replace("\t", "&#9;")


def _verdict(kind: int, word: str, message: str, body: str = "") -> str:
    tag = _TAGS.get(kind, "skipped")
    typed = f' type="{_attribute(word)}"' if kind in _TAGS else ""
    start = f'<{tag}{typed} message="{_attribute(one_line(f"{word}: {message}", _MESSAGE))}"'
    return f"{start}>{html.escape(visible(body))}</{tag}>" if body else f"{start}/>"


def _test(suite: str, name: str, seconds: float, verdict: str) -> str:
    group = suite.replace(".", "_")  # Jenkins takes all before the last dot for a package
    start = f'<testcase classname="{group}" name="{_attribute(name)}" time="{seconds:.4f}"'
    return f"{start}>{verdict}</testcase>\n" if verdict else f"{start}/>\n"


def _totals(kinds: Counter[int]) -> str:
    skipped = kinds.total() - kinds[PASS] - kinds[NEW] - kinds[NOT_RUN]
    return (
        f'tests="{kinds.total()}" failures="{kinds[NEW]}" errors="{kinds[NOT_RUN]}" '
        f'skipped="{skipped}"'
    )


def _new_verdict(summary: Summary, row: dict[str, Any], *, with_body: bool) -> str:
    """It gives the first finding that has no excuse."""
    case = FailingCase.of(row)
    finding = min(
        json.loads(without_samples(case.findings)), key=lambda finding: bool(finding["known"])
    )
    body = ""
    if with_body:
        rerun, message = summary.rerun(case), shorten(finding["detail"], 3000)
        rule = f"\nKnown issue, not accepted here: {finding['rule']}" if finding.get("rule") else ""
        body = f"{message}\n\nDefect: {finding['defect']}{rule}"
        body += f"\n{rerun.conditions}\nRerun: {rerun.command}"
    return _verdict(NEW, finding["status"], finding["detail"], body)


def _verdicts(summary: Summary, rows: Integers) -> dict[int, str]:
    """The child element of each row that has one."""
    kinds = summary.kinds
    others = rows[~np.isin(kinds[rows], (PASS, NEW))]
    cached: dict[tuple[str, ...], str] = {}
    verdicts = {}
    for number, row in summary.rows(others, ("known", "status", "detail")):
        key = row["status"], (row["detail"] or "")[: 2 * _MESSAGE]
        if known := row["known"]:
            key = f"known issue {known}", summary.reason(known)
        if key not in cached:
            cached[key] = _verdict(int(kinds[number]), *key)
        verdicts[number] = cached[key]
    new = summary.rows(rows[kinds[rows] == NEW], FailingCase._fields)
    for place, (number, row) in enumerate(new):
        verdicts[number] = _new_verdict(summary, row, with_body=place < _MAX_BODIES)
    return verdicts


def _listed(summary: Summary) -> NDArray[np.bool_]:
    """Which rows have a test of their own."""
    kinds, columns = summary.kinds, ("case_id", "target", "detail")
    lengths = [
        [pc.binary_length(column).fill_null(0).to_numpy() for column in piece.columns]
        for piece in summary.scan(columns)
    ]
    ids, targets, details = np.hstack([np.zeros((len(columns), 0), int), *lengths])
    markup = 50  # of a test, and again of its verdict
    messages = np.where(kinds == KNOWN, _MESSAGE, np.minimum(details + 15, _MESSAGE))
    sizes = ids + targets + markup + np.where(kinds == PASS, 0, markup + messages)
    order = np.argsort(kinds, kind="stable")
    listed = np.zeros(len(kinds), bool)
    listed[order] = np.cumsum(sizes[order]) <= LIST_BYTES
    return listed


def junit_xml(summary: Summary) -> Iterator[str]:
    frame, kinds = summary.frame, summary.kinds
    listed = _listed(summary)
    verdicts = _verdicts(summary, np.flatnonzero(listed))
    seconds = frame["seconds"].fillna(0).to_numpy()
    suites: list[tuple[str, Counter[int], float, list[str]]] = []
    for target in summary.targets:
        suite, own = _attribute(target), (frame["target"] == target).to_numpy()
        rows = np.flatnonzero(own & listed)
        cases = zip(
            rows.tolist(), texts(frame["case_id"].iloc[rows]), seconds[rows].tolist(), strict=True
        )
        tests = [_test(suite, name, time, verdicts.get(row, "")) for row, name, time in cases]
        tally = Counter(kinds[rows].tolist())
        for kind, number in enumerate(np.bincount(kinds[own & ~listed]).tolist()):
            if number:
                message = f"{count(number, 'case')}, listed in results.parquet"
                verdict = "" if kind == PASS else _verdict(kind, KINDS[kind], message)
                tests.append(_test(suite, f"other cases: {KINDS[kind]}", 0, verdict))
                tally[kind] += 1
        if tests:
            suites.append((suite, tally, seconds[own].sum(), tests))
    # Rows that did not run are errors already. Any other problem must turn the report red too.
    if summary.problems and (not summary.manifest["finished"] or not (kinds == NOT_RUN).any()):
        verdict = _verdict(NOT_RUN, "incomplete", summary.problems[0], "\n".join(summary.problems))
        test = _test("opconform", "the run is complete", 0, verdict)
        suites.append(("opconform", Counter([NOT_RUN]), 0, [test]))
    if objections := summary.verdict.objections:
        verdict = _verdict(NEW, "failed", objections[0], "\n".join(objections))
        test = _test("opconform", "what the options ask for holds", 0, verdict)
        suites.append(("opconform options", Counter([NEW]), 0, [test]))
    total: Counter[int] = sum((tally for _, tally, _, _ in suites), Counter())
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield f'<testsuites name="opconform" {_totals(total)}>\n'
    for suite, tally, time, tests in suites:
        yield f'<testsuite name="{suite}" {_totals(tally)} time="{time:.3f}">\n'
        yield "".join(tests)
        yield "</testsuite>\n"
    yield "</testsuites>\n"
