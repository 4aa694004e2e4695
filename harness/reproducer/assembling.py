"""Putting a reproducer together from the source that the adapter itself ran."""

from __future__ import annotations

import ast
import re
import symtable
import sys
import textwrap
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from opconform.harness.casefiles.problems import printable
from opconform.harness.diagnosis import POISON, poison_byte
from opconform.harness.execution.runner import Runner
from opconform.harness.graph import Graph
from opconform.harness.homes import without_home
from opconform.harness.memory.faults import as_it_shows
from opconform.harness.outcome import Check, Status
from opconform.harness.reproducer import checks, embedding, fixed, guarding, private, replaying
from opconform.harness.reproducer.failed import FailedCheck
from opconform.harness.results.signature import failing_part
from opconform.harness.script import parameters_statement
from opconform.harness.target import is_builtin
from opconform.harness.telemetry import TELEMETRY_OFF
from opconform.harness.worker.judge import TURNS

# Statements that only work before a framework is imported.
_SETTING = re.compile(r"os\.environ\b|sys\.modules\[")
_HELPERS = (
    "atexit",
    "base64",
    "collections",
    "faulthandler",
    "hashlib",
    "json",
    "os",
    "subprocess",
    "sys",
    "zlib",
)


class ScriptDraft(NamedTuple):
    """A reproducer without its closing check, and the checks to choose from."""

    title: str
    calls: str  # with imports anywhere among them
    checks: Sequence[str]
    adapter: embedding.Embedded | None
    watched: bool  # it runs in a child process
    recorded: dict[str, str]  # for an adapter that replays; it grows as the script is tried
    variables: Mapping[str, str] = {}  # what the script takes from its environment
    poison: int = POISON
    fills_heap: bool = False  # with that byte, as a worker does

    def text(self, check: str) -> str:
        if _assigned(self.calls) & _assigned(check):
            # `run` may still need the vendor's variable of that name.
            check = f"def check():\n{textwrap.indent(check, '    ')}\n\ncheck()"
        imports, settings, body = _gather(f"{self.calls}\n\n{check}".rstrip() + '\nprint("\\nOK")')
        if self.adapter:
            # In a function, our names cannot replace the adapter's own.
            main = f"def reproduce():\n{textwrap.indent(body, '    ')}\n\n\nreproduce()"
            body = f"{self.adapter.source}\n\n\n{main}"
            if self.adapter.replays:
                body = f"{replaying.table(self.recorded)}\n\n{body}"
        body, *settings = (private.publishable(code, self.variables) for code in (body, *settings))
        whole = "\n".join([*imports, body])
        quiet = [line for name, line in TELEMETRY_OFF.items() if self.adapter or name in whole]
        settings = list(dict.fromkeys([*quiet, *settings]))
        watcher = [fixed.call_of(fixed.watch_from_outside)] if self.watched else []
        if self.fills_heap:
            watcher.insert(0, fixed.call_of(fixed.restart_with_filled_heap, hex(self.poison)))
        used = "\n".join([*settings, *watcher, body])
        helpers = [f"import {name}" for name in _HELPERS if re.search(rf"\b{name}\.", used)]
        arrays = ["import ml_dtypes"] if "ml_dtypes." in body else []
        arrays += ["import numpy as np"] if re.search(r"\bnp\.", body) else []
        imports = list(dict.fromkeys([*helpers, *arrays, *imports]))
        standard = [line for line in imports if _is_standard(line)]
        sections = [
            [f"# {line}" for line in textwrap.wrap(without_home(printable(self.title)), 98)],
            self.adapter.futures if self.adapter else [],
            sorted(standard),
            settings,
            watcher,
            [line for line in imports if line not in standard],
            [body],
        ]
        return "\n\n".join("\n".join(lines).strip() for lines in sections if lines) + "\n"


def _assigned(code: str) -> set[str]:
    symbols = symtable.symtable(code, "repro.py", "exec").get_symbols()
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned()}


