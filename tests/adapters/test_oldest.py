"""A release that an adapter cannot drive is said to be one, and is not blamed."""

import configparser
import re
from pathlib import Path

import pytest
import tomllib
from packaging.requirements import Requirement
from packaging.version import Version
from support.trials import case, verdicts

import opconform
from opconform.harness.target import builtin_adapter, parse_target, registered_adapters

ROOT = Path(__file__).parents[2]
ON_AN_INDEX = [name for name in registered_adapters() if name != "armnn"]
ADAPTER = """\
from opconform.harness.script import Package, ScriptAdapter

class Old(ScriptAdapter):
    name = "old"

    def packages(self):
        return [Package("sdk", "sdk", "2.10")]

    def build_program(self, graphs):
        return opconform.Adapter.build_program(self, graphs)

    def apply(self, step, x):
        return x
"""
CASES = "cases: [{name: same, op: depth_to_space, shape: [1, 1, 2, 2], block_size: 1}]"


def packages(target):
    return builtin_adapter(parse_target(target)).packages()


@pytest.mark.parametrize(
    ("version", "status"),
    [("2.9.1", "not_run"), ("2.10.0rc1", "pass"), ("2.10+local", "pass"), ("nightly", "pass")],
)
def test_an_older_release_is_not_run(tmp_path, version, status):
    (tmp_path / "sdk.py").write_text(f"__version__ = {version!r}")
    (tmp_path / "old.py").write_text(f"import opconform\n{ADAPTER}")
    (tmp_path / "c.yaml").write_text(CASES)
    run = opconform.run(
        [tmp_path / "c.yaml"], targets=[str(tmp_path / "old.py")], out=tmp_path / "run", jobs=1
    )
    assert set(run["status"]) == {status}
    said = "adapter needs a later release of sdk: 2.10 or newer, not 2.9.1"
    assert (said in run["detail"][0]) == (status == "not_run")


@pytest.mark.parametrize("target", [*ON_AN_INDEX, "tvm:from=tflite", "tvm:from=onnx"])
def test_the_extras_ask_for_the_oldest_releases(target):
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = extras["optional-dependencies"]
    wanted = map(Requirement, [*extras[parse_target(target).name], *extras["routes"]])
    floors = {requirement.name: str(requirement.specifier) for requirement in wanted}
    for package in packages(target):
        assert package.name == "jaxlib" or floors[package.name] == f">={package.oldest}"


def oldest_cell(name):
    tox = configparser.ConfigParser(interpolation=None)
    tox.read(ROOT / "tox.ini")
    return re.search(rf"^{name}-oldest: -t (\S+)", tox["testenv"]["targets"], re.M)[1]


@pytest.mark.parametrize("name", ON_AN_INDEX)
def test_the_nightly_matrix_runs_the_oldest_release(name):
    oldest = Version(packages(name)[0].oldest).release
    assert Version(parse_target(oldest_cell(name)).version).release[: len(oldest)] == oldest


@pytest.mark.nightly
def test_tvm_0_26_takes_unknown_sizes(need):
    need("index")
    item = case("depth_to_space", [1, 8, 2, 3], block_size=2)
    assert verdicts("tvm==0.26.0:shapes=dynamic", [item]) == ["pass"]


@pytest.mark.nightly
def test_onnx_1_14_parses_a_node_with_inputs_left_out(need):
    need("index")
    item = case("resize_nearest", [1, 1, 2, 2], dtype="int8", sizes=[4, 4])
    assert verdicts("onnx==1.14.0", [item]) == ["pass"]
