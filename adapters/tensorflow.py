"""TensorFlow: eagerly, as a graph, or compiled by XLA."""

from __future__ import annotations

import importlib
import os
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import ClassVar

from opconform.adapters.builders import tensorflow_graph_def
from opconform.adapters.builders.forms import broken_rule
from opconform.adapters.builders.parameters import (
    APPEND_PARAMETERS,
    PARAMS,
    at_runtime,
    require_parameters,
)
from opconform.adapters.builders.source import call, stretch, zeros_source
from opconform.adapters.builders.table import Limits
from opconform.adapters.builders.tensorflow_model import (
    TENSORFLOW,
    TensorFlowBuilder,
    tf_dtype,
)
from opconform.adapters.builders.tensorflow_table import SPELLINGS
from opconform.adapters.builders.wiring import input_dims
from opconform.adapters.routes import SHAPES
from opconform.adapters.stretches import tensorflow as stretches
from opconform.harness.adapter import Dims, Program, Unsupported
from opconform.harness.dtypes import FLOAT8
from opconform.harness.errors import InputError
from opconform.harness.graph import Graph
from opconform.harness.operators import Step
from opconform.harness.outcome import Check, Stage
from opconform.harness.script import Option, Package, Part, ScriptAdapter, hidden

# The types for which every one of these operators has a GPU kernel, in both layouts.
_GPU_DTYPES = ("float16", "float32")


def _needs_onednn(step: Step) -> bool:
    return step.op == "conv2d" and step.params["layout"] == "NCHW"


