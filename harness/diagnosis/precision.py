"""Causes that change values in place: a round trip through another type, or flushed denormals."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

import numpy as np

from opconform.harness.compare import differing, identical
from opconform.harness.diagnosis.evidence import Cause, Evidence, Observation, element, spans, text
from opconform.harness.dtypes import DTYPES, Array, finfo, holds_all, integer_range, numpy_dtype
from opconform.harness.indexmap import flow, parts, run_step
from opconform.harness.operators import OPERATORS, Step

Change: TypeAlias = Callable[[Array], Array]

# The likeliest first, since several types can spoil a few values in the same way.
_TYPES = (
    *("float32", "float64", "float16", "bfloat16", "complex64"),
    *("int32", "uint32", "int64", "uint64", "int16", "uint16", "int8", "uint8"),
    *("float8_e4m3fn", "float8_e5m2", "bool"),
)
# Every name that a round trip can have.
TRIPS = (
    *_TYPES,
    *(f"{name} (saturating)" for name in _TYPES if DTYPES[name].kind in "iuf"),
    *("bfloat16 (truncating)", "bfloat16 (without denormals)", "float32 (without denormals)"),
)
_GLANCE = 32  # how many elements, from the first wrong one, a change is tried on first


def convert(x: Array, dtype: str) -> Array:
    """A C cast, also between the types for which NumPy or ml_dtypes has none, or warns."""
    wanted = numpy_dtype(dtype)
    if x.dtype.kind == "c" and wanted.kind != "c":
        x = x.real
    return (x if np.can_cast(x.dtype, wanted, "unsafe") else x.astype(np.float64)).astype(wanted)


def _saturate(x: Array, dtype: str) -> Array:
    """A cast that takes what is out of range to the nearest end, and NaN to 0 in an integer."""
    if DTYPES[dtype].kind == "f":
        most = float(finfo(dtype).max)
        return convert(x.astype(np.float64).clip(-most, most), dtype)
    low, high = integer_range(dtype)
    if x.dtype.kind in "iu":
        least, greatest = integer_range(x.dtype.name)
        ends = np.array([max(low, least), min(high, greatest)], x.dtype)
        return convert(np.minimum(np.maximum(x, ends[:1]), ends[1:]), dtype)
    wide, cast = x.astype(np.float64), convert(x, dtype)
    cast[wide >= float(high)], cast[wide <= float(low)], cast[np.isnan(wide)] = high, low, 0
    return cast


def _saturate_finite(x: Array, dtype: str) -> Array:
    return np.where(np.isinf(x), convert(x, dtype), _saturate(x, dtype))


def _flush(x: Array, signed: bool = True) -> Array:
    if x.dtype.kind == "c":
        return _flush(x.view(x.real.dtype), signed).view(x.dtype)
    wide = x.astype(np.float64)
    denormal = (np.abs(wide) < float(finfo(x.dtype.name).tiny)) & (wide != 0)
    return np.where(denormal, convert(wide * 0 if signed else np.abs(wide * 0), x.dtype.name), x)


def _truncate_to_bfloat16(x: Array) -> Array:
    return np.asarray(x.astype(np.float32).view(np.uint32) & np.uint32(0xFFFF0000)).view(np.float32)


def _as_openvino_bfloat16(x: Array) -> Array:
    """Its conversion in software clamps, flushes, and rounds up only from an odd number."""
    most = _truncate_to_bfloat16(np.array([np.finfo(np.float32).max]))
    bits = _flush(x.clip(-most, most).astype(np.float32)).view(np.uint32)
    rounded = _truncate_to_bfloat16((bits + ((bits & 0x10000) >> 1)).view(np.float32))
    return np.where(np.isnan(x), x, rounded)


def _available(dtype: str) -> bool:
    try:
        numpy_dtype(dtype)
    except ImportError:
        return False
    return True


def _trip(there: Change, back: Callable[[Array, str], Array], home: str) -> Change:
    return lambda x: back(there(x), home)


@functools.cache
def _changes(home: str) -> list[list[tuple[str, Change]]]:
    """What can befall flat values of a dtype, as groups of equally simple round trips."""
    kind = DTYPES[home].kind
    others = [name for name in _TYPES if name != home and _available(name)]
    if kind != "c":
        others.remove("complex64")  # the same as float32
    plain = [(t, _trip(functools.partial(convert, dtype=t), convert, home)) for t in others]
    if kind in "bc":
        return [plain]
    real = [t for t in others if DTYPES[t].kind in "iuf" and not holds_all(t, home)]
    back = _saturate if kind in "iu" else convert
    unusual = [
        (f"{t} (saturating)", _trip(functools.partial(cast, dtype=t), back, home))
        for t in real
        for cast in (
            (_saturate, _saturate_finite) if kind == DTYPES[t].kind == "f" else (_saturate,)
        )
    ]
    unusual.append(("bfloat16 (truncating)", _trip(_truncate_to_bfloat16, convert, home)))
    if home == "int32":
        # oneDNN's reorders stop at the last float32 that an int32 holds.
        capped = _trip(lambda x: np.minimum(x.astype(np.float32), 2**31 - 128), convert, home)
        unusual.append(("float32 (saturating)", capped))
    if home == "float32":  # as x86's own instruction converts
        flushing = _trip(lambda x: convert(_flush(x), "bfloat16"), convert, home)
        unusual += [("bfloat16 (without denormals)", flushing)] if "bfloat16" in others else []
    if home == "float64":
        flushing = _trip(lambda x: _flush(x.astype(np.float32)), convert, home)
        unusual.append(("float32 (without denormals)", flushing))
        unusual.append(("bfloat16 (saturating)", _trip(_as_openvino_bfloat16, convert, home)))
    return [plain, unusual]


def _applied(change: Change, x: Array) -> Array:
    flat, out = np.ravel(x), np.empty(x.size, x.dtype)
    for span in spans(x.size):
        out[span] = change(flat[span])
    return out.reshape(x.shape)


class _ChangeSite:
    """A tensor that may have been changed: the input of a step, or after the last, the output."""

    def __init__(self, evidence: Evidence, index: int) -> None:
        self._evidence, self._index = evidence, index
        later, last = evidence.graph.steps[index:], evidence.stray.dtype.name
        self.dtype = later[0].dtype if later else last
        # Where the later steps only move values, the wrong outputs show the change directly.
        self._glance = None
        if all(OPERATORS[step.op].moves_data for step in later) and self.dtype == last:
            run, window = evidence.seen[0], slice(evidence.first_wrong, None)
            expected, actual = (np.ravel(array)[window][:_GLANCE] for array in run[1:])
            kept = differing(expected, actual)
            self._glance = expected[kept], actual[kept]

    def explains(self, change: Change) -> bool:
        def predict(run: Observation) -> Array:
            graph, indices = self._evidence.graph, itertools.count()
            if self._index == len(graph.steps):
                return _applied(change, run.expected)

            def changed(step: Step, xs: Sequence[Array]) -> Sequence[Array]:
                here = next(indices) == self._index
                return run_step(step, [_applied(change, x) for x in xs] if here else xs)

            return flow(graph, parts(run.given, graph.shapes), changed)[self._evidence.part]

        if self._glance and not identical(change(self._glance[0]), self._glance[1]):
            return False
        # Tracers are positions, so on them alone an offset that wraps looks like a value that does.
        return self._evidence.reproduced_by(predict) and all(
            identical(predict(run), run.actual) for run in self._evidence.hard
        )


def _sites(evidence: Evidence) -> Iterator[_ChangeSite]:
    """The output, and each earlier tensor from which a change would not simply carry over."""
    steps = evidence.graph.steps
    yield _ChangeSite(evidence, len(steps))
    if not evidence.backward:
        for index, step in reversed(list(enumerate(steps))):
            operator = OPERATORS[step.op]
            changes = not operator.moves_data or operator.fill(step) or step.dtype != step.out_dtype
            if changes or evidence.graph.wiring:  # or it is on one branch only
                yield _ChangeSite(evidence, index)


def _only_signs_of_zero(evidence: Evidence) -> bool:
    """Among small whole numbers, any integer type would seem to explain that."""
    runs = (*evidence.seen, *evidence.hard)
    return all(np.array_equal(run.expected, run.actual) for run in runs)


def changed_values(evidence: Evidence) -> Cause | None:
    if evidence.only_stray and evidence.wrong.size > 1 and evidence.holds_stray.all():
        return None  # a coarse enough type fits any blank output
    before = element(evidence.seen[0].expected, evidence.first_wrong)[0]
    example = f"{text(before)} came back as {text(evidence.stray[0])}"
    for site in _sites(evidence):
        flushes: tuple[Change, ...] = (_flush, functools.partial(_flush, signed=False))
        if DTYPES[site.dtype].kind in "fc" and any(map(site.explains, flushes)):
            return Cause("denormals_flushed", f"denormals were flushed to zero: {example}")
        groups = [
            list(dict.fromkeys(name for name, change in group if site.explains(change)))
            for group in _changes(site.dtype)
        ]
        if (types := next(filter(None, groups), None)) and not _only_signs_of_zero(evidence):
            through = " or ".join(types[:3]) + (" or another type" if types[3:] else "")
            returned = {"through": [name for group in groups for name in group]}
            return Cause("precision_loss", f"values passed through {through}: {example}", returned)
    return None
