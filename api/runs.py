"""Running cases and loading stored runs from Python."""

from __future__ import annotations

import os
import sys
import tempfile
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from opconform.harness.errors import InputError, suggestion
from opconform.request import Interrupted, Request, perform, write_reports
from opconform.suites import Paths, Words, choice, path_words

if TYPE_CHECKING:
    import pandas as pd


def run(
    cases: Paths = None,
    targets: Paths = None,
    *,
    select: Words = None,
    ids: Words = None,
    out: str | os.PathLike[str] | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    known: Paths = None,
    run_all: bool = False,
    resume: bool = False,
    shard: str | None = None,
    scheduler: str | None = None,
    pack: bool = True,
    strict: bool = False,
    try_unsupported: bool = False,
    columns: Words = None,
) -> pd.DataFrame:
    """Run cases on targets and give a row for each pair. Raises InputError, a ValueError.

    The arguments are those of `opconform run`, with `select` for `-k`, `ids` for `--id` and
    `run_all` for `--all`. Without `out`, nothing is left on the disk. `columns` and the frame's
    `attrs` are as for `load_results`.
    """
    request = Request(
        path_words(cases),
        path_words(targets),
        *choice(select, ids),
        None if out is None else Path(out),
        timeout,
        jobs,
        path_words(known),
        run_all,
        resume,
        shard,
        scheduler,
        pack,
        strict,
        try_unsupported,
        sys.argv,
    )
    # An empty list is more likely a glob that matched nothing than a wish for the defaults.
    if (cases is not None and not request.cases) or (targets is not None and not request.targets):
        raise InputError("the list of cases or of targets is empty; None gives the default")
    # A slip in a name must not cost the run.
    wanted = None if columns is None else _known_columns(columns)
    if out is not None or resume:
        write_reports(folder := perform(request))
        return load_results(folder, columns=wanted)
    with tempfile.TemporaryDirectory(prefix="opconform-") as scratch:
        try:
            return load_results(perform(request._replace(out=Path(scratch))), columns=wanted)
        except Interrupted:
            raise KeyboardInterrupt from None  # its message names a folder that is about to go


def judge(
    vectors: str | os.PathLike[str],
    target: str | None = None,
    *,
    out: str | os.PathLike[str] | None = None,
    returned: str | os.PathLike[str] | None = None,
    known: Paths = None,
    strict: bool = False,
    jobs: int | None = None,
) -> pd.DataFrame:
    """Judge what came back for an export, and give rows as `run` does. Raises InputError.

    The arguments are those of `opconform judge`. Returned files that are ignored get a warning.
    """
    from opconform import judging

    with tempfile.TemporaryDirectory(prefix="opconform-") as scratch:
        request = judging.Judging(
            Path(vectors),
            Path(scratch if out is None else out),
            target,
            None if returned is None else Path(returned),
            path_words(known),
            strict,
            jobs,
            sys.argv,
        )
        folder, ignored = judging.perform(request)
        for line in ignored:
            warnings.warn(line, stacklevel=2)
        if out is not None:
            write_reports(folder)
        return load_results(folder)


def _known_columns(columns: Words) -> list[str]:
    from opconform.harness.results.records import COLUMNS

    names = [columns] if isinstance(columns, str) else list(COLUMNS if columns is None else columns)
    if unknown := [name for name in names if name not in COLUMNS]:
        raise InputError(*(f"{n}: no such column; {suggestion(str(n), COLUMNS)}" for n in unknown))
    return names


def load_results(run_folder: str | os.PathLike[str], *, columns: Words = None) -> pd.DataFrame:
    """The rows of a stored run, finished or not. Raises InputError.

    `columns` names those to read. Most of a failing run's memory is its `findings`.
    The frame's `attrs` hold the run's `exit_code`, and the `problems` that no row shows.
    """
    from opconform.harness.results.runfolder import read_frame, read_manifest
    from opconform.reports.causes import kinds_of
    from opconform.reports.verdict import VERDICT_COLUMNS, verdict_of

    folder, wanted = Path(run_folder), _known_columns(columns)
    manifest = read_manifest(folder)
    frame = read_frame(folder, list(dict.fromkeys([*wanted, *VERDICT_COLUMNS])))
    verdict = verdict_of(manifest, frame, kinds_of(frame))
    if list(frame.columns) != wanted:
        frame = frame[wanted]
    frame.attrs.update(exit_code=verdict.exit_code, problems=verdict.problems + verdict.objections)
    return frame
