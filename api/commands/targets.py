"""`opconform targets`."""

from __future__ import annotations

import argparse
import itertools
import shlex
from typing import TYPE_CHECKING, NamedTuple

from opconform.commands._shared import with_operators

if TYPE_CHECKING:
    from collections.abc import Iterator

    from opconform.harness.graph import Graph
    from opconform.harness.support import Offer
    from opconform.harness.target import Target, TargetInfo

_KINDS = {
    "offered": "offered:",
    "lacking": "lacking, though the specification promises it:",
    "not_offered": "not offered, though the call can be made:",
}


class _Survey(NamedTuple):
    target: Target
    info: TargetInfo | None
    offers: list[Offer]
    problem: str = ""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("targets", nargs="*", metavar="TARGET", help="default: every adapter")
    parser.add_argument("--markdown", action="store_true", help="print the support tables alone")


def _survey(target: Target, samples: list[Graph]) -> _Survey:
    from opconform.harness.execution.process import StartError
    from opconform.harness.execution.runner import Runner
    from opconform.harness.support import offers
    from opconform.installed import is_installed

    if target.text == target.name and not target.is_file and not is_installed(target.name):
        return _Survey(target, None, [], "not installed")
    try:
        with Runner(target) as runner:
            return _Survey(target, runner.info, offers(samples, runner.declared))
    except StartError as error:
        return _Survey(target, None, [], f"cannot start: {error}")


def _plain(survey: _Survey) -> Iterator[str]:
    from opconform.harness.target import builtin_adapter, is_builtin, locate

    target, info, offers, problem = survey
    yield f"{target.text}  {info.version if info else problem}"
    if not is_builtin(locate(target)):
        yield "  support: the adapter decides case by case; a run shows it"
        return
    adapter = builtin_adapter(target)
    if not info:
        needs = [p.name if p.oldest == "0" else f"{p.name}>={p.oldest}" for p in adapter.packages()]
        yield f"  install: {adapter.install_hint or shlex.join(['pip', 'install', *needs])}"
    for key, option in adapter.offered_options.items():
        yield f"  {key}={'|'.join(option.values)}{'|...' * option.free}  {option.doc}"
    if oldest := [f"{p.name} {p.oldest}" for p in adapter.packages() if p.oldest != "0"]:
        yield f"  oldest releases: {', '.join(oldest)}"
    for support, rows in itertools.groupby(offers, lambda offer: offer.support):
        yield f"  {_KINDS[support or 'offered']}"
        for op, forms, ranks, dtypes, _ in rows:
            yield f"    {op:<16} {'; '.join(filter(None, (forms, f'rank {ranks}', dtypes)))}"
    if info:
        yield "  inexpressible: everything else"


def _markdown(survey: _Survey) -> Iterator[str]:
    target, info, offers, problem = survey
    yield f"## `{target.text}` {info.version if info else problem}\n"
    yield "| support | operator | layouts and modes | ranks | dtypes |\n|---|---|---|---|---|"
    for op, forms, ranks, dtypes, support in offers:
        yield f"| {support or 'offered'} | `{op}` | {forms} | {ranks} | {dtypes} |"


@with_operators(lambda args: args.targets)
def main(args: argparse.Namespace) -> int:
    from concurrent.futures import ThreadPoolExecutor

    from opconform.harness.execution.pool import usable_cores
    from opconform.harness.support import sample_graphs
    from opconform.harness.target import registered_adapters
    from opconform.installed import resolve_targets

    targets = resolve_targets(args.targets or registered_adapters())
    absent = False
    with ThreadPoolExecutor(usable_cores()) as threads:
        for survey in threads.map(_survey, targets, itertools.repeat(sample_graphs())):
            print(*(_markdown if args.markdown else _plain)(survey), "", sep="\n", flush=True)
            absent = absent or survey.info is None
    return 2 if absent and args.targets else 0
