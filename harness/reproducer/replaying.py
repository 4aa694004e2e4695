"""Recorded answers, which stand in for `opconform.reference` where an adapter computes with it."""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from opconform.harness.assembly import build_graph
from opconform.harness.dtypes import numpy_dtype
from opconform.harness.graph import Graph
from opconform.harness.indexmap import parts, source_map
from opconform.harness.operators import OPERATORS, Quant, Step, operator_name
from opconform.harness.reproducer.checks import MAX_LISTED, array_source
from opconform.harness.reproducer.fixed import UNRECORDED, call_key, source_of

MAX_CALLS = 16


def _positions(sources: Any) -> str:
    if 0 < sources.size <= MAX_LISTED:
        return f"np.array({sources.tolist()})"
    # The steps between neighbours repeat, so they pack well.
    steps = np.diff(sources.ravel(), prepend=0).astype("<i8")
    packed = base64.b85encode(zlib.compress(steps.tobytes(), 9))
    unpacked = f"zlib.decompress(base64.b85decode({packed!r}))"
    return f'np.frombuffer({unpacked}, "<i8").cumsum().reshape({sources.shape})'


def _answer(step: Step) -> str | None:
    """Source for what the stand-in looks up; None unless the step only moves elements."""
    graph = Graph((step,))
    if invalid := graph.violation():
        return repr(str(invalid))
    if not graph.moves_data or step.out_dtype != step.dtype:
        return None
    fill = OPERATORS[step.op].fill(step)
    fills = np.array([] if fill is None else [fill], numpy_dtype(step.dtype))
    sources = ", ".join(map(_positions, parts(source_map(graph), graph.out_shapes)))
    listed = f"[{sources}]" if OPERATORS[step.op].several_outputs else sources
    return f"({listed}, {array_source(fills)})"


def record_steps(graph: Graph) -> dict[str, str]:
    """The calls that the adapter would make if it were right, so that a fix can be tried."""
    return {
        call_key(step.op, step.shapes, step.dtype, quant, step.params): answer
        for step in graph.steps
        for quant in (step.quant, None)
        if (answer := _answer(step._replace(quant=quant)))
    }


def record_missing(stderr: str) -> dict[str, str]:
    """The call for which a script stopped, if it did and the call can be recorded."""
    _, stopped, rest = stderr.rpartition(UNRECORDED)
    if not stopped:
        return {}
    call = rest.partition("\n")[0].strip()
    try:
        op, shapes, dtype, quant, params = json.loads(call)
        shape, *more = map(tuple, shapes)
        if quant:
            quant = Quant(**quant) if isinstance(quant, dict) else Quant(*quant)
        (step,) = build_graph(shape, dtype, quant, [(operator_name(op), params)], more).steps
        answer = _answer(step)
    except (KeyError, TypeError, ValueError):
        return {}
    return {call: answer} if answer else {}


def table(recorded: Mapping[str, str]) -> str:
    """Source that defines what the stand-in, `fixed.reference`, uses."""
    lines = [
        source_of(call_key) + "\n",
        "# Each output element's flat position in the inputs (-1 is the fill), or else an error.",
        "RECORDED = {",
        *(f"    {call!r}:\n        {answer}," for call, answer in recorded.items()),
        "}",
    ]
    return "\n".join(lines)
