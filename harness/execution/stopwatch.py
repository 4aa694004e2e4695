"""The time that a worker is answerable for: not what it spends waiting for a processor."""

from __future__ import annotations

import contextlib
import itertools
import time
from pathlib import Path

_MAX_LAP = 0.5  # seconds; in a longer one the harness itself was stopped or starved
# Finding a worker's children reads every process there is, so while one runs it is seldom done.
_SEARCH_LAPS = 10


class Stopwatch:
    """Times one call. While the worker or a child of it could run, only CPU time counts."""

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._family = [pid]  # with the children that were last found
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
        used, runnable, self.resident = _activity(self._family)
        if not runnable or not next(self._laps) % _SEARCH_LAPS:
            self._family = [self._pid, *_children(self._pid)]
            used, runnable, self.resident = _activity(self._family)
        seconds = min(now - self._lapped, _MAX_LAP)
        if runnable:
            seconds = 0 if self._used is None else min(seconds, max(0, used - self._used))
        self.charged += seconds
        self._lapped, self._used = now, used


def _wants_processor(pid: int) -> bool:
    threads = Path(f"/proc/{pid}/task").glob("*/stat")
    return any(thread.read_bytes().rpartition(b") ")[2].startswith(b"R") for thread in threads)


def _children(pid: int) -> list[int]:
    import psutil

    with contextlib.suppress(psutil.Error):
        return [child.pid for child in psutil.Process(pid).children(recursive=True)]
    return []


def _activity(pids: list[int]) -> tuple[float, bool, int]:
    """Of some processes: CPU seconds, whether any wants a processor, and the most memory."""
    import psutil

    used, runnable, resident = 0.0, False, 0
    for pid in pids:
        with contextlib.suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            used += sum(process.cpu_times()[:4])
            resident = max(resident, process.memory_info().rss)
            runnable = runnable or _wants_processor(pid)
    return used, runnable, resident
