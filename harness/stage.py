"""Where a worker is in a case, kept in memory that outlives it so that a crash can be placed.

The cell holds the check, the stage, and a count of the stages entered. The supervisor's timer
restarts when the count moves, so a case is not timed out for having many inputs.
"""

from __future__ import annotations

import itertools
import mmap
import struct

from opconform.harness.outcome import Check, Stage

SIZE = 6
_CHECKS, _STAGES = list(Check), list(Stage)
_STAGE_AND_COUNT = struct.Struct("<BI")
_entered = itertools.count(1)
_cell: bytearray | mmap.mmap = bytearray(SIZE)


def share(descriptor: int) -> None:
    global _cell
    _cell = mmap.mmap(descriptor, SIZE)


def enter_check(check: Check) -> None:
    _cell[0] = _CHECKS.index(check)


def enter_stage(stage: Stage) -> None:
    _STAGE_AND_COUNT.pack_into(_cell, 1, _STAGES.index(stage), next(_entered) % 2**32)


def position(cell: bytes | None = None) -> tuple[Check, Stage]:
    """This process's position, or the one in another's cell."""
    check, stage = (cell or _cell)[:2]
    return _CHECKS[check], _STAGES[stage]