def _is_standard(statement: str) -> bool:
    return re.split(r"[ .,]", statement)[1] in sys.stdlib_module_names


def _gather(code: str) -> tuple[list[str], list[str], str]:
    """The code's outermost imports, the settings that must precede them, and the rest."""
    lines: list[str | None] = [*code.split("\n")]
    imports, settings = [], []
    for node in ast.parse(code).body:
        source = ast.get_source_segment(code, node) or ""
        if isinstance(node, ast.Import | ast.ImportFrom):
            imports.append(ast.unparse(node))
        elif _SETTING.match(source):
            settings.append(source)
        else:
            continue
        start, end = node.lineno - 1, node.end_lineno or node.lineno
        while start and (lines[start - 1] or "").startswith("#"):
            start -= 1  # its comment would be left above something else
        lines[start:end] = [None] * (end - start)
    rest = "\n".join(line for line in lines if line is not None)
    return imports, settings, re.sub(r"\n{4,}", "\n\n\n", rest).strip()


def _in_turn(runner: Runner, failure: FailedCheck, graphs: Sequence[Graph]) -> str:
    """One model with one set of shapes or parameters after another, each time with its check."""
    check, blocks = failure.finding.check, [checks.one_turn(failure, graphs)]
    for turn in runner.turns(graphs, check):
        lines = ["# The same model again."]
        if check is Check.OTHER_PARAMETERS:
            lines.append(parameters_statement(runner.script(turn, check) or ()))
        blocks.append("\n".join([*lines, checks.one_turn(failure, turn)]))
    return "\n\n".join(blocks)


def draft_script(runner: Runner, timeout: float, failure: FailedCheck, title: str) -> ScriptDraft:
    """Raises CannotEmbed, or StartError if the target is lost."""
    finding = failure.finding
    graphs = [case.graph for case in failure.beside or [failure.case]]
    parts = runner.script(graphs, finding.check)
    kept = [part for part in parts or () if not part.for_report]
    compiles_models = any("compile_model(model)" in part.code for part in kept)
    adapter, opening = None, []
    if not is_builtin(runner.location) and (parts is None or compiles_models):
        adapter = embedding.embed(runner.location)
        opening.append(embedding.construction(adapter, runner.target.options, compiles_models))
    if parts is None:
        if failing_part(finding) or failure.beside:
            raise embedding.CannotEmbed("the failure is in a method that takes opconform's graphs")
        opening.append(embedding.apply_script(graphs[0]))
    if finding.status is Status.TIMEOUT:
        if finding.check is Check.REJECT:
            timeout = min(timeout, runner.info.refusal_timeout)
        seconds = f"{timeout:g}"
        opening.append(f"faulthandler.dump_traceback_later({seconds}, exit=True)  # if it hangs")
    # Only the vendor's calls can refuse an invalid case; what writes their model file cannot.
    ours = len(kept) if failure.case.graph.valid else 0
    ours = max([ours, *(index + 1 for index, part in enumerate(kept) if part.ours)])
    opening += [part.code.strip() for part in kept[:ours]]
    if failing_part(finding) != "inference" and (failure.case.graph.valid or parts is None):
        opening += guarding.placing(failure, runner.info)
    if finding.check in TURNS:
        choices = [_in_turn(runner, failure, graphs)]
    elif failure.case.graph.valid:
        choices = checks.check_sources(failure)
    else:
        imports, settings, calls = _gather("\n".join(part.code for part in kept[ours:]))
        opening += [*settings, *imports, checks.refusal(failure, calls)]
        choices = [""]
    watched = as_it_shows(finding).status is Status.CRASH and finding.cause == "exit 0"
    recorded = replaying.record_steps(failure.case.graph) if adapter and adapter.replays else {}
    variables = private.variables(runner.target)
    calls, poison = "\n\n".join(opening), poison_byte(graphs)
    return ScriptDraft(title, calls, choices, adapter, watched, recorded, variables, poison)
