"""The cases that are a little, or much, simpler than a given one."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from opconform.harness.case import Case, check_limits, make_quant
from opconform.harness.graph import Graph, build_graph
from opconform.harness.operators import OPERATORS, Quant, Shape
from opconform.harness.operators.batch import first_blocked_axis
from opconform.harness.traits import BLOCK_KEYS, MARGIN_KEYS, TRAITS
from opconform.harness.triage.geometry import grains, refit

Call: TypeAlias = dict[str, Any]

_DTYPES = ("float32", "int32", "int8", "uint8", "int64", "float64", "float16")  # the plainest first
_PLAIN = {"dilation_value": 0, "constant_values": None, "out_dtype": None, "zero_point": 0}
_PLAIN_CONV = {"out_channels": 1, "group": 1, "strides": [1, 1], "dilations": [1, 1]}
_BLOCK_LISTS = ("block_shape", "strides", "kernel_shape")
_MARGIN_LISTS = (*MARGIN_KEYS, "pad_width", "pads")
_USUAL_RANK = 4  # a vendor reads an image most easily, so no case is shrunk to a lower rank


class Draft(NamedTuple):
    """A case that may not hold together."""

    shape: Shape
    dtype: str
    quant: Quant | None
    calls: Sequence[Call]

    @classmethod
    def of(cls, graph: Graph) -> Draft:
        calls = [{"op": step.op, **step.params} for step in graph.steps]
        return cls(graph.shape, graph.dtype, graph.quant, calls)

    def build(self) -> Graph | None:
        calls = [(c["op"], {key: v for key, v in c.items() if key != "op"}) for c in self.calls]
        try:
            quant = make_quant(*self.quant, self.dtype) if self.quant else None
            graph = build_graph(self.shape, self.dtype, quant, calls)
            check_limits(graph)
        except ValueError:
            return None
        return graph

    def leading(self) -> Call:
        """The first step that is not elementwise, whose input has the case's own shape."""
        return next((c for c in self.calls if c["op"] not in _ELEMENTWISE), self.calls[0])

    def with_calls(self, calls: Sequence[Call]) -> Iterator[Draft]:
        """Other parameters: on as many cells, and on the same shape."""
        changed, rank = self._replace(calls=calls), len(self.shape)
        old, new = grains(self.leading(), rank), grains(changed.leading(), rank)
        yield changed._replace(shape=refit(self.shape, old, new))
        yield changed


_ELEMENTWISE = ("quantize", "dequantize", "relu")


def _default(call: Call, key: str) -> Any:
    if key in ("mode", "layout"):
        return OPERATORS[call["op"]].params[key].default
    return _PLAIN.get(key, call[key])


def complexity(case: Case) -> tuple[int, ...]:
    """Shrinking only ever lowers this, so it ends."""
    graph = case.graph
    params = [item for step in graph.steps for item in step.params.items()]
    unusual = sum(
        bool(value) if key in _PLAIN else value != OPERATORS[step.op].params[key].default
        for step in graph.steps
        for key, value in step.params.items()
        if key in (*_PLAIN, "mode", "layout")
    )
    rank = len(graph.shape)
    axes = zip(graph.shape, grains(Draft.of(graph).leading(), rank), strict=True)
    return (
        len(graph.steps),
        case.literal is not None,
        graph.shape.count(0),
        rank if graph.op == "dilate" else abs(rank - _USUAL_RANK),
        (*_DTYPES, graph.dtype).index(graph.dtype),
        unusual + (graph.quant is not None) + bool(graph.quant and graph.quant.zero_point),
        math.prod(max(1, size + max(0, grain.padding)) for size, grain in axes),
        sum(
            sum(map(abs, np.ravel(value).tolist()))
            for key, value in params
            if key in (*BLOCK_KEYS, *_BLOCK_LISTS, *_MARGIN_LISTS, *_PLAIN_CONV)
        ),
    )


def _fewer_steps(graph: Graph) -> Iterator[Draft]:
    count, whole = len(graph.steps), Draft.of(graph)
    for length in range(1, count):
        for start in range(count - length + 1):
            yield Draft.of(Graph(graph.steps[start : start + length]))
    for index in range(1, count - 1):
        yield whole._replace(calls=[*whole.calls[:index], *whole.calls[index + 1 :]])


