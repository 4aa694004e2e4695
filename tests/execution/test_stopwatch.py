import os
import signal
import subprocess
import sys
import time

import psutil

from opconform.harness.execution.stopwatch import Stopwatch

WORKER = """
import os, time
if not os.fork():
    while time.process_time() < 0.1: pass
    print(flush=True)
    time.sleep(600)
while True: pass
"""


def test_a_worker_that_waits_for_a_processor_pays_for_its_childs_time_only_once():
    command = [sys.executable, "-c", WORKER]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as started:
        try:
            started.stdout.readline()
            worker, watch = psutil.Process(started.pid), Stopwatch(started.pid)
            (child,) = worker.children()
            before = sum(worker.cpu_times()[:2])
            for lap in range(1, 61):
                if lap % 10 == 0:  # as if other programs had the processors
                    worker.suspend()
                    time.sleep(0.1)
                    worker.resume()
                    while worker.status() != psutil.STATUS_RUNNING:
                        time.sleep(0.001)
                watch.lap()
            used = sum(worker.cpu_times()[:2]) - before + sum(child.cpu_times()[:2])
        finally:
            os.killpg(started.pid, signal.SIGKILL)
    assert watch.charged <= used + 0.01
