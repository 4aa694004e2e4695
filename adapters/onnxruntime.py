"""ONNX Runtime, given a model that we wrote or that a converter did."""

from __future__ import annotations

import functools
import importlib
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from opconform.adapters import onnxruntime_webgpu
from opconform.adapters.builders.onnx_model import ONNXSCRIPT, OnnxFormat
from opconform.adapters.builders.onnx_table import ONNX
from opconform.adapters.builders.parameters import at_runtime
from opconform.adapters.builders.source import stretch, zeros_source
from opconform.adapters.builders.table import Limits
from opconform.adapters.builders.wiring import nodes_behind, output_counts, thread_count
from opconform.adapters.routes import route_options
from opconform.adapters.stretches import onnxruntime as stretches
from opconform.adapters.webgpu import DRIVER, WEBGPU, WebGpuAdapter, native_log
from opconform.harness.adapter import Lacking, Unsupported
from opconform.harness.assembly import build_graph
from opconform.harness.dtypes import DTYPES, FLOAT8
from opconform.harness.errors import InputError, suggestion
from opconform.harness.graph import Graph
from opconform.harness.outcome import Stage
from opconform.harness.script import Option, Package, Part

ONNXRUNTIME = Package("onnxruntime", "onnxruntime", "1.17")
_CPU = "CPUExecutionProvider"

# The newest opset that a release loads, by the first release that does.
_NEWEST_OPSETS = {
    (1, 17): 20,
    (1, 18): 21,
    (1, 21): 22,
    (1, 23): 23,
    (1, 24): 25,
    (1, 25): 26,
    (1, 32): 28,
}
# No kernel takes complex numbers.
_DTYPES = frozenset(name for name, d in DTYPES.items() if d.kind != "c")
_USUAL = Limits(dtypes=_DTYPES)
# The CPU has no float16 kernels for these operators, so it wraps the float32 ones in Casts.
_FLOATS = frozenset({"float16", "float32", "float64"})
_DEPTH_TO_SPACE = ("depth_to_space", "pixel_shuffle")
_SPACE_TO_DEPTH = ("space_to_depth", "pixel_unshuffle")


def block_dtypes(ops: Sequence[str], version: tuple[int, ...], opset: int) -> frozenset[str]:
    """What the CPU takes for DepthToSpace or SpaceToDepth, from each release's kernel registry."""
    if opset >= 28:
        return _DTYPES  # where there is no kernel, the operator's function body is inlined
    if opset < (11 if ops == _DEPTH_TO_SPACE else 1):
        return _FLOATS
    if version >= (1, 28):
        return _FLOATS | {"int8", "uint8"}
    return _FLOATS | {"uint8"} if version >= (1, 21) and ops == _DEPTH_TO_SPACE else _FLOATS


@functools.cache
def _newest_opset() -> int:
    version = ONNXRUNTIME.release()
    return max((opset for first, opset in _NEWEST_OPSETS.items() if first <= version), default=19)


@functools.cache
def _takes_raw_bits() -> bool:
    return ONNXRUNTIME.release() >= (1, 20) and ONNX.release() >= (1, 19)


@functools.cache
def _offers(provider: str, opset: int, exported: bool) -> Mapping[str, Limits]:
    """The operators whose kernels take less than is usual."""
    pads = Limits(dtypes=_DTYPES - {"int16", "uint16", "bfloat16", *FLOAT8})
    offers = {
        "reshape": Limits(dtypes=_DTYPES - (set(FLOAT8) if opset < 21 else set())),
        "pad": pads,
        "border_pad": pads,
        "space_to_batch": pads,  # as tf2onnx writes it
        "im2col": pads,  # as it is exported
        "tile": Limits(dtypes=_DTYPES - {"bfloat16"}),
        "expand": Limits(dtypes=_DTYPES - {"bfloat16"}),
        "resize_nearest": Limits(dtypes={"float16", "float32", "int8", "uint8", "int32"}),
    }
    for ops in (_DEPTH_TO_SPACE, _SPACE_TO_DEPTH):
        dtypes = block_dtypes(ops, ONNXRUNTIME.release(), opset)
        if exported and ops == _SPACE_TO_DEPTH and ONNXSCRIPT.release() >= (0, 7, 1):
            dtypes = _DTYPES  # exported as Reshape, Transpose and Reshape
        if provider != _CPU:
            dtypes = _FLOATS if provider == "CUDAExecutionProvider" else _FLOATS - {"float64"}
        offers.update(dict.fromkeys(ops, Limits(dtypes=dtypes)))
    return offers


