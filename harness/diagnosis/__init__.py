"""Reading a wrong output: which map the framework applied."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from opconform.harness.dtypes import Array
from opconform.harness.graph import Graph
from opconform.harness.outcome import Check


class Observation(NamedTuple):
    given: Array
    expected: Array
    actual: Array


class Diagnosis(NamedTuple):
    code: str
    sentence: str
    sample: dict[str, Any] | None


def diagnose(graph: Graph, check: Check, seen: Sequence[Observation]) -> Diagnosis:
    """Explain a failed check from its runs, at least one of which is wrong."""
    for run in seen:
        if run.actual.dtype != run.expected.dtype:
            return Diagnosis("wrong_dtype", f"{run.actual.dtype}, not {run.expected.dtype}", None)
        if run.actual.shape != run.expected.shape:
            return Diagnosis("wrong_shape", f"{run.actual.shape}, not {run.expected.shape}", None)
    return Diagnosis("unexplained", "the values differ", None)
