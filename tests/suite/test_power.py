"""The default suite catches every wrong kernel, and raises no false alarm on a right one."""

import pytest
from support.definitions import Independent
from support.wrong_kernels import NAMED
from support.wrong_kernels_base import default_cases, refuse
from support.wrong_kernels_lax import LAX
from support.wrong_kernels_subtle import HUGE, SUBTLE

from opconform.harness.outcome import Check, Status
from opconform.harness.worker.judge import judge
from opconform.suites import load_cases

LARGE = 2**20


def _name(kernel):
    return kernel.name


@pytest.mark.parametrize(
    "kernel",
    [*NAMED, *SUBTLE, *LAX, *(pytest.param(k, marks=pytest.mark.nightly) for k in HUGE)],
    ids=_name,
)
def test_a_wrong_kernel_is_caught(kernel):
    _, findings = next(kernel.failures(default_cases()), (None, None))
    assert findings, "no case catches it"
    # A slip in the wrong kernel's own code must not count as a catch.
    assert (findings[0].status is Status.ERROR) == (kernel.fault is refuse)


class Unguarded(Independent):
    guarded = "none"  # guarding each of its many index arrays takes most of the time


def _alarms(adapter, cases):
    outcomes = (
        (
            case.id,
            judge(adapter(), Check.PLACEMENT if case.graph.valid else Check.REJECT, [case]),
        )
        for case in cases
    )
    return {name: outcome for name, (outcome,) in outcomes if outcome.status is not Status.PASS}


def test_a_right_kernel_gets_no_false_alarm():
    assert not _alarms(Unguarded, (case for case in default_cases() if case.graph.nbytes < LARGE))


@pytest.mark.nightly
def test_a_right_kernel_gets_no_false_alarm_with_guards_and_on_large_cases():
    # Past 2^28 bytes, the index arrays of the second definition take too much memory.
    nightly = [case for case in load_cases(["@nightly"]) if case.graph.nbytes < 2**28]
    assert not _alarms(Independent, [*default_cases(), *nightly])
