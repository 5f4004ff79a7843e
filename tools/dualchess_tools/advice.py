"""Checks the engine's advice against a longer search.

python -m dualchess_tools.advice moves dangers agreement plans sentences review
"""

import argparse
import json
import random
import re
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from . import forecasts, sentences
from .judge import BLUNDER, Judge, advised_move, share
from .program import add_engine_argument, exit_after, find_engine, positive, run
from .session import Session

GRAVE = 1200
# The review's bounds on the expected result that an inaccuracy and a mistake lose.
INACCURACY, MISTAKE = 0.05, 0.10
LONGER = 20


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
            plans[plan["global"]["goal"] or "none"] += 1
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
        print("goals announced:", ", ".join(f"{kind} {count}" for kind, count in plans.most_common()))

    def dangers(self) -> None:
        """Against the opponent's best move after a pass."""
        losing, missed = [], []
        for position in self.positions():
            dangers, passed = self.ask("dangers"), self.judge.passed(position)
            threat, score = self.judge.search(passed), self.judge.search(position).score
            losing += [self.judge.search(passed, danger["move"]).score + score < 0 for danger in dangers]
            if threat.score + score >= GRAVE and threat.score > 0:
                missed.append(not dangers)
        print(f"dangers that leave the opponent worse off than it is: {share(losing)}")
        print(f"positions in which a pass loses {GRAVE // 100} or more, but no danger is given: {share(missed)}")

    def agreement(self) -> None:
        """Whether the answers name the move of the search before them, and how long they take."""
        clashes, changes, times = [], [], defaultdict(list)
        for _ in self.positions():
            best = self.engine.ask(f"go nodes {self.arguments.game_nodes}", "bestmove")[-1].split()[1]
            rated = [rating["move"] for rating in self.ask("ratings 3")]
            rival = next((move for move in rated if move != best), best)
            answers = {}
            for question in ("plan", "dangers", f"explain {best}", f"compare {best} {rival}", "analysis"):
                start = time.perf_counter()
                answers[question.split()[0]] = self.ask(question)
                times[question.split()[0]].append(1000 * (time.perf_counter() - start))
            named = [advised_move(answers["plan"]), *(move for it in answers["dangers"] for move in it["answers"][:1])]
            clashes.append(set(named) != {best} or answers["explain"]["best"] is not None)
            now = advised_move(self.ask("plan"))
            changes.append(now != best)
            clashes[-1] |= answers["compare"]["better"] not in (None, now)
        print(f"positions in which the answers clash with the search or with each other: {share(clashes)}")
        print(f"in which a look at the best-rated other move changes the opinion: {share(changes)}")
        for question, taken in times.items():
            print(f"{question}: {statistics.median(taken):.0f} ms at the median, {max(taken):.0f} at most")

    def plans(self) -> None:
        """Whether plans come true when the engine plays itself."""
        lines = [line for line in self.arguments.openings.read_text("utf-8").splitlines() if line.startswith("start")]
        openings = random.Random(self.arguments.seed).sample(lines, self.arguments.games)
        forecasts.report([forecasts.play(self.engine, it, self.arguments.game_nodes) for it in openings], self.judge)

    def sentences(self) -> None:
        """Draws sentences at random, and checks what each claims by a longer search."""
        said = []
        for position in self.positions():
            self.engine.ask(f"go nodes {self.arguments.game_nodes}", "bestmove")
            said += sentences.said_of(position, self.ask)
        drawn = random.Random(self.arguments.seed).sample(said, min(len(said), self.arguments.sentences))
        sentences.report(drawn, self.judge)

    def games(self, folder: str, nodes: int) -> str:
        """Plays games between weak searches, and gives the path of their PGN."""
        pgn, sizes = f"{folder}/games.pgn", ["--games", str(self.arguments.games), "--nodes", str(nodes)]
        players = ["--engine", "name=one", "--engine", "name=other", f"nodes={2 * nodes}"]
        run([self.binary, "match", *players, *sizes, "--resign", "--pgn", pgn])
        return pgn

    def reviewed(self, game_nodes: int, nodes: int) -> Iterator[tuple[str, dict[str, Any]]]:
        """Each move of some games as `review` judges it, with the position before it."""
        with tempfile.TemporaryDirectory() as folder:
            flags = ["--nodes", str(nodes), "--level", "10", "--json"]
            reviews = run([self.binary, "review", self.games(folder, game_nodes), *flags])
        for game in map(json.loads, reviews.splitlines()):
            played = [move["move"] for move in game["moves"]]
            for ply, move in enumerate(game["moves"]):
                yield f"fen {game['fen']} moves {' '.join(played[:ply])}", move

    def review(self) -> None:
        """Whether a review's mistakes and blunders stand up to a much longer search."""
        judge, losses, vague = Judge(self.judging, LONGER * self.arguments.review_nodes), [], []
        for position, move in self.reviewed(game_nodes=500, nodes=self.arguments.review_nodes):
            if move["lost"] >= MISTAKE:
                best = judge.search(position)
                played = best if best.move == move["move"] else judge.search(position, move["move"])
                losses.append(best.expected - played.expected)
                vague.append(all(reason["favours"] for reason in move["reasons"]))
        print(f"mistakes and blunders that are no error at all: {share([loss < INACCURACY for loss in losses])}")
        print(f"that are at most an inaccuracy: {share([loss < MISTAKE for loss in losses])}")
        print(f"that have no reason against them: {share(vague)}")


def main() -> None:
    checks = Checks.moves, Checks.dangers, Checks.agreement, Checks.plans, Checks.sentences, Checks.review
    parts: dict[str, Callable[[Checks], None]] = {check.__name__: check for check in checks}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--positions", type=Path, default=Path("positions/advice.txt"), metavar="FILE")
    parser.add_argument("--most", type=positive, metavar="N", help="use only the first N positions")
    parser.add_argument("--nodes", type=positive, default=200_000, help="for each move judged (default: 200000)")
    parser.add_argument("--games", type=positive, default=10, help="an even number, to play or review (default: 10)")
    parser.add_argument("--game-nodes", type=positive, default=100_000, metavar="N", help="(default: 100000)")
    parser.add_argument("--openings", type=Path, default=Path("data/book.txt"), metavar="FILE")
    parser.add_argument("--sentences", type=positive, default=100, metavar="N", help="how many (default: 100)")
    parser.add_argument("--seed", type=int, default=0, help="draws the openings and the sentences")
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
