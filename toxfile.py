"""Gives tox.ini two substitutions, so that `report` merges this invocation's cells and no others.

{night}  the folder for the invocation's runs: OPCONFORM_NIGHT, or a new one named by the time
{cells}  the run folder of every cell that was asked for, whether or not it got as far as making it
"""

import datetime
import os
import shlex
from pathlib import Path

from tox.config.sets import ConfigSet, EnvConfigSet
from tox.plugin import impl
from tox.session.state import State

STAMP = datetime.datetime.now().strftime("tox-%Y%m%d-%H%M%S")


def _night(state: State) -> Path:
    root: Path = state.conf.core["tox_root"]
    return root / os.environ.get("OPCONFORM_NIGHT", f"opconform-runs/{STAMP}")


@impl
def tox_add_core_config(core_conf: ConfigSet, state: State) -> None:
    core_conf.add_constant("night", "this invocation's folder", shlex.quote(str(_night(state))))


@impl
def tox_add_env_config(env_conf: EnvConfigSet, state: State) -> None:
    def cells(*_: object) -> str:
        home = _night(state) / "cells"
        asked = {home / name for name in state.envs.iter() if name.startswith("py")}
        return shlex.join(map(str, sorted(asked | set(home.glob("*")))))

    env_conf.add_config("cells", of_type=str, default=cells, desc="the cells' run folders")
