"""Plays many games over the real protocol, across variants, levels and threads.

Fails on any crash, illegal move, loss on time or growth in memory. Run it on an idle machine.
"""

import argparse
import contextlib
import itertools
import json
import math
import subprocess
from dataclasses import asdict, dataclass
from typing import Any

import psutil
from tqdm import tqdm

from .program import ToolError, add_engine_argument, exit_after, failure, find_engine, positive

VARIANTS = ("standard", "full", "small", "tiny", "files=7,ranks=5,home_ranks=2,max_mass=8,max_eats=4,sow_min=2")
# The first engine is always at full strength, with two threads; the second has one thread and each of these levels.
LEVELS = (1, 4, 7, 10)
MIB = 1 << 20
# A buffer keeps the size that the widest position so far needed, so a little growth is no leak.
GROWTH_LIMIT_MIB = 8


@dataclass(frozen=True)
class Outcome:
    variant: str
    level: int
    games: int
    faults: int
    time_losses: int
    peak_mib: float
    growth_mib: float

    def is_clean(self) -> bool:
        return self.faults == 0 and self.time_losses == 0 and self.growth_mib <= GROWTH_LIMIT_MIB

    def __str__(self) -> str:
        return (
            f"{self.variant}, level {self.level}: {self.games} games, {self.faults} faults, "
            f"{self.time_losses} lost on time, {self.peak_mib:.1f} MiB at most, {self.growth_mib:+.1f} MiB of growth"
        )


def growth(samples: list[float]) -> float:
    """The second half's peak less the first half's, in which tables and buffers fill."""
    half = (len(samples) + 1) // 2
    return max(samples[half:]) - max(samples[:half]) if len(samples) > 1 else 0.0


def main() -> None:
    example = "Example: dualchess-soak --games 10000"
    parser = argparse.ArgumentParser(prog="dualchess-soak", description=__doc__, epilog=example)
    add_engine_argument(parser)
    parser.add_argument(
        "--games", type=positive, default=10_000, metavar="N", help="at least this many (default: 10000)"
    )
    parser.add_argument("--tc", default="0.2+0.002", help="the time control (default: 0.2+0.002)")
    parser.add_argument("--nodes", type=positive, metavar="N", help="nodes a move, instead of a clock")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="seeds the openings (default: 1)")
    parser.add_argument("--json", action="store_true", help="one object a line")
    exit_after(lambda: _soak(parser.parse_args()))


def _soak(arguments: argparse.Namespace) -> None:
    pairings = list(itertools.product(VARIANTS, LEVELS))
    games = 2 * math.ceil(arguments.games / len(pairings) / 2)
    limit = ["--nodes", str(arguments.nodes)] if arguments.nodes else ["--tc", arguments.tc]
    match = [find_engine(arguments.binary), "match", "--json", "--concurrency", "1", "--games", str(games), *limit]
    failed = 0
    with tqdm(total=games * len(pairings), unit="game", leave=False, disable=None) as progress:
        for seed, (variant, level) in enumerate(pairings, arguments.seed * len(pairings)):
            outcome = _play([*match, "--seed", str(seed)], variant, level, progress)
            progress.write(json.dumps(asdict(outcome)) if arguments.json else str(outcome))
            failed += not outcome.is_clean()
    if failed:
        raise ToolError(f"{failed} of {len(pairings)} matches had a fault, a loss on time or growth in memory")


def _play(match: list[str], variant: str, level: int, progress: "tqdm[Any]") -> Outcome:
    # A small table is wholly resident at once, so that its filling does not look like a leak.
    first = ["--engine", "name=full", "option.Hash=1", "option.Threads=2"]
    second = ["--engine", f"name=level{level}", "option.Hash=1", f"option.Level={level}"]
    command = [*match, "--variant", variant, *first, *second]
    samples: list[float] = []
    record: dict[str, Any] = {}
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as runner:
        for record in map(json.loads, runner.stdout or []):
            if "game" in record:
                progress.update()
                # The engines may have quit by the time that the last game is read.
                with contextlib.suppress(psutil.NoSuchProcess):
                    samples.append(_resident_mib(psutil.Process(runner.pid)))
    if runner.returncode != 0:
        raise failure(command, runner.returncode, "")
    counts = record["games"], sum(record["faults"].values()), record["time_losses"]
    return Outcome(variant, level, *counts, max(samples, default=0.0), growth(samples))


def _resident_mib(runner: psutil.Process) -> float:
    """Of the runner and both engines together."""
    return float(sum(process.memory_info().rss for process in [runner, *runner.children()])) / MIB
