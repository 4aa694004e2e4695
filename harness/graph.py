"""A graph of steps: what an adapter is asked to run, and how one is built from named values."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, NoReturn, TypeAlias

from opconform.harness.dtypes import DTYPES
from opconform.harness.errors import FieldError, suggestion
from opconform.harness.operators import OPERATORS, Invalid, Operator, Params, Quant, Shape, Step
from opconform.harness.operators.base import CHECKING
from opconform.harness.operators.plugin import slip_of

# A value's place: (0, k) is the graph's input k, and (n, k) is output k of the nth step, from 1.
Ref: TypeAlias = tuple[int, int]

_MAX_UNCHECKED = 2**24  # elements
_NOT_A_NAME = re.compile(r"x[0-9]+|.*\..*")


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
        return self.wiring.taken if self.wiring else _in_a_row(self.steps)

    @property
    def output_refs(self) -> list[Ref]:
        """The values that no step takes, in the order in which they are made."""
        used = {ref for refs in self.taken for ref in refs}
        made = ((n, k) for n, s in enumerate(self.steps, 1) for k in range(len(s.out_shapes)))
        return [ref for ref in made if ref not in used]

    @property
    def outputs(self) -> list[Value]:
        if self.wiring is None:
            return _results(self.steps[-1])
        return [_results(self.steps[n - 1])[k] for n, k in self.output_refs]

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


def _results(step: Step) -> list[Value]:
    return [Value(shape, step.out_dtype, step.out_quant) for shape in step.out_shapes]


def _in_a_row(steps: Sequence[Step]) -> tuple[tuple[Ref, ...], ...]:
    counts = [len(steps[0].shapes), *(len(step.out_shapes) for step in steps[:-1])]
    return tuple(tuple((n, k) for k in range(count)) for n, count in enumerate(counts))


def wired(steps: Sequence[Step], shapes: Sequence[Shape], taken: Sequence[Sequence[Ref]]) -> Graph:
    """The graph in its one form: without inputs that no step takes, and wiring only if needed."""
    used = sorted({k for refs in taken for n, k in refs if not n})
    place = {(0, k): (0, index) for index, k in enumerate(used)}
    links = tuple(tuple(place.get(ref, ref) for ref in refs) for refs in taken)
    if links == _in_a_row(steps):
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


class _Assembly:
    """A graph's steps so far, and its values by name."""

    def __init__(self, shapes: Sequence[Shape], dtype: str, quant: Quant | None) -> None:
        self.shapes, self.dtype, self.quant = list(shapes), dtype, quant
        self.steps: list[Step] = []
        self.taken: list[list[Ref]] = []
        self.names: dict[str, list[Ref]] = {f"x{k}": [(0, k)] for k in range(len(shapes))}

    def _value(self, n: int, k: int) -> Value:
        return (
            _results(self.steps[n - 1])[k] if n else Value(self.shapes[k], self.dtype, self.quant)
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
    usual = (tuple((0, k) for k in range(len(graph.shapes))), *_in_a_row(graph.steps)[1:])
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
