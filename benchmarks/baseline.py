"""What a user would write instead of opconform: one parametrised test, one model for each case.

It reads the cases from the JSON file in BASELINE_CASES and runs them on BASELINE_TARGET. It checks
one random input for each case, and neither shape inference nor gradients.
"""

import functools
import json
import os
import sys
from pathlib import Path

import numpy as np
import pytest

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
sys.modules["openvino_telemetry"] = None

CASES = json.loads(Path(os.environ["BASELINE_CASES"]).read_text())


def moved_blocks(x, op, block_size, mode, layout):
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


def expected(x, op, more=(), **p):
    """The outputs, joined if there are several."""
    match op:
        case "slice":
            picked = range(p["starts"][0], p["ends"][0], p["strides"][0])
            return x.take(picked, p["axes"][0])
        case "concat":
            return np.concatenate([x, *more], p["axis"])
        case "split":
            return np.concatenate(np.split(x, p["sizes"][:1], p["axis"]), None)
        case "tile":
            return np.tile(x, p["reps"])
        case "expand":
            return np.broadcast_to(x, p["sizes"])
        case "gather":
            return x.take(p["indices"], p["axis"])
        case "gather_nd":
            return x[tuple(np.transpose(p["indices"]))]
        case "scatter_nd":
            y = x.copy()
            y[tuple(np.transpose(p["indices"]))] = more[0]
            return y
        case "pad" | "border_pad":
            return np.pad(x, p["pad_width"], p.get("border", "constant"))
        case "transpose":
            return x.transpose(p["perm"])
        case "resize_nearest":
            return x.repeat(p["sizes"][0] // x.shape[2], 2).repeat(p["sizes"][1] // x.shape[3], 3)
    return moved_blocks(x, op, **p)


def onnx_node(x, op, p):
    """The node's type, its attributes, and its constant inputs."""
    match op:
        case "depth_to_space":
            return "DepthToSpace", {"blocksize": p["block_size"], "mode": p["mode"]}, []
        case "space_to_depth":
            return "SpaceToDepth", {"blocksize": p["block_size"]}, []
        case "pad" | "border_pad":
            return "Pad", {"mode": p.get("border", "constant")}, [np.ravel(p["pad_width"], "F")]
        case "resize_nearest":
            how = {"coordinate_transformation_mode": "asymmetric", "nearest_mode": "floor"}
            return "Resize", how, [None, None, [*x.shape[:2], *p["sizes"]]]
    attributes = {key: value for key, value in p.items() if key in ("axis", "perm")}
    kind = op.title().replace("_Nd", "ND")
    return kind, attributes, [value for key, value in p.items() if key not in attributes]


def onnx_model(xs, op, p):
    from onnx import helper, numpy_helper

    kind, attributes, constants = onnx_node(xs[0], op, p)
    dtype = helper.np_dtype_to_tensor_dtype(xs[0].dtype)
    given = [helper.make_tensor_value_info(f"x{k}", dtype, x.shape) for k, x in enumerate(xs)]
    names = ["" if c is None else f"c{k}" for k, c in enumerate(constants)]
    held = zip(names, constants, strict=True)
    tensors = [numpy_helper.from_array(np.array(c), name) for name, c in held if name]
    ys = ["y0", "y1"] if op == "split" else ["y0"]
    node = helper.make_node(kind, ["x0", *names, *[x.name for x in given[1:]]], ys, **attributes)
    results = [helper.make_tensor_value_info(y, dtype, None) for y in ys]
    graph = helper.make_graph([node], "g", given, results, tensors)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8)
    return model.SerializeToString()


def joined(ys):
    return np.concatenate(ys, None) if ys[1:] else ys[0]


def onnxruntime(x, op, more=(), **p):
    import onnxruntime as ort

    xs = [x, *more]
    session = ort.InferenceSession(onnx_model(xs, op, p), providers=["CPUExecutionProvider"])
    return joined(session.run(None, {f"x{k}": x for k, x in enumerate(xs)}))


@functools.cache
def openvino_core():
    import openvino as ov

    return ov.Core()


def openvino_onnx(x, op, more=(), **p):
    model = openvino_core().read_model(onnx_model([x, *more], op, p))
    config = {"INFERENCE_PRECISION_HINT": "f32"}
    return joined(openvino_core().compile_model(model, "CPU", config)([x, *more]).to_tuple())


def openvino(x, op, block_size, mode, layout):
    import openvino as ov
    import openvino.opset13 as ops

    given = ops.parameter(x.shape, x.dtype)
    node = getattr(ops, op)(given, "blocks_first" if mode == "DCR" else "depth_first", block_size)
    return openvino_core().compile_model(ov.Model([node], [given]), "CPU")([x])[0]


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
    call = {key: case[key] for key in case if key not in ("name", "shape", "shapes", "dtype")}
    shapes = case.get("shapes") or [case["shape"]]
    if case["op"] == "scatter_nd":
        shapes = [*shapes, [len(case["indices"]), *case["shape"][2:]]]
    draw = np.random.default_rng(0)
    x, *more = (draw.integers(0, 100, shape, np.uint8).astype(case["dtype"]) for shape in shapes)
    call |= {"more": more} if more else {}
    actual = globals()[os.environ["BASELINE_TARGET"]](x, **call)
    np.testing.assert_array_equal(actual, expected(x, **call))
