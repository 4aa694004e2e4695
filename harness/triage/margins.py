"""Paddings or crops taken from another axis: one bug that shows in four ways."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from opconform.harness.graph import Graph, build_graph
from opconform.harness.outcome import Status
from opconform.harness.triage.evidence import Failure

_KEYS = {"space_to_batch": "paddings", "batch_to_space": "crops"}
# By whether the call is valid, and whether it is as misread.
_SURPRISES = {(True, False): Status.ERROR, (False, True): Status.ACCEPTED_INVALID}
_MAX_AXES = 6
_MIN_SUPPORT = 3


def _misread(graph: Graph, op: str) -> Iterator[tuple[Graph, bool]]:
    """The graph with op's margins in each other order, and whether that only swaps their ends."""
    for index, step in enumerate(graph.steps):
        if step.op != op or len(pairs := step.params[_KEYS[op]]) > _MAX_AXES:
            continue
        for order in map(list, itertools.permutations(pairs)):
            if order != pairs:
                calls = [(other.op, other.params) for other in graph.steps]
                calls[index] = op, {**step.params, _KEYS[op]: order}
                mirrors = order == [pair[::-1] for pair in pairs]
                yield build_graph(graph.shape, graph.dtype, graph.quant, calls), mirrors


def follows(failure: Failure, op: str) -> bool:
    """Whether margins from another axis would give this very failure."""
    graph, symptom = failure.case.graph, failure.symptom
    if symptom.part != "kernel" or symptom.hard_values or failure.beside:
        return False
    shape = (failure.findings[0].sample or {}).get("actual_shape")
    for wrong, mirrors in _misread(graph, op):
        if symptom.status is Status.MISMATCH:
            fits = wrong.out_shape is not None and list(wrong.out_shape) == shape
            named = symptom.cause == "wrong_shape" or (symptom.cause == "pads_swapped" and mirrors)
            if fits and (named or symptom.vague):
                return True
        elif symptom.status is _SURPRISES.get((graph.valid, wrong.valid)):
            return True
    return False


def takes_another_axis(failures: Sequence[Failure]) -> bool:
    """Whether that accounts for most of these wrong shapes, which are of one operator."""
    facts = failures[0].facts
    if failures[0].symptom.cause != "wrong_shape" or facts["op"] not in _KEYS:
        return False
    explained = sum(follows(failure, facts["op"]) for failure in failures)
    return explained >= max(_MIN_SUPPORT, 0.75 * len(failures))
