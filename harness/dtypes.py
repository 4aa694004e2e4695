"""The element types that cases may use, and what each can hold."""

from __future__ import annotations

import cmath
import contextlib
import functools
from typing import Any, NamedTuple, TypeAlias

import numpy as np

Array: TypeAlias = "np.ndarray[Any, np.dtype[Any]]"
Scalar: TypeAlias = bool | int | float | complex


class DType(NamedTuple):
    kind: str  # NumPy's letter: b, i, u, f or c
    itemsize: int
    extended: bool = False  # ml_dtypes provides it


FLOAT8 = tuple(
    f"float8_{form}"
    for form in ("e4m3fn", "e5m2", "e4m3fnuz", "e5m2fnuz", "e4m3b11fnuz", "e4m3", "e3m4")
)
DTYPES: dict[str, DType] = {
    "bool": DType("b", 1),
    **{f"int{8 * size}": DType("i", size) for size in (1, 2, 4, 8)},
    **{f"uint{8 * size}": DType("u", size) for size in (1, 2, 4, 8)},
    **{f"float{8 * size}": DType("f", size) for size in (2, 4, 8)},
    "bfloat16": DType("f", 2, extended=True),
    **{name: DType("f", 1, extended=True) for name in FLOAT8},
    **{f"complex{8 * size}": DType("c", size) for size in (8, 16)},
}
QUANTISED = ("int8", "uint8", "int16", "uint16")


@functools.cache
def numpy_dtype(name: str) -> np.dtype[Any]:
    """NumPy's dtype of that name. Raises ImportError if it needs an ml_dtypes that is absent."""
    if not DTYPES[name].extended:
        return np.dtype(name)
    import ml_dtypes

    if not hasattr(ml_dtypes, name):
        raise ImportError(f"ml_dtypes {ml_dtypes.__version__} has no {name}")
    scalar_type: type[np.generic] = getattr(ml_dtypes, name)
    return np.dtype(scalar_type)


def import_extended_dtypes() -> None:
    """For a process that forks many others, each of which might spend 0.4 s on this import."""
    with contextlib.suppress(ImportError):
        numpy_dtype("bfloat16")


def finfo(name: str) -> Any:
    """The limits of a floating-point dtype."""
    if not DTYPES[name].extended:
        return np.finfo(name)
    import ml_dtypes

    return ml_dtypes.finfo(numpy_dtype(name))


@functools.cache
def integer_range(name: str) -> tuple[int, int]:
    """The least and greatest value of a bool or integer dtype."""
    if name == "bool":
        return 0, 1
    info = np.iinfo(numpy_dtype(name))
    return int(info.min), int(info.max)


def stored_value(value: Scalar, name: str) -> Scalar:
    """`value` as the dtype stores it. Raises ValueError if the dtype cannot hold it.

    A decimal fraction such as 0.1 has no exact binary form, so it rounds to the nearest float,
    unless that is zero or not finite. A whole number written as one must be held exactly.
    """
    kind = DTYPES[name].kind
    cannot = ValueError(f"{name} cannot hold {value!r}")
    if kind != "c" and isinstance(value, complex):
        raise cannot
    if kind in "biu":
        low, high = integer_range(name)
        if not low <= value.real <= high or value != int(value.real):
            raise cannot
        return bool(value) if kind == "b" else int(value.real)
    try:
        wanted = complex(value) if kind == "c" else float(value.real)
    except OverflowError:
        raise cannot from None
    with np.errstate(all="ignore"):
        held: float | complex = (
            np.array(wanted).astype(numpy_dtype(name)).astype(type(wanted)).item()
        )
    if (
        (isinstance(value, int) and held != value)
        or (cmath.isinf(held), cmath.isnan(held)) != (cmath.isinf(wanted), cmath.isnan(wanted))
        or (held == 0) != (wanted == 0)
    ):
        raise cannot
    return held


@functools.cache
def holds_all(wide: str, narrow: str) -> bool:
    """Whether every value of `narrow` survives conversion to `wide`.

    NumPy's `can_cast` will not do: it calls int64 to float64 safe.
    """
    source, dest = DTYPES[narrow], DTYPES[wide]
    if wide == narrow or source.kind == "b":
        return True
    if dest.kind in "biu":
        if source.kind in "fc":
            return False
        (low, high), (least, most) = integer_range(narrow), integer_range(wide)
        return least <= low and high <= most
    if source.kind == "c":
        return dest.kind == "c" and dest.itemsize > source.itemsize
    if source.itemsize > 2:
        return (wide in ("float64", "complex128") and narrow not in ("int64", "uint64")) or (
            (narrow, wide) == ("float32", "complex64")
        )
    every = np.arange(256**source.itemsize, dtype=f"u{source.itemsize}").view(numpy_dtype(narrow))
    with np.errstate(all="ignore"):
        exact = every.astype(np.float64)
        back = exact.astype(numpy_dtype(wide)).astype(np.complex128).real
    signs_kept = np.signbit(back[exact == 0]) == np.signbit(exact[exact == 0])
    return bool(np.array_equal(exact, back, equal_nan=True) and signs_kept.all())
