"""The rules that make a verdict worth trusting."""

import json

import pytest
import yaml
from support.bench import column, d2s, invalid, not_passed, write_adapter, write_cases

import opconform

SCRIPTED = """
from opconform import Unsupported
from opconform.harness.outcome import Stage
from opconform.harness.script import Package, Part, ScriptAdapter

RIGHT = "import opconform; run = lambda xs: [opconform.reference({!r}, xs[0], **{})]"

class Scripted(ScriptAdapter):
    name = "scripted"

    def packages(self):
        return [Package("numpy", "numpy")]

    def check_support(self, graph):
        if graph.dtype == "int8":
            raise Unsupported("no int8")

    def run_script(self, graphs):
        (graph,) = graphs
        if graph.valid and graph.dtype == "float32":
            return [Part(Stage.COMPILE, RIGHT.format(graph.op, graph.steps[0].params))]
        return FAULT
"""


def run(folder, cases, before="pass", members="", **options):
    adapter = write_adapter(folder, before, members)
    return opconform.run(write_cases(folder, cases), adapter, jobs=1, **options)


def run_scripted(folder, cases, fault):
    (folder / "scripted.py").write_text(SCRIPTED.replace("FAULT", fault))
    return opconform.run(write_cases(folder, cases), folder / "scripted.py", jobs=1)


def test_unsupported_comes_from_declarations_and_never_from_the_frameworks_exception(tmp_path):
    cases = [d2s("declared", dtype="int8"), d2s("raised", dtype="int16")]
    fault = "[Part(Stage.CONVERT, 'raise NotImplementedError(\"not supported\")')]"
    frame = run_scripted(tmp_path, cases, fault)
    assert column(frame) == {"declared": "unsupported", "raised": "error"}
    assert column(frame, "stage")["raised"] == "convert"


@pytest.mark.parametrize(
    "fault",
    [
        "[Part(Stage.BUILD, 'raise ValueError', ours=True)]",
        "[Part(Stage.BUILD, 'a_slip_of_ours')]",
        "[Part(Stage.BUILD, 'not python!')]",
        "graph.out_shape[0]",
    ],
)
def test_our_own_failure_is_no_refusal(tmp_path, fault):
    frame = run_scripted(tmp_path, [invalid()], fault)
    assert column(frame) == {"bad": "not_run"}
    assert "our" in frame.detail[0] or "own fault" in frame.detail[0]


@pytest.mark.parametrize(
    "slip",
    [
        "import numpy; numpy.no_such_function",
        "import numpy; numpy.zeros(1, no_such_keyword=1)",
        "(lambda: 0)(1)",
        "[][0]",
        "first, second = [1]",
    ],
)
def test_slip_in_a_script_is_not_the_vendors_error(tmp_path, slip):
    frame = run_scripted(tmp_path, [d2s("a", dtype="int16")], f"[Part(Stage.BUILD, {slip!r})]")
    assert column(frame) == {"a": "not_run"}


SIZED = """
out = np.empty({}, x.dtype)
out[...] = right(step, x[:, : x.shape[1] // 4 * 4])  # a kernel that validates nothing
return out
"""


@pytest.mark.parametrize(
    ("shape", "status"),
    [
        ("step.out_shape", "accepted_invalid"),
        ("opconform.infer_shape(step.op, x.shape, **step.params)", "not_run"),
        ("opconform.reference(step.op, x, **step.params).shape", "unsupported"),
    ],
)
def test_our_own_check_is_not_the_kernels_refusal(tmp_path, shape, status):
    frame = run(tmp_path, [d2s("good"), invalid()], SIZED.format(shape))
    assert not_passed(frame) == {"bad": status}


def test_our_own_check_is_no_refusal_under_another_name(tmp_path):
    before = """
    try: opconform.infer_shape(step.op, x.shape, **step.params)
    except ValueError as error: raise RuntimeError(str(error)) from None
    """
    assert column(run(tmp_path, [invalid()], before)) == {"bad": "not_run"}


def test_refusal_passes_beside_a_twin_that_runs(tmp_path):
    frame = run(tmp_path, [invalid()])
    assert column(frame) == {"bad": "pass"}
    assert "refused" in frame.detail[0]


@pytest.mark.parametrize(
    ("twin", "status"),
    [
        ("raise RuntimeError('broken')", "error"),
        ("raise Unsupported('never')", "unsupported"),
        ("os.abort()", "crash"),
    ],
)
def test_refusal_takes_the_status_of_a_twin_that_does_not_run(tmp_path, twin, status):
    before = f"if x.shape[1] == 6: raise ValueError('refused')\nif x.dtype == 'int8': {twin}"
    frame = run(tmp_path, [invalid("narrow", dtype="int8"), invalid("wide")], before)
    assert column(frame) == {"narrow": status, "wide": "pass"}


def test_twin_has_the_layout_of_its_case(tmp_path):
    cases = [invalid("first"), invalid("last", layout="NHWC")]
    frame = run(tmp_path, cases, "assert step.params['layout'] == 'NCHW'")
    assert column(frame) == {"first": "pass", "last": "error"}


def test_chain_is_not_refused_by_its_valid_steps(tmp_path):
    steps = [{"op": "relu"}, {"op": "depth_to_space", "block_size": 2}]
    case = {"name": "chain", "shape": [1, 6, 2, 2], "steps": steps, "expect": "reject"}
    assert column(run(tmp_path, [case], "assert step.op != 'relu'")) == {"chain": "error"}


