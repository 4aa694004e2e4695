"""New graphs from one that has passed: grown by a step, spelt otherwise, or slightly changed."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Any

from opconform.harness.draft import Draft
from opconform.harness.dtypes import QUANTISED
from opconform.harness.explore.growth import MAX_BYTES, Growth
from opconform.harness.explore.patterns import inverse_calls, random_quant
from opconform.harness.explore.spelling import SPELLINGS, sources_of
from opconform.harness.graph import Graph, Ref
from opconform.harness.operators import OPERATORS, Params, Role, Step
from opconform.harness.operators.base import with_size
from opconform.harness.operators.conv import random_convolution
from opconform.harness.operators.layout import LAYOUT
from opconform.harness.operators.roles import draw_axes

_DRAWS = 8  # of a call that suits a given value


def choose_value(rng: random.Random, growth: Growth) -> Ref:
    """Mostly the newest. An older one makes a branch."""
    refs = growth.refs()
    return refs[-1] if rng.random() < 0.65 else rng.choice(refs)


def _neighbour(rng: random.Random, growth: Growth, ref: Ref, op: str, chosen: Params) -> Params:
    """Those that compute cannot draw their own calls, since few have an exact answer."""
    shape, dtype, quant = growth.value(ref)
    if op == "conv2d" and shape:
        channels = shape[min(1, len(shape) - 1) if chosen[LAYOUT] == "NCHW" else -1]
        return random_convolution(rng, channels)
    # Optimisers cancel quantisers that agree, so most repeat an earlier one.
    if op == "quantize":
        earlier = [(s.dtype, s.params) for s in growth.steps if s.op == "dequantize"]
        if earlier and rng.random() < 0.7:
            stored, params = rng.choice(earlier)
            return {**params, "dtype": stored}
        stored = rng.choice(("int8", "uint8"))
        return {**random_quant(rng, stored)._asdict(), "dtype": stored}
    if op == "dequantize" and dtype in QUANTISED:
        return (quant if quant and rng.random() < 0.7 else random_quant(rng, dtype))._asdict()
    return {}


def _placed(rng: random.Random, growth: Growth, step: Step, ref: Ref) -> bool:
    """Its further inputs are values of the graph where some fit, so that branches meet again."""
    kind, refs = growth.value(ref)[1:], [ref]
    for shape in step.more_shapes:
        fitting = [other for other in growth.refs() if growth.value(other) == (shape, *kind)]
        if fitting and rng.random() < 0.8:
            refs.append(rng.choice(fitting))
        elif kind == (growth.dtype, growth.quant):
            refs.append((0, len(growth.shapes)))
            growth.shapes.append(shape)
        else:
            return False
    growth.place(step, refs)
    return True


def grow(rng: random.Random, growth: Growth, ref: Ref, op: str, chosen: Params) -> bool:
    """Add a call of the operator on that value, if one can be found."""
    operator, shape = OPERATORS[op], growth.value(ref).shape
    assert shape is not None
    for _ in range(_DRAWS if shape and 0 not in shape else 0):
        if not operator.moves_data:
            step = growth.plan(op, {**_neighbour(rng, growth, ref, op, chosen), **chosen}, [ref])
            return bool(step and growth.place(step, [ref]))
        drawn = operator.draw(rng, shape, chosen)
        others = drawn.shapes[1:] if drawn.shapes[0] == shape else ()
        if step := growth.plan(op, drawn.params, [ref], others):
            return _placed(rng, growth, step, ref)
    return False


def undo(rng: random.Random, growth: Growth) -> bool:
    """Add what undoes an earlier step, or nearly does, so that the steps between may be crossed."""
    ref = growth.refs()[-1]
    for call in inverse_calls(rng, rng.choice(growth.steps)):
        if step := growth.plan(call.pop("op"), call, [ref]):
            return _placed(rng, growth, step, ref)
    return False


def respelt(rng: random.Random, graph: Graph) -> Graph | None:
    """The same function, with one step spelt by others."""
    index = rng.randrange(len(graph.steps))
    step, (ref, *_) = graph.steps[index], graph.taken[index]
    if not OPERATORS[step.op].moves_data or (sources := sources_of(step)) is None:
        return None
    growth = Growth(graph, index)
    ways = (spell(growth, ref, step.shape, sources) for spell in rng.sample(SPELLINGS, 3))
    if not (result := next(filter(None, ways), None)):
        return None
    shift = result[0] - index - 1  # the result is the last that was added
    for later, refs in zip(graph.steps[index + 1 :], graph.taken[index + 1 :], strict=True):
        growth.place(later, [(n + shift if n > index else n, k) for n, k in refs])
    return growth.graph()


def _swapped(rng: random.Random, items: Sequence[Any]) -> list[Any]:
    changed, (a, b) = list(items), rng.sample(range(len(items)), 2)
    changed[a], changed[b] = changed[b], changed[a]
    return changed


def _near(rng: random.Random, value: Any, role: Role | None, rank: int) -> Any:
    if not isinstance(value, list):
        other_end = value - rank if value >= 0 else value + rank
        return rng.choice((value - 1, value + 1, other_end if role is Role.AXIS else 2 * value))
    if len(value) > 1 and rng.random() < 0.6:
        return _swapped(rng, value)
    at = rng.randrange(max(1, len(value)))
    return [_near(rng, item, role, rank) if n == at else item for n, item in enumerate(value)]


def _changed(rng: random.Random, step: Step, call: Params) -> Params:
    """One parameter of the call with another value, or two of its inputs swapped; or nothing."""
    operator = OPERATORS[step.op]
    keys = [key for key, param in operator.params.items() if param.role and call[key] is not None]
    keys = [key for key in keys if key != LAYOUT] + ["inputs"] * (len(call.get("inputs", ())) > 1)
    if not keys:
        return {}
    if (key := rng.choice(keys)) == "inputs":
        return {key: _swapped(rng, call[key])}
    if key in operator.choices:
        return {key: rng.choice(operator.choices[key])}
    if (role := operator.params[key].role) in (Role.FILL, Role.CHOICE):
        return {key: rng.choice((0, 1))}
    return {key: _near(rng, call[key], role, len(step.shape))}


def near_miss(rng: random.Random, graph: Graph) -> Graph | None:
    """One parameter changed, or two inputs swapped. A pattern that still matches is then wrong."""
    index, draft = rng.randrange(len(graph.steps)), Draft.of(graph)
    if not (change := _changed(rng, graph.steps[index], draft.calls[index])):
        return None
    changed = draft.with_params(index, change).build()
    is_case = changed and changed.valid and changed.nbytes <= MAX_BYTES and not changed.left_open()
    return changed if is_case else None


def echo(rng: random.Random, growth: Growth) -> bool:
    """Add a recent step again, mostly with one change: beside itself, or on its own result.

    Optimisers share steps that they take to be equal, and merge two of a kind.
    """
    index = rng.randrange(max(0, len(growth.steps) - 3), len(growth.steps))
    step, refs = growth.steps[index], list(growth.taken[index])
    if rng.random() < 0.5:
        refs[0] = (index + 1, 0)
    if len({growth.value(ref)[1:] for ref in refs}) > 1:
        return False
    change = _changed(rng, step, step.params) if rng.random() < 0.8 else {}
    given = {key: value for key, value in (step.params | change).items() if value is not None}
    again = growth.plan(step.op, given, refs)
    return bool(again and growth.place(again, refs))


def join(rng: random.Random, growth: Growth) -> bool:
    """Add a concat of the newest value and of others that fit beside it."""
    *others, newest = growth.refs()
    shape, *kind = growth.value(newest)
    if not shape:
        return False
    (axis,) = draw_axes(rng, len(shape), 1)
    rest = with_size(shape, axis % len(shape), 0)
    fitting = []
    for other in others:
        own, *own_kind = growth.value(other)
        if own and (len(own), own_kind) == (len(shape), kind):
            fitting += [other] if with_size(own, axis % len(shape), 0) == rest else []
    refs = [newest, *rng.sample(fitting, min(len(fitting), rng.randint(1, 3)))]
    step = growth.plan("concat", {"axis": axis}, refs := rng.sample(refs, len(refs)))
    return bool(fitting and step and growth.place(step, refs))