def _plainer(graph: Graph) -> Iterator[Draft]:
    draft = Draft.of(graph)
    yield draft  # without the case's own input
    yield draft._replace(shape=tuple(size or 1 for size in draft.shape))
    for dtype in _DTYPES:
        yield draft._replace(dtype=dtype, quant=None)
        yield draft._replace(dtype=dtype)
    if draft.quant:
        yield draft._replace(quant=draft.quant._replace(zero_point=0))
    for key in (*_PLAIN, "mode"):
        calls = [{**c, key: _default(c, key)} if key in c else c for c in draft.calls]
        yield draft._replace(calls=calls)
    first, shape = draft.leading(), draft.shape
    if "layout" in first and len(shape) > 2 and first["layout"] != _default(first, "layout"):
        layout = _default(first, "layout")
        moved = (*shape[2:], shape[1]) if layout == "NHWC" else (shape[-1], *shape[1:-1])
        calls = [{**c, "layout": layout} if "layout" in c else c for c in draft.calls]
        yield draft._replace(shape=(shape[0], *moved), calls=calls)


def _without(items: Sequence[Any], index: int) -> list[Any]:
    return [item for at, item in enumerate(items) if at != index]


def _call_without_axis(call: Call, axis: int) -> Call:
    if call["op"] == "dilate":
        return {**call, "strides": _without(call["strides"], axis)}
    if "block_shape" not in call:
        return call
    index = axis - first_blocked_axis(call["layout"])
    lists = [key for key in ("block_shape", *MARGIN_KEYS) if key in call]
    return {**call, **{key: _without(call[key], index) for key in lists}}


def _fewer_axes(graph: Graph) -> Iterator[Draft]:
    draft, rank = Draft.of(graph), len(graph.shape)
    for axis in reversed(range(rank if rank > 1 else 0)):
        fewer = draft._replace(calls=[_call_without_axis(call, axis) for call in draft.calls])
        old = _without(grains(draft.leading(), rank), axis)
        shape = tuple(_without(draft.shape, axis))
        yield fewer._replace(shape=refit(shape, old, grains(fewer.leading(), rank - 1)))


def _lesser(value: int, floor: int) -> list[int]:
    """Numbers between a value and the floor, the boldest first."""
    if value < 0:
        return [-1]
    ladder = [floor, floor + 1, floor + 2, *(value - (value >> n) for n in range(1, 64))]
    return sorted({step for step in ladder if floor <= step < value})


def _smaller_sizes(graph: Graph) -> Iterator[Draft]:
    draft = Draft.of(graph)
    units = grains(draft.leading(), len(draft.shape))
    options = []
    for size, grain in zip(draft.shape, units, strict=True):
        cells, rest = divmod(size + grain.padding, grain.cell)
        fewer = [grain.size(count) + bool(rest) for count in _lesser(cells + bool(rest), 1)]
        options.append(fewer if size else [grain.size(1)])
    for level in range(2):
        least = (
            o[level] if len(o) > level else n for o, n in zip(options, draft.shape, strict=True)
        )
        yield draft._replace(shape=tuple(least))
    for axis, sizes in enumerate(options):
        # A later step of a chain has a grain of its own, which small sizes are likely to meet.
        more = range(1, min(draft.shape[axis], 17)) if len(draft.calls) > 1 else ()
        for size in sorted({*sizes, *more}):
            yield draft._replace(shape=(*draft.shape[:axis], size, *draft.shape[axis + 1 :]))


def _lesser_values(value: Any, floor: int) -> Iterator[Any]:
    """For a number or a nested list: all of it at the floor, then one number less at a time."""
    if not isinstance(value, list):
        yield from _lesser(value, floor)
        return
    yield np.full(np.shape(value), floor).tolist()
    for index, item in enumerate(value):
        for less in _lesser_values(item, floor):
            yield [*value[:index], less, *value[index + 1 :]]


def _smaller_parameters(graph: Graph) -> Iterator[Draft]:
    draft = Draft.of(graph)
    for index, call in enumerate(draft.calls):
        floors = dict.fromkeys(_MARGIN_LISTS, 0) | dict.fromkeys((*BLOCK_KEYS, *_BLOCK_LISTS), 1)
        floors |= dict.fromkeys(_PLAIN_CONV, 1)
        for key in (key for key in floors if key in call):
            for less in _lesser_values(call[key], floors[key]):
                # An operator and its inverse change together, or the chain falls apart.
                alike = [{**c, key: less} if c.get(key) == call[key] else c for c in draft.calls]
                alone = [*draft.calls[:index], alike[index], *draft.calls[index + 1 :]]
                yield from draft.with_calls(alike)
                yield from draft.with_calls(alone)


Move: TypeAlias = Callable[[Graph], Iterator[Draft]]
MOVES: tuple[Move, ...] = (_fewer_steps, _smaller_sizes, _plainer, _fewer_axes, _smaller_parameters)


def simpler_cases(case: Case, move: Move) -> Iterator[Case]:
    """Valid if the case is; otherwise they break the same rule."""
    before, rule = complexity(case), TRAITS["violation"].read(case.graph)
    for draft in move(case.graph):
        graph = draft.build()
        if (
            graph
            and TRAITS["violation"].read(graph) == rule
            and complexity(Case("", graph)) < before
        ):
            yield Case(case.id, graph)
