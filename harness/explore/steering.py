"""Choosing the next cases by what has been new so far."""

from __future__ import annotations

import collections
import random
import re
from collections.abc import Hashable, Iterator

from opconform.harness.dtypes import QUANTISED
from opconform.harness.explore import breeding
from opconform.harness.explore.generating import Kind, random_graph, random_kind
from opconform.harness.explore.growth import Growth
from opconform.harness.graph import Graph
from opconform.harness.operators import OPERATORS
from opconform.harness.traits import classes

MAX_STEPS = 10  # a graph is grown no further; a spelling may take it beyond
_FROM_NOTHING = 0.25  # the share of cases that have no parent
_UNTRIED = 0.3  # of those, and a third as many steps, are drawn with no regard to what has passed
_RECENT = 200  # parents, which get half of the draws
_USUAL = 0.6  # the share of draws whose parent is like a model's graph, as most rewrites need
_USUAL_BYTES = 2**15
_ALIKE = 0.12  # the share of new steps that have the operator of the one before
_RELATED = 0.4  # the share of new steps that are made from earlier ones
_RELATIVES = (breeding.undo, breeding.echo, breeding.join)

# An operator and its choices, such as its layout.
Form = tuple[str, tuple[tuple[str, str], ...]]


def features(graph: Graph, executed: str) -> Iterator[Hashable]:
    """What may be new about a graph that has run. `executed` names the kernels that ran it."""
    steps, last = graph.steps, graph.steps[-1]
    for step, refs in zip(steps, graph.taken, strict=True):
        yield from ((steps[n - 1].op, step.op, len(refs) > 1) for n, _ in refs if n)
    yield from ((last.op, trait) for trait in classes(Graph((last,))).items())
    if len(shape := last.out_shape or ()) > 1 and len(set(shape)) == 1 and shape[0] > 1:
        yield "cube", tuple(step.op for step in steps[-2:]), len(shape)
    kernels = re.findall(r"\w+", executed)
    yield from ((last.op, kernel) for kernel in kernels)
    # An optimiser that rewrites the graph leaves another number of kernels.
    yield tuple(step.op for step in steps[-2:]), len(kernels) - len(steps)


def _is_usual(graph: Graph) -> bool:
    """Small, and ending in a float32 tensor of rank 3 to 5 that is not empty."""
    shape = graph.out_shape or ()
    is_image = graph.out_dtype == "float32" and 3 <= len(shape) <= 5 and 0 not in shape
    return is_image and graph.nbytes <= _USUAL_BYTES


class Steering:
    """Parents are the graphs that passed and had a new feature.

    So a child's failure is due to what was changed, and seldom to what the target lacks.
    """

    def __init__(self, seed: int) -> None:
        self._rng = random.Random(seed)
        self._seen: set[Hashable] = set()
        self._parents: list[Graph] = []
        self._usual_parents: list[Graph] = []
        self._kinds: list[Kind] = []
        self._forms: list[Form] = []
        self._pairs: collections.Counter[tuple[str, str]] = collections.Counter()

    def _is_new(self, *found: Hashable) -> bool:
        before = len(self._seen)
        self._seen.update(found)
        return len(self._seen) > before

    def passed(self, graph: Graph, executed: str) -> None:
        if not graph.valid:
            return
        step = graph.steps[-1]
        operator = OPERATORS[step.op]
        form = step.op, tuple((key, step.params[key]) for key in operator.choices)
        kind = Kind(step.op, len(step.shape), step.dtype, bool(step.quant), form[1])
        if self._is_new(form):
            self._forms.append(form)
        if operator.moves_data and kind.rank and self._is_new(kind):
            self._kinds.append(kind)
        found = list(features(graph, executed))
        if self._is_new(*found) and graph.size:
            self._parents.append(graph)
        if _is_usual(graph) and self._is_new(*((True, feature) for feature in found)):
            self._usual_parents.append(graph)

    def draw(self) -> Graph | None:
        """None where the draw makes no case, which is cheaper than drawing with more care."""
        rng = self._rng
        if not self._parents or rng.random() < _FROM_NOTHING:
            kind = self._kind()
            return (
                None if kind.quantised and kind.dtype not in QUANTISED else random_graph(rng, kind)
            )
        parents = (rng.random() < _USUAL and self._usual_parents) or self._parents
        parent = rng.choice(parents[-_RECENT:] if rng.random() < 0.5 else parents)
        roll = rng.random()
        if roll < 0.2:
            spelt = breeding.respelt(rng, parent) if len(parent.steps) < MAX_STEPS else None
            return breeding.near_miss(rng, spelt) if spelt and roll < 0.1 else spelt
        return breeding.near_miss(rng, parent) if roll < 0.35 else self._grown(parent)

    def _kind(self) -> Kind:
        """Mostly one that has passed, at times with one thing changed."""
        rng = self._rng
        kind, field = random_kind(rng), rng.choice(Kind._fields)
        if rng.random() < _USUAL / 3:
            return kind._replace(rank=4, dtype="float32", quantised=False)
        if not self._kinds or rng.random() < _UNTRIED:
            return kind
        change = {field: getattr(kind, field)} if rng.random() < 0.3 else {}
        return rng.choice(self._kinds)._replace(**change)

    def _form(self, after: str) -> Form:
        """Mostly, of a few, the one that has least often followed that operator."""
        rng = self._rng
        if rng.random() < _ALIKE and (alike := [form for form in self._forms if form[0] == after]):
            return rng.choice(alike)
        if rng.random() < _UNTRIED / 3:
            operator = rng.choice(list(OPERATORS.values()))
            return operator.name, tuple((k, rng.choice(v)) for k, v in operator.choices.items())
        return min(rng.choices(self._forms, k=3), key=lambda form: self._pairs[after, form[0]])

    def _grown(self, parent: Graph) -> Graph | None:
        rng, wanted = self._rng, self._rng.randint(1, 3)
        is_full = len(parent.steps) + wanted > MAX_STEPS
        growth = Growth(parent, rng.randint(1, MAX_STEPS // 2) if is_full else None)
        start = len(growth.steps)
        for _ in range(3 * wanted):
            if len(growth.steps) == start + wanted:
                break
            if rng.random() > _RELATED or not rng.choice(_RELATIVES)(rng, growth):
                ref = breeding.choose_value(rng, growth)
                op, choices = self._form(after := growth.steps[ref[0] - 1].op if ref[0] else "")
                self._pairs[after, op] += breeding.grow(rng, growth, ref, op, dict(choices))
        return growth.graph() if len(growth.steps) > start else None
