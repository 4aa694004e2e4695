"""A local folder of small wheels that stands for a package index."""

import os
import zipfile
from pathlib import Path

import numpy as np


def write_wheel(folder, name, version, files, requires=(), tag="py3-none-any"):
    stem = f"{name.replace('-', '_')}-{version}"
    metadata = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    metadata += [f"Requires-Dist: {requirement}" for requirement in requires]
    contents = {
        **files,
        f"{stem}.dist-info/METADATA": "\n".join(metadata) + "\n",
        f"{stem}.dist-info/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
    }
    record = f"{stem}.dist-info/RECORD"
    contents[record] = "".join(f"{path},,\n" for path in [*contents, record])
    with zipfile.ZipFile(folder / f"{stem}-{tag}.whl", "w") as wheel:
        for path, text in contents.items():
            wheel.writestr(path, text)


def local_index(tmp_path, monkeypatch):
    """An index, named in pip's settings alone, whose NumPy points at the one installed here."""
    folder, linked = tmp_path / "index", tmp_path / "linked"
    folder.mkdir()
    linked.mkdir()
    for part in Path(np.__file__).parents[1].glob("numpy*"):
        if part.suffix != ".dist-info":
            (linked / part.name).symlink_to(part)
    write_wheel(folder, "numpy", np.__version__, {"numpy.pth": f"{linked}\n"})
    for name in [name for name in os.environ if name.startswith(("PIP_", "UV_"))]:
        monkeypatch.delenv(name)
    settings = tmp_path / "pip.conf"
    settings.write_text(f"[global]\nno-index = true\nfind-links = {folder}\n")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(settings))
    monkeypatch.setenv("UV_NO_CONFIG", "1")
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "uv"))
    monkeypatch.setenv("OPCONFORM_CACHE", str(tmp_path / "cache"))
    return folder
