"""The bundled suites and known issues, as YAML, and the JSON Schemas of both formats."""

from pathlib import Path

FOLDER = Path(__file__).parent
SUITES = {"@default": FOLDER / "default", "@nightly": FOLDER / "nightly"}
KNOWN = FOLDER / "known"
