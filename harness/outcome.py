"""What happened when one case met one target."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum
from typing import Any, NamedTuple


class _Word(str, Enum):
    def __str__(self) -> str:
        return str(self.value)


class Status(_Word):
    PASS = "pass"
    MISMATCH = "mismatch"
    ACCEPTED_INVALID = "accepted_invalid"
    ERROR = "error"
    CRASH = "crash"
    TIMEOUT = "timeout"
    UNSUPPORTED = "unsupported"
    DESELECTED = "deselected"
    NOT_RUN = "not_run"


# The statuses that blame the target. Only these can be known issues.
FAILURES = (Status.MISMATCH, Status.ACCEPTED_INVALID, Status.ERROR, Status.CRASH, Status.TIMEOUT)


class Check(_Word):
    PLACEMENT = "placement"  # tracers, and the file's own input, land where they belong
    VALUES = "values"  # the dtype's hard values survive
    INPUT = "input"  # the input is left as it was
    OTHER_SHAPES = "other_shapes"  # a model with unknown sizes is right at others, and then again
    OTHER_PARAMETERS = "other_parameters"  # one that takes its parameters is right with others
    REJECT = "reject"  # an invalid case is refused
    INFERENCE = "inference"  # the shape inferred without running
    DYNAMIC_INFERENCE = "dynamic_inference"  # the same, with some sizes unknown
    GRADIENT = "gradient"
    MEMORY = "memory"  # it stays within its buffers, wherever they lie


class Stage(_Word):
    BUILD = "build"
    CONVERT = "convert"
    COMPILE = "compile"
    RUN = "run"
    CLOSE = "close"


# Starts an `executed` in which none of the kernels under test took part. That is never a pass.
FELL_BACK = "fell back to "


class Support(_Word):
    """Why a target declares a case unsupported."""

    INEXPRESSIBLE = "inexpressible"  # the framework has no call for it
    NOT_OFFERED = "not_offered"  # the call can be made, but nothing promises that it works
    LACKING = "lacking"  # the specification promises it, and the runtime lacks it


class Finding(NamedTuple):
    """One check that failed."""

    check: Check
    status: Status
    detail: str
    stage: Stage = Stage.RUN
    diagnosis: str | None = None
    sample: Mapping[str, Any] | None = None  # see `diagnosis.sample`
    returned: dict[str, Any] | None = None  # what came back, in terms that a rule can pin
    cause: str = ""  # the type of the exception, or the way in which the process died
    twin: int | None = None  # the place in `twins(graph)` of the valid twin that failed
    beside: bool = False  # it fails only beside the cases in the outcome's `pack`
    reduction: int | None = None  # the place in `reductions(graph)` of one that fails too,
    reduced: Finding | None = None  # and how it fails
    note: str = ""  # our own words about the circumstances, with which `detail` begins

    def noted(self, note: str) -> Finding:
        return self._replace(detail=note + self.detail, note=note + self.note)

    @property
    def message(self) -> str:
        """The detail without the note: of an error, only the vendor's words."""
        return self.detail.removeprefix(self.note)


class Outcome(NamedTuple):
    """A failure's status and detail are those of its first finding."""

    status: Status
    detail: str = ""
    findings: tuple[Finding, ...] = ()
    api: str = ""  # the framework's call
    executed: str = ""  # what really ran, where that can be seen
    seconds: float = 0.0
    pack: tuple[str, ...] = ()  # the cases it shared a model with, if it fails only beside them
    support: Support | None = None  # if declared unsupported, even where it was then tried


def failure(*findings: Finding, **fields: Any) -> Outcome:
    return Outcome(findings[0].status, findings[0].detail, findings, **fields)
