"""`opconform diff`: compare two runs case by case."""

from __future__ import annotations

import argparse
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", type=Path, help="the earlier run folder")
    parser.add_argument("new", metavar="NEW", type=Path, help="the later run folder")
    parser.add_argument(
        "--format",
        choices=("terminal", "markdown", "json"),
        default="terminal",
        help="what to print; json lists every case that changed (default: terminal)",
    )


def main(args: argparse.Namespace) -> int:
    from opconform.reports.diff import Diff, diff_json, diff_lines, diff_markdown
    from opconform.reports.terminal import print_lines

    diff = Diff(args.old, args.new)
    if args.format == "terminal":
        print_lines(diff_lines(diff))
    else:
        print((diff_json if args.format == "json" else diff_markdown)(diff), end="")
    return diff.exit_code
