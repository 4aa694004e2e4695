"""The figures that every view of one run shows."""

from __future__ import annotations

import json
import re
from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from opconform.harness.operators import OPERATORS
from opconform.reports.causes import (
    KINDS,
    KNOWN,
    LABELS,
    NEW,
    NOT_RUN,
    PASS,
    SHOWN,
    Cause,
    Integers,
    failure_causes,
    is_failure,
    kinds_of,
    operator_group,
    texts,
)
from opconform.reports.text import count, rerun_command
from opconform.reports.verdict import Manifest, problems_of

Counts = list[int]  # rows of each kind, in the order of KINDS
Grid = dict[str, dict[str, Counts]]  # by the grid's row, then by target


@dataclass
class Group:
    """The failures that have one cause on one target. The first is the example."""

    target: str
    cause: Cause
    rows: list[int]
    detail: str
    case_id: str = ""


class Fixed(NamedTuple):
    rule: str
    target: str
    passes: int


class Summary:
    def __init__(self, manifest: Manifest, frame: pd.DataFrame) -> None:
        self.manifest, self.frame = manifest, frame
        self.kinds = kinds_of(frame)
        self.problems = problems_of(manifest, self.kinds)
        self.targets: dict[str, dict[str, Any]] = {e["target"]: e for e in manifest["targets"]}
        self.rules: dict[str, dict[str, Any]] = {r["id"]: r for r in manifest.get("known", ())}
        self.grid = self._operator_grid()
        self.counts = {target: self._target_counts(target) for target in self.targets}
        self.total = add(*self.counts.values())
        self.groups = self._groups()

    def tally(self, column: str) -> Grid:
        """Counts for each value of the column and each target."""
        values, names = pd.factorize(self.frame[column])
        places, targets = pd.factorize(self.frame["target"])
        shape = (len(names), len(targets), len(KINDS))
        cells = (values * shape[1] + places) * shape[2] + self.kinds
        counts = np.bincount(cells, minlength=np.prod(shape)).reshape(shape).tolist()
        return {
            name: {target: cell for target, cell in zip(targets, row, strict=True) if any(cell)}
            for name, row in zip(names, counts, strict=True)
        }

    def _operator_grid(self) -> Grid:
        grid: Grid = {}
        for op, cells in self.tally("op").items():
            row = grid.setdefault(operator_group(op), {})
            for target, counts in cells.items():
                row[target] = add(counts, row.get(target, add()))
        order = [*OPERATORS, *(f"{op} chains" for op in OPERATORS), *grid]
        return {op: grid[op] for op in sorted(grid, key=order.index)}

    def _target_counts(self, target: str) -> Counts:
        """The rows that a killed run or a lost shard never wrote count as not run."""
        counts = add(*(row[target] for row in self.grid.values() if target in row))
        if not self.manifest["finished"] and not self.manifest.get("shard"):
            planned = self.targets[target].get("cases", self.manifest["cases"]["count"])
            counts[NOT_RUN] += max(0, planned - sum(counts))
        return counts

    def _groups(self) -> list[Group]:
        """New before known, and larger before smaller."""
        places = np.flatnonzero(is_failure(self.kinds))
        if not len(places):
            return []
        found: dict[tuple[str, Cause], Group] = {}
        targets, causes = self.frame["target"].iloc[places], failure_causes(self.frame, places)
        rows = zip(places.tolist(), texts(targets), causes, strict=True)
        for place, target, (cause, detail) in rows:
            if (target, cause) not in found:
                found[target, cause] = Group(target, cause, [], detail)
            found[target, cause].rows.append(place)
        groups = sorted(found.values(), key=lambda g: (bool(g.cause.known), -len(g.rows)))
        examples = self.frame["case_id"].iloc[[group.rows[0] for group in groups]]
        for group, case_id in zip(groups, texts(examples), strict=True):
            group.case_id = case_id
        return groups

    def fixed(self) -> list[Fixed]:
        """The rules that expected failures on a target and matched none there."""
        frame = self.frame
        marked = frame["fixed"].notna()
        if not marked.any():
            return []
        rows = zip(texts(frame["target"][marked]), texts(frame["fixed"][marked]), strict=True)
        passes = Counter((rule, target) for target, rules in rows for rule in rules.split(","))

        def matched(rule: str, target: str) -> bool:
            pattern = rf'"known":\s*{re.escape(json.dumps(rule))}'
            named = frame["findings"].str.contains(pattern, na=False)
            return bool((named & (frame["target"] == target)).any())

        return [Fixed(*key, number) for key, number in passes.items() if not matched(*key)]

    def not_run_reasons(self) -> list[tuple[str, str, int]]:
        """Target, reason and count, for targets that started and were then cut short."""
        rows = self.kinds == NOT_RUN
        if not rows.any():
            return []
        sizes = self.frame[["target", "detail"]][rows].value_counts().reset_index()
        return [
            (target, detail, size)
            for target, detail, size in sizes.head(100).itertuples(index=False)
            if not self.targets[target].get("error")
        ]

    def typed(self, target: str) -> str:
        """What to give `-t`. Merging renames targets that several runs have."""
        return str(self.targets[target].get("typed", target))

    def reason(self, rule: str) -> str:
        return str(self.rules.get(rule, {}).get("reason") or "")

    def command(self, group: Group) -> str:
        source, pack = (self.frame[name].iloc[group.rows[0]] for name in ("source", "pack"))
        return rerun_command(source, self.typed(group.target), group.case_id, packed=pd.notna(pack))

    @property
    def headline(self) -> str:
        new, known = self.total[NEW], self.total[KNOWN]
        failures = count(new, "new failure") if new else "no new failures"
        if self.problems:
            return f"Incomplete, with {failures} among {count(checked(self.total), 'checked case')}"
        others = f"{self.total[PASS]:,} passed" + (f", {known:,} known" if known else "")
        return f"{failures.capitalize()}; {others}"


def add(*many: Counts) -> Counts:
    return [sum(counts[kind] for counts in many) for kind in range(len(KINDS))]


def checked(counts: Counts) -> int:
    return counts[PASS] + counts[NEW] + counts[KNOWN]


def describe(counts: Counts) -> str:
    return ", ".join(f"{counts[k]:,} {LABELS[k]}" for k in SHOWN if counts[k]) or "no results"


def target_table(summary: Summary) -> tuple[list[str], list[list[str]]]:
    """The head and the rows of the table of counts by target."""
    rows = [
        [target, summary.targets[target].get("version") or "-", *(f"{counts[k]:,}" for k in SHOWN)]
        for target, counts in summary.counts.items()
    ]
    return ["target", "version", *(LABELS[kind] for kind in SHOWN)], rows


def ranks(labels: Integers) -> Integers:
    """For each item, how many before it have the same label."""
    return pd.Series(labels).groupby(labels).cumcount().to_numpy()
