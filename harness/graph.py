"""A graph of steps: what an adapter is asked to run."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple, NoReturn, TypeAlias

from opconform.harness.dtypes import DTYPES
from opconform.harness.errors import FieldError
from opconform.harness.operators import OPERATORS, Invalid, Operator, Params, Quant, Shape, Step
from opconform.harness.operators.base import CHECKING
from opconform.harness.operators.plugin import slip_of

# A value's place: (0, k) is the graph's input k, and (n, k) is output k of the nth step, from 1.
Ref: TypeAlias = tuple[int, int]

_MAX_UNCHECKED = 2**24  # elements


class Value(NamedTuple):
    """A tensor of a graph."""

    shape: Shape | None  # None if it comes from an invalid step
    dtype: str
    quant: Quant | None


class Wiring(NamedTuple):
    shapes: tuple[Shape, ...]  # of the graph's inputs
    taken: tuple[tuple[Ref, ...], ...]  # by each step


class Graph(NamedTuple):
    """Its inputs share a dtype and are all used. Every value that no step takes is an output.

    Without `wiring`, the first step takes the inputs and each other the outputs of the one before.
    An invalid graph ends with the step that breaks a rule, as nothing after it has a shape.
    """

    steps: tuple[Step, ...]
    wiring: Wiring | None = None

    @property
    def op(self) -> str:
        steps = self.steps
        return steps[0].op if len(steps) == 1 else "+".join(step.op for step in steps)

    @property
    def is_chain(self) -> bool:
        """Whether each step has one input and one output, which the next one takes."""
        for step in self.steps:
            if step.more_shapes or step.more_out_shapes:
                return False
        return self.wiring is None

    @property
    def shape(self) -> Shape:
        """The first input's."""
        return self.wiring.shapes[0] if self.wiring else self.steps[0].shape

    @property
    def shapes(self) -> tuple[Shape, ...]:
        if self.wiring is None:
            return (self.steps[0].shape, *self.steps[0].more_shapes)
        return self.wiring.shapes

    @property
    def size(self) -> int:
        """The number of elements in all the inputs."""
        if self.wiring is None and not (first := self.steps[0]).more_shapes:
            return math.prod(first.shape)
        return sum(map(math.prod, self.shapes))

    @property
    def dtype(self) -> str:
        return self.steps[0].dtype

    @property
    def quant(self) -> Quant | None:
        return self.steps[0].quant

    @property
    def taken(self) -> tuple[tuple[Ref, ...], ...]:
        """For each step, the values that it takes."""
        return self.wiring.taken if self.wiring else in_a_row(self.steps)

    @property
    def output_refs(self) -> list[Ref]:
        """The values that no step takes, in the order in which they are made."""
        used = {ref for refs in self.taken for ref in refs}
        made = ((n, k) for n, s in enumerate(self.steps, 1) for k in range(len(s.out_shapes)))
        return [ref for ref in made if ref not in used]

    @property
    def outputs(self) -> list[Value]:
        if self.wiring is None:
            return results_of(self.steps[-1])
        return [results_of(self.steps[n - 1])[k] for n, k in self.output_refs]

    @property
    def out_shapes(self) -> list[Shape]:
        """Of the outputs that have one, which in a valid graph is all."""
        shapes = [v.shape for v in self.outputs] if self.wiring else self.steps[-1].out_shapes
        return [shape for shape in shapes if shape is not None]

    @property
    def out_shape(self) -> Shape | None:
        """That of the last step's first output, which in a chain is the only one."""
        return self.steps[-1].out_shape

    @property
    def out_dtype(self) -> str:
        return self.steps[-1].out_dtype

    @property
    def valid(self) -> bool:
        return self.steps[-1].out_shape is not None

    @property
    def moves_data(self) -> bool:
        """Whether the whole graph is an index map."""
        return all(OPERATORS[step.op].moves_data for step in self.steps)

    @property
    def nbytes(self) -> int:
        """The size of its inputs, or of one step's outputs, whichever is the largest."""
        largest = self.size * DTYPES[self.dtype].itemsize
        for step in self.steps:
            if step.out_shape is not None:
                count = math.prod(step.out_shape)
                for shape in step.more_out_shapes:
                    count += math.prod(shape or ())
                largest = max(largest, count * DTYPES[step.out_dtype].itemsize)
        return largest

    def left_open(self) -> str | None:
        """Why specifications give it no one answer, if they do not."""
        for step in self.steps:
            if reason := OPERATORS[step.op].left_open(step.shapes, step.params):
                return f"the answer of this {step.op} is left open: {reason}"
        return None if self.moves_data else _computes_on_odd_fill(self)

    def violation(self) -> Invalid | None:
        """The validity rule that the graph breaks, if any."""
        last = self.steps[-1]
        if last.out_shape is None:
            try:
                _checked_shapes(last.op, last.shapes, last.params, last.out_dtype)
            except Invalid as invalid:
                return invalid
        return None


