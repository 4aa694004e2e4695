"""A worker: it owns an adapter and answers the harness's requests. Tensors never leave it."""

from __future__ import annotations

import functools
import gc
import time
from collections.abc import Iterator, Sequence
from multiprocessing.connection import Connection

from opconform.harness.adapter import Adapter
from opconform.harness.case import Case
from opconform.harness.device.adapter import DeviceAdapter
from opconform.harness.dtypes import import_extended_dtypes
from opconform.harness.graph import Graph
from opconform.harness.outcome import Check, Finding, Outcome, Stage, Status, failure
from opconform.harness.script import Part, ScriptAdapter
from opconform.harness.stage import enter_check, enter_stage
from opconform.harness.worker.isolation import in_own_process
from opconform.harness.worker.judge import TURNS, describe, inference_call, judge
from opconform.harness.worker.loading import Launch, build_adapter, start_failure
from opconform.harness.worker.messages import (
    Apply,
    Close,
    FindRun,
    ListTurns,
    Load,
    Message,
    PlanBatch,
    Reply,
    RunUnits,
    Task,
    TimeLimit,
    WriteScript,
    ends_turn,
)
from opconform.harness.worker.planning import MAX_PACK_BYTES, plan
from opconform.harness.worker.streaming import failing_run, stream


def _script(adapter: Adapter, graphs: Sequence[Graph], check: Check) -> list[Part] | None:
    """The text that the check executes. Inference has a graph for each of `inference_inputs`."""
    if not isinstance(adapter, ScriptAdapter):
        return None
    if check is Check.GRADIENT:
        return adapter.gradient_script(graphs)
    if check in (Check.INFERENCE, Check.DYNAMIC_INFERENCE):
        return adapter.inference_script(*inference_call(graphs, check))
    return adapter.run_script(graphs)


def _reply(adapter: Adapter, task: Task) -> Reply:
    began = time.perf_counter()
    outcomes = judge(adapter, *task)
    if task.cases[0].graph.nbytes > MAX_PACK_BYTES:
        gc.collect()  # a script's functions and variables form a cycle, which holds its model
    return Reply(outcomes, time.perf_counter() - began)


def _replies(adapter: Adapter, tasks: list[Task], canary: Case | None = None) -> Iterator[Reply]:
    if isinstance(adapter, DeviceAdapter):
        return stream(adapter, [case for task in tasks for case in task.cases], canary)
    if adapter.isolated:
        return (in_own_process(functools.partial(_reply, adapter, task)) for task in tasks)
    return (_reply(adapter, task) for task in tasks)


def _close(adapter: Adapter) -> Reply:
    enter_check(Check.PLACEMENT)
    enter_stage(Stage.CLOSE)
    try:
        adapter.close()
    except Exception as error:
        cause = type(error).__name__
        finding = Finding(Check.PLACEMENT, Status.ERROR, describe(error), Stage.CLOSE, cause=cause)
        return Reply([failure(finding)])
    return Reply([Outcome(Status.PASS)])


def serve(launch: Launch, channel: Connection) -> None:
    try:
        adapter, info = build_adapter(launch)
    except (Exception, SystemExit) as error:
        channel.send(start_failure(error))
        return
    if adapter.isolated:
        import_extended_dtypes()
    channel.send(info)
    cases: Sequence[Case] = ()
    while True:
        message: Message = channel.recv()
        match message:
            case Load():
                cases = message.cases
            case PlanBatch(pack, try_unsupported):
                channel.send(plan(adapter, cases, pack, try_unsupported))
            case RunUnits(units, wary, canary):
                tasks = [Task(check, tuple([cases[i] for i in held])) for check, held in units]
                for task, reply in zip(tasks, _replies(adapter, tasks, canary), strict=False):
                    channel.send(reply)
                    if ends_turn(task.check, reply.outcomes, wary and not reply.vouched):
                        break
            case Task():
                channel.send(next(_replies(adapter, [message])))
            case TimeLimit(seconds) if isinstance(adapter, DeviceAdapter):
                adapter.session.limit = seconds
            case FindRun(case, finding):
                channel.send(
                    failing_run(adapter, case, finding)
                    if isinstance(adapter, DeviceAdapter)
                    else None
                )
            case WriteScript(graphs, check):
                channel.send(_script(adapter, graphs, check))
            case ListTurns(graphs, check):
                channel.send(TURNS[check](adapter, graphs))
            case Apply(function, arguments):
                channel.send(function(adapter, *arguments))
            case Close():
                channel.send(_close(adapter))
                return
