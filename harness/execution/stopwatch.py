"""The time that a worker is answerable for: not what it spends waiting for a processor."""

from __future__ import annotations

import contextlib
import itertools
import time
from pathlib import Path

_MAX_LAP = 0.5  # seconds; in a longer one the harness itself was stopped or starved
_CHILDREN_EVERY = (
    10  # laps, while the worker itself runs: finding them reads every process there is
)


class Stopwatch:
    """Times one call. While the worker or a child of it could run, only CPU time counts."""

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._began = self._lapped = time.monotonic()
        self._used: float | None = None
        self._laps = itertools.count(1)
        self.charged = 0.0
        self.resident = 0  # bytes, of the largest of those processes at the last lap

    @property
    def elapsed(self) -> float:
        return self._lapped - self._began

    def lap(self) -> None:
        now = time.monotonic()
        used, runnable, self.resident = _activity(self._pid, with_children=False)
        if not runnable or not next(self._laps) % _CHILDREN_EVERY:
            used, runnable, self.resident = _activity(self._pid, with_children=True)
        seconds = min(now - self._lapped, _MAX_LAP)
        if runnable:
            seconds = 0 if self._used is None else min(seconds, max(0, used - self._used))
        self.charged += seconds
        self._lapped, self._used = now, used


def _wants_processor(pid: int) -> bool:
    threads = Path(f"/proc/{pid}/task").glob("*/stat")
    return any(thread.read_bytes().rpartition(b") ")[2].startswith(b"R") for thread in threads)


def _activity(pid: int, with_children: bool) -> tuple[float, bool, int]:
    """Of a process and its children: CPU seconds, whether any wants a processor, most memory."""
    import psutil

    used, runnable, resident = 0.0, False, 0
    with contextlib.suppress(psutil.Error):
        root = psutil.Process(pid)
        for process in (root, *(root.children(recursive=True) if with_children else ())):
            with contextlib.suppress(psutil.Error, OSError):
                used += sum(process.cpu_times()[:4])
                resident = max(resident, process.memory_info().rss)
                runnable = runnable or _wants_processor(process.pid)
    return used, runnable, resident
