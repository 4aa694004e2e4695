"""A graph's reference result, and all that follows from its being an index map.

Where a graph has several inputs, or several outputs, one flat array holds them all in order. So
positions are numbered across them, and the graph is still one map.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from opconform.harness.dtypes import Array, numpy_dtype
from opconform.harness.graph import Graph
from opconform.harness.operators import OPERATORS, Role, Shape, Step
from opconform.harness.operators.plugin import slip_of

T = TypeVar("T")


def joined(arrays: Sequence[Array]) -> Array:
    return arrays[0] if len(arrays) == 1 else np.concatenate([x.ravel() for x in arrays])


def joined_shape(shapes: Sequence[Shape]) -> Shape:
    return shapes[0] if len(shapes) == 1 else (sum(map(math.prod, shapes)),)


def parts(x: Array, shapes: Sequence[Shape]) -> list[Array]:
    """The inverse of `joined`. They are views of x."""
    if len(shapes) == 1:
        return [x]
    pieces, end = [], 0
    for shape in shapes:
        start, end = end, end + math.prod(shape)
        pieces.append(x[start:end].reshape(shape))
    return pieces


def flow(
    graph: Graph, inputs: Sequence[T], apply: Callable[[Step, Sequence[T]], Sequence[T]]
) -> Sequence[T]:
    """Send anything through a graph: `apply` turns a step's inputs into its outputs, in order."""
    if graph.wiring is None:
        for step in graph.steps:
            inputs = apply(step, inputs)
        return inputs
    values = [inputs]
    for step, refs in zip(graph.steps, graph.wiring.taken, strict=True):
        values.append(apply(step, [values[n][k] for n, k in refs]))
    return [values[n][k] for n, k in graph.output_refs]


def run_step(step: Step, xs: Sequence[Array]) -> Sequence[Array]:
    """The reference outputs of a valid step. They may be views of the inputs."""
    assert step.out_shape is not None
    if 0 in step.out_shape and all(0 in (shape or ()) for shape in step.more_out_shapes):
        return [np.empty(shape or (), numpy_dtype(step.out_dtype)) for shape in step.out_shapes]
    operator = OPERATORS[step.op]
    if not operator.origin:
        return operator.kernels(xs, step)
    try:  # a slip in a plug-in must not be laid on the target
        ys = list(map(np.asarray, operator.kernels(xs, step)))
    except Exception as error:
        raise KernelFault(f"the kernel of {slip_of(operator, error)}") from error
    made = [(y.shape, y.dtype.name) for y in ys]
    if made != (due := [(shape, step.out_dtype) for shape in step.out_shapes]):
        raise KernelFault(f"the kernel of {step.op} gave {made}, but its rules say {due}")
    return ys


class KernelFault(Exception):
    """An operator's reference raises, or contradicts its own shape rule."""


def all_outputs(graph: Graph, x: Array) -> Sequence[Array]:
    """The reference outputs of a valid graph, from its joined inputs."""
    if graph.wiring is None and not graph.steps[0].more_shapes:
        return flow(graph, (x,), run_step) if graph.steps[1:] else run_step(graph.steps[0], (x,))
    return flow(graph, parts(x, graph.shapes), run_step)


def evaluate(graph: Graph, x: Array) -> Array:
    """The same, joined. It may be a view of x."""
    return joined(all_outputs(graph, x))


def _move(step: Step, xs: Sequence[Array]) -> Sequence[Array]:
    """Move integers as the step moves its elements. Its fill becomes 0."""
    params = {**step.params, **dict.fromkeys(OPERATORS[step.op].by_role[Role.FILL], 0)}
    dtype = f"int{8 * xs[0].itemsize}"
    return run_step(step._replace(params=params, quant=None, dtype=dtype, out_dtype=dtype), xs)


def moved_codes(graph: Graph) -> Sequence[Array]:
    """An index map's outputs if its inputs hold 1, 2, 3... and its fills are 0."""
    shapes, size = graph.shapes, graph.size
    codes = np.arange(1, size + 1, dtype=np.int32 if size < 2**31 - 1 else np.int64)
    return flow(graph, parts(codes.reshape(joined_shape(shapes)), shapes), _move)


def source_map(graph: Graph) -> Array:
    """For each output element of an index map, its flat position in the inputs, or -1 for fill."""
    return np.asarray(np.subtract(joined(moved_codes(graph)), 1, dtype=np.int64))


def fill_origins(graph: Graph) -> Sequence[Array]:
    """For each output, the index of the step whose fill each element holds, or -1.

    Steps that compute must keep every element in its place.
    """
    marks = itertools.count(2)  # 1 marks an input's element

    def mark(step: Step, xs: Sequence[Array]) -> Sequence[Array]:
        own = np.int8(next(marks))
        moves = OPERATORS[step.op].moves_data
        return [np.where(y, y, own) for y in _move(step, xs)] if moves else xs

    ones = [np.ones(shape, np.int8) for shape in graph.shapes]
    return [y - np.int8(2) for y in flow(graph, ones, mark)]


def _may_repeat(graph: Graph) -> bool:
    if graph.wiring:
        refs = [ref for taken in graph.wiring.taken for ref in taken]
        if len(set(refs)) < len(refs):
            return True
    return any(OPERATORS[step.op].may_repeat for step in graph.steps)


def most_reads(graph: Graph) -> int:
    """How many output elements of an index map can come from one input element; 1 at least."""
    if not _may_repeat(graph) or not graph.size or not any(map(math.prod, graph.out_shapes)):
        return 1
    sources = source_map(graph)
    return int(np.bincount(sources[sources >= 0]).max(initial=1))


def adjoint(graph: Graph, upstream: Array) -> Array:
    """An index map's gradient: each upstream element goes back to where its output came from.

    An input element that is read twice gets the sum. Both arrays are joined.
    """
    gradient = np.zeros(graph.size, upstream.dtype)
    if gradient.size and upstream.size:
        sources = source_map(graph)
        moved = sources >= 0
        homes, sent = sources[moved], upstream[moved]
        if _may_repeat(graph) and np.bincount(homes).max(initial=1) > 1:
            sums = np.bincount(homes, sent.astype(np.float64), gradient.size)
            gradient = sums.astype(upstream.dtype)
        else:
            gradient[homes] = sent
    return gradient.reshape(joined_shape(graph.shapes))


def all_gradients(graph: Graph, upstream: Array) -> Sequence[Array]:
    return parts(adjoint(graph, upstream), graph.shapes)