def test_accepted_invalid_case_cannot_spoil_the_next(tmp_path):
    before = """
    if x.shape[1] == 6:
        self.spoilt = True
        return x
    assert not hasattr(self, "spoilt")
    """
    frame = run(tmp_path, [invalid(), *(d2s(f"w{i}", i) for i in range(1, 6))], before)
    assert not_passed(frame) == {"bad": "accepted_invalid"}


def test_unsupported_is_no_cover_for_a_failure(tmp_path):
    before = "if np.isnan(x).any(): raise Unsupported('NaN')\nreturn right(step, x)[..., ::-1]"
    assert column(run(tmp_path, 1, before)) == {"w1": "mismatch"}


def test_known_narrowing_does_not_hide_a_new_permutation(tmp_path):
    rule = {
        "id": "narrows",
        "target": "mine",
        "when": {"dtype": "int64"},
        "status": "mismatch",
        "diagnosis": "precision_loss",
        "reason": "It computes in int32.",
    }
    (tmp_path / "known.yaml").write_text(yaml.safe_dump([rule]))
    before = """
    x = x.astype("int32").astype("int64") if x.shape[3] < 3 else x
    if x.shape[3] == 2: step.params["mode"] = "CRD"
    """
    cases = [d2s(f"w{width}", width, dtype="int64") for width in (1, 2, 3)]
    frame = run(tmp_path, cases, before, known=tmp_path / "known.yaml").fillna("")
    assert list(frame.status) == ["mismatch", "mismatch", "pass"]
    assert list(frame.known) == ["narrows", "", ""]
    assert list(frame.fixed) == ["", "", ""]


def test_every_check_that_applies_is_run(tmp_path):
    members = """
    def extra_checks(self, graph):
        return {Check.INFERENCE, Check.DYNAMIC_INFERENCE, Check.GRADIENT}
    def infer_shapes(self, graphs, inputs):
        return [tuple(size or 1 for size in dims) for dims in inputs]
    def build_gradient(self, graphs):
        return Program(lambda ups: [ups[0].reshape(graphs[0].shape)])
    """
    before = "x = x + 0\nif x.shape[2] == 2: step.params['mode'] = 'CRD'"
    frame = run(tmp_path, [d2s("good", 3), invalid()], before, members)
    checks = [[finding["check"] for finding in json.loads(text)] for text in frame.findings]
    assert checks == [
        ["placement", "values", "inference", "dynamic_inference", "gradient"],
        ["inference"],
    ]
    assert list(frame.status) == ["mismatch", "accepted_invalid"]


def test_padding_left_unwritten_does_not_pass_by_luck(tmp_path):
    before = """
    out = np.empty(step.out_shape, x.dtype)
    out[::2] = x
    return out
    """
    sizes = (2, 9, 300, 5000, 50_000, 2**21, 2**23)
    cases = [{"name": n, "op": "dilate", "shape": [n], "strides": [2]} for n in sizes]
    assert set(run(tmp_path, cases, before).status) == {"mismatch"}


@pytest.mark.parametrize("members", ["", "guarded = 'none'"])
def test_padding_left_unwritten_is_not_hidden_by_arithmetic(tmp_path, members):
    before = """
    if step.op == "pad":
        out = np.empty(step.out_shape, x.dtype)
        out[..., 1:] = x
        return out
    """
    pad = {"op": "pad", "pad_width": [[0, 0], [0, 0], [0, 0], [1, 0]]}
    later = [
        {"op": "conv2d", "kernel_shape": [2, 2]},
        {"op": "relu"},
        {"op": "quantize", "scale": 0.5, "zero_point": 0, "dtype": "int8"},
    ]
    cases = [
        {"name": f"{step['op']}-{n}", "shape": [1, 2, 3, n], "steps": [pad, step]}
        for step in later
        for n in (3, 300)
    ]
    assert set(run(tmp_path, cases, before, members).status) == {"mismatch"}


def test_chain_on_a_plain_adapter_says_that_it_went_a_step_at_a_time(tmp_path):
    steps = [{"op": "transpose"}, {"op": "channel_shuffle", "groups": 2}]
    frame = run(tmp_path, [{"name": "chain", "shape": [3, 4, 5], "steps": steps}])
    assert (frame.status[0], frame.op[0]) == ("pass", "transpose+channel_shuffle")
    assert "a step at a time" in frame.api[0]


@pytest.mark.parametrize("shard", ["1/4", pytest.param(None, marks=pytest.mark.nightly)])
def test_right_adapter_has_no_false_alarm_on_the_suite(tmp_path, shard):
    frame = opconform.run("@default", write_adapter(tmp_path), shard=shard)
    assert len(frame) > 2000
    assert not_passed(frame) == {}


def test_narrowing_is_still_named_beside_a_wrong_permutation(tmp_path):
    before = "step.params['mode'] = 'CRD'\nx = x.astype('int32').astype('int64')"
    frame = run(tmp_path, [d2s("both", 3, dtype="int64")], before)
    placement, values = json.loads(frame.findings[0])
    assert (placement["diagnosis"], values["diagnosis"]) == ("wrong_mode", "unexplained")
    assert "computed CRD, asked for DCR; and values passed through int32" in values["detail"]
