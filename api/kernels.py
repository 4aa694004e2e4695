"""The reference kernels and shape rules, for direct use."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from opconform.harness.case import make_quant
from opconform.harness.dtypes import Array
from opconform.harness.graph import Graph, build_graph, evaluate
from opconform.harness.operators import OPERATORS, Quant, Shape, operator_name, values


def reference(op: str, x: Any, *, quant: Any = None, **params: Any) -> Array:
    """The right output of an operator, as a new array. Raises ValueError on invalid parameters.

    `quant` marks x as quantised: a `step.quant`, or a mapping with `scale` and `zero_point`.

    >>> reference("depth_to_space", np.arange(4).reshape(1, 4, 1, 1), block_size=2)
    array([[[[0, 1],
             [2, 3]]]])
    """
    x = np.asarray(x)
    dtype = values.dtype(x.dtype.name)
    if quant is not None:
        given = quant._asdict() if isinstance(quant, Quant) else quant
        if not isinstance(given, Mapping):
            raise ValueError(f"quant: expected a mapping with scale and zero_point, not {quant!r}")
        quant = make_quant(given.get("scale"), given.get("zero_point", 0), dtype)
    y = evaluate(_valid_graph(op, x.shape, dtype, quant, params), x)
    return y.copy() if np.may_share_memory(x, y) or not y.flags.c_contiguous else y


def infer_shape(
    op: str | None = None, shape: Sequence[int] | None = None, /, **params: Any
) -> Shape:
    """The shape of an operator's output. Raises ValueError on invalid parameters.

    >>> infer_shape("space_to_batch", [1, 3, 4, 2], block_shape=[2, 2], paddings=[[1, 0], [0, 0]])
    (4, 2, 2, 2)
    """
    # Both may come by name, but `reshape` has a parameter named `shape` too.
    operator = OPERATORS[operator_name(params.pop("op", None) if op is None else op)]
    sizes = tuple(values.integers(params.pop("shape", None) if shape is None else shape))
    if min(sizes, default=0) < 0:
        raise ValueError("shape: a size may not be negative")
    parsed = operator.parse(params)
    if "dilation_value" in parsed and not parsed["out_dtype"]:
        parsed["dilation_value"] = 0  # some dtype holds it, and none is named
    # No shape depends on the dtype, so take one that suits the operator and holds any fill.
    dtype = parsed.get("out_dtype") or ("complex128" if operator.moves_data else "float32")
    if operator.name == "dequantize":
        dtype = "int16"
    operator.complete(parsed, sizes, dtype, None)
    return operator.out_shape(sizes, parsed)


def _valid_graph(
    op: str, shape: Shape, dtype: str, quant: Quant | None, params: dict[str, Any]
) -> Graph:
    graph = build_graph(shape, dtype, quant, [(operator_name(op), params)])
    if invalid := graph.violation():
        raise invalid
    return graph
