"""One item under `cases:`, with the file's defaults and its matrix, as the cases it stands for."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping
from typing import Any

from opconform.harness.assembly import build_graph
from opconform.harness.case import Case, check_limits, make_quant
from opconform.harness.casefiles.fields import BAD, TENSOR_KEYS, Fields, Unsettled
from opconform.harness.casefiles.literal import checked_input
from opconform.harness.casefiles.matrix import Matrix, MatrixValue, parse_matrix
from opconform.harness.casefiles.problems import Problems
from opconform.harness.dtypes import QUANTISED
from opconform.harness.errors import FieldError, suggestion
from opconform.harness.graph import Graph, twins
from opconform.harness.operators import OPERATORS, Params, Shape, Step, kept_current
from opconform.harness.operators.base import REQUIRED, OpCall
from opconform.harness.operators.layout import AXIS_ORDERS, LAYOUT

_MAX_WRONG_COMBINATIONS = 1000  # by then the rest of a matrix has nothing new to say
_MAX_SHARED = 200_000  # where nothing repeats, the look-up tables would only cost memory
_ALWAYS_TAKEN = frozenset(("name", "matrix", *TENSOR_KEYS)) - {"quant"}
_DESCRIBING = (*TENSOR_KEYS, LAYOUT, "matrix")
# A case's `shape` and `dtype` describe its input, so reshape and quantize do not inherit them.
_INHERITED = kept_current(
    lambda: {n: [key for key in op.params if key not in TENSOR_KEYS] for n, op in OPERATORS.items()}
)
_NEEDED = kept_current(
    lambda: {
        name: [key for key, param in operator.params.items() if param.default is REQUIRED]
        for name, operator in OPERATORS.items()
    }
)


class Document:
    """What the entries of one YAML document share."""

    def __init__(self, defaults: Fields, stem: str, source: str, problems: Problems) -> None:
        self.defaults, self.stem, self.source, self.problems = defaults, stem, source, problems
        self.matrix = _matrix_of(defaults, problems)
        self.taken: set[str] = set(_ALWAYS_TAKEN)
        self.understood = True  # the operators of every entry are known
        self._params: dict[str, Params] = {}
        self._shapes: dict[Shape | None, Shape | None] = {}

    def check_defaults(self) -> None:
        """Call this after the entries have been expanded."""
        for key, line in _key_lines(self.defaults, self.matrix).items():
            if self.understood and key not in self.taken:
                self.problems.add(line, f"{key}: no case takes this default; remove it")

    def shared(self, graph: Graph) -> Graph:
        """The same graph, made of parts that others have too. It halves a large matrix's memory."""
        if len(self._params) + len(self._shapes) > _MAX_SHARED:
            self._params, self._shapes = {}, {}
        steps = []
        for step in graph.steps:
            params = self._params.setdefault(repr(step.params), step.params)
            out_shape = self._shapes.setdefault(step.out_shape, step.out_shape)
            steps.append(Step._make((step.op, params, *step[2:5], out_shape, *step[6:])))
        return Graph(tuple(steps), graph.wiring)


