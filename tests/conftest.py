import importlib.util
import os
import shutil

import pytest

from opconform.harness.target import registered_adapters
from opconform.harness.telemetry import silence_telemetry
from opconform.installed import is_installed

silence_telemetry()

pytest_plugins = ["pytester"]


def pytest_addoption(parser):
    parser.addoption("--nightly", action="store_true", help="run the long sweeps too")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--nightly"):
        long = [item for item in items if item.get_closest_marker("nightly")]
        config.hook.pytest_deselected(items=long)
        items[:] = [item for item in items if not item.get_closest_marker("nightly")]


def _available(name):
    if name == "index":
        return not os.environ.get("OPCONFORM_TEST_OFFLINE")
    if name in registered_adapters():
        return is_installed(name)
    return bool(
        shutil.which(name) or shutil.which(name, path="/usr/sbin") or importlib.util.find_spec(name)
    )


@pytest.fixture(scope="session")
def need():
    """Skip a test that lacks a framework or tool, unless OPCONFORM_TEST_ALL asks for everything."""

    def check(*names):
        for name in names:
            if not _available(name):
                stop = pytest.fail if os.environ.get("OPCONFORM_TEST_ALL") else pytest.skip
                stop(f"{name} is not available")

    return check
