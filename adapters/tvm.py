"""TVM: TOPI kernels or Relax graphs, compiled with LLVM."""

from __future__ import annotations

import importlib
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import ClassVar

from opconform.adapters.builders import tvm_frontends, tvm_relax, tvm_topi_table
from opconform.adapters.builders.base import Builder, NativeBuilder
from opconform.adapters.builders.forms import broken_rule
from opconform.adapters.builders.parameters import at_runtime
from opconform.adapters.builders.source import listed, stretch
from opconform.adapters.builders.tvm_relax import RelaxBuilder
from opconform.adapters.builders.tvm_topi import (
    TVM,
    TopiBuilder,
    declare_sizes,
    sizes_source,
)
from opconform.adapters.builders.tvm_topi_table import goes_through_wrapper
from opconform.adapters.builders.wiring import has_empty_tensor, input_dims, output_counts, wire
from opconform.adapters.model import RoutedAdapter
from opconform.adapters.routes import route_options
from opconform.adapters.stretches import tvm as stretches
from opconform.harness.adapter import Dims, Unsupported
from opconform.harness.dtypes import DTYPES
from opconform.harness.errors import InputError
from opconform.harness.graph import Graph
from opconform.harness.outcome import Check, Stage
from opconform.harness.script import Option, Package, Part, hidden

_TFLITE = Package("tflite", "tflite", "2.10")
_FRONTENDS = ("onnx", "tflite")


class Tvm(RoutedAdapter):
    name = "tvm"
    pack_size = 16
    reads = ("tvm", *_FRONTENDS)
    offered_options: ClassVar[Mapping[str, Option]] = {
        "api": Option(("topi", "relax"), "TOPI's kernels, or Relax, which the frontends target."),
        **route_options(reads),
    }

    def __init__(self, **options: str) -> None:
        super().__init__(**options)
        settings, converts = self.settings, self.model_format in _FRONTENDS
        # Symbolic sizes and Relax's passes each multiply the time to compile.
        self.is_slow = converts or settings["shapes"] == "dynamic"
        if not converts:
            if settings["api"] == "topi" and at_runtime(settings):
                raise InputError("params=runtime needs api=relax; TOPI's indices are always inputs")
            self.model_format = settings["api"]
            return
        if options.get("api") == "topi":
            source = settings["from"]
            raise InputError(f"from={source} converts to Relax, so it cannot take api=topi")
        if (self.model_format, settings["shapes"]) == ("tflite", "dynamic"):
            raise InputError("TVM's TFLite frontend reads only fixed sizes; leave out shapes=")
        settings["api"] = "relax"

    def make_builder(self) -> Builder:
        if self.model_format in _FRONTENDS:
            return super().make_builder()
        return (TopiBuilder if self.settings["api"] == "topi" else RelaxBuilder)(self.settings)

    def runtime_packages(self) -> Sequence[Package]:
        return [TVM, _TFLITE] if self.model_format == "tflite" else [TVM]

    def preload(self) -> None:
        with hidden("torch"):  # which it wants only for exchanging tensors
            super().preload()
            for module in ("topi", "relax"):
                importlib.import_module(f"tvm.{module}")
            if self.model_format in _FRONTENDS:
                importlib.import_module(f"tvm.relax.frontend.{self.model_format}")

    def check_expressible(self, graph: Graph) -> None:
        super().check_expressible(graph)
        if DTYPES[graph.dtype].kind == "c":
            raise Unsupported("TVM has no complex types")
        if broken_rule(graph.steps[-1]) == "index_range":
            raise Unsupported("TVM leaves it to the caller to keep indices in range")
        if self.settings["shapes"] == "dynamic" and (op := self._needing_sizes(graph)):
            raise Unsupported(f"TVM's {op} takes only inputs of known sizes")

    def check_support(self, graph: Graph) -> None:
        super().check_support(graph)
        if self.model_format in _FRONTENDS:
            for step in graph.steps:
                is_input = at_runtime(self.settings) and self.builder.has_parameters(Graph((step,)))
                tvm_frontends.check(step, self.model_format, is_input)

    def _needing_sizes(self, graph: Graph) -> str | None:
        """An operator of the graph that takes no unknown size."""
        ops = [step.op for step in graph.steps]
        if self.model_format in _FRONTENDS:
            return next((op for op in ops if op in tvm_frontends.NEEDING_SIZES), None)
        table = (tvm_topi_table if self.model_format == "topi" else tvm_relax).SPELLINGS
        return next((op for op in ops if not table[op].unknown_sizes), None)

    def pack_key(self, graph: Graph) -> Hashable:
        # In 0.27 these raise or exit, which would cost every case that is packed with them.
        batch = self.model_format == "tflite" and "batch" in graph.op
        # So do many empty tensors.
        if batch or any(map(goes_through_wrapper, graph.steps)) or has_empty_tensor(graph):
            return id(graph)
        return super().pack_key(graph)

    def runtime_script(self, graphs: Sequence[Graph]) -> list[Part]:
        if self.model_format == "topi":
            return [Part(Stage.COMPILE, self._topi_source(graphs))]
        results = "[result]" if output_counts(graphs) == [1] else "result"
        run = Part(Stage.COMPILE, stretch(stretches.run_relax, RESULTS=results))
        if self.model_format == "onnx":
            return [Part(Stage.CONVERT, self._onnx_source(graphs)), run]
        if self.model_format == "tflite":
            return [Part(Stage.CONVERT, stretch(stretches.read_tflite)), run]
        return [run]

    def _onnx_source(self, graphs: Sequence[Graph]) -> str:
        """Left to itself, the ONNX frontend makes one variable of all the unnamed unknown sizes."""
        if self.settings["shapes"] == "static":
            return stretch(stretches.read_onnx, SHAPES=None)
        variables, sizes = declare_sizes(wire(graphs), input_dims(graphs, self.settings))
        shapes = ", ".join(f'"{x}": {sizes_source(own)}' for x, own in sizes.items())
        read = stretch(stretches.read_onnx, SHAPES=f"{{{shapes}}}")
        return "\n".join(["import tvm", *variables, read])

    def _topi_source(self, graphs: Sequence[Graph]) -> str:
        arrays = "next(pending)"
        if any(map(self.builder.has_parameters, graphs)):
            arrays = f"constants[x] if x in constants else {arrays}"
        static = self.settings["shapes"] == "static"
        size = "size" if static else "solved(size, xs, arrays)"
        texts = [
            stretch(stretches.gather_kernels),
            stretch(stretches.compile_pack if static and graphs[1:] else stretches.compile_one),
            *([] if static else [stretch(stretches.solve_sizes)]),
            stretch(stretches.run_topi, ARRAY=arrays, SIZE=size),
        ]
        return "\n".join(texts)

    def extra_checks(self, graph: Graph) -> Collection[Check]:
        if self.model_format in _FRONTENDS:
            return ()
        if self._needing_sizes(graph):
            return (Check.INFERENCE,)
        return (Check.INFERENCE, Check.DYNAMIC_INFERENCE)

    def inference_script(self, graphs: Sequence[Graph], inputs: Sequence[Dims]) -> list[Part]:
        assert isinstance(self.builder, NativeBuilder)
        shape = "y.shape" if self.model_format == "topi" else 'getattr(y.ty.shape, "values", None)'
        outputs = listed([y for graph in wire(graphs) for y in graph.ys])
        infer = stretch(stretches.infer, INFERRED=f"[{shape} for y in {outputs}]")
        return [self.builder.model_part(graphs, inputs), Part(Stage.BUILD, infer)]
