"""Adapters that write the vendor's calls as Python source.

The worker executes that source, and triage prints the same text as the reproducer. So a bug
report shows exactly what ran, uses only the vendor's API, and has no second copy to keep in step.
Only validated numbers and names from fixed tables reach the source: no text of a case file does.
"""

from __future__ import annotations

import contextlib
import functools
import importlib
import importlib.metadata
import re
import sys
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from types import CodeType
from typing import Any, ClassVar, NamedTuple

from opconform.harness.adapter import Adapter, Dims, Guarded, HarnessFault, Program
from opconform.harness.errors import InputError, suggestion
from opconform.harness.graph import Graph
from opconform.harness.outcome import Stage
from opconform.harness.stage import enter_stage

SCRIPT_FILE = "<opconform script>"
_PARAMETERS = re.compile(r"^parameters = (\[$.*?^\])$", re.MULTILINE | re.DOTALL)


class Part(NamedTuple):
    """A stretch of a script. The parts of a script run in order and share their variables."""

    stage: Stage
    code: str  # with its own imports, which name only NumPy, ml_dtypes and vendors' packages
    ours: bool = False  # it only writes a model file, so its failure is ours and no refusal
    for_report: bool = False  # it only defines `executed()`, so reproducers leave it out


def _numbers(version: str) -> tuple[int, ...]:
    """Those of a release itself: its pre-releases and its builds count as the release.

    A package that has only dated builds of version 0 is ordered by their dates.
    """
    if dated := re.match(r"0\.dev(\d+)", version):
        return (0, 0, 0, int(dated[1]))
    found = re.match(r"\d+(\.\d+)*", version)
    return tuple(map(int, found[0].split("."))) if found else ()


class Package(NamedTuple):
    name: str  # on PyPI, and in known issues and `with=`
    module: str
    oldest: str = "0"  # the first release that the adapter can drive
    in_step: bool = False  # it is released with the route's first package, and must match it

    def version(self) -> str:
        """The version of whichever distribution provides the module, without build details."""
        text = getattr(importlib.import_module(self.module), "__version__", None)
        text = str(text or importlib.metadata.version(self.name))
        release = re.match(r"\d+(\.\d+)*((a|b|rc)\d+)?(\.post\d+)?(\.dev\d+)?", text)
        return release[0] if release else text

    def release(self) -> tuple[int, ...]:
        """The installed release, to compare with tuples such as (1, 21)."""
        return _numbers(self.version())


@contextlib.contextmanager
def hidden(*modules: str) -> Iterator[None]:
    """As if they were not installed: a framework may import, at length, what it only might use."""
    absent = [name for name in modules if name not in sys.modules]
    sys.modules.update(dict.fromkeys(absent))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in absent:
            del sys.modules[name]


class Option(NamedTuple):
    values: tuple[str, ...]  # the default first
    doc: str
    free: bool = False  # other values are allowed too, and the adapter checks them
    plainest: str | None = None  # a value with fewer optimisations, which triage tries


def settle_options(given: Mapping[str, str], offered: Mapping[str, Option]) -> dict[str, str]:
    """Every offered option's value. Raises InputError."""
    for key, value in given.items():
        if key not in offered:
            raise InputError(f"unknown option {key!r}; {suggestion(key, offered)}")
        if value not in offered[key].values and not offered[key].free:
            raise InputError(f"unknown {key} {value!r}; {suggestion(value, offered[key].values)}")
    return {key: given.get(key, option.values[0]) for key, option in offered.items()}


def literal(value: Any) -> str:
    """Source for a number or a nested list of numbers, NaN and infinities included."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, complex):
        return f"complex({literal(value.real)}, {literal(value.imag)})"
    text = repr(value)
    return f'float("{text}")' if text in ("nan", "inf", "-inf") else text


def parameters_statement(parts: Sequence[Part]) -> str:
    """Gives this script's `parameters` to another script, which has the same model."""
    (found,) = (values for part in parts for values in _PARAMETERS.findall(part.code))
    return f"parameters[:] = {found}"


@functools.lru_cache(maxsize=256)
def _compiled(code: str) -> CodeType:
    return compile(code, SCRIPT_FILE, "exec", dont_inherit=True)


