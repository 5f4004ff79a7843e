"""Measures dualchess beside Stockfish. Each figure is the median of the runs, with their range."""

import argparse
import json
import os
import platform
import re
from pathlib import Path

from tqdm import trange

from ..program import ToolError, add_engine_argument, exit_after, find_engine, positive
from .figures import HEADER, Summary
from .rows import ROWS, SMOKE, Effort, Setup
from .stockfish import Stockfish


def main() -> None:
    exit_after(lambda: _measure(_parser().parse_args()))


def _parser() -> argparse.ArgumentParser:
    example = "Example: dualchess-benchmark search threads --option Evaluation=coefficients"
    parser = argparse.ArgumentParser(prog="dualchess-benchmark", description=__doc__, epilog=example)
    parser.add_argument("rows", nargs="*", type=_row, metavar="ROW", help=f"any of {', '.join(ROWS)} (default: all)")
    add_engine_argument(parser)
    parser.add_argument("--stockfish", metavar="PATH", help="Stockfish (default: Debian's, or on the PATH)")
    parser.add_argument(
        "--option", type=_option, action="append", default=[], metavar="NAME=VALUE", help="an option for dualchess"
    )
    parser.add_argument("--runs", type=positive, default=3, metavar="N", help="runs of each row (default: 3)")
    parser.add_argument(
        "--positions",
        type=Path,
        default=Path("positions"),
        metavar="DIR",
        help="the folder of speed.txt and wide.txt (default: positions)",
    )
    parser.add_argument("--smoke", action="store_true", help="do very little work: the figures mean nothing")
    parser.add_argument("--json", action="store_true", help="one object a line instead of a Markdown table")
    return parser


def _row(name: str) -> str:
    if name not in ROWS:
        raise argparse.ArgumentTypeError(f"'{name}' is none of {', '.join(ROWS)}")
    return name


def _option(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"'{text}' is not NAME=VALUE")
    if name.strip().lower() in ("hash", "threads"):
        raise argparse.ArgumentTypeError(f"the benchmark sets {name} itself, alike for both engines")
    return name, value


def _measure(arguments: argparse.Namespace) -> None:
    setup = Setup(
        binary=find_engine(arguments.binary),
        options=dict(arguments.option),
        stockfish=Stockfish(arguments.stockfish),
        positions=_read_positions(arguments.positions / "speed.txt"),
        wide_positions=_read_positions(arguments.positions / "wide.txt"),
        effort=SMOKE if arguments.smoke else Effort(),
    )
    about = _about(setup)
    listed = "".join(f"- {key}: {value}\n" for key, value in about.items())
    print(json.dumps(about) if arguments.json else f"{listed}\n{HEADER}", flush=True)
    for row in arguments.rows or ROWS:
        runs = [list(ROWS[row](setup)) for _ in trange(arguments.runs, desc=row, leave=False, disable=None)]
        for summary in map(Summary, zip(*runs, strict=True)):
            print(json.dumps(summary.as_json()) if arguments.json else summary.as_markdown(), flush=True)


def _read_positions(path: Path) -> list[str]:
    if not path.is_file():
        raise ToolError(f"cannot find {path}: run this in the repository, or give --positions DIR")
    lines = (re.split("[#;]", line)[0].strip() for line in path.read_text(encoding="utf-8-sig").splitlines())
    positions = [line for line in lines if line]
    if not positions:
        raise ToolError(f"{path} holds no position")
    return positions


def _about(setup: Setup) -> dict[str, str]:
    with setup.ours() as engine:
        evaluation = json.loads(engine.query("eval"))["evaluation"]
    options = "".join(f", {name}={value}" for name, value in setup.options.items())
    return {
        "engine": f"{engine.name} (evaluation: {evaluation}{options})",
        "yardstick": setup.stockfish.build(),
        "machine": f"{_processor()}, {os.cpu_count()} logical cores, {platform.system()}",
    }


def _processor() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return named[1] if named else platform.processor() or platform.machine()