def _rewritten_nodes(model: bytes, options: Any, counts: Sequence[int]) -> list[str]:
    """For each graph, the nodes that compute it once the CPU's optimiser has had its way.

    This takes a session of its own, since one that saves its graph is not set up as users' are.
    """
    import tempfile

    import onnx

    with tempfile.TemporaryDirectory() as folder:
        options.optimized_model_filepath = str(Path(folder, "rewritten.onnx"))
        options.log_severity_level = 3
        runtime = importlib.import_module(ONNXRUNTIME.module)
        runtime.InferenceSession(model, options, providers=[_CPU])
        graph = onnx.load_from_string(Path(folder, "rewritten.onnx").read_bytes()).graph
    nodes = list(graph.node)
    makers = {name: index for index, node in enumerate(nodes) for name in node.output}

    def feeders(index: int) -> list[int]:
        """Those of its data. The other inputs are parameters, however they are computed."""
        if index < 0:
            return []
        data = nodes[index].input[: None if nodes[index].op_type == "Concat" else 1]
        return [makers[name] for name in data if name in makers]

    behind = nodes_behind([makers.get(y.name, -1) for y in graph.output], counts, feeders)
    return [f"{_CPU}: {' + '.join(nodes[i].op_type for i in own if i >= 0)}" for own in behind]


