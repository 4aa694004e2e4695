"""The keys of a case, their spellings, and their values in canonical form."""

from __future__ import annotations

import functools
import re
import zlib
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

import numpy as np

from opconform.harness.case import MAX_RANK
from opconform.harness.casefiles.problems import UNPRINTABLE, Problems, shown
from opconform.harness.casefiles.reader import Map, Null, Seq
from opconform.harness.errors import suggestion
from opconform.harness.operators import OPERATORS, kept_current, operator_name, values

MAX_NAME = 1000
MAX_LABEL = 200
AXES = "NCDHW"

# Stands for a value whose problem has been reported, so that nothing is said twice.
BAD: Any = object()

Parser = Callable[[Any], Any]


class Fields(NamedTuple):
    """A mapping from a file, with its values parsed. None stands for null."""

    values: dict[str, Any]
    lines: Mapping[str, int]
    line: int


def is_null(value: Any) -> bool:
    """Raises ValueError for a blank, which is more often forgotten than meant."""
    if type(value) is Null and not value:
        raise ValueError("has no value; give it one, or write null")
    return type(value) is Null


def name(value: Any) -> str:
    if isinstance(value, dict | list):
        raise ValueError(f"expected text, not {shown(value)}; put it in quotes")
    text = str(value).strip()
    if not text:
        raise ValueError("may not be empty")
    if UNPRINTABLE.search(text) or len(text) > MAX_NAME:
        raise ValueError(f"must be one line of printable text, {MAX_NAME} characters at most")
    return text


def _shape(value: Any) -> tuple[int, ...] | dict[str, int]:
    if type(value) is Map:
        _check_keys(value, AXES, "axis")
        return {axis: values.integer(size) for axis, size in value.items()}
    if type(value) is not Seq:
        forms = "a list such as [1, 8, 2, 3] or named axes such as {N: 1, C: 8, H: 2, W: 3}"
        raise ValueError(f"expected {forms}, not {shown(value)}")
    if len(value) > MAX_RANK:
        raise ValueError(f"has rank {len(value)}; the limit is {MAX_RANK}")
    return tuple(map(values.integer, value))


def _shapes(value: Any) -> list[tuple[int, ...] | dict[str, int]]:
    if type(value) is not Seq or not value or any(type(item) not in (Seq, Map) for item in value):
        found = "; the shape of one input goes in `shape`" if value and type(value) is Seq else ""
        raise ValueError(f"expected a shape for each input, such as [[2, 3], [2, 1]]{found}")
    return list(map(_shape, value))


def _names(value: Any) -> list[str]:
    if type(value) is not Seq or not value:
        raise ValueError(f"expected a list of names, such as [x0, left], not {shown(value)}")
    return list(map(name, value))


def _quant(value: Any) -> dict[str, Any]:
    if type(value) is not Map:
        raise ValueError(f"expected {{scale: ..., zero_point: ...}}, not {shown(value)}")
    _check_keys(value, ("scale", "zero_point"), "key")
    if "scale" not in value:
        raise ValueError("needs a scale")
    zero_point = values.integer(value.get("zero_point", 0))
    return {"scale": values.scale(value["scale"]), "zero_point": zero_point}


def _numbers(value: Any) -> Any:
    return [_numbers(item) for item in value] if type(value) is Seq else values.number(value)


def _check_keys(mapping: Map, allowed: Collection[str], noun: str) -> None:
    if wrong := [unknown(key, allowed, noun) for key in mapping if key not in allowed]:
        raise ValueError(" And ".join(wrong))


expect = values.Choice("expectation", ("ok", "reject"), {"pass": "ok"})


class Unsettled(NamedTuple):
    """A value that the operators with its key read differently, so each must parse it itself."""

    written: Any
    first: Any  # as the first of them reads it, for a matrix's label


class Either:
    """The parser of a key that operators parse in different ways."""

    def __init__(self, parsers: Collection[Parser]) -> None:
        self.parsers = tuple(parsers)

    def __call__(self, value: Any) -> Any:
        readings, errors = [], []
        for parser in self.parsers:
            try:
                readings.append(parser(value))
            except ValueError as error:
                errors.append(str(error))
        if not readings:
            raise ValueError("; or ".join(dict.fromkeys(errors)))
        agreed = not errors and all(repr(r) == repr(readings[0]) for r in readings)
        return readings[0] if agreed else Unsettled(value, readings[0])


def _parameters() -> dict[str, Parser]:
    found: dict[str, dict[Parser, None]] = {}
    for operator in OPERATORS.values():
        for key, param in operator.params.items():
            found.setdefault(key, {})[param.parse] = None
    return {key: Either(ways) if len(ways) > 1 else next(iter(ways)) for key, ways in found.items()}


