"""Timing a whole process, and watching its memory."""

import contextlib
import os
import subprocess
import tempfile
import threading
import time
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    seconds: float
    own_bytes: int  # the peak resident size of the process itself
    total_bytes: int  # the peak of its sum with those of all its descendants


def measure(command, environment=None, cwd=None, codes=(0,), interval=0.25) -> Cost:
    own = total = 0
    done = threading.Event()

    def watch(process: psutil.Process) -> None:
        nonlocal own, total
        while not done.wait(interval):
            with contextlib.suppress(psutil.Error):
                sizes = [p.memory_info().rss for p in (process, *process.children(recursive=True))]
                own, total = max(own, sizes[0]), max(total, sum(sizes))

    with tempfile.TemporaryFile() as output:
        began = time.perf_counter()
        child = psutil.Popen(
            list(map(str, command)),
            # With cached bytecode, as after any `pip install`.
            env=os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | (environment or {}),
            cwd=cwd,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
        threading.Thread(target=watch, args=[child], daemon=True).start()
        code = os.waitstatus_to_exitcode(os.waitpid(child.pid, 0)[1])
        seconds = time.perf_counter() - began
        done.set()
        if code not in codes:
            output.seek(0)
            raise SystemExit(f"{command} exited with {code}:\n{output.read()[-3000:].decode()}")
    return Cost(seconds, own, total)
