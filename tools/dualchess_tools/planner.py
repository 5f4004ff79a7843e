"""Matches that measure the planner: alone, in the search, its levels, risk, and the style of each plan.

python -m dualchess_tools.planner levels --opponent target/release/examples/plain-opponent
"""

import argparse
import json
import re
import statistics
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from .forecasts import RING_MASS, centres, is_shot, masses
from .program import add_engine_argument, exit_after, find_engine, last_json, positive, run

# A level's own node limit is the lower one, so it alone binds.
UNLIMITED = "nodes=1000000000"
# Level 10 has no limit of its own. This is about ten times the nodes of level 9.
TOP_LEVEL = ["name=level-10", "movetime=1000"]
PLANS = ["auto", "centre", "fortress", "amoeba", "catapult"]
HABITS = ["moves", "births", "sowings", "rings", "shots"]
# The coefficients that switch each part off.
PARTS = {"the policy": "policy_depth=120", "the plan's margin": "planner_margin=0"}


def level(number: int, *more: str) -> list[str]:
    return [f"name=level-{number}", f"option.Level={number}", UNLIMITED, *more]


class Matches:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.binary = find_engine(arguments.binary)
        self.arguments = arguments

    def plain(self, name: str, depth: int) -> list[str]:
        return [f"name={name}", f"cmd={find_engine(self.arguments.opponent)}", "depth=1", f"option.Depth={depth}"]

    def play(self, title: str, first: list[str], second: list[str], *more: str) -> None:
        sizes = ["--games", str(self.arguments.games), "--concurrency", str(self.arguments.concurrency)]
        result = last_json(
            run([self.binary, "match", "--engine", *first, "--engine", *second, *sizes, "--json", *more])
        )
        score = (result["wins"] + result["draws"] / 2) / result["games"]
        # A clean sweep has no finite Elo.
        elo = "" if score in (0, 1) else f", {result['elo']:+.0f} ± {result['elo_error']:.0f} Elo"
        print(f"{title}: +{result['wins']} ={result['draws']} -{result['losses']}, {score:.1%}{elo}", flush=True)

    def alone(self) -> None:
        planner = ["name=planner", "option.PlannerOnly=true", UNLIMITED]
        self.play("planner only against random moves", planner, self.plain("random", 0))
        self.play("planner only against the one-ply taker", planner, self.plain("taker", 1))

    def worth(self) -> None:
        """The engine as it ships, against itself without each part that steers its search."""
        shared = [f"movetime={self.arguments.movetime}"]
        for part, values in PARTS.items():
            without = ["name=without", f"option.Set={values}", *shared]
            self.play(f"with against without {part}", ["name=with", *shared], without, "--resign")

    def levels(self) -> None:
        self.play("level 1 against the one-ply taker", level(1), self.plain("taker", 1))
        for number in range(2, self.arguments.top + 1):
            stronger = TOP_LEVEL if number == 10 else level(number)
            self.play(f"level {number} against level {number - 1}", stronger, level(number - 1))

    def risk(self) -> None:
        for risk in (0, 100):
            self.play(f"level 5 with Risk={risk} against level 4", level(5, f"option.Risk={risk}"), level(4))

    def styles(self) -> None:
        nodes = f"nodes={self.arguments.nodes}"
        for plan in PLANS:
            with tempfile.TemporaryDirectory() as folder:
                pgn = Path(folder, "games.pgn")
                styled = ["name=styled", f"option.Plan={plan}", nodes]
                opponent = self.arguments.level
                self.play(f"Plan={plan} against level {opponent}", styled, level(opponent), "--pgn", str(pgn))
                games = [self.habits(*game) for game in read_games(pgn.read_text(encoding="utf-8"))]
            print("  a game:", ", ".join(f"{habit} {mean([game[habit] for game in games])}" for habit in HABITS))

    def habits(self, moves: list[str], is_white: bool) -> dict[str, int]:
        """What the styled engine did in one game. The engine describes the moves, so no rule is repeated here."""
        plies = range(0 if is_white else 1, len(moves), 2)
        script = "".join(f"position startpos moves {' '.join(moves[:ply])}\ndescribe {moves[ply]}\n" for ply in plies)
        lines = run([self.binary], script).splitlines()
        described = [json.loads(line.removeprefix("describe ")) for line in lines if line.startswith("describe ")]
        return {
            "moves": len(described),
            "births": sum(move["letter"] == "N" for move in described),
            "sowings": sum(move["letter"] == "T" for move in described),
            "rings": max((ring_cells(move["fen"], is_white) for move in described), default=0),
            "shots": sum(map(is_shot, described)),
        }


def read_games(pgn: str) -> Iterator[tuple[list[str], bool]]:
    """Each game's moves, and whether the styled engine is White."""
    for game in pgn.split("[Event ")[1:]:
        movetext = re.sub(r"\{[^}]*\}", " ", game.split("\n\n", 1)[1])
        yield re.findall(r"\b[RGBTSN][a-h][1-8]\S*", movetext), '[White "styled"]' in game


def ring_cells(fen: str, is_white: bool) -> int:
    """How many of a side's 3s stand round its centres."""
    towers = masses(fen, is_white)
    around = {(x + dx, y + dy) for x, y in centres(towers) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    return sum(towers.get(cell) == RING_MASS for cell in around)


def mean(counts: list[int]) -> str:
    """With its 95% margin."""
    margin = statistics.NormalDist().inv_cdf(0.975) * statistics.stdev(counts) / len(counts) ** 0.5
    return f"{statistics.mean(counts):.2f} ± {margin:.2f}"


def main() -> None:
    parts: dict[str, Callable[[Matches], None]] = {
        "alone": Matches.alone,
        "worth": Matches.worth,
        "levels": Matches.levels,
        "risk": Matches.risk,
        "styles": Matches.styles,
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--opponent", metavar="PATH", default="plain-opponent", help="the plain opponent's binary")
    parser.add_argument("--games", type=positive, default=200, help="an even number, for each match (default: 200)")
    parser.add_argument("--concurrency", type=positive, default=1, help="games at once (default: 1)")
    parser.add_argument("--nodes", type=positive, default=5000, help="a move, for the styles (default: 5000)")
    parser.add_argument("--level", type=int, choices=range(1, 10), default=4, help="the styles' opponent (default: 4)")
    parser.add_argument("--movetime", type=positive, default=5, help="in ms, for the parts' worth (default: 5)")
    parser.add_argument("--top", type=int, choices=range(1, 11), default=10, help="the last level (default: 10)")
    add_engine_argument(parser)
    arguments = parser.parse_args()

    def measure() -> None:
        matches = Matches(arguments)
        for part in arguments.parts:
            parts[part](matches)

    exit_after(measure)


if __name__ == "__main__":
    main()
