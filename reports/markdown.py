"""summary.md, for a CI job's summary page."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from opconform.reports.summary import Summary, describe, target_table
from opconform.reports.text import markdown, markdown_table, one_line

# GitHub drops a step's summary above 1 MiB. Half leaves room for a diff in the same step.
MAX_BYTES = 500_000
MAX_ROWS = 100


def document(lines: Iterable[str]) -> str:
    """The lines that fit a step summary."""
    kept, size = [], 0
    for line in lines:
        size += len(line.encode()) + 1
        if size > MAX_BYTES - 100:
            kept += ["", "The rest is left out, to fit the size limit."]
            break
        kept.append(line)
    return "\n".join(kept) + "\n"


def section(title: str, head: list[str], rows: list[list[object]]) -> Iterator[str]:
    if rows:
        yield from ("", f"### {title}", "", *markdown_table(head, rows[:MAX_ROWS]))
    if len(rows) > MAX_ROWS:
        yield from ("", f"And {len(rows) - MAX_ROWS:,} more.")


def warnings(problems: Iterable[str]) -> Iterator[str]:
    for problem in problems:
        yield from ("", f"**Warning:** {markdown(problem, 1000)}")


def summary_markdown(summary: Summary) -> str:
    return document(_lines(summary))


def _lines(summary: Summary) -> Iterator[str]:
    yield f"## opconform: {summary.headline}"
    yield from warnings(summary.problems)
    yield from ("", *markdown_table(*target_table(summary)))
    new = [group for group in summary.groups if not group.cause.known]
    yield from section(
        "New failures",
        ["target", "cause", "cases", "example", "message"],
        [[g.target, g.cause.title, len(g.rows), g.case_id, g.detail] for g in new],
    )
    if new:
        yield from ("", "Rerun the first:", "", f"    {one_line(summary.command(new[0]), 5000)}")
    yield from section(
        "Not run", ["target", "reason", "cases"], [list(row) for row in summary.not_run_reasons()]
    )
    yield from section(
        "Known failures",
        ["target", "known issue", "cases", "reason"],
        [
            [g.target, g.cause.known, len(g.rows), summary.reason(g.cause.known)]
            for g in summary.groups[len(new) :]
        ],
    )
    yield from section(
        "Fixed", ["known issue", "target", "passed"], [list(row) for row in summary.fixed()]
    )
    yield from ("", f"In all: {describe(summary.total)}.")
