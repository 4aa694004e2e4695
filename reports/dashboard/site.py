"""Builds the static site, one run in memory at a time."""

from __future__ import annotations

import hashlib
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2

from opconform.harness.errors import InputError
from opconform.harness.homes import without_home
from opconform.harness.known.rules import Rule
from opconform.harness.results.records import LIMIT, SEVERITIES
from opconform.harness.results.runfolder import read_manifest
from opconform.harness.text import count, one_line
from opconform.reports import components, page
from opconform.reports.changes.cases import CHANGES
from opconform.reports.changes.timeline import in_order, started
from opconform.reports.dashboard.addresses import Stamp, file_name, slug
from opconform.reports.dashboard.charts import trends
from opconform.reports.dashboard.folder import Memory, SiteFolder, stored_life
from opconform.reports.dashboard.history import History
from opconform.reports.dashboard.life import SHOWING, STATES
from opconform.reports.dashboard.night import Night, stretches
from opconform.reports.dashboard.runtimes import Runtime, SupportTable, compared_operators, runtimes
from opconform.reports.defects import SEVERITY_NAMES
from opconform.reports.heatmap import heat_map
from opconform.reports.listing import Budget
from opconform.reports.markup import address, readable
from opconform.reports.summary import Summary

HERE = Path(__file__).parent
# The same for every run, so that its report does not change when it is no longer the latest.
_BUDGET = Budget(failures=10_000, evidence=16_000_000, others=0, is_one_of_many=True)
_SMALL_RUN = 30_000  # rows; a run with no more lists its passes too


def build_site(folders: Sequence[Path], out: Path, rules: Sequence[Rule] = ()) -> Night:
    """Returns the latest night. `out` is touched only once the site is whole. Raises InputError."""
    site, runs = SiteFolder(out), _stamped(folders)
    with tempfile.TemporaryDirectory(prefix="opconform-") as scratch:
        writer = _SiteWriter(Path(scratch), site, History(rules))
        site.publish(Path(scratch), writer.build(runs))
    return writer.history.nights[-1]


def _stamped(folders: Sequence[Path]) -> dict[Stamp, Path]:
    runs = {}
    problems: list[str] = []
    for folder in folders:
        try:
            manifest = read_manifest(folder)
        except InputError as error:
            problems += error.problems
            continue
        if (shard := manifest.get("shard")) and shard[1] > 1:
            problems.append(f"{folder}: is one shard; merge them with `opconform report --out`")
        runs[folder] = manifest
    if problems:
        raise InputError(*problems)
    stamps: dict[str, tuple[Stamp, Path]] = {}
    for folder in in_order(runs):
        start = started(runs[folder])
        name = second = f"{start:%Y%m%d-%H%M%S}"
        while name in stamps:
            name = f"{second}-{start:%f}" if name == second else f"{name}-2"
        stamps[name] = Stamp(name, folder.resolve().name, f"{start:%Y-%m-%d %H:%M}"), folder
    return dict(stamps.values())


