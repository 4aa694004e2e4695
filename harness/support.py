"""What a target declares that it supports, found by asking it about small cases."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from opconform.harness.case import Case
from opconform.harness.dtypes import DTYPES, FLOAT8, QUANTISED
from opconform.harness.errors import FieldError
from opconform.harness.graph import Graph, build_step
from opconform.harness.operators import OPERATORS, Operator, Quant
from opconform.harness.outcome import Support

MAX_RANK = 6
_TYPES = [(name, None) for name in DTYPES] + [(name, Quant(0.5, 1)) for name in QUANTISED]


class Offer(NamedTuple):
    """One operator in the layouts and modes that share their support, ranks and dtypes."""

    op: str
    forms: str
    ranks: str
    dtypes: str
    support: Support | None  # None where it is offered


def _graphs(operator: Operator) -> Iterator[Graph]:
    """A valid graph for each rank, dtype and combination of its choices."""
    keys = sorted(operator.choices)
    forms = itertools.product(*(operator.choices[key] for key in keys))
    for form, rank in itertools.product(forms, range(1, MAX_RANK + 1)):
        try:
            shapes, params = operator.example(rank, dict(zip(keys, form, strict=True)))
        except FieldError:  # a plug-in whose calls cannot be drawn still runs its own cases
            continue
        if len(shapes[0]) == rank:
            for dtype, quant in _TYPES:
                with contextlib.suppress(FieldError):  # it does not take that dtype
                    step = build_step(operator.name, operator.parse(params), shapes, dtype, quant)
                    yield Graph((step,))


def sample_graphs() -> list[Graph]:
    operators = [operator for operator in OPERATORS.values() if operator.moves_data]
    return [graph for operator in operators for graph in _graphs(operator)]


def _spans(ranks: set[int]) -> str:
    runs = itertools.groupby(enumerate(sorted(ranks)), lambda pair: pair[1] - pair[0])
    texts = []
    for _, run in runs:
        first, *rest = (rank for _, rank in run)
        last = rest[-1] if rest else first
        texts.append(f"{first}+" if last == MAX_RANK else f"{first}-{last}" if rest else str(first))
    return ", ".join(texts)


def _type_names(found: set[tuple[str, bool]]) -> str:
    def listed(pairs: set[tuple[str, bool]]) -> list[str]:
        plain = [name for name in DTYPES if (name, False) in pairs]
        if set(FLOAT8) <= set(plain):
            plain = [name for name in plain if name not in FLOAT8] + ["float8"]
        quantised = [name for name in QUANTISED if (name, True) in pairs]
        if len(quantised) == len(QUANTISED):
            plain.append("quantised")
        elif quantised:
            plain.append(f"quantised {'/'.join(quantised)}")
        return plain

    has = listed(found)
    lacks = listed({(name, bool(quant)) for name, quant in _TYPES} - found)
    if len(lacks) >= len(has):
        return ", ".join(has)
    return f"all but {', '.join(lacks)}" if lacks else "all"


def offers(
    graphs: Sequence[Graph], declared: Callable[[Sequence[Case]], list[Support | None]]
) -> list[Offer]:
    """What is offered, lacking and not offered, in that order. The rest cannot be expressed.

    `graphs` are the `sample_graphs`, and `declared` is a started runner's method of that name.
    """
    kinds = declared([Case("", graph) for graph in graphs])
    return [
        Offer(*row, kind)
        for kind in (None, Support.LACKING, Support.NOT_OFFERED)
        for row in _rows([g for g, its in zip(graphs, kinds, strict=True) if its is kind])
    ]


def _rows(graphs: list[Graph]) -> Iterator[tuple[str, str, str, str]]:
    """Rows in which every dtype goes with every rank and every form."""
    types: dict[tuple[str, str, int], set[tuple[str, bool]]] = {}
    for graph in graphs:
        params = graph.steps[0].params
        form = " ".join(params[key] for key in sorted(OPERATORS[graph.op].choices))
        place = graph.op, form, len(graph.shape)
        types.setdefault(place, set()).add((graph.dtype, bool(graph.quant)))
    ranks: dict[tuple[str, str, str], set[int]] = {}
    for (op, form, rank), found in types.items():
        ranks.setdefault((op, form, _type_names(found)), set()).add(rank)
    forms: dict[tuple[str, str, str], list[str]] = {}
    for (op, form, dtypes), held in ranks.items():
        forms.setdefault((op, _spans(held), dtypes), []).append(form)
    for (op, spans, dtypes), names in forms.items():
        yield op, ", ".join(names), spans, dtypes