class OnnxRuntime(WebGpuAdapter):
    name = "onnxruntime"
    guarded = "inputs"
    pack_size = 128
    reads = ("onnx",)
    offered_options: ClassVar[Mapping[str, Option]] = {
        **route_options(reads),
        "optimize": Option(("on", "off"), "Whether the graph optimiser runs.", plainest="off"),
        "device": Option((_CPU, WEBGPU), "An execution provider, or WebGPU's plug-in.", free=True),
        "driver": DRIVER,
    }

    def __init__(self, **options: str) -> None:
        super().__init__(**options)
        self._exported = self.settings["from"] == "torch"
        assert isinstance(self.builder, OnnxFormat)
        self._opset = self.builder.opset
        self._provider = self.settings["device"]
        self._has_float16 = True
        if self._provider == "XnnpackExecutionProvider":
            self.overread = 16  # XNN_EXTRA_BYTES

    def runtime_packages(self) -> Sequence[Package]:
        if self.on_webgpu:
            return [ONNXRUNTIME._replace(oldest="1.24.4"), onnxruntime_webgpu.PLUGIN]
        return [ONNXRUNTIME]

    def start(self) -> None:
        if self._provider == _CPU:
            return
        super().start()
        runtime = importlib.import_module(ONNXRUNTIME.module)
        available = [*runtime.get_available_providers(), WEBGPU]
        if self._provider not in available:
            hint = suggestion(self._provider, available)
            raise InputError(f"this onnxruntime has no provider {self._provider!r}; {hint}")
        # A provider is listed if it was compiled in, whether or not its device is there.
        try:
            self._run_one("relu", "float32")
        except Exception as error:
            where = f"{WEBGPU} on {self.driver.name}" if self.driver else self._provider
            raise InputError(f"{where} cannot take even a Relu: {error}") from None
        if self.on_webgpu:
            try:  # the plug-in has no call that lists the device's features
                with native_log():  # or the log would be quoted for a later crash
                    self._run_one("tile", "float16", reps=[1, 1, 1, 2])
            except Exception as error:
                self._has_float16 = onnxruntime_webgpu.NO_FLOAT16 not in str(error)

    def _run_one(self, op: str, dtype: str, **params: object) -> None:
        graph = build_graph((1, 1, 2, 2), dtype, None, [(op, params)])
        self.build_program([graph]).run([np.ones(graph.shape, dtype)])

    def check_expressible(self, graph: Graph) -> None:
        super().check_expressible(graph)
        if DTYPES[graph.dtype].extended and not _takes_raw_bits():
            cause = "onnxruntime 1.20 and onnx 1.19 or later"
            raise Unsupported(f"passing {graph.dtype} from Python needs {cause}")

    def check_support(self, graph: Graph) -> None:
        """ONNX promises whatever a valid model says."""
        super().check_support(graph)
        opset = self._opset(graph)
        if opset > _newest_opset():
            raise Lacking(f"this onnxruntime loads opsets up to {_newest_opset()}, not {opset}")
        if self.on_webgpu:
            onnxruntime_webgpu.check_kernels(graph, self._has_float16)
            return
        offers = _offers(self._provider, opset, self._exported)
        for step in graph.steps:
            offers.get(step.op, _USUAL).check(step, "this onnxruntime", Lacking)

    def pack_key(self, graph: Graph) -> Hashable:
        return super().pack_key(graph), self._may_be_rewritten(graph), DTYPES[graph.dtype].extended

    def script_variables(self) -> dict[str, Any]:
        reports = {"rewritten_nodes": _rewritten_nodes, "shaders": onnxruntime_webgpu.shaders_run}
        return self.in_place_of_last({**super().script_variables(), **reports, "np": np})

    def runtime_script(self, graphs: Sequence[Graph]) -> list[Part]:
        threads = max(map(thread_count, graphs))
        entries = {"session.intra_op.allow_spinning": "0"} if threads > 1 else {}
        if self._provider != _CPU:
            entries["session.disable_cpu_ep_fallback"] = "1"
        lines = [
            "import onnxruntime as ort",
            "",
            "options = ort.SessionOptions()",
            f"options.intra_op_num_threads = {threads}",
            *(f'options.add_session_config_entry("{k}", "{v}")' for k, v in entries.items()),
        ]
        if self.settings["optimize"] == "off":
            level = "ort.GraphOptimizationLevel.ORT_DISABLE_ALL"
            lines.append(f"options.graph_optimization_level = {level}")
        if self.driver:
            lines.insert(0, self.driver.setup)
            if self.driver.kind != "gpu":
                lines.insert(1, 'os.environ["ORT_WEBGPU_EP_ALLOW_SOFTWARE_ADAPTER"] = "1"')
            lines += [stretch(stretches.open_webgpu_session)]
        else:
            lines.append(f"session = ort.InferenceSession(model, options, [{self._provider!r}])")
        if self._provider != _CPU:
            lines.append("session.disable_fallback()")
        run = stretch(stretches.run_arrays)
        if DTYPES[graphs[0].dtype].extended:
            run = f"import ml_dtypes\n{stretch(stretches.run_raw_bits)}"
        if self.driver:
            given = " + parameters" if at_runtime(self.settings) else ""
            shaders = f"shaders(model, options, {zeros_source(graphs)}{given})"
            executed = f"[{f'WebGPU on {self.driver.name}: '!r} + {shaders}]"
        elif self._provider == _CPU and self._may_be_rewritten(graphs[0]):
            executed = f"rewritten_nodes(model, options, {output_counts(graphs)})"
        else:
            executed = f"session.get_providers()[:1] * {len(graphs)}"
        return [
            Part(Stage.COMPILE, "\n".join(lines)),
            Part(Stage.COMPILE, run),
            Part(Stage.COMPILE, f"executed = lambda: {executed}", for_report=True),
        ]

    def _may_be_rewritten(self, graph: Graph) -> bool:
        """Whether it is worth a second session to see what the graph became."""
        has_kernel = graph.dtype in ("float32", "float64", "int8", "uint8")
        return self._exported or len(graph.steps) > 1 or not has_kernel