class Entry:
    def __init__(self, own: Fields, document: Document) -> None:
        self.own, self.document = own, document
        self.own_matrix = _matrix_of(own, document.problems)
        self.matrix = self.own_matrix if "matrix" in own.values else document.matrix.overridden(own)
        self.own_keys = own.values.keys() | self.own_matrix.axes.keys()
        self.taken: set[str] = set(_ALWAYS_TAKEN)
        self._said: set[tuple[int, str]] = set()
        self._operators: dict[str, None] = {}

    def cases(self) -> Iterator[Case]:
        document = self.document
        base = {**document.defaults.values, **self.own.values}
        name = base.get("name", BAD)
        if "name" not in base:
            document.problems.add(self.own.line, "a case needs a `name`")
        title = "this case" if name is BAD else name
        count = wrong = 0
        understood = True
        narrowed: set[str] = set()
        for options in self.matrix.combinations():
            count += 1
            given = base.copy()
            for option in options:
                given[option.key] = option.value
            errors: list[FieldError] = []
            calls, taken = self._calls(given, errors)
            understood = understood and calls is not None
            self.taken |= taken
            # A key that this operator does not take is no axis for it.
            labels = [o.label for o in options if o.key in taken or o.key in _ALWAYS_TAKEN]
            full = f"{title}[{','.join(labels)}]" if labels else title
            if len(labels) < len(options) and calls is not None:
                if full in narrowed:
                    continue
                narrowed.add(full)
            try:
                if calls and not (errors or (document.problems.found and _holds_bad(given, calls))):
                    graph, literal = _build(given, calls)
                    graph = document.shared(graph) if options else graph
                    if name is not BAD:
                        yield Case(f"{document.stem}/{full}", graph, literal, document.source)
            except FieldError as error:
                errors.append(error)
            for found in errors:
                self._report(found, full, given, options)
            wrong += bool(errors)
            if wrong == _MAX_WRONG_COMBINATIONS:
                understood = False
                break
        if not count:
            document.problems.add(self.own.line, f"{title}: `exclude` leaves no combination")
        document.taken |= self.taken
        if count and understood:
            self._check_own_keys(title)
        else:
            document.understood = False

    def _calls(
        self, given: dict[str, Any], errors: list[FieldError]
    ) -> tuple[list[OpCall] | None, set[str]]:
        """The operators with their parameters, or None if they are not known; and the keys used.

        Removes from `given` the defaults that do not suit the case.
        """
        own_keys = self.own_keys
        taken = set()
        if "op" in own_keys and "steps" not in own_keys:
            given.pop("steps", None)
        if "quant" in own_keys or given.get("dtype") in (*QUANTISED, BAD):
            taken.add("quant")
        else:
            given.pop("quant", None)
        if given.get("shapes") is None:
            if given.get("shape") is None:
                errors.append(FieldError("shape", "is missing"))
        elif given.get("shape") is not None:
            if ("shape" in own_keys) == ("shapes" in own_keys):
                errors.append(FieldError("shapes", "give `shape` or `shapes`, not both"))
            del given["shapes" if "shape" in own_keys else "shape"]
        steps = given.get("steps")
        if steps is BAD:
            return None, taken
        if steps:
            taken.add("steps")
        calls = []
        for index, step in enumerate([s.values for s in steps] if steps else [{}]):
            op = step.get("op")
            if op is None:
                op = given.get("op")
                taken.add("op")
            if op is None:
                cause = "is missing" if steps else "is missing; give `op` or `steps`"
                errors.append(FieldError("op", cause, index))
            if op is None or op is BAD:
                return None, taken
            self._operators[op] = None
            params = {key: given[key] for key in _INHERITED[op] if key in given}
            taken.update(params.keys() - step.keys())
            # A default, or a chain's layout, is no mistake where every step overrides it.
            self.document.taken.update(params)
            self.taken.update(params.keys() & {LAYOUT})
            params.update(step)
            params.pop("op", None)
            errors += _key_errors(op, params, index, bool(steps))
            if Unsettled in map(type, params.values()):
                params = {k: v.written if type(v) is Unsettled else v for k, v in params.items()}
            calls.append((op, params))
        if LAYOUT in given and LAYOUT not in taken:  # it may still order named axes
            shapes = given.get("shapes")
            named = dict in map(type, shapes if type(shapes) is list else [given.get("shape")])
            if named and not OPERATORS[calls[0][0]].axis_order({}):
                taken.add(LAYOUT)
        return calls, taken

    def _check_own_keys(self, title: str) -> None:
        if self.own_keys <= self.taken:
            return
        for key, line in _key_lines(self.own, self.own_matrix).items():
            if key in self.taken:
                continue
            if key == "op":
                cause = "give `op` or `steps`, not both"
            elif "steps" in self.taken:
                cause = "no step takes it from the case; put it in the step that needs it"
            else:
                params = dict.fromkeys(p for op in self._operators for p in _INHERITED[op])
                hint = suggestion(key, params)
                cause = f"{' or '.join(self._operators)} has no such parameter; {hint}"
            self.document.problems.add(line, f"{title}: {key}: {cause}")

    def _report(
        self,
        error: FieldError,
        title: str,
        given: Mapping[str, Any],
        options: tuple[MatrixValue, ...],
    ) -> None:
        """Say it at the line that gave the value, once for all of a matrix's combinations."""
        defaults = self.document.defaults
        lines = {**defaults.lines, **self.own.lines, **{o.key: o.line for o in options}}
        line = lines.get(error.key, self.own.line)
        if error.step is not None and given.get("steps"):
            step = given["steps"][error.step]
            inherited = error.key in lines and error.key not in (*TENSOR_KEYS, "name")
            line = step.lines.get(error.key, line if inherited else step.line)
        if (line, error.key) not in self._said:
            self._said.add((line, error.key))
            self.document.problems.add(line, f"{title}: {error if error.key else error.cause}")


