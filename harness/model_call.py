"""Calling what a ModelAdapter compiled. Reproducers embed this function, so it stands alone."""

from collections.abc import Callable
from typing import Any


def list_to_list(compiled: "Callable[..., Any]") -> "Callable[[list[Any]], list[Any]]":
    """The compiled model as a function from a list of inputs to a list of outputs."""
    import inspect
    from collections.abc import Iterable, Mapping

    try:
        parameters = list(inspect.signature(compiled).parameters.values())
    except ValueError:  # a function of a C extension may have no signature
        parameters = []
    spread = any(first.kind is first.VAR_POSITIONAL for first in parameters[:1])

    def run(inputs: "list[Any]") -> "list[Any]":
        outputs = compiled(*inputs) if spread else compiled(inputs)
        if isinstance(outputs, Mapping):
            names = [f"y{index}" for index in range(len(outputs))]
            return [outputs[key] for key in (names if set(names) == set(outputs) else outputs)]
        bare = hasattr(outputs, "__array__") or not isinstance(outputs, Iterable)
        return [outputs] if bare else list(outputs)

    return run
