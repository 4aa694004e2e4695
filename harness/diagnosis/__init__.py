"""Reading a wrong output: which map the framework applied.

A cause is named only if it reproduces every observed output exactly.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from opconform.harness.diagnosis.evidence import Cause, Evidence, Observation
from opconform.harness.diagnosis.padding import spoilt_padding
from opconform.harness.diagnosis.placement import CAUSES, misplacement, mistakes_returned, suspects
from opconform.harness.diagnosis.precision import changed_values
from opconform.harness.diagnosis.returned import digest, of_form, of_values
from opconform.harness.diagnosis.sample import Sample, sample
from opconform.harness.diagnosis.trace import unexplained
from opconform.harness.diagnosis.unwritten import POISON, left_unwritten, poison_byte
from opconform.harness.graph import Graph
from opconform.harness.operators.registry import live_choice
from opconform.harness.outcome import Check

_OWN_CODES = (
    "wrong_shape",
    "wrong_dtype",
    "wrong_fill",
    "input_leaked",
    "denormals_flushed",
    "precision_loss",
    "output_unwritten",
    "tail_wrong",
    "input_modified",
    "out_of_bounds_write",
    "out_of_bounds_read",
    "alignment",
    "unexplained",
)
diagnosis_code = live_choice("diagnosis", lambda: [*_OWN_CODES, *CAUSES])

# Simplest first, so that one bug gets one code on all the cases that show it.
_EXPLAINERS = (spoilt_padding, misplacement, changed_values, left_unwritten)


class Diagnosis(NamedTuple):
    code: str
    sentence: str
    sample: Sample
    returned: dict[str, Any] | None = None


def _wrong_form(run: Observation) -> Cause | None:
    given, expected, actual = run
    dtypes = f"dtype {actual.dtype}, not {expected.dtype}" if actual.dtype != expected.dtype else ""
    if actual.shape != expected.shape:
        whose = "the input's shape" if actual.shape == given.shape else "shape"
        shapes = f"returned {whose} {list(actual.shape)}, not {list(expected.shape)}"
        return Cause("wrong_shape", f"{shapes}, and {dtypes}" if dtypes else shapes)
    return Cause("wrong_dtype", f"returned {dtypes}") if dtypes else None


def _without_cause(evidence: Evidence) -> Cause:
    """No one cause fits, though changed values may, beside misplacement or wrong padding."""
    for mistake, suspect in suspects(evidence.graph) if evidence.check is Check.VALUES else ():
        moved = [
            run._replace(expected=evidence.result(suspect, run.given)) for run in evidence.seen
        ]
        if rest := changed_values(Evidence(suspect, evidence.check, moved, evidence.part)):
            said = f"two faults at once: {mistake.said(evidence.graph)}; and {rest.sentence}"
            return Cause("unexplained", said, {**mistakes_returned([mistake]), **rest.returned})
    cause, padding = unexplained(evidence), evidence.padding
    if padding is None or evidence.only_in_padding or not (padding & evidence.wrong).any():
        return cause
    mask = padding.reshape(evidence.shape)
    mended = [
        run._replace(actual=np.where(mask, run.expected, run.actual)) for run in evidence.seen
    ]
    if rest := changed_values(Evidence(evidence.graph, evidence.check, mended, evidence.part)):
        said = f"the padding is wrong, and elsewhere {rest.sentence}"
        return Cause(cause.code, said, {"where": "padding_too", **rest.returned})
    return cause


def diagnose(
    graph: Graph,
    check: Check,
    seen: Sequence[Observation],
    part: int = 0,
    hard: Sequence[Observation] = (),
) -> Diagnosis:
    """Explain a failed check from its runs, at least one of which is wrong.

    `part` says which of the graph's outputs, or of its gradients, they show. If they are runs on
    tracers, a change of values must also explain `hard`, the wrong runs on hard values.
    """
    with np.errstate(all="ignore"):  # hard values overflow and signal by design
        for run in seen:
            if cause := _wrong_form(run):
                returned = {**of_form(seen, run), "digest": digest(seen)}
                return Diagnosis(cause.code, cause.sentence, sample(run), returned)
        evidence = Evidence(graph, check, seen, part, hard)
        causes = (explain(evidence) for explain in _EXPLAINERS)
        cause = next(filter(None, causes), None) or _without_cause(evidence)
        returned = {**of_values(evidence), **cause.returned, "digest": digest(seen)}
        return Diagnosis(cause.code, cause.sentence, sample(evidence.seen[0]), returned)


__all__ = ["POISON", "Diagnosis", "Observation", "diagnose", "diagnosis_code", "poison_byte"]