def _computes_on_odd_fill(graph: Graph) -> str | None:
    """max(-0.0, 0) may be either zero, and so may a sum of them. max(NaN, 0) may be either too."""
    reached: set[int] = set()
    for n, (step, refs) in enumerate(zip(graph.steps, graph.taken, strict=True), 1):
        operator, takes_it = OPERATORS[step.op], any(maker in reached for maker, _ in refs)
        if takes_it and not operator.moves_data:
            return f"the answer of this {step.op} is left open: it is given a fill of -0.0 or NaN"
        if takes_it or repr(operator.fill(step)) in ("-0.0", "nan"):
            reached.add(n)
    return None


def results_of(step: Step) -> list[Value]:
    return [Value(shape, step.out_dtype, step.out_quant) for shape in step.out_shapes]


def in_a_row(steps: Sequence[Step]) -> tuple[tuple[Ref, ...], ...]:
    """What each step takes in a graph without wiring."""
    counts = [len(steps[0].shapes), *(len(step.out_shapes) for step in steps[:-1])]
    return tuple(tuple((n, k) for k in range(count)) for n, count in enumerate(counts))


def wired(steps: Sequence[Step], shapes: Sequence[Shape], taken: Sequence[Sequence[Ref]]) -> Graph:
    """The graph in its one form: without inputs that no step takes, and wiring only if needed."""
    used = sorted({k for refs in taken for n, k in refs if not n})
    place = {(0, k): (0, index) for index, k in enumerate(used)}
    links = tuple(tuple(place.get(ref, ref) for ref in refs) for refs in taken)
    if links == in_a_row(steps):
        return Graph(tuple(steps))
    return Graph(tuple(steps), Wiring(tuple(shapes[k] for k in used), links))


def part_of(graph: Graph, kept: Iterable[int]) -> Graph | None:
    """Those steps alone, by index. What they took from the others becomes an input.

    None if such inputs would differ in dtype.
    """
    number = {index + 1: n for n, index in enumerate(sorted(kept), 1)}
    steps, links = [graph.steps[n - 1] for n in number], graph.taken
    inputs = {
        ref: Value(shape, step.dtype, step.quant)
        for n, step in zip(number, steps, strict=True)
        for ref, shape in zip(links[n - 1], step.shapes, strict=True)
        if ref[0] not in number
    }
    if len({value[1:] for value in inputs.values()}) > 1:
        return None
    place = {ref: (0, k) for k, ref in enumerate(sorted(inputs))}
    taken = [[place.get(r) or (number[r[0]], r[1]) for r in links[n - 1]] for n in number]
    return wired(steps, [inputs[ref].shape or () for ref in place], taken)


def addressable(shape: Shape, dtype: str) -> bool:
    """Whether a tensor's sizes, and its strides in bytes, fit in 64 bits. An empty one has both."""
    return math.prod(filter(None, shape)) * DTYPES[dtype].itemsize < 2**63