def _matrix_of(fields: Fields, problems: Problems) -> Matrix:
    matrix = parse_matrix(fields.values.get("matrix"), fields.lines.get("matrix", 0), problems)
    for key in matrix.lines:
        # A key from an earlier line came through `<<`, and gives way as a default does.
        if fields.lines.get(key, 0) >= fields.line:
            cause = f"{key}: is in the matrix and also on line {fields.lines[key]}; keep one"
            problems.add(matrix.lines[key], cause)
    return matrix


def _key_lines(fields: Fields, matrix: Matrix) -> dict[str, int]:
    lines = {key: fields.lines[key] for key, value in fields.values.items() if value is not BAD}
    return {**lines, **matrix.lines}


def _key_errors(op: str, params: Params, index: int, in_chain: bool) -> list[FieldError]:
    """Every missing and stray parameter, where `Operator.parse` would stop at the first."""
    known = OPERATORS[op].params
    errors = [
        FieldError(key, f"{op} has no such parameter; {suggestion(key, known)}", index)
        for key, value in params.items()
        if key not in known and value is not BAD and key not in ("name", "inputs")
    ]
    for key in _NEEDED[op]:
        if params.get(key) is None:
            where = "" if in_chain or key not in TENSOR_KEYS else ", so write it under `steps`"
            errors.append(FieldError(key, f"{op} needs this parameter{where}", index))
    return errors


def _holds_bad(given: Mapping[str, Any], calls: list[OpCall]) -> bool:
    if BAD in map(given.get, _DESCRIBING):
        return True
    return any(BAD in params.values() for _, params in calls)


def _build(given: Mapping[str, Any], calls: list[OpCall]) -> tuple[Graph, bytes | None]:
    """Raises FieldError, with no key if the case as a whole is at fault."""
    shapes, dtype = given.get("shapes") or [given["shape"]], given.get("dtype") or "float32"
    shape, *more = [_ordered(s, calls, given.get(LAYOUT)) if type(s) is dict else s for s in shapes]
    if min(itertools.chain(shape, *more), default=0) < 0:
        raise FieldError("shapes" if given.get("shapes") else "shape", "a size may not be negative")
    quant = given.get("quant")
    graph = build_graph(shape, dtype, quant and make_quant(**quant, dtype=dtype), calls, more)
    check_limits(graph)
    rejected = given.get("expect") == "reject"
    if rejected and graph.valid:
        raise FieldError("expect", "the case is valid, so no framework has to reject it")
    if not rejected and not graph.valid:
        cause = f"invalid {graph.steps[-1].op}: {graph.violation()}"
        raise FieldError("", f"{cause}; correct it, or add `expect: reject`")
    if rejected and OPERATORS[graph.steps[-1].op].origin:
        twins(graph)  # so that the lack of one is said now, and not in the middle of a run
    if given.get("input") is None and given.get("output") is None:
        return graph, None
    return graph, checked_input(graph, given.get("input"), given.get("output"))


def _ordered(named: dict[str, int], calls: list[OpCall], layout: Any) -> Shape:
    """Named axes in the order of the first operator that knows its axes, or else of `layout`."""
    order = AXIS_ORDERS.get(layout.first if type(layout) is Unsettled else layout)
    for op, params in calls:
        operator = OPERATORS[op]
        if (own := operator.axis_order(params)) or not operator.keeps_axes:
            order = own or order
            break
    axes = [axis for axis in order or AXIS_ORDERS["NCHW"] if axis in named]
    if order is None and axes != list(named):
        raise FieldError("shape", "the order of these axes is ambiguous here; add a `layout`")
    return tuple(named[axis] for axis in axes)
