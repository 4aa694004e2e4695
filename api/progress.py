"""Live progress on standard error: a bar on a terminal, and a rare plain line elsewhere."""

from __future__ import annotations

import contextlib
import sys
import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

_QUIET_SECONDS = 30.0  # between lines in a log


class Progress(contextlib.AbstractContextManager["Progress"]):
    def __init__(self) -> None:
        self._done = self._new = 0
        self._spoke = time.monotonic()
        self._bar: Bar | None = None

    def __call__(self, total: int, done: int, new: int) -> None:
        self._done += done
        self._new += new
        text = f"{self._done:,} of {total:,} results, {self._new:,} new failures"
        if sys.stderr.isatty():
            bar = self._bar = self._bar or _start_bar()
            bar.update(bar.task_ids[0], total=total, completed=self._done, description=text)
            bar.refresh()
        elif time.monotonic() - self._spoke > _QUIET_SECONDS:
            self._spoke = time.monotonic()
            print(text, file=sys.stderr, flush=True)

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()


def _start_bar() -> Bar:
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.BarColumn(),
        progress.TextColumn("{task.description}"),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
    )
    bar.add_task("")
    bar.start()
    return bar
