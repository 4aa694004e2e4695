"""Adapters that misbehave on demand, and cases to run them on."""

import textwrap

import yaml

from opconform.harness.results.records import TARGET_OP

# For an inner pytest, which would spend seconds rewriting the plug-ins that frameworks bring.
PLAIN_ASSERTS = "--assert=plain"
_HEAD = """
import ctypes, os, signal, sys, time
from pathlib import Path
import numpy as np
import opconform
from opconform import Adapter, Unsupported
from opconform.harness.adapter import Program
from opconform.harness.outcome import Check

HERE = Path(__file__).parent

def right(step, x):
    # Its refusals are its own, as opconform's would count for nothing.
    try:
        return opconform.reference(step.op, x, quant=step.quant, **step.params)
    except ValueError as error:
        cause = str(error)
    raise ValueError(cause)

class Mine(Adapter):
    name = "mine"
"""


def write_adapter(folder, before="pass", members="", name="mine.py"):
    """A right adapter, but for the code that runs `before` each call and its further `members`."""
    apply = f"def apply(self, step, x):\n{_block(before)}\n    return right(step, x)\n"
    path = folder / name
    path.write_text(f"{_HEAD}{_block(apply)}\n{_block(members)}\n")
    return str(path)


def _block(code):
    return textwrap.indent(textwrap.dedent(code), "    ")


def d2s(name, width=1, **keys):
    """A valid case that adapters can tell by its width. Twins have height 1; these have 2."""
    case = {"name": name, "op": "depth_to_space", "shape": [1, 8, 2, width], "block_size": 2}
    return case | keys


def invalid(name="bad", **keys):
    return d2s(name, shape=[1, 6, 2, 3], expect="reject") | keys


def write_cases(folder, cases, name="c.yaml"):
    """`cases` may be a count, for w1, w2... of those widths."""
    if isinstance(cases, int):
        cases = [d2s(f"w{width}", width) for width in range(1, cases + 1)]
    path = folder / name
    path.write_text(yaml.safe_dump({"cases": cases}))
    return str(path)


def column(frame, name="status"):
    """A column by the cases' names."""
    cases = frame[frame.op != TARGET_OP]
    return dict(zip(cases.case_id.str.partition("/")[2], cases[name], strict=True))


def not_passed(frame):
    """The target's own failures come together, under `target`."""
    own = " ".join(frame.status[frame.op == TARGET_OP])
    statuses = column(frame) | ({"target": own} if own else {})
    return {name: status for name, status in statuses.items() if status != "pass"}