class _SiteWriter:
    def __init__(self, root: Path, site: SiteFolder, history: History) -> None:
        self._root, self._site, self.history = root, site, history
        self._operators: set[str] = set()
        # The pages of runs that are gone stay as they are, and need the scripts that they had.
        sources = sorted([*(page.HERE / "static").iterdir(), *(HERE / "static").iterdir()])
        texts = {source.name: source.read_text(encoding="utf-8") for source in sources}
        self._static = f"static/{hashlib.sha256(repr(texts).encode()).hexdigest()[:8]}"
        for name, text in texts.items():
            self._write(f"{self._static}/{name}", text)
        self._templates = jinja2.Environment(
            loader=jinja2.FileSystemLoader(HERE / "templates"),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.filters.update(
            slug=slug, file_name=file_name, figure="{:,}".format, counted=count, line=one_line
        )
        self._templates.globals.update(
            CHANGES=CHANGES,
            SEVERITIES={word: SEVERITY_NAMES[word] for word in SEVERITIES if word != LIMIT},
            SHOWING=SHOWING,
            STATES=STATES,
            address=address,
            lives_of=history.ledger.of_id,
            life_of=history.life_of,
            static=self._static,
            ui=components,
        )

    def _write(self, name: str, text: str) -> None:
        path = self._root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def _render(self, template: str, name: str, /, **values: Any) -> None:
        root = "../" * name.count("/")
        known = {"root": root, "latest": self.history.nights[-1]}
        self._write(name, readable(self._templates.get_template(template).render(values | known)))

    def build(self, runs: dict[Stamp, Path]) -> Memory:
        history, site, stamps = self.history, self._site, list(runs)
        given = {run.slug for run in stamps}
        pruned = [run for run in site.memory.runs if run.slug not in given]
        every = sorted([*pruned, *stamps])
        before = dict(zip(every[1:], every, strict=False))

        def recall() -> None:
            site.restore(history.ledger, history.catalogue)

        for run, folder in runs.items():
            summary = Summary.of_folder(folder)
            self._operators.update(compared_operators(summary))
            is_last = run == stamps[-1]
            night = history.add(
                run, summary, is_last, recall if pruned and not history.nights else None
            )
            # Without the runs before it, the same run would be told of differently.
            if not (pruned and site.has(run.page) and site.has(run.report)):
                self._write_run(night, summary, before.get(run))
            if is_last:
                families = self._write_latest(summary, pruned)
            del summary  # or two would be in memory at once
        lives = [stored_life(life, history.catalogue) for life in history.ledger.lives]
        return Memory(runs=every, families=families, defects=lives)

    def _write_run(self, night: Night, summary: Summary, before: Stamp | None) -> None:
        budget = (
            _BUDGET._replace(others=_SMALL_RUN) if len(summary.frame) <= _SMALL_RUN else _BUDGET
        )
        first = [*night.linked, *night.notes]
        report = page.report_html(
            summary, budget, site="../", static=self._static, first=first, notes=night.notes
        )
        self._write(night.run.report, without_home(report))
        self._render("run.html", night.run.page, night=night, before=before)

    def _write_latest(self, summary: Summary, pruned: list[Stamp]) -> list[str]:
        """The pages that follow the latest run. Returns the families that have one."""
        nights, defects = self.history.nights, self.history.defects()
        night = nights[-1]
        for life in defects:
            self._render("defect.html", life.page, life=life)
        seen = (family for each in reversed(nights) for family in each.families)
        families = list(dict.fromkeys([*seen, *self._site.memory.families]))
        for family in families:
            own = [each for each in nights if family in each.families]
            standing = night.families.get(family)
            self._render(
                "target.html",
                f"targets/{slug(family)}.html",
                family=family,
                standing=standing,
                stretches=stretches(own, family),
                defects=[life for life in defects if family in life.releases],
                charts=trends(own, family) if own else [],
            )
            self._render("badge.svg", f"badges/{slug(family)}.svg", label=family, standing=standing)
        self._render("badge.svg", "badge.svg", label="opconform", standing=night.standing)
        support, side_by_side = SupportTable(summary), runtimes(night, defects)
        compared = {"support": support, "runtimes": side_by_side}
        self._render("runtimes.html", "runtimes.html", **compared)
        # An operator or a runtime that has gone keeps its page, which says so.
        for op in self._operators:
            self._render("operator.html", f"operators/{file_name(op)}.html", op=op, **compared)
        names = {target.entry["name"] for each in nights for target in each.targets}
        gone = names - {each.name for each in side_by_side}
        for each in (*side_by_side, *(Runtime(name, [], [], 0) for name in gone)):
            self._render(
                "runtime.html", f"runtimes/{slug(each.name)}.html", runtime=each, **compared
            )
        flaky = sorted(self.history.flaky.values(), key=lambda f: f.flipped.slug, reverse=True)
        lists = {"nights": nights, "defects": defects, "flaky": flaky}
        self._render("defects.html", "defects.html", **lists)
        self._render("history.html", "history.html", pruned=pruned, **lists)
        heat = heat_map(summary, page=night.run.report)
        self._render(
            "index.html", "index.html", families=families, heat=heat, charts=trends(nights), **lists
        )
        return families
