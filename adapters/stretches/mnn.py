"""Stretches for MNN."""


def define_checked():
    import ctypes
    import os
    import tempfile

    def checked(call):
        """MNN prints why a call failed. It then returns nothing, or a SystemError escapes."""
        flush, stdout = ctypes.CDLL(None).fflush, os.dup(1)
        with tempfile.TemporaryFile() as log:
            flush(None)
            os.dup2(log.fileno(), 1)
            try:
                result = call()
            except SystemError:
                result = None
            finally:
                flush(None)
                os.dup2(stdout, 1)
                os.close(stdout)
            if not result:
                log.seek(0)
                raise RuntimeError(log.read().decode(errors="replace").strip())
        return result


def without_winograd(THREADS):
    import MNN

    runtime = MNN.nn.create_runtime_manager(({"backend": 0, "numThread": THREADS},))
    runtime.set_hint(3, 0)  # no Winograd convolution: it rounds where a plain one is exact


def convert_and_load(checked, model, XS, YS, OPTIONS):
    """`MNN.tools` installs packages and reports each conversion; the module behind it does not."""
    import os
    import pathlib
    import tempfile

    import _tools
    import MNN

    def convert():
        _tools.mnnconvert(["", "-f", "ONNX", "--modelFile", "model", "--MNNModel", "model.mnn"])
        return pathlib.Path("model.mnn").exists()

    def load():
        return MNN.nn.load_module_from_file("model.mnn", XS, YS, **OPTIONS)

    home = pathlib.Path.cwd()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)  # the converter keeps a scratch file in the current folder
        try:
            pathlib.Path("model").write_bytes(model)
            checked(convert)
            module = checked(load)
        finally:
            os.chdir(home)


def forward(checked, module):
    import MNN
    import numpy as np

    F = MNN.expr
    dtypes = {"float32": F.float, "int32": F.int, "int8": F.int8, "uint8": F.uint8}

    def to_var(x):
        if x.dtype == np.int64:  # a parameter, which the converter has made int32
            x = x.astype(np.int32)
        data = x.ravel().tolist() if x.dtype == np.int8 else x  # it takes no array of int8
        return F.const(data, x.shape, F.NCHW, dtypes[x.dtype.name])

    def to_array(y):
        if 0 in y.shape:  # there is no buffer to read
            return np.empty(y.shape, next(name for name in dtypes if dtypes[name] == y.dtype))
        y = F.convert(y, F.NCHW) if y.data_format == F.NC4HW4 else y
        return y.read().copy()

    def run(inputs):
        variables = list(map(to_var, inputs))
        return checked(lambda: list(map(to_array, module.forward(variables))))
