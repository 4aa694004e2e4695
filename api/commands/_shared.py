"""Options that triage, bisect and explore have in common."""

from __future__ import annotations

import argparse
import math
import sys


def seconds(text: str) -> float:
    value = float(text)
    if not 0 < value < math.inf:
        raise argparse.ArgumentTypeError(f"expected a positive number of seconds, not {text}")
    return value


def add_timeout(parser: argparse.ArgumentParser, default: str = "60") -> None:
    text = f"how long a case may hang (default: {default})"
    parser.add_argument("--timeout", type=seconds, metavar="SECONDS", help=text)


def add_shrinking(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--known", metavar="FILE", action="append", default=[], help="more known issues; repeatable"
    )
    parser.add_argument(
        "--shrink-seconds",
        type=seconds,
        default=60.0,
        metavar="SECONDS",
        help="the time for shrinking one defect (default: 60)",
    )


def say(line: str) -> None:
    """Progress, which may quote a framework."""
    from opconform.reports.text import one_line

    print(one_line(line, 600), file=sys.stderr, flush=True)
