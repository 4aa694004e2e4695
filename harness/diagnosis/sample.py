"""A window of the expected and the actual output, for reports to draw."""

from __future__ import annotations

import functools
import itertools
import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from opconform.harness.compare import differing
from opconform.harness.diagnosis.evidence import Observation, text
from opconform.harness.dtypes import DTYPES, Array, numpy_dtype

WINDOW = 256  # so that a place in it fits a byte
_MAX_COLUMNS = 32
_MAX_TEXT = 60  # an adapter may return an array of anything
_MAX_SPELT = 2**15  # values of one dtype whose text is kept
_PLACES = [str(place) for place in range(WINDOW)]
_compact = json.JSONEncoder(separators=(",", ":")).encode


class _Spellings(dict[int, str]):
    """The text of a dtype's values, by their bits. Most cases are given the same values."""

    def __init__(self, dtype: str) -> None:
        self._dtype = numpy_dtype(dtype)
        self.bits = np.dtype(f"u{self._dtype.itemsize}")

    def __missing__(self, bits: int) -> str:
        if len(self) >= _MAX_SPELT:
            self.clear()
        with np.errstate(all="ignore"):
            spelt = self[bits] = text(np.array([bits], self.bits).view(self._dtype)[0])
        return spelt


_spellings = functools.cache(_Spellings)


class _Window(NamedTuple):
    dtype: str
    data: bytes

    def texts(self) -> list[str]:
        known = _spellings(self.dtype)
        return list(map(known.__getitem__, np.frombuffer(self.data, known.bits).tolist()))


class Sample(Mapping[str, Any]):
    """Its lists stay bytes until they are read: as text they would take ten times the memory,
    and a run keeps thousands of samples for each worker."""

    __slots__ = ("_fields",)

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields

    def __getitem__(self, key: str) -> Any:
        if isinstance(value := self._fields[key], _Window):
            return value.texts()
        return list(value) if isinstance(value, bytes) else value

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __repr__(self) -> str:
        return repr(dict(self))

    def of_part(self, part: int) -> Sample:
        """With the number of the output or gradient that it shows."""
        return Sample({**self._fields, "part": part})

    def as_json(self) -> str:
        """The text of a number needs no escapes, so the long lists are only joined."""
        plain, joined = {}, []
        for key, value in self._fields.items():
            if isinstance(value, _Window):
                joined.append(f',"{key}":["' + '","'.join(value.texts()) + '"]')
            elif isinstance(value, bytes):
                joined.append(f',"{key}":[' + ",".join(map(_PLACES.__getitem__, value)) + "]")
            else:
                plain[key] = value
        return _compact(plain)[:-1] + "".join(joined) + "}"


def columns_of(shape: tuple[int, ...]) -> int:
    """A row of the picture is the last axis, or several short ones, so that blocks line up."""
    columns = 1
    for size in reversed(shape):
        if columns >= 4 or not size:
            break
        if columns * size > _MAX_COLUMNS:
            return columns * (_MAX_COLUMNS // 2 // columns)
        columns *= size
    return columns


def _texts(window: Array) -> list[str]:
    if window.dtype.kind in "biu":
        return list(map(str, window.tolist()))
    return [text(value)[:_MAX_TEXT] for value in window]


@functools.lru_cache(maxsize=64)
def _window_dtype(dtype: np.dtype[Any]) -> str | None:
    is_ours = dtype.name in DTYPES and dtype == numpy_dtype(dtype.name)
    return dtype.name if is_ours and dtype.itemsize <= 8 else None


def _kept(window: Array) -> _Window | list[str]:
    dtype = _window_dtype(window.dtype) if window.size else None
    return _Window(dtype, window.tobytes()) if dtype else _texts(window)


def _unequal(expected: Array, actual: Array) -> list[int]:
    """In two dtypes, one value may be spelt in two ways, as 1 and True are."""
    due, held, numeric = _texts(expected), _texts(actual), not actual.dtype.hasobject
    pairs = enumerate(zip(expected.tolist(), actual.tolist(), strict=True))
    return [i for i, (a, b) in pairs if due[i] != held[i] and not (numeric and a == b)]


def sample(run: Observation) -> Sample:
    """The window around the first wrong element. Outputs of another size are compared as text."""
    expected, actual = run.expected, run.actual
    columns, offset, mask = columns_of(expected.shape), 0, None
    rows = WINDOW // columns
    if (expected.dtype, expected.size) == (actual.dtype, actual.size) and expected.size:
        mask = differing(expected, actual)
        last_start = -(-expected.size // columns) - rows
        offset = columns * max(0, min(int(mask.argmax()) // columns - rows // 4, last_start))
    window = slice(offset, offset + rows * columns)
    windows = expected.flat[window], actual.flat[window]
    sides = [_kept(each) for each in windows]
    if mask is not None:
        wrong = np.flatnonzero(mask[window]).astype(np.uint8).tobytes()
    elif expected.shape == actual.shape:
        wrong = bytes(_unequal(*windows))
    else:
        pairs = itertools.zip_longest(*map(_texts, windows))
        wrong = bytes(place for place, (due, held) in enumerate(pairs) if due != held)
    fields = {
        "expected_shape": list(expected.shape),
        "actual_shape": list(actual.shape),
        "columns": columns,
        "offset": offset,
        "expected": sides[0],
        "actual": sides[1],
        "wrong": wrong,
        "wrong_count": len(wrong) if mask is None else int(np.count_nonzero(mask)),
    }
    return Sample(fields)
