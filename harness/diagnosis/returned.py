"""What came back, as fields that a known issue can pin. Each holds for every wrong element."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from opconform.harness.compare import differing, identical
from opconform.harness.diagnosis.evidence import Evidence, Observation, place, spans, text
from opconform.harness.diagnosis.precision import convert
from opconform.harness.diagnosis.unwritten import is_poison
from opconform.harness.dtypes import DTYPES, Array, finfo
from opconform.harness.operators import OPERATORS
from opconform.harness.operators.indexing import Indexed

# Given the right values, the values found, and their dtype's limits.
CHANGES: dict[str, Callable[[Array, Array, Any], Array]] = {
    "minus_zero_to_zero": lambda due, held, info: (due == 0) & np.signbit(due) & (held == 0),
    "zero_to_minus_zero": lambda due, held, info: (due == 0) & (held == 0) & np.signbit(held),
    "denormal_to_zero": lambda due, held, info: (due != 0) & (abs(due) < info.tiny) & (held == 0),
    "infinity_to_largest": lambda due, held, info: (
        np.isinf(due) & (held == np.sign(due) * float(info.max))
    ),
    # A sum in which the neighbours have a weight of 0 still takes their NaN, and loses a -0.0.
    "weighted_sum": lambda due, held, info: (
        np.isnan(held)
        | CHANGES["minus_zero_to_zero"](due, held, info)
        | CHANGES["denormal_to_zero"](due, held, info)
        | CHANGES["infinity_to_largest"](due, held, info)
    ),
}


def digest(seen: Sequence[Observation]) -> str:
    """Equal for equal wrong outputs. As in a comparison, all NaNs are alike."""
    hashed = hashlib.blake2b(digest_size=5)
    for _, expected, actual in seen:
        if identical(expected, actual):
            continue
        hashed.update(f"{expected.shape} {actual.shape} {actual.dtype.name}".encode())
        flat = np.ravel(actual)
        for span in spans(flat.size if actual.dtype.name in DTYPES else 0):
            numbers = flat[span] == flat[span]
            hashed.update(np.packbits(numbers).tobytes() + flat[span][numbers].tobytes())
    return f"x{hashed.hexdigest()}"  # the letter keeps YAML from reading it as a number


def of_form(seen: Sequence[Observation], run: Observation) -> dict[str, Any]:
    """For `run`, an output of the wrong shape or dtype."""
    _, expected, actual = run
    if actual.dtype == expected.dtype:
        return {"shape": list(actual.shape)}
    cast = actual.dtype.name in DTYPES and all(
        identical(convert(each.expected, actual.dtype.name), each.actual) for each in seen
    )
    return {"dtype": actual.dtype.name, "values": "cast" if cast else "other"}


def of_values(evidence: Evidence) -> dict[str, Any]:
    """For outputs of the right form, whatever their cause."""
    stray = "poison" if is_poison(evidence) else text(evidence.stray[0])
    found: dict[str, Any] = {"first": f"{stray} at {place(evidence.first_wrong, evidence.shape)}"}
    found["fill"] = [stray if evidence.only_stray else "various"]
    if evidence.only_in_padding or _only_in_border(evidence):
        found["where"] = "padding"
    elif _only_at_negative_indices(evidence):
        found["where"] = "negative_indices"
    if change := _change(evidence):
        found["changed"] = change
    return found


def _only_in_border(evidence: Evidence) -> bool:
    """A border is padding too, although it is copied from the input."""
    step = evidence.graph.steps[-1]
    if len(evidence.graph.steps) > 1 or "border" not in step.params:
        return False
    starts = [before for before, _ in step.params["pad_width"]]
    inside = tuple(slice(at, at + size) for at, size in zip(starts, step.shape, strict=True))
    is_output = evidence.shape == step.out_shape  # and no gradient
    return is_output and not evidence.wrong.reshape(evidence.shape)[inside].any()


def _only_at_negative_indices(evidence: Evidence) -> bool:
    step, *others = evidence.graph.steps
    operator = OPERATORS[step.op]
    if others or step.more_shapes or evidence.backward or not isinstance(operator, Indexed):
        return False
    return not evidence.wrong[~operator.from_the_end(step.shape, step.params).ravel()].any()


def _change(evidence: Evidence) -> str | None:
    dtype = evidence.stray.dtype.name
    if DTYPES[dtype].kind != "f":
        return None
    # Every change gives a zero, a NaN or the largest value, so one element mostly settles it.
    if 0 < abs(float(evidence.stray[0])) < float(finfo(dtype).max):
        return None
    fitting = list(CHANGES)
    for run in evidence.seen:
        for span in spans(run.expected.size):
            due, held = run.expected.flat[span], run.actual.flat[span]
            wrong = differing(due, held)
            pair = due[wrong].astype(np.float64), held[wrong].astype(np.float64)
            fitting = [name for name in fitting if CHANGES[name](*pair, finfo(dtype)).all()]
            if not fitting:
                return None
    return fitting[0]
