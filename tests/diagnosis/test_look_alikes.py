"""Different faults that give one output on some inputs."""

import numpy as np
import pytest

import opconform
from opconform.harness.assembly import build_graph
from opconform.harness.case import Case
from opconform.harness.outcome import Check
from opconform.harness.worker.judge import judge


def findings(kernel, shape, op, **params):
    class Wrong(opconform.Adapter):
        name = "wrong"

        def apply(self, step, x):
            with np.errstate(invalid="ignore"):
                return kernel(x)

    case = Case("c/c", build_graph(shape, "int32", None, [(op, params)]))
    (outcome,) = judge(Wrong(), Check.PLACEMENT, [case], memory=False)
    return {finding.check: finding for finding in outcome.findings}


@pytest.mark.parametrize(
    ("kernel", "code"),
    [
        (lambda x: x[np.arange(0, x.size, 7) % 2**16], "unexplained"),
        (lambda x: x[::7].astype(np.uint16).astype(x.dtype), "precision_loss"),
    ],
)
def test_offsets_that_wrap_are_told_from_values_that_do(kernel, code):
    found = findings(kernel, (70_000,), "slice", starts=[0], ends=[70_000], strides=[7])
    assert found[Check.PLACEMENT].diagnosis == found[Check.VALUES].diagnosis == code


@pytest.mark.parametrize("indices", [[2, 1, 0], [1, 0], [2, 0, 0]])
def test_a_gather_that_copies_its_input_has_not_misread_its_indices(indices):
    found = findings(lambda x: x[: len(indices)].copy(), (3, 2), "gather", indices=indices)
    assert found[Check.PLACEMENT].diagnosis == "not_moved"
