"""LiteRT's interpreter or its GPU accelerator, given a TFLite file of ours or of a converter's."""

from __future__ import annotations

import contextlib
import importlib
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, ClassVar

from opconform.adapters import litert_webgpu
from opconform.adapters.builders.forms import is_even_split
from opconform.adapters.builders.parameters import at_runtime
from opconform.adapters.builders.source import stretch
from opconform.adapters.builders.tflite_model import LITERT, TfliteBuilder
from opconform.adapters.builders.tflite_table import SPELLINGS
from opconform.adapters.builders.wiring import nodes_behind, output_counts, thread_count
from opconform.adapters.routes import route_options
from opconform.adapters.stretches import tflite as stretches
from opconform.adapters.webgpu import DRIVER, WEBGPU, WebGpuAdapter, native_log
from opconform.harness.adapter import Program
from opconform.harness.assembly import build_graph
from opconform.harness.errors import InputError
from opconform.harness.graph import Graph
from opconform.harness.operators import Step
from opconform.harness.outcome import Stage
from opconform.harness.script import Option, Package, Part

_RESOLVERS = {
    "builtin": "BUILTIN_WITHOUT_DEFAULT_DELEGATES",
    "reference": "BUILTIN_REF",
    "xnnpack": "BUILTIN",
}
_ON_GPU = (stretches.compile_for_gpu, stretches.run_compiled)


def _executed_nodes(
    interpreter: Any, results: Sequence[int], counts: Sequence[int], kernels: str
) -> list[str]:
    """For each graph, the nodes that compute it and whose kernel each one got.

    A delegate leaves the nodes that it took in place, and adds one for each run of them.
    """
    graph = interpreter._interpreter  # the public `_get_ops_details` describes every tensor too
    every = range(graph.NumNodes())
    names = list(map(graph.NodeName, every))
    takes = [graph.NodeInputs(node).tolist() for node in every]
    gives = [graph.NodeOutputs(node).tolist() for node in every]
    makers = {y: node for node in every if names[node] != "DELEGATE" for y in gives[node]}
    delegated = set()
    for delegate in (node for node in every if names[node] == "DELEGATE"):
        pending, entering = gives[delegate], set(takes[delegate])
        while pending:
            tensor = pending.pop()
            if tensor not in entering and tensor in makers and makers[tensor] not in delegated:
                delegated.add(makers[tensor])
                pending += takes[makers[tensor]]

    def feeders(node: int) -> list[int]:
        return [makers[x] for x in takes[node] if x in makers] if node >= 0 else []

    own, texts = "reference" if kernels == "reference" else "builtin", []
    for nodes in nodes_behind([makers.get(y, -1) for y in results], counts, feeders):
        said = [f"{names[n]} ({'XNNPACK' if n in delegated else own})" for n in nodes if n >= 0]
        texts.append(" + ".join(said) or "no operator")
    return texts


def _is_delegated(step: Step) -> bool:
    """Whether XNNPACK takes a step for which LiteRT itself has no float16 kernel."""
    if step.op == "split":
        return is_even_split(step) and len(step.out_shapes) in (2, 3, 4)
    return step.op == "depth_to_space" and step.params["block_size"] > 1


def _is_delegated_pad(step: Step) -> bool:
    """Whether it is a PAD of one axis more than LiteRT's own kernel has, which XNNPACK takes."""
    is_sixth = step.op == "pad" and len(step.shape) == 6 and step.dtype == "float32"
    return is_sixth and SPELLINGS["pad"].write(step)[0].code == "PAD"


