"""Checks the engine's advice against a longer search.

python -m dualchess_tools.advice moves dangers reasons lasting review
"""

import argparse
import functools
import json
import math
import re
import statistics
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .program import add_engine_argument, exit_after, find_engine, positive, run
from .session import Session

# A unit of mass is 100.
BLUNDER = 300
GRAVE = 1200
WON = 100_000
# The review's bounds on the expected result that an inaccuracy and a mistake lose.
INACCURACY, MISTAKE = 0.05, 0.10
LONGER = 20
RESTATING = {"plain", "grows"}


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


class Checks:
    def __init__(self, arguments: argparse.Namespace, binary: str, engine: Session, judge: Session) -> None:
        self.arguments, self.binary, self.engine, self.judging = arguments, binary, engine, judge
        self.judge = Judge(judge, arguments.nodes)

    def positions(self) -> Iterator[str]:
        """Sets each position in turn."""
        text = self.arguments.positions.read_text("utf-8-sig")
        lines = (re.split("[;#]", line)[0].strip() for line in text.splitlines())
        for line in [line for line in lines if line][: self.arguments.most]:
            position = line if line.startswith("startpos") else f"fen {line}"
            self.engine.tell(f"position {position}")
            yield position

    def ask(self, question: str) -> Any:
        return json.loads(self.engine.query(question))

    def moves(self) -> None:
        """The moves that the plan, the dangers and the ratings name."""
        named: dict[str, list[tuple[bool, bool]]] = {}
        plans: Counter[str] = Counter()
        for position in self.positions():
            plan, dangers = self.ask("plan"), self.ask("dangers")
            plans[plan["global"]["kind"]] += 1
            sources = {
                "the plan": advised_move(plan),
                "the first answer to the worst danger": next(iter(dangers[0]["answers"]), None) if dangers else None,
                "the top rating": self.ask("ratings 1")[0]["move"],
            }
            for source, move in sources.items():
                if move:
                    judged = (move == self.judge.search(position).move, self.judge.loss(position, move) >= BLUNDER)
                    named.setdefault(source, []).append(judged)
        for source, results in named.items():
            best, blunders = (share([result[index] for result in results]) for index in (0, 1))
            print(f"{source}: the search's best in {best}, loses 3 or more in {blunders}")
        print("plans announced:", ", ".join(f"{kind} {count}" for kind, count in plans.most_common()))

    def dangers(self) -> None:
        """Against the opponent's best move after a pass."""
        losing, missed = [], []
        for position in self.positions():
            dangers, (board, side, *counters) = self.ask("dangers"), self.engine.query("fen").split()
            passed = " ".join(["fen", board, "b" if side == "w" else "w", *counters])
            threat, score = self.judge.search(passed), self.judge.search(position).score
            losing += [self.judge.search(passed, danger["move"]).score + score < 0 for danger in dangers]
            if threat.score + score >= GRAVE and threat.score > 0:
                missed.append(not dangers)
        print(f"dangers that leave the opponent worse off than it is: {share(losing)}")
        print(f"positions in which a pass loses {GRAVE // 100} or more, but no danger is given: {share(missed)}")

    def reasons(self) -> None:
        """Whether the best move's first reason says more than what the move is."""
        restating = []
        for _ in self.positions():
            reasons = self.ask(f"explain {advised_move(self.ask('plan'))}")["reasons"]
            restating.append(next(reason for reason in reasons if reason["favours"])["kind"] in RESTATING)
        print(f"the reason for the best move only restates it in {share(restating)}")

    def games(self, folder: str, nodes: int) -> str:
        """Plays games between weak searches, and gives the path of their PGN."""
        pgn, sizes = f"{folder}/games.pgn", ["--games", str(self.arguments.games), "--nodes", str(nodes)]
        players = ["--engine", "name=one", "--engine", "name=other", f"nodes={2 * nodes}"]
        run([self.binary, "match", *players, *sizes, "--resign", "--pgn", pgn])
        return pgn

    def reviewed(self, game_nodes: int, nodes: int) -> Iterator[tuple[str, dict[str, Any]]]:
        """Each move of some games as `review` judges it, with the position before it."""
        with tempfile.TemporaryDirectory() as folder:
            reviews = run([self.binary, "review", self.games(folder, game_nodes), "--nodes", str(nodes), "--json"])
        for game in map(json.loads, reviews.splitlines()):
            played = [move["move"] for move in game["moves"]]
            for ply, move in enumerate(game["moves"]):
                yield f"fen {game['fen']} moves {' '.join(played[:ply])}", move

    def lasting(self) -> None:
        """Whether a side's plan is the one that it had a move before."""
        kinds, kept = {}, []
        for position, move in self.reviewed(game_nodes=20_000, nodes=1):
            self.engine.tell(f"position {position}")
            kinds[move["ply"]] = self.ask("plan")["global"]["kind"]
            if move["ply"] > 2:
                kept.append(kinds[move["ply"]] == kinds[move["ply"] - 2])
        print(f"the plan is that of the move before in {share(kept)}")

    def review(self) -> None:
        """Whether a review's mistakes and blunders stand up to a much longer search."""
        judge, losses, vague = Judge(self.judging, LONGER * self.arguments.review_nodes), [], []
        for position, move in self.reviewed(game_nodes=500, nodes=self.arguments.review_nodes):
            if move["verdict"] in ("mistake", "blunder"):
                best = judge.search(position)
                played = best if best.move == move["move"] else judge.search(position, move["move"])
                losses.append(best.expected - played.expected)
                vague.append(all(reason["favours"] for reason in move["reasons"]))
        print(f"mistakes and blunders that are no error at all: {share([loss < INACCURACY for loss in losses])}")
        print(f"that are at most an inaccuracy: {share([loss < MISTAKE for loss in losses])}")
        print(f"that have no reason against them: {share(vague)}")


def main() -> None:
    parts: dict[str, Callable[[Checks], None]] = {
        check.__name__: check for check in (Checks.moves, Checks.dangers, Checks.reasons, Checks.lasting, Checks.review)
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--positions", type=Path, default=Path("positions/advice.txt"), metavar="FILE")
    parser.add_argument("--most", type=positive, metavar="N", help="use only the first N positions")
    parser.add_argument("--nodes", type=positive, default=200_000, help="for each move judged (default: 200000)")
    parser.add_argument("--games", type=positive, default=10, help="an even number of games to review (default: 10)")
    parser.add_argument("--review-nodes", type=positive, default=20_000, metavar="N", help="(default: 20000)")
    parser.add_argument("--judge", metavar="PATH", help="another build to judge by")
    add_engine_argument(parser)
    arguments = parser.parse_args()

    def measure() -> None:
        binary = find_engine(arguments.binary)
        with Session(binary) as engine, Session(find_engine(arguments.judge or binary)) as judge:
            checks = Checks(arguments, binary, engine, judge)
            for part in arguments.parts:
                parts[part](checks)

    exit_after(measure)


if __name__ == "__main__":
    main()
