"""A longer search by which advice is judged, and shares with their margins."""

import functools
import math
import re
import statistics
from dataclasses import dataclass
from typing import Any

from .session import Session

# A unit of mass is 100.
BLUNDER = 300
WON = 100_000


@dataclass(frozen=True)
class Judged:
    move: str
    score: int
    expected: float


class Judge:
    """Searches a position, or one move of it, from an empty table."""

    def __init__(self, engine: Session, nodes: int) -> None:
        engine.tell("setoption name UCI_ShowWDL value true")
        self._engine, self._nodes = engine, nodes
        self.search = functools.cache(self._search)

    def _search(self, position: str, move: str | None = None) -> Judged:
        self._engine.tell("ucinewgame")
        self._engine.tell(f"position {position}")
        lines = self._engine.ask(f"go nodes {self._nodes}" + (f" searchmoves {move}" if move else ""), "bestmove")
        kind, value, win, draw = re.findall(r"score (cp|mate) (\S+)\D* wdl (\d+) (\d+)", "\n".join(lines))[-1]
        score = int(value) if kind == "cp" else int(math.copysign(WON, int(value)))
        return Judged(lines[-1].split()[1], score, (int(win) + int(draw) / 2) / 1000)

    def passed(self, position: str) -> str:
        """The same board, with the other side to move."""
        self._engine.tell(f"position {position}")
        board, side, *counters = self._engine.query("fen").split()
        return " ".join(["fen", board, "b" if side == "w" else "w", *counters])

    def loss(self, position: str, move: str) -> int:
        """How much less a move scores than the best, when each is searched on its own."""
        best = self.search(position).move
        return 0 if move == best else self.search(position, best).score - self.search(position, move).score


def share(flags: list[bool]) -> str:
    """With its 95% Wilson interval."""
    if not flags:
        return "none"
    count, mean, z = len(flags), statistics.mean(flags), statistics.NormalDist().inv_cdf(0.975)
    middle, spread = mean + z * z / (2 * count), z * math.sqrt(mean * (1 - mean) / count + (z / (2 * count)) ** 2)
    low, high = ((middle + sign * spread) / (1 + z * z / count) for sign in (-1, 1))
    return f"{mean:.1%} ({sum(flags)} of {count}; {abs(low):.0%} to {high:.0%})"


def advised_move(plan: dict[str, Any]) -> str | None:
    return next(iter((plan["local"] or plan["global"])["steps"]), None)


def after(position: str, *moves: str) -> str:
    return " ".join([position, *([] if " moves" in position else ["moves"]), *moves])