def _checked_shapes(op: str, shapes: Sequence[Shape], p: Params, out_dtype: str) -> Sequence[Shape]:
    """The operator's shape rule, and then the rule that all operators share. Raises Invalid."""
    operator = OPERATORS[op]
    out_shapes = operator.out_shapes(shapes, p)
    if operator.origin:
        out_shapes = [tuple(map(int, shape)) for shape in out_shapes]
    for shape in out_shapes:
        if operator.moves_data and not addressable(shape, out_dtype):
            raise Invalid("overflow", f"an output of shape {list(shape)} overflows 64 bits")
    return out_shapes


def _raise_as_its_own(operator: Operator, error: Exception) -> NoReturn:
    """A slip in an operator from outside is bad input, with its place. Any other is our fault."""
    if isinstance(error, FieldError) or not operator.origin:
        raise error
    raise FieldError("op", slip_of(operator, error)) from error


def build_step(
    op: str, parsed: Params, shapes: Sequence[Shape], dtype: str, quant: Quant | None
) -> Step:
    """A step from parameters that `Operator.parse` gave. Raises FieldError."""
    operator, params = OPERATORS[op], dict(parsed)
    outs: Sequence[Shape | None]
    try:
        operator.complete(params, shapes[0], dtype, quant)
        if len(shapes) > 1 or operator.takes_list:
            shapes = operator.all_shapes(shapes, params)
        out_dtype, out_quant = operator.out_type(params, dtype, quant)
        try:
            outs = _checked_shapes(op, shapes, params, out_dtype)
        except Invalid:
            outs = [None] * operator.output_count(params)
    except Exception as error:
        _raise_as_its_own(operator, error)
    more = tuple(shapes[1:]), tuple(outs[1:])
    return Step(op, params, quant, shapes[0], dtype, outs[0], out_dtype, out_quant, *more)


def unchecked_shapes(step: Step) -> list[Shape]:
    """The outputs' shapes for a kernel that validates nothing: the shape rule without its checks.

    Where that has no value, or one that cannot be allocated, it is the first input's shape.
    """
    token = CHECKING.set(False)
    try:
        found = OPERATORS[step.op].out_shapes(step.shapes, step.params)
    except (ArithmeticError, LookupError, ValueError):
        return [step.shape] * len(step.out_shapes)
    finally:
        CHECKING.reset(token)
    shapes = [tuple(max(0, size) for size in shape) for shape in found]
    return [s if math.prod(filter(None, s)) <= _MAX_UNCHECKED else step.shape for s in shapes]


def unchecked_shape(step: Step) -> Shape:
    return unchecked_shapes(step)[0]


def example(op: str, dtype: str = "float32", rank: int | None = None, **chosen: str) -> Graph:
    """A small valid call of an operator: at that rank if it can be, or else at its usual one."""
    operator = OPERATORS[op]
    shapes, params = operator.example(operator.usual_rank if rank is None else rank, chosen)
    return Graph((build_step(op, operator.parse(params), shapes, dtype, None),))


def twins(graph: Graph) -> list[Graph]:
    """The valid graphs that must run for a refusal of this invalid one to mean something.

    Raises FieldError if an operator from outside has none.
    """
    last = graph.steps[-1]
    operator = OPERATORS[last.op]
    try:
        shapes, params = operator.twin(last.shapes, last.params)
    except Exception as error:
        _raise_as_its_own(operator, error)
    twin = Graph((build_step(last.op, operator.parse(params), shapes, last.dtype, last.quant),))
    if operator.origin and not twin.valid:
        raise FieldError("op", f"the twin that {last.op} gives is invalid: {twin.violation()}")
    before = part_of(graph, range(len(graph.steps) - 1)) if graph.steps[1:] else None
    return [twin, before] if before else [twin]
