"""The facts about a case that conditions can name.

Known issues match on them, triage looks among them for what separates failures from passes, and
a slow target's default selection covers them.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from opconform.harness.dtypes import DTYPES
from opconform.harness.graph import Graph
from opconform.harness.operators import OPERATORS, Step
from opconform.harness.operators.batch import first_blocked_axis

BLOCK_KEYS = ("block_size", "upscale_factor", "downscale_factor", "groups")
MARGIN_KEYS = ("paddings", "crops")
_KINDS = {"b": "bool", "i": "int", "u": "uint", "f": "float", "c": "complex"}


class Trait(NamedTuple):
    read: Callable[[Graph], Any]  # None where the trait does not apply
    doc: str
    few_values: bool = True  # a class of cases, not a measure


def subject(graph: Graph) -> Step:
    """The step that traits describe: the invalid one, or else the first that is no neighbour."""
    if graph.valid:
        for step in graph.steps:
            if not OPERATORS[step.op].neighbour:
                return step
    return graph.steps[-1]


def _param(key: str) -> Callable[[Graph], Any]:
    def read(graph: Graph) -> Any:
        holders = (step for step in (subject(graph), *graph.steps) if key in step.params)
        return next((step.params[key] for step in holders), None)

    return read


def _blocks(graph: Graph) -> list[int]:
    p = subject(graph).params
    single = [p[key] for key in BLOCK_KEYS if key in p]
    return single or p.get("block_shape") or p.get("strides") or []


def _margins(graph: Graph) -> list[list[int]]:
    """Every [before, after] pair of paddings and crops in the chain."""
    return [pair for s in graph.steps for key in MARGIN_KEYS for pair in s.params.get(key, ())]


def _zero_points(graph: Graph) -> list[int]:
    held = [step.quant.zero_point for step in graph.steps if step.quant]
    return held + [step.params["zero_point"] for step in graph.steps if "zero_point" in step.params]


def _violation(graph: Graph) -> str | None:
    invalid = graph.violation()
    return invalid.rule if invalid else None


def _changes_size(graph: Graph, op: str) -> bool:
    key = "paddings" if op == "space_to_batch" else "crops"
    return any(any(map(any, step.params[key])) for step in graph.steps if step.op == op)


def _short_axis(graph: Graph) -> bool:
    for step in graph.steps:
        if step.op == "space_to_batch":
            p = step.params
            sizes = step.shape[first_blocked_axis(p["layout"]) :]
            axes = zip(sizes, p["block_shape"], p["paddings"], strict=False)
            if any(size + before < block for size, block, (before, _) in axes):
                return True
    return False


def _empty_axis(graph: Graph) -> int | None:
    return graph.shape.index(0, 1) if 0 in graph.shape[1:] else None


def _square(graph: Graph) -> bool | None:
    step = subject(graph)
    p, shape = step.params, step.shape
    if "block_shape" in p:
        spatial = shape[first_blocked_axis(p["layout"]) :][: len(p["block_shape"])]
    elif "block_size" in p:
        spatial = shape[2:] if p["layout"] == "NCHW" else shape[1:-1]
    else:
        spatial = shape[-2:]
    return len(set(spatial)) == 1 if len(spatial) > 1 else None


def _nonzero_fill(graph: Graph) -> bool:
    return any(OPERATORS[step.op].fill(step) for step in graph.steps)


TRAITS: dict[str, Trait] = {
    "op": Trait(lambda g: g.op, "The operator; a chain's are joined by `+`."),
    "subject": Trait(lambda g: subject(g).op, "A chain's first operator that is no neighbour."),
    "chain": Trait(lambda g: len(g.steps) > 1, "There is more than one step."),
    "expect": Trait(lambda g: "ok" if g.valid else "reject", "`ok` or `reject`."),
    "violation": Trait(_violation, "The validity rule that a must-reject case breaks."),
    "dtype": Trait(lambda g: g.dtype, "The input's dtype."),
    "kind": Trait(lambda g: _KINDS[DTYPES[g.dtype].kind], "bool, int, uint, float or complex."),
    "bits": Trait(lambda g: 8 * DTYPES[g.dtype].itemsize, "The width of the input's dtype."),
    "converts": Trait(lambda g: g.out_dtype != g.dtype, "The output has another dtype."),
    "quantised": Trait(lambda g: bool(_zero_points(g)), "Some tensor is quantised."),
    "nonzero_zero_point": Trait(lambda g: any(_zero_points(g)), "Some zero point is not 0."),
    "rank": Trait(lambda g: len(g.shape), "The input's rank."),
    "empty": Trait(lambda g: 0 in g.shape, "The input has no elements."),
    "empty_axis": Trait(_empty_axis, "The first axis after axis 0 that has size 0."),
    "empty_output": Trait(lambda g: 0 in (g.out_shape or ()), "The output has no elements."),
    "batched": Trait(lambda g: bool(g.shape) and g.shape[0] > 1, "Axis 0 is longer than 1."),
    "square": Trait(_square, "The blocked axes, or else the last two, have one size."),
    "unit_axis": Trait(lambda g: 1 in g.shape[1:], "An axis after the first has size 1."),
    "large": Trait(lambda g: math.prod(g.shape) >= 2**15, "The input has 32,768 elements or more."),
    "blocked_axes": Trait(
        lambda g: len(_param("block_shape")(g) or ()) or None, "The length of `block_shape`."
    ),
    "unit_block": Trait(lambda g: 1 in _blocks(g), "A block, factor, stride or `groups` is 1."),
    "identity_block": Trait(lambda g: set(_blocks(g)) == {1}, "All of them are 1."),
    "odd_block": Trait(lambda g: any(b > 1 and b % 2 for b in _blocks(g)), "One is 3, 5, 7..."),
    "unequal_blocks": Trait(lambda g: len(set(_blocks(g))) > 1, "They differ between axes."),
    "padded": Trait(lambda g: _changes_size(g, "space_to_batch"), "Some `paddings` are not 0."),
    "cropped": Trait(lambda g: _changes_size(g, "batch_to_space"), "Some `crops` are not 0."),
    "lopsided": Trait(
        lambda g: any(lo != hi for lo, hi in _margins(g)), "A pad or crop differs between its ends."
    ),
    "short_axis": Trait(_short_axis, "An axis and its leading padding are shorter than its block."),
    "nonzero_fill": Trait(_nonzero_fill, "The stored fill value is not 0."),
    "shape": Trait(lambda g: list(g.shape), "The input's shape.", few_values=False),
    "elements": Trait(lambda g: math.prod(g.shape), "The input's size.", few_values=False),
    "min_block": Trait(
        lambda g: min(_blocks(g), default=None), "The least block or stride.", few_values=False
    ),
    "max_block": Trait(
        lambda g: max(_blocks(g), default=None), "The greatest block or stride.", few_values=False
    ),
}
for _operator in OPERATORS.values():
    for _key in _operator.params:
        _doc = "The parameter of that name."
        TRAITS.setdefault(_key, Trait(_param(_key), _doc, few_values=_key in ("mode", "layout")))


def classes(graph: Graph) -> dict[str, Any]:
    """The traits that have few values, all of them hashable."""
    return {name: trait.read(graph) for name, trait in TRAITS.items() if trait.few_values}
