"""A case's own `input` and `output`."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from opconform.harness.case import literal_array
from opconform.harness.compare import differing
from opconform.harness.dtypes import Array
from opconform.harness.errors import FieldError
from opconform.harness.graph import Graph, evaluate
from opconform.harness.operators import Shape


def checked_input(graph: Graph, given: Any, output: Any) -> bytes:
    """The input's bytes, once any output agrees with the reference. Raises FieldError."""
    if given is None:
        raise FieldError("output", "needs an `input` to follow from")
    x = _array("input", given, graph.shape, graph.dtype)
    if output is not None:
        if graph.out_shape is None:
            raise FieldError("output", "a case that must be rejected has no output")
        written = _array("output", output, graph.out_shape, graph.out_dtype)
        reference = evaluate(graph, x)
        wrong = np.flatnonzero(differing(reference, written))
        if wrong.size:
            first = [int(i) for i in np.unravel_index(wrong[0], graph.out_shape)]
            raise FieldError(
                "output",
                f"disagrees with the reference in {wrong.size} of {written.size} elements; "
                f"at {first} the file has {written.flat[wrong[0]]!s} "
                f"and the reference {reference.flat[wrong[0]]!s}",
            )
    return x.tobytes()


def _array(key: str, nested: Any, shape: Shape, dtype: str) -> Array:
    flat, sizes = [nested], []
    while any(type(item) is list for item in flat):
        if any(type(item) is not list or len(item) != len(flat[0]) for item in flat):
            raise FieldError(key, "its nested lists differ in length or depth")
        sizes.append(len(flat[0]))
        flat = [value for item in flat for value in item]
    # Nothing can be nested in an empty list, so the axes after an empty one cannot be written.
    written = shape[: shape.index(0) + 1] if 0 in shape else shape
    if len(sizes) > 1 and tuple(sizes) != written:
        raise FieldError(key, f"is nested as {sizes}, but its shape is {list(shape)}")
    if len(flat) != math.prod(shape):
        cause = f"has {len(flat)} values, but its shape {list(shape)} holds {math.prod(shape)}"
        raise FieldError(key, cause)
    try:
        return literal_array(flat, dtype).reshape(shape)
    except ValueError as error:
        raise FieldError(key, str(error)) from None
