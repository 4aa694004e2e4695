"""A ModelAdapter is judged rightly however its author wrote it."""

import pytest
from support.bench import d2s, invalid, not_passed, write_cases

import opconform

BACKEND = """
import dataclasses
import onnxruntime
from opconform import ModelAdapter

def load(model):
    session = onnxruntime.InferenceSession(model)
    return lambda xs: session.run(None, {f"x{i}": x for i, x in enumerate(xs)})

class Tensor:
    def __init__(self, array): self.array = array
    def __array__(self, *_, **__): return self.array
    def __iter__(self): return iter(self.array)

class Base(ModelAdapter):
    name = "backend"
    formats = ["onnx"]
    def compile(self, model): return load(model)
"""
OWN_NAMES = """
@dataclasses.dataclass(frozen=True)
class Mine(Base):
    builder: object = load
    packages: tuple = ()
    settings: str = ""
    def start(self, board): ...
    def compile(self, model): return self.builder(model)
"""
ONE_AT_A_TIME = """
class Mine(Base):
    def __init__(self): self.pack_size = 1
    def compile(self, model): return lambda *xs: Tensor(load(model)(xs[:1])[0])
"""
BY_NAME = """
class Mine(Base):
    def compile(self, model):
        return lambda xs: {f"y{i}": y for i, y in reversed(list(enumerate(load(model)(xs))))}
"""
NO_SIGNATURE = """
class Mine(Base):
    def compile(self, model):
        run = load(model)
        run.__wrapped__ = max  # like many functions written in C, it has no signature
        return run
"""
OWN_SUPPORT = """
class Mine(Base):
    def check_support(self, graph): ...
"""
CASES = [
    d2s("a"),
    d2s("b", 2),
    invalid(),
    {"name": "c", "op": "dilate", "shape": [2], "strides": [2]},
]


@pytest.fixture
def run(need, tmp_path):
    need("onnxruntime")

    def run_source(source):
        (tmp_path / "backend.py").write_text(BACKEND + source)
        return opconform.run(write_cases(tmp_path, CASES), tmp_path / "backend.py", jobs=1)

    return run_source


@pytest.mark.parametrize("source", [OWN_NAMES, ONE_AT_A_TIME, BY_NAME, NO_SIGNATURE, OWN_SUPPORT])
def test_right_backend_gets_no_false_alarm(run, source):
    assert not_passed(run(source)) == {"c": "unsupported"}


@pytest.mark.parametrize("nothing", ["None", "[]"])
def test_returning_nothing_is_no_refusal(run, nothing):
    source = f"""
class Mine(Base):
    def compile(self, model):
        def run(xs):
            try: return load(model)(xs)
            except Exception: return {nothing}
        return run
"""
    assert not_passed(run(source)) == {"bad": "accepted_invalid", "c": "unsupported"}
