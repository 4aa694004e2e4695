"""Vendors' telemetry is on by default. It stays off in everything that opconform starts."""

import os
import sys

# By package. They are source, because a reproducer starts with them too.
TELEMETRY_OFF = {
    "onnxruntime": 'os.environ["ORT_DISABLE_TELEMETRY"] = "1"',
    # OpenVINO sends an event on import, but falls back to a stub if this import fails.
    "openvino": 'sys.modules["openvino_telemetry"] = None',
}


def silence_telemetry() -> None:
    """Call before importing a framework. It edits none of the user's consent files."""
    exec("\n".join(TELEMETRY_OFF.values()), {"os": os, "sys": sys})
