"""A case that may not hold together: the form in which cases are made up and changed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from opconform.harness.assembly import build_graph, spelt_steps
from opconform.harness.case import check_limits, make_quant
from opconform.harness.graph import Graph
from opconform.harness.operators import OPERATORS, Params, Quant, Shape

SpeltStep: TypeAlias = dict[str, Any]  # as in a case file


class Draft(NamedTuple):
    shape: Shape
    dtype: str
    quant: Quant | None
    calls: Sequence[SpeltStep]
    more_shapes: Sequence[Shape] = ()

    @classmethod
    def of(cls, graph: Graph) -> Draft:
        """A lone step's inputs whose shapes follow are left out, so that they keep doing so."""
        first, more = graph.steps[0], graph.shapes[1:]
        if more and len(graph.steps) == 1 and not graph.wiring and graph.valid:
            follow = OPERATORS[first.op].further_shapes(first.shape, first.params)
            more = () if tuple(follow) == more else more
        return cls(graph.shape, graph.dtype, graph.quant, spelt_steps(graph), more)

    @property
    def shapes(self) -> tuple[Shape, ...]:
        return (self.shape, *self.more_shapes)

    def with_shapes(self, shapes: Sequence[Shape]) -> Draft:
        return self._replace(shape=tuple(shapes[0]), more_shapes=tuple(map(tuple, shapes[1:])))

    def with_params(self, index: int, params: Params) -> Draft:
        calls = list(self.calls)
        calls[index] = {**calls[index], **params}
        return self._replace(calls=calls)

    def build(self) -> Graph | None:
        """None unless it makes a case, valid or must-reject."""
        calls = [(c["op"], {key: v for key, v in c.items() if key != "op"}) for c in self.calls]
        if any(size < 0 for shape in self.shapes for size in shape):
            return None
        try:
            quant = make_quant(*self.quant, self.dtype) if self.quant else None
            graph = build_graph(self.shape, self.dtype, quant, calls, self.more_shapes)
            check_limits(graph)
        except ValueError:
            return None
        return graph


def params_of(call: SpeltStep) -> Params:
    return {key: call[key] for key in OPERATORS[call["op"]].params if key in call}
