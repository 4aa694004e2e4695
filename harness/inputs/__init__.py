"""The inputs that prove a case. They depend on the graph alone, so every run sees the same."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from opconform.harness.dtypes import Array, numpy_dtype
from opconform.harness.graph import Graph
from opconform.harness.inputs import arithmetic, hard_values, tracers
from opconform.harness.outcome import Check


class Probe(NamedTuple):
    """One input, made on demand so that only one of a huge case's exists at a time."""

    check: Check
    make: Callable[[], Array]  # the array may be shared and read-only


def probes(graph: Graph, literal: bytes | None = None) -> list[Probe]:
    """Every input of a graph: tracers, then the case's own input, then hard values."""
    if not math.prod(graph.shape):
        return [Probe(Check.PLACEMENT, partial(np.empty, graph.shape, numpy_dtype(graph.dtype)))]
    if graph.moves_data or not graph.valid:
        placement = tracers.planes(graph.shape, graph.dtype, tracers.fills(graph))
        values = hard_values.inputs(graph)
    else:
        placement, values = arithmetic.inputs(graph)
    if literal is not None:
        placement.append(partial(literal_input, graph, literal))
    return [Probe(Check.PLACEMENT, make) for make in placement] + [
        Probe(Check.VALUES, make) for make in values
    ]


def gradient_probes(graph: Graph) -> list[Probe]:
    """Tracers in the shape of a valid graph's output, to send back through it."""
    assert graph.out_shape is not None
    planes = tracers.planes(graph.out_shape, graph.out_dtype, ())
    return [Probe(Check.GRADIENT, make) for make in planes]


def literal_input(graph: Graph, literal: bytes) -> Array:
    return np.frombuffer(literal, numpy_dtype(graph.dtype)).reshape(graph.shape)
