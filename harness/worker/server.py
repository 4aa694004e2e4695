"""The process that imports a framework once and forks its workers, so that a crash is cheap.

It never runs an operator, as thread pools do not survive a fork. When the harness goes away,
even by `kill -9`, its socket closes and the server takes every worker with it.
"""

from __future__ import annotations

import contextlib
import ctypes
import gc
import os
import signal
import socket
import sys
import traceback
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NoReturn

from opconform.harness import stage
from opconform.harness.dtypes import import_extended_dtypes
from opconform.harness.worker import serving
from opconform.harness.worker.loading import Launch, preload, start_failure

_PR_SET_PDEATHSIG = 1


def _become_worker(launch: Launch, channel: int, output: int, cell: int) -> NoReturn:
    code = 1
    try:
        os.setpgid(0, 0)
        os.dup2(output, 1)
        os.dup2(output, 2)
        os.close(output)
        os.set_inheritable(channel, False)
        stage.share(cell)
        if sys.platform == "linux":
            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
            with contextlib.suppress(OSError):  # be the first to go when memory runs out
                Path("/proc/self/oom_score_adj").write_text("1000")
        # Named, so that it stays open until the exit: once it closes, the harness kills us, and
        # would report that signal in place of the adapter's own exit code and message.
        connection = Connection(channel)
        serving.serve(launch, connection)
        code = 0
    except SystemExit as leaving:
        code = leaving.code if isinstance(leaving.code, int) else int(leaving.code is not None)
        if isinstance(leaving.code, str):
            print(leaving.code, file=sys.stderr)
    except BaseException:
        traceback.print_exc()
    finally:
        with contextlib.suppress(Exception):
            sys.stdout.flush()
            sys.stderr.flush()
        os._exit(code)


def _end(pid: int) -> int:
    """Kill a worker and all that it started. Gives its exit code, or minus its signal."""
    for kill in (os.killpg, os.kill):  # a worker just forked has no group of its own yet
        with contextlib.suppress(ProcessLookupError, PermissionError):
            kill(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def serve(descriptor: int) -> NoReturn:
    os.set_inheritable(descriptor, False)
    control = Connection(descriptor)
    carrier = socket.socket(fileno=os.dup(descriptor))
    workers: set[int] = set()
    replacing = False  # a worker has ended, so more may
    try:
        launch = Launch(*control.recv())
        try:
            preload(launch)
        except Exception as error:
            control.send(start_failure(error))
            raise EOFError from None
        gc.freeze()  # a collection in a worker would copy every page that the import wrote
        gc.enable()
        control.send(None)
        while True:
            request, argument = control.recv()
            if request == "fork":
                if replacing:
                    import_extended_dtypes()
                descriptors = socket.recv_fds(carrier, 1, 3)[1]
                sys.stdout.flush()
                if not (pid := os.fork()):
                    control.close()
                    carrier.close()
                    _become_worker(launch._replace(**argument), *descriptors)
                workers.add(pid)
                for inherited in descriptors:
                    os.close(inherited)
                control.send(pid)
            elif request == "has_ended":
                flags = os.WEXITED | os.WNOHANG | os.WNOWAIT
                control.send(hasattr(os, "waitid") and bool(os.waitid(os.P_PID, argument, flags)))
            else:
                workers.remove(argument)
                replacing = True
                control.send(_end(argument))
    except (EOFError, ConnectionError):
        pass
    finally:
        for pid in workers:
            _end(pid)
    os._exit(0)  # frameworks' exit handlers take seconds and have nothing to save
