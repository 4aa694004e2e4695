"""Where a worker is in a case, kept in memory that outlives it so that a crash can be placed.

The cell holds the check, the stage, a count of the stages entered, and whether the adapter is
running. The supervisor's timer restarts when the cell changes, so a case is timed out neither for
having many inputs nor for the time that we take to judge them.
"""

from __future__ import annotations

import itertools
import mmap
import struct

from opconform.harness.outcome import Check, Stage

SIZE = 7
_CHECKS, _STAGES = list(Check), list(Stage)
_ENTRY = struct.Struct("<BI?")
_entered = itertools.count(1)
_cell: bytearray | mmap.mmap = bytearray(SIZE)


def share(descriptor: int) -> None:
    global _cell
    _cell = mmap.mmap(descriptor, SIZE)


def enter_check(check: Check) -> None:
    _cell[0] = _CHECKS.index(check)


def enter_stage(stage: Stage) -> None:
    _ENTRY.pack_into(_cell, 1, _STAGES.index(stage), next(_entered) % 2**32, True)


def leave_adapter() -> None:
    _cell[SIZE - 1] = False


def in_adapter(cell: bytes) -> bool:
    return bool(cell[SIZE - 1])


def position(cell: bytes | None = None) -> tuple[Check, Stage]:
    """This process's position, or the one in another's cell."""
    check, stage = (cell or _cell)[:2]
    return _CHECKS[check], _STAGES[stage]
