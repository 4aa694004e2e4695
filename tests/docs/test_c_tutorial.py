"""The tutorial on a C library does what it says."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "c_kernels"


def test_its_commands_print_what_it_shows(tmp_path, need):
    need("cc", "aarch64-linux-gnu-gcc", "qemu-aarch64")
    folder = shutil.copytree(EXAMPLE, tmp_path / "copy")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    blocks = re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/c-tutorial.md").read_text(), re.S)
    codes, printed, files = [], "", ["glue.c", "acme.h", "acme.c", "cases.yaml"]
    for language, text in blocks:
        if language in ("c", "yaml"):  # a reader with no clone copies them from the page
            assert text == (EXAMPLE / files.pop(0)).read_text()
        elif language == "diff":
            old, new = (line[1:] for line in text.splitlines())
            (folder / "acme.c").write_text((folder / "acme.c").read_text().replace(old, new))
        elif language == "sh":
            environment = os.environ | {"PATH": path}
            ran = subprocess.run(
                ["sh", "-c", text], cwd=folder, env=environment, capture_output=True, text=True
            )
            codes.append(ran.returncode)
            printed = ran.stdout + ran.stderr
        else:
            assert [line for line in text.splitlines() if line not in printed] == [], printed
    assert codes == [1, 1, 1, 1, 0]
    assert files == []
