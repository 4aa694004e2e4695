"""`opconform init` gives a repository a nightly that works as it stands."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import opconform
from opconform.cli import main
from opconform.origin import remote_requirement

ROOT = Path(__file__).parents[2]
GIT = {"vcs": "git", "commit_id": "1" * 40, "requested_revision": "main"}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_it_overwrites_nothing(tmp_path, capsys):
    (tmp_path / "tox.ini").write_text("mine")
    (tmp_path / "backend.py").symlink_to("elsewhere.py")
    assert main(["init", str(tmp_path)]) == 0
    assert (tmp_path / "tox.ini").read_text() == "mine"
    assert not (tmp_path / "elsewhere.py").exists()
    assert f"kept  {tmp_path / 'tox.ini'}" in capsys.readouterr().out
    before = contents(tmp_path)
    assert main(["init", str(tmp_path)]) == 0
    assert contents(tmp_path) == before


def test_it_says_what_is_left_to_merge(tmp_path, capsys):
    main(["init", str(tmp_path / "twice")])
    main(["init", str(tmp_path / "twice")])
    assert "merge" not in capsys.readouterr().out
    for name in ("tox.ini", ".gitignore", "requirements-opconform.txt"):
        (tmp_path / name).write_text("mine")
    main(["init", str(tmp_path)])
    out = capsys.readouterr().out
    assert "tox.ini, .gitignore, requirements-opconform.txt." in out
    assert out.endswith("tox will not run opconform until you have merged tox.ini.\n")
    assert not (tmp_path / "vendor").exists()


@pytest.mark.parametrize(
    ("name", "text"),
    [("setup.cfg", "[tox:tox]"), ("pyproject.toml", "[tool.tox]"), ("tox.toml", "env_list = []")],
)
def test_it_hides_no_settings_of_tox(tmp_path, capsys, name, text):
    (tmp_path / name).write_text(text)
    assert main(["init", str(tmp_path)]) == 2
    assert f"{name}: configures tox" in capsys.readouterr().err
    assert list(contents(tmp_path)) == [tmp_path / name]


def test_our_own_nightly_uses_the_same_pieces(tmp_path):
    main(["init", str(tmp_path)])
    for name in ("toxfile.py", ".github/workflows/nightly.yml"):
        assert (tmp_path / name).read_text() == (ROOT / name).read_text()


@pytest.mark.parametrize(
    ("origin", "wanted"),
    [
        (
            {"url": "https://example.org/o.git", "vcs_info": GIT, "subdirectory": "py"},
            f"opconform @ git+https://example.org/o.git@{'1' * 40}#subdirectory=py",
        ),
        (
            {"url": "https://example.org/o.whl", "archive_info": {}},
            "opconform @ https://example.org/o.whl",
        ),
        ({"url": "https://example.org/o.whl?token=FAKE-123", "archive_info": {}}, None),
        ({"url": "file:///clone", "vcs_info": GIT}, None),
        ({"url": "file:///clone", "dir_info": {}}, None),
        ({}, None),
    ],
)
def test_opconform_comes_from_where_it_came_if_others_can_reach_that(origin, wanted):
    assert remote_requirement(json.dumps(origin)) == wanted


@pytest.mark.nightly
def test_two_nights_with_a_regression(tmp_path, need):
    need("tox", "index")
    folder = tmp_path / "our kernels"
    main(["init", str(folder)])
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("TOX_", "OPCONFORM_"))}

    def night():
        command, more = [sys.executable, "-m", "tox"], {"PIP_NO_COMPILE": "0"}  # 0 turns it off
        return subprocess.run(
            command, cwd=folder, env=environment | more, capture_output=True, text=True
        )

    first = night()
    assert first.returncode == 0, first.stdout + first.stderr
    backend = folder / "backend.py"
    planted = backend.read_text().replace(
        "offset // r :: r, offset % r", "offset % r :: r, offset // r"
    )
    backend.write_text(planted.replace('"1.0"', '"1.1"'))
    second = night()
    assert second.returncode != 0
    assert "dashboard: FAIL code 1" in second.stdout, second.stdout + second.stderr
    good, bad = map(opconform.load_results, sorted(folder.glob("opconform-runs/*/report")))
    assert (good.status == "pass").sum() > 500
    (defect,) = set(bad.defect[bad.case_id.str.startswith("sample/upscale")])
    page = (folder / "site/index.html").read_text()
    assert defect in page
    assert "1.1" in page
