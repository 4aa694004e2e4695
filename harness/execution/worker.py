"""A worker: it owns an adapter and answers the harness's requests. Tensors never leave it."""

from __future__ import annotations

import gc
import time
from collections.abc import Sequence
from multiprocessing.connection import Connection

from opconform.harness.adapter import Adapter
from opconform.harness.case import Case
from opconform.harness.execution.loading import Launch, build_adapter, start_failure
from opconform.harness.execution.planning import MAX_PACK_BYTES, Unit, plan
from opconform.harness.graph import Graph
from opconform.harness.judge import inference_inputs, judge
from opconform.harness.outcome import Check, Status
from opconform.harness.script import Part, ScriptAdapter


def _script(adapter: Adapter, graphs: Sequence[Graph], check: Check) -> list[Part] | None:
    """The text that the check executes. Inference has a graph for each of `inference_inputs`."""
    if not isinstance(adapter, ScriptAdapter):
        return None
    if check is Check.GRADIENT:
        return adapter.gradient_script(graphs)
    if check in (Check.INFERENCE, Check.DYNAMIC_INFERENCE):
        asked = [(graph, dims) for graph in graphs for dims in inference_inputs(graph, check)]
        return adapter.inference_script([g for g, _ in asked], [dims for _, dims in asked])
    return adapter.run_script(graphs)


def _run(
    adapter: Adapter, channel: Connection, cases: Sequence[Case], units: list[Unit], wary: bool
) -> None:
    """Answer the units in turn. If `wary`, stop after one that raised."""
    for unit in units:
        began = time.perf_counter()
        outcomes = judge(adapter, unit.check, [cases[index] for index in unit.members])
        if cases[unit.members[0]].graph.nbytes > MAX_PACK_BYTES:
            gc.collect()  # a script's functions and variables form a cycle, which holds its model
        # An invalid call that went through may have written out of bounds. What that breaks must
        # not be blamed on the next case, so this process runs no more.
        tainted = unit.check is Check.REJECT and outcomes[0].status is Status.ACCEPTED_INVALID
        channel.send((outcomes, time.perf_counter() - began, tainted))
        if tainted or (wary and unit.raised(outcomes)):
            return


def serve(launch: Launch, channel: Connection) -> None:
    try:
        adapter, info = build_adapter(launch)
    except (Exception, SystemExit) as error:
        channel.send(start_failure(error))
        return
    channel.send(info)
    cases: Sequence[Case] = ()
    while True:
        request, sent, *arguments = channel.recv()
        cases = cases if sent is None else sent
        if request == "plan":
            channel.send(plan(adapter, cases, *arguments))
        elif request == "run":
            _run(adapter, channel, cases, *arguments)
        elif request == "canary":
            channel.send(judge(adapter, Check.PLACEMENT, arguments)[0])
        elif request == "script":
            channel.send(_script(adapter, *arguments))
        else:
            adapter.close()
            return
