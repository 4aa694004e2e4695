"""Causes that put elements in the wrong place. Each operator spells its own as other steps."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from opconform.harness.assembly import build_graph
from opconform.harness.diagnosis.evidence import Cause, Evidence
from opconform.harness.errors import FieldError
from opconform.harness.graph import Graph, Ref, Wiring, build_step
from opconform.harness.operators import OPERATORS, Step, kept_current, roles
from opconform.harness.operators.base import Mistake
from opconform.harness.operators.registry import live_choice

# Each diagnosis in a few words.
CAUSES = kept_current(
    lambda: roles.CAUSES | {k: v for op in OPERATORS.values() for k, v in op.causes.items()}
)
used_word = live_choice(
    "word",
    lambda: [
        *(name for op in OPERATORS.values() for names in op.choices.values() for name in names),
        *roles.USED,
        *(code for op in OPERATORS.values() for code in op.causes),
    ],
)


class Suspect(NamedTuple):
    """A mistake in one step, and the steps that it amounts to."""

    place: int
    op: str
    mistake: Mistake
    stand_in: Graph  # with the step's own outputs

    def said(self, graph: Graph) -> str:
        who = f"step {self.place + 1}, {self.op}, " if len(graph.steps) > 1 else ""
        return who + self.mistake.said


def mistakes_returned(found: Sequence[Suspect]) -> dict[str, Any]:
    used = {suspect.mistake.used or suspect.mistake.code for suspect in found}
    return {"used": sorted(used), "step": sorted({suspect.op for suspect in found})}


def _stand_in(step: Step, mistake: Mistake) -> Graph | None:
    """None unless the mistake gives outputs of the right sizes, which are then reshaped."""
    shape, *more = (step.shapes[k] for k in mistake.order or range(len(step.shapes)))
    try:
        graph = build_graph(shape, step.dtype, step.quant, mistake.calls, more)
    except FieldError:
        return None
    made, due = graph.out_shapes, Graph((step,)).out_shapes
    if not graph.valid or len(graph.shapes) != len(step.shapes):
        return None
    if list(map(math.prod, made)) != list(map(math.prod, due)):
        return None
    if made == due:
        return graph
    reshapes = [
        build_step("reshape", {"shape": list(right)}, [shape], step.out_dtype, step.out_quant)
        for shape, right in zip(made, due, strict=True)
    ]
    taken = (*graph.taken, *((ref,) for ref in graph.output_refs))
    return Graph((*graph.steps, *reshapes), Wiring(graph.shapes, taken))


class _Same:
    """A graph as the key of a cache. Its parameters cannot be hashed."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph

    def __hash__(self) -> int:
        return id(self.graph)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.graph is self.graph


@functools.lru_cache(maxsize=1)  # a case's checks are diagnosed one after another
def _all_suspects(same: _Same) -> dict[str, list[Suspect]]:
    """By diagnosis: first the operators' own, which say more, and then the simplest."""
    graph = same.graph
    own = (code for step in graph.steps for code in OPERATORS[step.op].causes)
    found: dict[str, list[Suspect]] = {code: [] for code in (*own, *roles.CAUSES)}
    for place, step in enumerate(graph.steps):
        if all(0 in shape for shape in Graph((step,)).out_shapes) or not Graph((step,)).size:
            continue
        for mistake in OPERATORS[step.op].mistakes(step):
            if stand_in := _stand_in(step, mistake):
                found.setdefault(mistake.code, []).append(
                    Suspect(place, step.op, mistake, stand_in)
                )
    return found


def _with(graph: Graph, chosen: Mapping[int, Suspect]) -> Graph:
    """The graph in which those steps make their mistakes."""
    if len(graph.steps) == 1 and not graph.wiring and not chosen[0].mistake.order:
        return chosen[0].stand_in
    steps: list[Step] = []
    taken: list[tuple[Ref, ...]] = []
    values: list[Sequence[Ref]] = [[(0, k) for k in range(len(graph.shapes))]]
    for place, (step, refs) in enumerate(zip(graph.steps, graph.taken, strict=True)):
        given, start = [values[n][k] for n, k in refs], len(steps)
        block = chosen[place].stand_in if place in chosen else Graph((step,))
        if place in chosen and (order := chosen[place].mistake.order):
            given = [given[k] for k in order]
        steps += block.steps
        taken += [tuple((start + n, k) if n else given[k] for n, k in own) for own in block.taken]
        values.append([(start + n, k) for n, k in block.output_refs])
    return Graph(tuple(steps), Wiring(graph.shapes, tuple(taken)))


def suspects(graph: Graph) -> Iterator[tuple[Suspect, Graph]]:
    """Each way in which one step can misplace elements, and the resulting graph."""
    for found in _all_suspects(_Same(graph)).values():
        yield from ((suspect, _with(graph, {suspect.place: suspect})) for suspect in found)


def _fault(evidence: Evidence, code: str, found: list[Suspect]) -> tuple[str, list[Suspect]]:
    """How the fault fits: in one step, or else in every step that can have it."""
    graph = evidence.graph

    def fits(chosen: Mapping[int, Suspect]) -> bool:
        faulty = _with(graph, chosen)
        return evidence.reproduced_by(lambda run: evidence.result(faulty, run.given))

    def first_of_each(candidates: list[Suspect]) -> dict[int, Suspect]:
        return dict(sorted({suspect.place: suspect for suspect in candidates[::-1]}.items()))

    if fitting := [suspect for suspect in found if fits({suspect.place: suspect})]:
        return "; or ".join(s.said(graph) for s in first_of_each(fitting).values()), fitting
    if len(chosen := first_of_each(found)) > 1 and fits(chosen):
        ops = " and ".join(suspect.op for suspect in chosen.values())
        return f"{ops} each used {CAUSES.get(code, code)}", list(chosen.values())
    return "", []


def misplacement(evidence: Evidence) -> Cause | None:
    candidates = _all_suspects(_Same(evidence.graph)).items()
    fitting = {c: fault for c, found in candidates if (fault := _fault(evidence, c, found))[1]}
    if not fitting:
        return None
    code, *others = fitting
    rivals = " or ".join(CAUSES.get(other, other) for other in others)
    said = fitting[code][0] + (f" (here {rivals} gives the same)" if others else "")
    return Cause(code, said, mistakes_returned([s for _, found in fitting.values() for s in found]))
