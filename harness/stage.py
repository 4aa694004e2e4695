"""Where a worker is in a case, kept in memory that outlives it so that a crash can be placed."""

from __future__ import annotations

import mmap

from opconform.harness.outcome import Check, Stage

SIZE = 2
_CHECKS, _STAGES = list(Check), list(Stage)
_cell: bytearray | mmap.mmap = bytearray(SIZE)


def share(descriptor: int) -> None:
    global _cell
    _cell = mmap.mmap(descriptor, SIZE)


def enter_check(check: Check) -> None:
    _cell[0] = _CHECKS.index(check)


def enter_stage(stage: Stage) -> None:
    _cell[1] = _STAGES.index(stage)


def position(cell: bytes | None = None) -> tuple[Check, Stage]:
    """This process's position, or the one in another's cell."""
    check, stage = (cell or _cell)[:SIZE]
    return _CHECKS[check], _STAGES[stage]
