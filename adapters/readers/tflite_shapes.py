"""What only a run can tell of a TFLite model: dynamic sizes, and parameters that it computes.

A file holds 1 in place of each dynamic size, so its shapes say nothing of the real ones.
"""

from __future__ import annotations

import math
from pathlib import Path
from typing import Any

import numpy as np

from opconform.adapters.readers.network import Declared, Sizes
from opconform.harness.case import MAX_TENSOR_BYTES
from opconform.harness.errors import InputError


def declared(tensor: Any) -> Declared:
    dims = tensor.shape if tensor.shapeSignature is None else tensor.shapeSignature
    return [] if dims is None else [int(size) if size >= 0 else None for size in dims]


def text(name: bytes | None) -> str:
    return (name or b"").decode(errors="replace")


class Entrances:
    """The subgraphs that a caller can run, with the user's sizes for their inputs."""

    def __init__(self, model: Any, sizes: Sizes) -> None:
        self._signatures = {entry.subgraphIndex: entry for entry in model.signatureDefs or ()}
        self._inputs: dict[int, dict[str, int]] = {}  # by subgraph, the tensor of each input
        for index, entry in self._signatures.items():
            prefix = f"{text(entry.signatureKey)}/" if len(self._signatures) > 1 else ""
            self._inputs[index] = {prefix + text(i.name): i.tensorIndex for i in entry.inputs or ()}
        if not self._signatures:
            main = model.subgraphs[0]
            numbers = () if main.inputs is None else main.inputs
            self._inputs[0] = {text(main.tensors[n].name) or f"input{n}": n for n in numbers}
        self._shapes, self.missing = sizes.fix(
            {
                name: declared(model.subgraphs[index].tensors[number])
                for index, inputs in self._inputs.items()
                for name, number in inputs.items()
            }
        )

    def can_run(self, index: int) -> bool:
        inputs = self._inputs.get(index)
        return inputs is not None and all(None not in self._shapes[name] for name in inputs)

    def run(self, path: Path, index: int) -> Any:
        """An interpreter that has run this subgraph on zeros and kept every tensor."""
        from ai_edge_litert.interpreter import Interpreter, OpResolverType

        interpreter = Interpreter(
            str(path),
            experimental_op_resolver_type=OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES,
            experimental_preserve_all_tensors=True,
        )
        dtypes = {t["index"]: t["dtype"] for t in interpreter.get_tensor_details(index)}
        zeros = {}
        for name, number in self._inputs[index].items():
            shape = [int(size or 0) for size in self._shapes[name]]
            if math.prod(shape) * np.dtype(dtypes[number]).itemsize > MAX_TENSOR_BYTES:
                raise InputError(f"--shape {name}: a tensor's limit is {MAX_TENSOR_BYTES:,} bytes")
            zeros[number] = np.zeros(shape, dtypes[number])
        if entry := self._signatures.get(index):
            runner = interpreter.get_signature_runner(text(entry.signatureKey))
            runner(**{text(i.name): zeros[i.tensorIndex] for i in entry.inputs or ()})
            return interpreter
        for number, array in zeros.items():
            interpreter.resize_tensor_input(number, array.shape)
        interpreter.allocate_tensors()
        for number, array in zeros.items():
            interpreter.set_tensor(number, array)
        interpreter.invoke()
        return interpreter
