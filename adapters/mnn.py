"""Alibaba's MNN: its converter, then its Module API on the CPU."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Mapping, Sequence
from typing import ClassVar

from opconform.adapters.builders.parameters import at_runtime
from opconform.adapters.builders.source import stretch
from opconform.adapters.builders.table import Limits
from opconform.adapters.builders.wiring import names_source, thread_count
from opconform.adapters.model import RoutedAdapter
from opconform.adapters.routes import route_options
from opconform.adapters.stretches import mnn as stretches
from opconform.harness.adapter import Lacking, Unsupported
from opconform.harness.graph import Graph, example
from opconform.harness.operators.base import numbers_in
from opconform.harness.outcome import Stage
from opconform.harness.script import Option, Package, Part

MNN = Package("mnn", "MNN", "3.0")
# The converter makes every other type float32 or int32, and the model then takes only that.
_DTYPES = frozenset({"float32", "int32", "int8", "uint8"})
_MAX_RANK = 9  # MNN_MAX_TENSOR_DIM, which nothing checks
_OFFERS = {
    "border_pad": Limits(choices={"border": ("reflect", "edge")}),
    "resize_nearest": Limits(ranks=range(6)),
}


class Mnn(RoutedAdapter):
    name = "mnn"
    # Several kernels write outside their buffers, and some of them still give the right output.
    # So no case shares a heap with another.
    isolated = True
    pack_size = 1
    refusal_timeout = 3  # an invalid Reshape can fill gigabytes
    reads = ("onnx",)
    offered_options: ClassVar[Mapping[str, Option]] = route_options(reads)

    def runtime_packages(self) -> Sequence[Package]:
        return [MNN]

    def preload(self) -> None:
        # Should a release import it by itself, that must fail: it runs pip, and sends reports.
        sys.modules["MNN.tools"] = None  # type: ignore[assignment]
        super().preload()
        importlib.import_module("_tools")
        # Or each model's process would read the stretches' source again.
        self.runtime_script([example("conv2d")])

    def check_expressible(self, graph: Graph) -> None:
        super().check_expressible(graph)
        for step in graph.steps:
            for dtype in (step.dtype, step.out_dtype):
                if dtype not in _DTYPES:
                    raise Unsupported(f"MNN has no tensors of {dtype}")
            if max(len(shape or ()) for shape in (*step.shapes, *step.out_shapes)) > _MAX_RANK:
                raise Unsupported(f"MNN has no tensors of more than {_MAX_RANK} axes")
            if at_runtime(self.settings):
                lists = [value for value in step.params.values() if isinstance(value, list)]
                if not all(-(2**31) <= number < 2**31 for number in numbers_in(lists)):
                    raise Unsupported("MNN takes a run-time parameter only as int32")

    def check_support(self, graph: Graph) -> None:
        super().check_support(graph)
        for step in graph.steps:
            if step.op in _OFFERS:
                _OFFERS[step.op].check(step, "MNN", Lacking)

    def runtime_script(self, graphs: Sequence[Graph]) -> list[Part]:
        xs, ys = names_source(graphs, self.settings)
        threads = max(map(thread_count, graphs))
        setup, options = [stretch(stretches.define_checked)], f'{{"thread_num": {threads}}}'
        if any(step.op == "conv2d" for graph in graphs for step in graph.steps):
            setup.append(stretch(stretches.without_winograd, THREADS=threads))
            options = '{"runtime_manager": runtime}'
        load = stretch(stretches.convert_and_load, XS=xs, YS=ys, OPTIONS=options)
        return [
            *(Part(Stage.CONVERT, text) for text in (*setup, load)),
            Part(Stage.COMPILE, stretch(stretches.forward)),
        ]
