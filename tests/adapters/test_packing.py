"""Packing is only a way to go faster: on every target it changes no verdict."""

import contextlib

import pytest

from opconform.harness.execution.process import Server
from opconform.harness.execution.runner import Runner
from opconform.harness.target import builtin_adapter, parse_target, registered_adapters
from opconform.suites import load_cases

COMPILERS = {"executorch", "iree", "jax", "tvm"}  # slow with a model for each case


@pytest.mark.parametrize(
    ("name", "stride"),
    [(name, 101) for name in registered_adapters() if name not in COMPILERS]
    + [pytest.param(name, 3, marks=pytest.mark.nightly) for name in registered_adapters()],
)
def test_packed_and_unpacked_runs_agree(name, stride, need):
    need(name)
    target = parse_target(name)
    # Invalid cases never share a model, and what some do to memory differs from run to run.
    cases = [case for case in load_cases("@default") if case.graph.valid]
    adapter = builtin_adapter(target)
    cases = cases[:: stride * (10 if adapter.is_very_slow else 3 if adapter.is_slow else 1)]
    verdicts = []
    with contextlib.closing(Server(target)) as server:
        for pack in (True, False):
            with Runner(target, pack=pack, server=server) as runner:
                outcomes = runner.outcomes(cases)
            verdicts.append([(o.status, [f.check for f in o.findings]) for o in outcomes])
    assert verdicts[0] == verdicts[1]
    assert ("pass", []) in verdicts[0]
