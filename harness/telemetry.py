"""Vendors' telemetry is on by default. It stays off in everything that opconform starts."""

import os
import sys


def silence_telemetry() -> None:
    """Call before importing a framework. It edits none of the user's consent files."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    # OpenVINO sends an event on import, but falls back to a stub if this import fails.
    sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
