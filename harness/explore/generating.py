"""Seeded random cases: valid ones, graphs that optimisers rewrite, and barely invalid ones."""

from __future__ import annotations

import random
from typing import Any, NamedTuple

from opconform.harness.draft import Draft
from opconform.harness.dtypes import DTYPES, QUANTISED
from opconform.harness.explore.growth import MAX_BYTES
from opconform.harness.explore.patterns import PATTERNS, random_quant
from opconform.harness.graph import Graph
from opconform.harness.operators import OPERATORS, Role
from opconform.harness.operators.base import numbers_in, with_size

_RANKS = (1, 2, 3, 3, 4, 4, 4, 4, 5, 5, 6)
_CELLS = (1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 7)
_LANES = (8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 129, 255, 257)  # around vector widths


class Kind(NamedTuple):
    """What a target's support mostly depends on."""

    op: str
    rank: int
    dtype: str
    quantised: bool
    choices: tuple[tuple[str, str], ...]  # those that its operator lacks are passed over


def random_kind(rng: random.Random) -> Kind:
    quantised = rng.random() < 0.2
    dtype = rng.choice(QUANTISED if quantised else ["float32"] * 8 + list(DTYPES))
    operator = rng.choice([op for op in OPERATORS.values() if op.moves_data])
    choices = tuple((key, rng.choice(names)) for key, names in operator.choices.items())
    return Kind(operator.name, rng.choice(_RANKS), dtype, quantised, choices)


def _single(rng: random.Random, kind: Kind) -> Draft | None:
    operator, wanted = OPERATORS[kind.op], dict(kind.choices)
    chosen = {
        key: wanted[key] if wanted.get(key) in names else rng.choice(names)
        for key, names in operator.choices.items()
    }
    cells = [rng.choice(_CELLS) for _ in range(kind.rank)]
    if (roll := rng.random()) > 0.8:  # a rewrite that takes the wrong axis then raises no error
        cells = [rng.choice((2, 2, 3, 4))] * kind.rank
    elif roll < 0.35:
        cells[rng.randrange(kind.rank)] = rng.choice(_LANES)
    drawn = operator.draw_valid(rng, tuple(cells), chosen)
    if drawn is None:
        return None
    shapes = drawn.shapes
    if rng.random() < 0.04 and shapes[0]:
        axis = rng.randrange(len(shapes[0]))
        shapes = [with_size(shape, axis, 0) for shape in shapes]
    quant = random_quant(rng, kind.dtype) if kind.quantised else None
    return Draft((), kind.dtype, quant, [{"op": kind.op, **drawn.params}]).with_shapes(shapes)


def _nudged(rng: random.Random, value: Any, reach: int) -> Any:
    if not isinstance(value, list):
        return rng.choice((0, -1, value + 1, value + 1, reach, -reach - 1))
    index = rng.randrange(len(value))
    return [*value[:index], _nudged(rng, value[index], reach), *value[index + 1 :]]


def _barely_invalid(rng: random.Random, draft: Draft) -> Draft:
    """One number changed, which is likely to break one rule."""
    (call,), shapes = draft.calls, list(draft.shapes)
    params = OPERATORS[call["op"]].params
    numeric = [k for k, param in params.items() if param.role not in (None, Role.CHOICE, Role.FILL)]
    keys = [key for key in numeric if numbers_in(call.get(key))]
    which = rng.randrange(len(shapes))
    if shapes[which] and (not keys or rng.random() < 0.4):
        axis = rng.randrange(len(shapes[which]))
        size = max(1, shapes[which][axis] + rng.choice((-1, 1)))
        shapes[which] = with_size(shapes[which], axis, size)
    elif keys:
        key = rng.choice(keys)
        reach = max(draft.shape, default=0) if params[key].role is Role.INDEX else len(draft.shape)
        draft = draft.with_params(0, {key: _nudged(rng, call[key], reach)})
    return draft.with_shapes(shapes)


def random_graph(rng: random.Random, kind: Kind) -> Graph | None:
    """None where the draw does not make a case, which is cheaper than drawing with more care."""
    draft = _single(rng, kind)
    graph, roll = draft and draft.build(), rng.random()
    if not draft or not graph or not graph.valid or graph.nbytes > MAX_BYTES:
        return None
    if roll < 0.25:
        graph = _barely_invalid(rng, draft).build()
    elif roll < 0.55:
        graph = rng.choice(PATTERNS)(rng, graph).build()
        graph = graph if graph and graph.valid else None
    return graph if graph and graph.nbytes <= MAX_BYTES and not graph.left_open() else None