PARAMETERS = kept_current(_parameters)
STEP_KEYS: dict[str, Parser] = kept_current(
    lambda: {"op": operator_name, "name": name, "inputs": _names, **PARAMETERS}
)
TENSOR_KEYS: dict[str, Parser] = {
    "shape": _shape,
    "shapes": _shapes,
    "dtype": values.dtype,
    "quant": _quant,
    "expect": expect,
    "input": _numbers,
    "output": _numbers,
}
# `steps` and `matrix` hold keys of their own, so `parse_value` and `parse_matrix` go into them.
MATRIX_KEYS: dict[str, Parser] = kept_current(
    lambda: {"op": operator_name, **PARAMETERS, **TENSOR_KEYS, "steps": lambda value: value}
)
CASE_KEYS: dict[str, Parser] = kept_current(
    lambda: {"name": name, **MATRIX_KEYS, "matrix": lambda value: value}
)


def key_spellings() -> dict[str, str]:
    params = (item for operator in OPERATORS.values() for item in operator.params.items())
    others = {word: key for key, param in params for word in param.spellings}
    return {"op_type": "op", "operator": "op", **others}


def _usual_keys() -> dict[str, str]:
    usual = {values.folded(word): key for word, key in key_spellings().items()}
    keys = (*CASE_KEYS, *AXES, "cases", "exclude", "inputs")
    return usual | {values.folded(key): key for key in reversed(keys)}


_USUAL = kept_current(_usual_keys)


def spelling(key: str) -> str:
    return _USUAL.get(values.folded(key), key)


def unknown(key: str, allowed: Collection[str], noun: str = "key") -> str:
    return f"unknown {noun} {shown(key)}; {_advice(key[:MAX_LABEL], tuple(allowed))[0]}"


def meant(key: str, allowed: Collection[str]) -> list[str]:
    """The key that an unknown one is taken for, if any, which is then not reported as missing."""
    return _advice(key[:MAX_LABEL], tuple(allowed))[1]


@functools.lru_cache  # a generated file repeats its slip in every case
def _advice(key: str, allowed: tuple[str, ...]) -> tuple[str, list[str]]:
    word, *run_on = re.split("[:=]", key)
    hint = suggestion(word, allowed)
    likely = [other for other in allowed if hint.endswith(f"{other!r}?")]
    return "write `key: value`, with a space after the colon" if run_on else hint, likely


def parse_fields(mapping: Map, parsers: Mapping[str, Parser], problems: Problems) -> Fields:
    parsed = {}
    for key, value in mapping.items():
        if key in parsers:
            parsed[key] = parse_value(key, value, mapping.lines[key], parsers, problems)
            continue
        problems.add(mapping.lines[key], unknown(key, parsers))
        parsed.update({other: BAD for other in meant(key, parsers) if other not in mapping})
    return Fields(parsed, mapping.lines, mapping.line)


def parse_value(
    key: str, value: Any, line: int, parsers: Mapping[str, Parser], problems: Problems
) -> Any:
    parser = parsers[key]
    try:
        if type(value) is Null and parser is not name and is_null(value):
            return None
        return _steps(value, problems) if key == "steps" else parser(value)
    except ValueError as error:
        problems.add(line, f"{key}: {error}")
        return BAD


def _steps(value: Any, problems: Problems) -> list[Fields]:
    if type(value) is not Seq or not value or any(type(step) is not Map for step in value):
        raise ValueError("expected a list of steps, each a mapping such as {op: relu}")
    return [parse_fields(step, STEP_KEYS, problems) for step in value]


def label(key: str, value: Any) -> str:
    """A matrix value as an id shows it: the same for every spelling, and without spaces."""
    text = "+".join(map(_step_label, value)) if key == "steps" and value else _label(key, value)
    if len(text) > MAX_LABEL:
        return f"{text[: MAX_LABEL - 9]}~{zlib.crc32(text.encode()):08x}"
    return text


def _step_label(step: Fields) -> str:
    given = sorted(item for item in step.values.items() if item[0] != "op")
    params = ",".join(f"{key}={_label(key, value)}" for key, value in given)
    return f"{step.values.get('op') or ''}({params})"


def _label(key: str, value: Any) -> str:
    if type(value) is Unsettled:
        value = value.first
    if isinstance(value, list | tuple):
        return f"[{','.join(_label(key, item) for item in value)}]"
    if isinstance(value, dict):
        order = [axis for axis in AXES if axis in value] or value
        return f"{{{','.join(f'{k}:{_label(k, value[k])}' for k in order)}}}"
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    return str(np.float32(value) if key == "scale" and value is not BAD else value)
