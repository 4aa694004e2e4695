"""A real environment from this machine's Debian mirror, with Arm NN 23.08 in it."""

import json
import subprocess

import pytest
from support.trials import case, verdicts

from opconform.cli import main
from opconform.harness.arm.debian import system_mirror


@pytest.fixture(scope="module")
def python(need, tmp_path_factory):
    need("qemu-aarch64", "apt-get", "index")
    if not system_mirror():
        pytest.skip("this machine has no source of Debian's archive")
    folder = tmp_path_factory.mktemp("arm") / "an arm's folder"
    assert main(["arm", str(folder), "-t", "armnn", "--cpu", "cortex-a53"]) == 0
    return folder / "bin/python"


def test_a_second_call_needs_no_mirror_and_builds_nothing(python):
    built = python.resolve()
    words = ["-t", "armnn", "--cpu", "cortex-a53", "--mirror", "file:/absent"]
    assert main(["arm", str(python.parents[1]), *words]) == 0
    assert python.resolve() == built


def test_the_interpreter_can_start_itself(python):
    child = "import platform; print(platform.machine())"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    assert subprocess.check_output([python, "-c", parent], text=True) == "aarch64\n"


@pytest.mark.parametrize("backend", ["CpuAcc", "CpuRef"])
def test_constants_and_the_newer_layers_pass(python, backend):
    conv, shape = {"op": "conv2d", "kernel_shape": [2, 3]}, [2, 4, 5, 6]
    flatten = {"op": "reshape", "shape": [-1]}
    cases = [
        case([{**conv, "out_channels": 8}, flatten], shape),
        case([{**conv, "group": 4}, flatten], shape),
        case([{**conv, "group": 6, "layout": "NHWC"}, flatten], shape),
        case("gather", shape, indices=[2, 0], axis=1, index_dtype="int32"),
        case("tile", [2, 3], reps=[3, 2]),
        case("channel_shuffle", [1, 6, 2, 3], groups=2),
        case("border_pad", [4, 5], pad_width=[[1, 2], [3, 0]], border="symmetric"),
        case("transpose", [2, 3, 4], axes=[1, 2, 0]),
    ]
    target = f"armnn:device={backend},python={python}"
    assert verdicts(target, cases) == ["pass"] * len(cases)


@pytest.mark.nightly
def test_a_defect_of_neon_is_recorded_with_its_machine_and_confirmed(python, tmp_path):
    run, bugs = tmp_path / "run", tmp_path / "bugs"
    target = f"armnn:device=CpuAcc,python={python}"
    assert main(["run", "--id", "graphs_fused/reflect-conv", "-t", target, "--out", str(run)]) == 0
    [entry] = json.loads((run / "run.json").read_text())["targets"]
    assert entry["family"] == "armnn:device=CpuAcc on aarch64 under qemu"
    assert "asimd" in entry["cpu_features"]
    assert "asimddp" not in entry["cpu_features"]  # a Cortex-A53 has none

    main(["triage", str(run), "--include-known", "--out", str(bugs), "--shrink-seconds", "5"])
    [script] = bugs.glob("*/repro.py")
    assert "under qemu" in script.read_text()
    ran = subprocess.run([python, script], capture_output=True, text=True, check=False)
    assert ran.returncode == 1
    assert "FAIL" in ran.stderr
