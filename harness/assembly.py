"""From steps that name their inputs, as in a case file, to a graph and back."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from opconform.harness.errors import FieldError, suggestion
from opconform.harness.graph import Graph, Ref, Value, build_step, in_a_row, results_of, wired
from opconform.harness.operators import OPERATORS, Params, Quant, Shape, Step

_NOT_A_NAME = re.compile(r"x[0-9]+|.*\..*")


class _Assembly:
    """A graph's steps so far, and its values by name."""

    def __init__(self, shapes: Sequence[Shape], dtype: str, quant: Quant | None) -> None:
        self.shapes, self.dtype, self.quant = list(shapes), dtype, quant
        self.steps: list[Step] = []
        self.taken: list[list[Ref]] = []
        self.names: dict[str, list[Ref]] = {f"x{k}": [(0, k)] for k in range(len(shapes))}

    def _value(self, n: int, k: int) -> Value:
        return (
            results_of(self.steps[n - 1])[k] if n else Value(self.shapes[k], self.dtype, self.quant)
        )

    def _refs(self, op: str, names: Sequence[str] | None) -> list[Ref]:
        if names is None and self.steps:
            return [(len(self.steps), k) for k in range(len(self.steps[-1].out_shapes))]
        if names is None:
            return [(0, k) for k in range(len(self.shapes))][: OPERATORS[op].input_count[1]]
        for name in names:
            if name not in self.names:
                cause = f"nothing before this step is named {name!r}"
                raise FieldError("inputs", f"{cause}; {suggestion(name, self.names)}")
        if not names:
            raise FieldError("inputs", "may not be empty")
        return [ref for name in names for ref in self.names[name]]

    def add(self, op: str, parsed: Params, inputs: Sequence[str] | None, name: str | None) -> None:
        refs = self._refs(op, inputs)
        first, *others = (self._value(*ref) for ref in refs)
        if any(other[1:] != first[1:] for other in others):
            raise FieldError("inputs", f"those of {op} must share their dtype and quantisation")
        step = build_step(op, parsed, [v.shape or () for v in (first, *others)], *first[1:])
        for shape in step.shapes[len(refs) :]:
            if first[1:] != (self.dtype, self.quant):
                raise FieldError("inputs", f"{op} needs a further input of {first.dtype}; name one")
            refs.append((0, len(self.shapes)))
            self.shapes.append(shape)
        self.steps.append(step)
        self.taken.append(refs)
        if name is not None:
            if name in self.names or _NOT_A_NAME.fullmatch(name):
                cause = "must differ from every other step's and from x0, x1..., and have no dot"
                raise FieldError("name", cause)
            made = self.names[name] = [(len(self.steps), k) for k in range(len(step.out_shapes))]
            if OPERATORS[op].several_outputs:
                self.names.update({f"{name}.{ref[1]}": [ref] for ref in made})


def build_graph(
    shape: Shape,
    dtype: str,
    quant: Quant | None,
    calls: Iterable[tuple[str, Mapping[str, Any]]],
    more_shapes: Sequence[Shape] = (),
) -> Graph:
    """A graph, valid or not, from (operator, parameters) pairs. Raises FieldError.

    Among the parameters may be the step's `name` and `inputs`, as in a case file.
    """
    calls, shapes = list(calls), (shape, *more_shapes)
    if not calls:
        raise FieldError("steps", "needs at least one step")
    index = 0
    try:
        op, given = calls[0]
        if len(calls) == 1 and "inputs" not in given and "name" not in given:
            return Graph((build_step(op, OPERATORS[op].parse(given), shapes, dtype, quant),))
        built = _Assembly(shapes, dtype, quant)
        for index, (op, given) in enumerate(calls):  # noqa: B007
            params = dict(given)
            inputs, name = params.pop("inputs", None), params.pop("name", None)
            parsed = OPERATORS[op].parse(params)
            if not built.steps or built.steps[-1].out_shape is not None:
                built.add(op, parsed, inputs, name)
    except FieldError as error:
        raise FieldError(error.key, error.cause, index) from None
    graph = wired(built.steps, built.shapes, built.taken)
    if graph.valid and len(graph.shapes) < len(built.shapes):
        idle = next(k for k in range(len(shapes)) if all((0, k) not in r for r in built.taken))
        raise FieldError("shapes", f"no step takes x{idle}")
    return graph


def spelt_steps(graph: Graph) -> list[dict[str, Any]]:
    """The steps as a case file spells them, with names only where another step needs one."""
    if not graph.wiring:
        return [{"op": step.op, **step.params} for step in graph.steps]
    usual = (tuple((0, k) for k in range(len(graph.shapes))), *in_a_row(graph.steps)[1:])
    own = [
        refs if refs != default else () for refs, default in zip(graph.taken, usual, strict=True)
    ]
    named = {n for refs in own for n, _ in refs}
    spelt = []
    for n, (step, refs) in enumerate(zip(graph.steps, own, strict=True), 1):
        links = {"name": n in named and f"s{n}", "inputs": [_name(graph, ref) for ref in refs]}
        spelt.append({"op": step.op, **{k: v for k, v in links.items() if v}, **step.params})
    return spelt


def _name(graph: Graph, ref: Ref) -> str:
    n, k = ref
    if not n:
        return f"x{k}"
    return f"s{n}.{k}" if OPERATORS[graph.steps[n - 1].op].several_outputs else f"s{n}"
