"""What a user would write instead of opconform: one parametrised test, one model for each case.

It reads the cases from the JSON file in BASELINE_CASES and runs them on BASELINE_TARGET. It checks
one random input for each case, and neither shape inference nor gradients.
"""

import json
import os
import sys
from pathlib import Path

import numpy as np
import pytest

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
sys.modules["openvino_telemetry"] = None

CASES = json.loads(Path(os.environ["BASELINE_CASES"]).read_text())


def expected(x, op, block_size, mode, layout):
    b, x = block_size, x if layout == "NCHW" else x.transpose(0, 3, 1, 2)
    n, c, h, w = x.shape
    if op == "space_to_depth":
        order = (0, 3, 5, 1, 2, 4) if mode == "DCR" else (0, 1, 3, 5, 2, 4)
        y = x.reshape(n, c, h // b, b, w // b, b).transpose(order).reshape(n, -1, h // b, w // b)
    elif mode == "DCR":
        y = x.reshape(n, b, b, -1, h, w).transpose(0, 3, 4, 1, 5, 2).reshape(n, -1, h * b, w * b)
    else:
        y = x.reshape(n, -1, b, b, h, w).transpose(0, 1, 4, 2, 5, 3).reshape(n, -1, h * b, w * b)
    return y if layout == "NCHW" else y.transpose(0, 2, 3, 1)


def onnxruntime(x, op, block_size, mode, layout):
    import onnxruntime as ort
    from onnx import helper

    kind = helper.np_dtype_to_tensor_dtype(x.dtype)
    if op == "depth_to_space":
        node = helper.make_node("DepthToSpace", ["x"], ["y"], blocksize=block_size, mode=mode)
    else:
        node = helper.make_node("SpaceToDepth", ["x"], ["y"], blocksize=block_size)
    given = helper.make_tensor_value_info("x", kind, x.shape)
    graph = helper.make_graph(
        [node], "g", [given], [helper.make_tensor_value_info("y", kind, None)]
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8)
    session = ort.InferenceSession(model.SerializeToString(), providers=["CPUExecutionProvider"])
    return session.run(None, {"x": x})[0]


def openvino(x, op, block_size, mode, layout):
    import openvino as ov
    import openvino.opset13 as ops

    given = ops.parameter(x.shape, x.dtype)
    node = getattr(ops, op)(given, "blocks_first" if mode == "DCR" else "depth_first", block_size)
    if not hasattr(openvino, "core"):
        openvino.core = ov.Core()
    return openvino.core.compile_model(ov.Model([node], [given]), "CPU")([x])[0]


def torch(x, op, block_size, mode, layout):
    import torch

    call = torch.pixel_shuffle if op == "depth_to_space" else torch.pixel_unshuffle
    return call(torch.from_numpy(x), block_size).numpy()


def tensorflow(x, op, block_size, mode, layout):
    import tensorflow as tf

    return getattr(tf.nn, op)(x, block_size).numpy()


def xla(x, op, block_size, mode, layout):
    import tensorflow as tf

    return tf.function(lambda t: getattr(tf.nn, op)(t, block_size), jit_compile=True)(x).numpy()


def litert(x, op, block_size, mode, layout):
    import flatbuffers
    from ai_edge_litert import schema_py_generated as schema
    from ai_edge_litert.interpreter import Interpreter

    title = op.title().replace("_", "")
    code = getattr(schema.BuiltinOperator, op.upper())
    kind = getattr(schema.TensorType, x.dtype.name.upper())
    operator = schema.OperatorT(
        inputs=[0],
        outputs=[1],
        builtinOptionsType=getattr(schema.BuiltinOptions, f"{title}Options"),
        builtinOptions=getattr(schema, f"{title}OptionsT")(blockSize=block_size),
    )
    tensors = [schema.TensorT(shape=shape, type=kind) for shape in (x.shape, [])]
    model = schema.ModelT(
        version=3,
        operatorCodes=[schema.OperatorCodeT(deprecatedBuiltinCode=code, builtinCode=code)],
        subgraphs=[schema.SubGraphT(tensors, inputs=[0], outputs=[1], operators=[operator])],
        buffers=[schema.BufferT()],
    )
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), b"TFL3")
    interpreter = Interpreter(model_content=bytes(builder.Output()))
    interpreter.allocate_tensors()
    interpreter.set_tensor(0, x)
    interpreter.invoke()
    return interpreter.get_tensor(1)


def tvm(x, op, block_size, mode, layout):
    import tvm
    from tvm import te, topi

    given = te.placeholder(x.shape, x.dtype.name)
    options = {"mode": mode} if op == "depth_to_space" else {}
    out = getattr(topi.nn, op)(given, block_size, layout, **options)
    y = tvm.runtime.empty([int(size) for size in out.shape], x.dtype.name)
    tvm.compile(te.create_prim_func([given, out]), "llvm")(tvm.runtime.tensor(x), y)
    return y.numpy()


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(case):
    call = [case[key] for key in ("op", "block_size", "mode", "layout")]
    x = np.random.default_rng(0).integers(0, 100, case["shape"], np.uint8).astype(case["dtype"])
    actual = globals()[os.environ["BASELINE_TARGET"]](x, *call)
    np.testing.assert_array_equal(actual, expected(x, *call))
