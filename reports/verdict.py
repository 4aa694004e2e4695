"""What a run amounts to: its exit code, and why it cannot be trusted if it cannot."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pandas as pd

from opconform.harness.outcome import Status
from opconform.harness.results.manifest import Manifest
from opconform.harness.results.records import TARGET_OP
from opconform.harness.text import count
from opconform.reports.causes import (
    DESELECTED,
    KINDS,
    KNOWN,
    LABELS,
    NEW,
    NOT_RUN,
    PASS,
    UNSUPPORTED,
    Integers,
    kinds_of,
)

VERDICT_COLUMNS = ("target", "op", "status", "known", "support")  # all that a verdict reads


def _is_part(manifest: Manifest) -> bool:
    return manifest.get("shard") not in (None, [1, 1])


def why_unfinished(manifest: Manifest) -> str:
    return "it was cut short" if manifest["ended"] else "it was killed, or is still running"


def problems_of(manifest: Manifest, kinds: Integers) -> list[str]:
    """Why the run as a whole is no answer."""
    counts = np.bincount(kinds, minlength=len(KINDS))
    problems = list(manifest.get("problems", ()))
    if not manifest["finished"] and "merged" not in manifest:
        problems.append(f"The run did not finish: {why_unfinished(manifest)}.")
    for entry in manifest["targets"]:
        if entry.get("error"):
            what = "is missing" if entry.get("missing") else "did not start"
            problems.append(f"{entry['target']} {what}: {entry['error']}")
    if counts[NOT_RUN]:
        problems.append(f"{count(counts[NOT_RUN], 'case')} did not run.")
    if not problems and not _is_part(manifest) and not counts[[NEW, KNOWN, PASS]].any():
        problems.append("Nothing was checked: no case is both selected and supported.")
    return problems


def _unchecked_targets(manifest: Manifest, frame: pd.DataFrame, kinds: Integers) -> list[str]:
    """Those that were asked for by name. Another shard may hold a target's cases; a merge tells."""
    if _is_part(manifest):
        return []
    ran = np.isin(kinds, (NEW, KNOWN, PASS, NOT_RUN)) & (frame["op"] != TARGET_OP).to_numpy()
    busy = set(frame["target"][ran].unique())
    return [
        f"{entry['target']} checked nothing: no case is both selected and supported there."
        for entry in manifest["targets"]
        if entry.get("named", True) and not entry.get("error") and entry["target"] not in busy
    ]


def wrongly_unsupported(frame: pd.DataFrame) -> pd.DataFrame:
    """The rows of `--try-unsupported` that are declared unsupported, and yet gave an output."""
    ran = frame["status"].isin((Status.PASS.value, Status.MISMATCH.value))
    wrong = ran & frame["support"].notna()
    return frame[wrong] if wrong.any() else frame.iloc[:0]


class Verdict(NamedTuple):
    problems: list[str]  # why the run is not a whole answer
    objections: list[str]  # why it fails, other than by a new failure
    new: int

    @property
    def exit_code(self) -> int:
        return 2 if self.problems else int(bool(self.new or self.objections))


def verdict_of(manifest: Manifest, frame: pd.DataFrame, kinds: Integers) -> Verdict:
    counts = np.bincount(kinds, minlength=len(KINDS))
    problems = problems_of(manifest, kinds)
    if manifest["finished"] and counts[[NEW, KNOWN, PASS]].any():
        problems += _unchecked_targets(manifest, frame, kinds)
    objections = []
    others = [f"{counts[k]:,} {LABELS[k]}" for k in (KNOWN, UNSUPPORTED, DESELECTED) if counts[k]]
    if manifest.get("strict") and others:
        objections.append(f"With --strict every row must pass, but there are {', '.join(others)}.")
    for target, number in wrongly_unsupported(frame)["target"].value_counts().items():
        ran = f"{count(number, 'case')} that it declares unsupported ran"
        objections.append(f"The table of support of {target} is wrong: {ran}.")
    return Verdict(problems, objections, int(counts[NEW]))


def exit_code(manifest: Manifest, frame: pd.DataFrame) -> int:
    """0 if what was asked for held, 1 if it did not, and 2 if the run is not a whole answer."""
    return verdict_of(manifest, frame, kinds_of(frame)).exit_code