class ScriptAdapter(Adapter):
    """An adapter that writes scripts. Its module must import without the framework.

    The constructor only settles options, so the harness can ask any instance what it needs.
    `start` is the first method that may touch the framework.
    """

    offered_options: ClassVar[Mapping[str, Option]] = {}
    install_hint: ClassVar[str] = ""  # where the extra of the adapter's name does not do it
    # Often installed for other uses, so it counts as installed only if its whole route can run.
    is_incidental: ClassVar[bool] = False
    system_python: ClassVar[str | None] = None  # where to look if ours lacks the framework
    arm_packages: ClassVar[Sequence[str]] = ()  # Debian's, for `opconform arm` in place of wheels
    settings: dict[str, str]
    guarded: Guarded = (
        "none"  # most frameworks copy their inputs, and all allocate their own outputs
    )

    def __init__(self, **options: str) -> None:
        self.settings = settle_options(options, self.offered_options)

    def packages(self) -> Sequence[Package]:
        """The packages on the route, the framework's own first."""
        raise NotImplementedError

    def preload(self) -> None:
        """Import the framework, once, in the process that workers are forked from.

        It must not run an operator: thread pools do not survive a fork. Raises InputError for a
        release that lacks what our scripts call, so that it is not blamed for that.
        """
        for package in self.packages():
            if () < package.release() < _numbers(package.oldest):
                raise InputError(
                    f"for this target, opconform's adapter needs a later release of {package.name}:"
                    f" {package.oldest} or newer, not {package.version()}"
                )

    def start(self) -> None:
        """Runs once in each worker. Raise InputError if the device asked for is absent."""

    def run_script(self, graphs: Sequence[Graph]) -> list[Part]:
        """Defines `run(inputs)`, from a list of arrays to a list of arrays, one for each graph.

        It may also define `executed()`, which gives a text for each graph after the last run.
        With `params=runtime`, each call of `run` reads the list `parameters` anew.
        """
        raise NotImplementedError

    def inference_script(self, graphs: Sequence[Graph], inputs: Sequence[Dims]) -> list[Part]:
        """Defines `shapes`: for each graph, its sizes (None if unknown), or None for no claim."""
        raise NotImplementedError

    def gradient_script(self, graphs: Sequence[Graph]) -> list[Part]:
        """Defines `run(inputs)`, from the upstream gradients to the inputs' gradients."""
        raise NotImplementedError

    def script_variables(self) -> dict[str, Any]:
        """What a script finds defined when it starts."""
        return {"__name__": "__main__"}

    def version(self) -> str:
        return self.packages()[0].version()

    def route_versions(self) -> dict[str, str]:
        return {package.name: package.version() for package in self.packages()}

    def default_options(self) -> dict[str, str]:
        return self.settings

    def build_program(self, graphs: Sequence[Graph]) -> Program:
        defined = self._execute(lambda: self.run_script(graphs))

        def use_parameters(others: Sequence[Graph]) -> None:
            exec(parameters_statement(self.run_script(others)), defined)

        return Program(defined["run"], defined.get("executed"), use_parameters)

    def model_key(self, graph: Graph) -> Hashable:
        if self.default_options().get("params") != "runtime":
            return None
        rest, count = _PARAMETERS.subn("", "\n".join(p.code for p in self.run_script([graph])))
        return rest if count else None

    def infer_shapes(
        self, graphs: Sequence[Graph], inputs: Sequence[Dims]
    ) -> Sequence[Dims | None]:
        return list(self._execute(lambda: self.inference_script(graphs, inputs))["shapes"])

    def build_gradient(self, graphs: Sequence[Graph]) -> Program:
        return Program(self._execute(lambda: self.gradient_script(graphs))["run"])

    def _execute(self, write: Callable[[], list[Part]]) -> dict[str, Any]:
        try:
            script = [(part, _compiled(part.code)) for part in write()]
        except Exception as error:
            raise HarnessFault(f"writing the script failed: {error!r}") from error
        variables = self.script_variables()
        for part, code in script:
            enter_stage(part.stage)
            try:
                exec(code, variables)
            except Exception as error:
                if part.ours or part.for_report:
                    raise HarnessFault(f"our own part of the script failed: {error!r}") from error
                raise
        return variables
