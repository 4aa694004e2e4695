"""What a run amounts to: its exit code, and why it cannot be trusted if it cannot."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from opconform.reports.causes import KINDS, KNOWN, NEW, NOT_RUN, PASS, Integers, kinds_of
from opconform.reports.text import count

Manifest = dict[str, Any]


def problems_of(manifest: Manifest, kinds: Integers) -> list[str]:
    """Every reason why the run is not a whole answer. Any of them means exit code 2."""
    counts = np.bincount(kinds, minlength=len(KINDS))
    problems = list(manifest.get("problems", ()))
    if not manifest["finished"] and "merged" not in manifest:
        problems.append("The run did not finish.")
    for entry in manifest["targets"]:
        if entry.get("error"):
            what = "is missing" if entry.get("missing") else "did not start"
            problems.append(f"{entry['target']} {what}: {entry['error']}")
    if counts[NOT_RUN]:
        problems.append(f"{count(counts[NOT_RUN], 'case')} did not run.")
    if not problems and not counts[[NEW, KNOWN, PASS]].any():
        problems.append("Nothing was checked: no case is both selected and supported.")
    return problems


def exit_code(manifest: Manifest, frame: pd.DataFrame) -> int:
    """0 if nothing new failed, 1 if something did, and 2 if the run is not a whole answer."""
    kinds = kinds_of(frame)
    return 2 if problems_of(manifest, kinds) else int((kinds == NEW).any())
