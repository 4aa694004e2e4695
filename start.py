#!/usr/bin/env python3
"""Sets up `.venv` with the tested releases, then does one job. It needs only Python 3.11 or later.

python3 start.py run [ARGUMENTS]    `opconform run`, with TensorFlow, PyTorch and ONNX Runtime
python3 start.py test [ARGUMENTS]   ruff, strict mypy and pytest, with every framework on PyPI
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / "bin" / "python"
EXTRAS = {"run": "tensorflow,torch,onnxruntime", "test": "all,dev"}


def call(*words: str, cwd: Path = ROOT) -> None:
    if code := subprocess.run([PYTHON, "-m", *words], cwd=cwd, check=False).returncode:
        sys.exit(code)


def install(extras: str) -> None:
    """Install, unless nothing that the installation depends on has changed."""
    # mypy can follow only a strict editable install, which links each file; so a new file counts.
    folders = ("api", "adapters", "cases", "harness", "reports")
    files = sorted(p for name in folders for p in (ROOT / name).rglob("*.*") if p.suffix != ".pyc")
    settings = [(ROOT / name).read_text("utf-8") for name in ("pyproject.toml", "constraints.txt")]
    state = hashlib.sha256(repr((files, settings)).encode()).hexdigest()
    stamp = HOME / f"installed-{extras}"
    if stamp.exists() and stamp.read_text() == state:
        return
    print(f"Installing opconform[{extras}] in {HOME}; the first time takes minutes.", flush=True)
    if not (HOME / "bin" / "pip").exists():
        venv.create(HOME, with_pip=True, symlinks=True)
    pip = ["pip", "install", "--quiet", "--disable-pip-version-check", "-c", "constraints.txt"]
    call(*pip, "--config-settings=editable_mode=strict", "--editable", f".[{extras}]")
    call("compileall", "-q", "build")  # as pip does for a wheel; every worker starts sooner
    stamp.write_text(state)


def main() -> None:
    job, *arguments = sys.argv[1:] or [""]
    if job not in EXTRAS or sys.version_info < (3, 11):
        sys.exit(__doc__)
    install(EXTRAS[job])
    if job == "run":
        os.execv(PYTHON, [PYTHON, "-P", "-m", "opconform", "run", *arguments])
    call("ruff", "check")
    call("ruff", "format", "--check")
    call("mypy")
    call("pytest", "--numprocesses=auto", "--dist=worksteal", *arguments)


if __name__ == "__main__":
    main()