class TensorFlow(ScriptAdapter):
    name = "tensorflow"
    guarded = "inputs"
    pack_size = 64
    takes_graphs = True
    offered_options: ClassVar[Mapping[str, Option]] = {
        "mode": Option(("eager", "graph", "xla"), "Direct calls, `tf.function`, or that with XLA."),
        "shapes": SHAPES,
        "params": PARAMS,
        "device": Option(("CPU",), "A TensorFlow device, such as `GPU:0`.", free=True),
    }

    def __init__(self, **options: str) -> None:
        super().__init__(**options)
        self._mode = self.settings["mode"]
        for key, value in (("shapes", "dynamic"), ("params", "runtime")):
            if self._mode == "eager" and self.settings[key] == value:
                raise InputError(f"{key}={value} needs mode=graph or mode=xla; eager has no model")
        self._device = self.settings["device"].upper().removeprefix("/").removeprefix("DEVICE:")
        self._device += "" if ":" in self._device else ":0"
        self._on_cpu = self._device.startswith("CPU:")
        self.is_slow = self._mode == "xla"
        self._builder = TensorFlowBuilder(self.settings)
        self._builder.for_converter = False

    def packages(self) -> Sequence[Package]:
        return self._builder.packages()

    def preload(self) -> None:
        # A pack's operators would keep a whole pool spinning. Each one's own threads are kept.
        os.environ.setdefault("TF_NUM_INTEROP_THREADS", "1")
        # Or the first worker would take nearly all of every GPU's memory, even with device=CPU.
        os.environ.setdefault("TF_FORCE_GPU_ALLOW_GROWTH", "true")
        with hidden("keras", "jax"):  # which it wants only for layers, and for converting models
            super().preload()

    def start(self) -> None:
        devices = importlib.import_module("tensorflow").config.list_logical_devices()
        present = [device.name.removeprefix("/device:") for device in devices]
        if self._device not in present:
            raise InputError(
                f"TensorFlow has no device {self.settings['device']!r}; it has {', '.join(present)}"
            )

    def check_expressible(self, graph: Graph) -> None:
        self._builder.check_expressible(graph)
        has_cpu_kernels = self._on_cpu and self._mode != "xla"
        if has_cpu_kernels and any(map(_needs_onednn, graph.steps)):
            raise Unsupported("TensorFlow has an NCHW conv2d only on some CPUs, through oneDNN")
        if not has_cpu_kernels and broken_rule(graph.steps[-1]) == "index_range":
            raise Unsupported("TensorFlow checks indices only in its own kernels for the CPU")
        if at_runtime(self.settings):
            require_parameters(self._builder.has_parameters(graph))

    def check_support(self, graph: Graph) -> None:
        if not self._on_cpu and self._mode != "xla" and "Uniform" in self.api_name(graph):
            raise Unsupported("outside XLA, TensorFlow has uniform quantisation only on the CPU")
        for step in graph.steps:
            limits = SPELLINGS[step.op].offered
            if self._mode == "xla":
                limits = SPELLINGS[step.op].compiled
            elif not self._on_cpu:
                limits = Limits(limits.ranks, dtypes=_GPU_DTYPES)
            limits.check(step, "TensorFlow")
        is_old = not graph.moves_data and TENSORFLOW.release() < (2, 17)
        if is_old and "tf.quint8" in self._builder.definition([graph]):
            raise Unsupported("this TensorFlow's uniform quantisation has no uint8")

    def api_name(self, graph: Graph) -> str:
        return self._builder.api_name(graph)

    def definition_links(self, graph: Graph) -> dict[str, str]:
        return self._builder.definition_links(graph)

    def pack_key(self, graph: Graph) -> Hashable:
        return tensorflow_graph_def.can_write(graph)

    def declared_dims(self, graph: Graph) -> Sequence[Dims] | None:
        return self._builder.declared_dims(graph)

    def run_script(self, graphs: Sequence[Graph]) -> list[Part]:
        parts = [Part(Stage.BUILD, self._builder.definition(graphs))]
        if self._mode != "eager":
            inputs = input_dims(graphs, self.settings)
            parts.append(Part(Stage.BUILD, self._builder.trace(graphs, inputs, self._jit())))
        parts += self._runner("forward" if self._mode == "eager" else "function")
        return [*parts, APPEND_PARAMETERS] if at_runtime(self.settings) else parts

    def build_program(self, graphs: Sequence[Graph]) -> Program:
        return super().build_program(graphs)._replace(executed=lambda: list(map(self._ran, graphs)))

    def extra_checks(self, graph: Graph) -> Collection[Check]:
        if at_runtime(self.settings):
            return ()  # they take constants, and so would only repeat that run
        checks = [Check.INFERENCE, Check.DYNAMIC_INFERENCE]
        # TensorFlow's tape does not follow float8.
        if graph.dtype not in FLOAT8 and all(map(self._is_differentiable, graph.steps)):
            checks.append(Check.GRADIENT)
        return checks

    def _is_differentiable(self, step: Step) -> bool:
        lacks_kernel = self._mode == "xla" and step.op == "resize_nearest"
        lacks_kernel |= step.params.get("index_dtype") == "uint16"  # which GatherNd does not take
        return SPELLINGS[step.op].differentiable and not lacks_kernel

    def inference_script(self, graphs: Sequence[Graph], inputs: Sequence[Dims]) -> list[Part]:
        is_pack = graphs[0] is not graphs[-1]
        if is_pack and all(map(tensorflow_graph_def.can_write, graphs)):
            data = tensorflow_graph_def.serialise(graphs, inputs).hex()
            setup = "import tensorflow as tf\n"
            setup += f'graph_def = tf.compat.v1.GraphDef.FromString(bytes.fromhex("{data}"))'
            wanted = f'[f"y{{index}}:0" for index in range({len(graphs)})]'
            build = f'tf.import_graph_def(graph_def, return_elements={wanted}, name="")'
        else:
            setup = self._builder.definition(graphs)
            dtypes = [tf_dtype(graph.dtype) for graph in graphs for _ in graph.shapes]
            placeholders = [
                call("tf.compat.v1.placeholder", dtype, list(dims))
                for dtype, dims in zip(dtypes, inputs, strict=True)
            ]
            build = call("forward", *placeholders)
        return [
            Part(Stage.BUILD, setup),
            Part(Stage.BUILD, stretch(stretches.infer, OUTPUTS=build)),
        ]

    def gradient_script(self, graphs: Sequence[Graph]) -> list[Part]:
        backward = stretch(stretches.define_backward, ZEROS=zeros_source(graphs))
        if self._mode != "eager":
            backward += f"\n\nbackward = tf.function(backward, autograph=False{self._jit()})"
        parts = [Part(Stage.BUILD, text) for text in (self._builder.definition(graphs), backward)]
        return parts + self._runner("backward")

    def _ran(self, graph: Graph) -> str:
        """Neither the device nor XLA has a fall-back, so a run that ends was this one."""
        if self._mode == "xla":
            return f"XLA on {self._device}"
        ran = f"kernels on {self._device}"
        return f"{ran}, XlaPad compiled by XLA" if "dilate" in graph.op else ran

    def _jit(self) -> str:
        return ", jit_compile=True" if self._mode == "xla" else ""

    def _runner(self, function: str) -> list[Part]:
        code = stretch(stretches.run_on_device, DEVICE=repr(self._device), FUNCTION=function)
        if not self._on_cpu:
            # Otherwise an operator that the device lacks runs on the CPU without a word.
            code = f"tf.config.set_soft_device_placement(False)\n\n{code}"
        return [Part(Stage.COMPILE, code)]
