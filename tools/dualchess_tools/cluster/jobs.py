"""The three jobs. Each cuts a run into units, and hands their results to the binary with `--absorb`.

So the run's folder, its resumption, the statistics and the tuner are the binary's own, as on one machine.
"""

import asyncio
import contextlib
import itertools
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from tqdm import tqdm

from ..program import last_json, run
from .flags import Flags
from .pool import Pool
from .unit import Unit

# A sequential test is of the whole match, and must not end a part of it.
SPRT_FLAGS = ("--sprt", "--model", "--alpha", "--beta")


@dataclass(frozen=True)
class Progress:
    done: int
    total: int | None
    finished: bool
    remark: str = ""


class Job(ABC):
    subcommand: ClassVar[list[str]]
    counts: ClassVar[str] = "game"

    def __init__(self, binary: str, flags: Flags, unit_games: int) -> None:
        self._command = [binary, *self.subcommand]
        self._flags = flags
        self._unit_games = unit_games

    @abstractmethod
    def absorb(self, results: list[bytes]) -> Progress:
        """Stores results, and tells how far the run is."""

    @abstractmethod
    def units(self, progress: Progress) -> Iterator[Unit]:
        """All the units that can be played before their results are needed."""

    @abstractmethod
    def report(self) -> str:
        """What the binary prints at the end of the run."""

    async def play(self, pool: Pool, progress: Progress) -> None:
        with tqdm(total=progress.total, initial=progress.done, unit=self.counts, leave=False, disable=None) as bar:
            while not progress.finished:
                async with contextlib.aclosing(pool.in_order(self.units(progress))) as batches:
                    async for results in batches:
                        progress = await asyncio.to_thread(self.absorb, results)
                        bar.set_postfix_str(progress.remark, refresh=False)
                        bar.update(progress.done - bar.n)
                        if progress.finished:
                            break

    def _summary(self, *extra: str, stdin: str = "") -> dict[str, Any]:
        return last_json(run([*self._command, *self._flags.without("--json").words, "--json", *extra], stdin))


class RangeJob(Job):
    """A run in which each game depends only on the seed and its number."""

    result_file: ClassVar[str]
    unit_flags: ClassVar[list[str]]

    def units(self, progress: Progress) -> Iterator[Unit]:
        words, files = self._flags.without("--games", "--out", "--pgn", "--no-pgn", *SPRT_FLAGS).portable()
        for first in itertools.count(progress.done, self._unit_games):
            games = self._unit_games if progress.total is None else min(self._unit_games, progress.total - first)
            if games <= 0:
                return
            part = ["--first-game", str(first), "--games", str(games), "--out", "part", *self.unit_flags]
            yield Unit([*self.subcommand, *words, *part], files, result=f"part/{self.result_file}")

    def report(self) -> str:
        return run([*self._command, *self._flags.words, "--absorb"])

    def _absorb_parts(self, parts: list[bytes], *extra: str) -> dict[str, Any]:
        with tempfile.TemporaryDirectory(prefix="dualchess-") as folder:
            paths = [Path(folder, f"{index}-{self.result_file}") for index in range(len(parts))]
            for path, part in zip(paths, parts, strict=True):
                path.write_bytes(part)
            return self._summary(*extra, "--absorb", *map(str, paths))


class Selfplay(RangeJob):
    subcommand: ClassVar = ["selfplay"]
    result_file = "games.dcg"
    unit_flags: ClassVar = ["--threads", "1", "--no-pgn"]

    def absorb(self, results: list[bytes]) -> Progress:
        summary = self._absorb_parts(results, *([] if "--no-pgn" in self._flags else ["--no-pgn"]))
        done, total = summary["next_game"], int(self._flags.value("--games") or 0)
        return Progress(done, total, done >= total, f"{summary['positions']} positions")


class Match(RangeJob):
    """Results are taken in the order of the games, so that quick games cannot sway a sequential test."""

    subcommand: ClassVar = ["match"]
    result_file = "games.journal"
    unit_flags: ClassVar = ["--concurrency", "1"]

    def absorb(self, results: list[bytes]) -> Progress:
        summary = self._absorb_parts(results)
        figures = {"Elo": summary["elo"], "±": summary["elo_error"], "LLR": summary["llr"]}
        remark = " ".join(f"{name} {value:.2f}" for name, value in figures.items() if value is not None)
        return Progress(summary["next_game"], summary["total"], summary["finished"], remark)


class Spsa(Job):
    subcommand: ClassVar = ["tune", "spsa"]
    counts = "step"

    def absorb(self, results: list[bytes]) -> Progress:
        summary = self._summary("--absorb", "-", stdin=b"".join(results).decode())
        return Progress(summary["steps"], summary["steps"] + summary["steps_left"], summary["steps_left"] == 0)

    def units(self, progress: Progress) -> Iterator[Unit]:
        steps = run([*self._command, *self._flags.words, "--emit"]).splitlines()
        return (Unit(["tune", "spsa-unit"], stdin=step) for step in steps)

    def report(self) -> str:
        return run([*self._command, *self._flags.words, "--absorb", "-"])


JOBS: dict[str, type[Job]] = {"selfplay": Selfplay, "match": Match, "spsa": Spsa}