class LiteRT(WebGpuAdapter):
    name = "litert"
    pack_size = 64
    reads = ("tflite",)
    offered_options: ClassVar[Mapping[str, Option]] = {
        **route_options(reads),
        "kernels": Option(
            tuple(_RESOLVERS),
            "The optimised kernels, the reference ones, or the XNNPACK delegate.",
            plainest="reference",
        ),
        "device": Option(("cpu", WEBGPU), "The interpreter, or the GPU accelerator."),
        "driver": DRIVER,
    }

    def __init__(self, **options: str) -> None:
        super().__init__(**options)
        if self.settings["device"] == "cpu":
            self.refusal_timeout = 5  # an invalid DILATE damages the heap, and may then hang
        if isinstance(self.builder, TfliteBuilder):
            self.builder.beyond_definitions = True
        for key in ("kernels", "shapes", "params") if self.on_webgpu else ():
            if self.settings[key] != self.offered_options[key].values[0]:
                raise InputError(f"{key}={self.settings[key]} needs device=cpu")

    def runtime_packages(self) -> Sequence[Package]:
        return [LITERT._replace(oldest="2.4") if self.on_webgpu else LITERT]

    def preload(self) -> None:
        super().preload()
        for module in ("interpreter", "schema_py_generated"):
            importlib.import_module(f"{LITERT.module}.{module}")

    def start(self) -> None:
        self._is_recent = LITERT.release() >= (2, 4)
        self._delegates_more = self._is_recent and self.settings["kernels"] == "xnnpack"
        super().start()
        if self.driver:
            try:
                self.build_program([build_graph((1, 1, 2, 2), "float32", None, [("relu", {})])])
            except Exception as error:
                raise InputError(f"LiteRT cannot use {self.driver.name}: {error}") from None

    def check_expressible(self, graph: Graph) -> None:
        super().check_expressible(graph)
        for step in graph.steps if self.on_webgpu else ():
            litert_webgpu.BUFFERS.check(step, "LiteRT's TensorBuffer")

    def check_support(self, graph: Graph) -> None:
        if self.driver:  # the CPU's kernels still prepare each node, so their limits hold too
            litert_webgpu.check_nodes(graph, self.driver.kind != "gpu")
        if self.settings["from"] != "native":  # the converter chooses the kernels
            self.builder.check_support(graph)
            return
        for step in graph.steps:
            if self._delegates_more and step.dtype == "float16" and _is_delegated(step):
                step = step._replace(dtype="float32")  # the delegate takes both alike
            entry = SPELLINGS[step.op]
            if self._delegates_more and _is_delegated_pad(step) and not at_runtime(self.settings):
                continue
            limits = entry.kernel if self._is_recent and entry.kernel else entry.offered
            limits.check(step, "this LiteRT")

    def pack_key(self, graph: Graph) -> Hashable:
        # This reads stray memory, so it may kill or hang a pack one time and not the next.
        if any(step.op == "transpose" and not step.shape for step in graph.steps):
            return id(graph)
        return super().pack_key(graph)

    def script_variables(self) -> dict[str, Any]:
        reports = {"executed_nodes": _executed_nodes}
        return self.in_place_of_last({**super().script_variables(), **reports})

    def build_program(self, graphs: Sequence[Graph]) -> Program:
        if not self.driver:
            return super().build_program(graphs)
        try:
            program = super().build_program(graphs)
        except RuntimeError as error:  # which only says that something was not accelerated
            with native_log() as log, contextlib.suppress(RuntimeError):
                super().build_program(graphs)
            error.args = (f"{litert_webgpu.reasons(log)}\n{error}",)
            raise
        notes = [f"WebGPU on {self.driver.name}{litert_webgpu.caveat(graph)}" for graph in graphs]
        return program._replace(executed=lambda: notes)

    def runtime_script(self, graphs: Sequence[Graph]) -> list[Part]:
        if self.driver:
            texts = [self.driver.setup, *map(stretch, _ON_GPU)]
            return [Part(Stage.COMPILE, text) for text in texts]
        kernels, threads = self.settings["kernels"], max(map(thread_count, graphs))
        resolver = f"OpResolverType.{_RESOLVERS[kernels]}"
        texts = [stretch(stretches.load, KERNELS=resolver, THREADS=threads)]
        if self.settings["shapes"] == "dynamic":
            shapes = [list(shape) for graph in graphs for shape in graph.shapes]
            texts += [stretch(stretches.invoke_at_any_size, SHAPES=shapes)]
        else:
            texts += [stretch(stretches.invoke)]
        parts = [Part(Stage.COMPILE, text) for text in texts]
        report = f'executed_nodes(interpreter, results, {output_counts(graphs)}, "{kernels}")'
        return [*parts, Part(Stage.COMPILE, f"executed = lambda: {report}", for_report=True)]
