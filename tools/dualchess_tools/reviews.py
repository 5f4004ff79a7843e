"""Fits and checks what a review knows of the levels, from each level's games against itself.

python -m dualchess_tools.reviews chances --out board/src/review/levels
python -m dualchess_tools.reviews estimates moments
"""

import argparse
import json
import re
import statistics
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .judge import share
from .program import add_engine_argument, exit_after, find_engine, last_json, positive, run
from .session import Session

# The games that each level's chances are fitted to. The higher levels' games take longer.
FITTED_GAMES = {1: 400, 2: 400, 3: 400, 4: 400, 5: 400, 6: 300, 7: 200, 8: 300, 9: 80}
# No level searches more.
MOST_NODES = 200_000
RANDOM_PLIES = 4
# A review reads a level's positions by a search without handicap, so the fit does too.
SCORING_NODES = 5_000
# The positions of a game share its result, so scoring one in so many loses little. It is odd, to take both sides.
STRIDE = 7
# The checks play other games than the fit.
CHECK_SEEDS = 100
# The deficits in mass whose cause is looked for: more than a single unit, and a large tower.
DEFICITS = (2, 4)

Reviewed = dict[str, Any]


def games_of(pgn: str) -> Iterator[tuple[list[str], str]]:
    """The moves and the result of each game that `selfplay` has written."""
    for text in re.findall(r"\n\n(1\. .*?)\n\n", pgn + "\n\n", re.DOTALL):
        *words, result = re.sub(r"\{[^}]*\}", "", text).split()
        yield [word for word in words if not word[0].isdigit()], result


def lead(fen: str, side: str) -> int:
    """A side's mass less the other's."""
    towers = [letter for letter in fen.split()[0] if letter.isalpha()]
    white = sum((ord(letter.lower()) - ord("a") + 1) * (1 if letter.isupper() else -1) for letter in towers)
    return white if side == "white" else -white


def cause(game: Reviewed, deficit: int) -> int | None:
    """The loser's last ply before it fell so far behind in mass for good. No search has a say in this."""
    loser = "black" if game["result"] == "1-0" else "white"
    own = [move for move in game["moves"] if move["side"] == loser]
    last_even = [move for move in own if lead(move["fen"], loser) > -deficit][-1]
    return None if last_even is own[-1] else int(last_even["ply"])


class Levels:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments, self.binary = arguments, find_engine(arguments.binary)

    def play(self, level: int, games: int, seed: int) -> Path:
        """Games that are already in the folder are not played again."""
        folder = Path(self.arguments.folder) / f"level-{level}-seed-{seed}-games-{games}"
        settings = f"--games {games} --option Level={level} --nodes {MOST_NODES} --random-plies {RANDOM_PLIES}"
        run([self.binary, "selfplay", *settings.split(), "--seed", str(seed), "--out", str(folder)])
        return folder / "games.pgn"

    def review(self, level: int, *flags: str) -> list[Reviewed]:
        games = self.play(level, self.arguments.games, CHECK_SEEDS + level)
        text = games.read_text("utf-8").replace("\n\n1. ", f'\n[OpeningPlies "{RANDOM_PLIES}"]\n\n1. ')
        output = run([self.binary, "review", "-", "--json", "--nodes", str(self.arguments.nodes), *flags], text)
        return [json.loads(line) for line in output.splitlines()]

    def chances(self) -> None:
        """Writes each level's model of winning chances."""
        out = self.arguments.out or self.arguments.folder
        with Session(self.binary, {"Hash": 1}) as engine:
            for level in self.arguments.levels or FITTED_GAMES:
                games = self.play(level, self.arguments.fitted or FITTED_GAMES[level], level)
                scored = "".join(with_scores(engine, *game) for game in games_of(games.read_text("utf-8")))
                games.with_name("scored.pgn").write_text(scored, "utf-8")
                files = ["--fit", str(games.with_name("scored.pgn")), "--out", str(out / f"{level}.toml")]
                fit = last_json(run([self.binary, "chances", *files, "--json"]))
                losses = f"{fit['loss_before']:.3f} by the engine's chances, {fit['loss_after']:.3f} by its own"
                print(f"level {level}: log loss on {fit['held_out_games']} other games {losses}", flush=True)

    def estimates(self) -> None:
        """The level that a review estimates for each level's games."""
        errors = []
        for level in self.arguments.levels or FITTED_GAMES:
            games = self.review(level)
            loss = statistics.median(game["mean_loss"] or 0 for game in games)
            found = [game["level"] for game in games]
            errors += [abs(estimate - level) for estimate in found]
            print(f"level {level}: median mean loss {loss:.0f}; estimated as {sorted(found)}", flush=True)
        for most in (1, 2):
            print(f"within {most} of the level: {share([error <= most for error in errors])}")

    def moments(self) -> None:
        """How often the move that lost the mass for good is one of a review's deciding moments."""
        games = []
        for level in self.arguments.levels or (1, 2, 3):
            games += self.review(level, "--level", str(self.arguments.judged_as or level))
        lost = [game for game in games if game["result"] != "1/2-1/2"]
        print(f"games that were lost: {len(lost)} of {len(games)}")
        for deficit in DEFICITS:
            causes = [(ply, game["moments"]) for game in lost if (ply := cause(game, deficit))]
            is_found = [ply in moments for ply, moments in causes]
            print(f"the last move before falling {deficit} behind for good is a moment: {share(is_found)}")
            # After a double hit, for one, that last move is forced, and the error is the one before it.
            is_near = [ply in moments or ply - 2 in moments for ply, moments in causes]
            print(f"  it, or the loser's move before it: {share(is_near)}")


def with_scores(engine: Session, moves: list[str], result: str) -> str:
    """A game as PGN, with scores for some of its moves."""
    engine.tell("ucinewgame")
    words = list(moves)
    for ply in range(RANDOM_PLIES + 1 + len(moves) % STRIDE, len(moves), STRIDE):
        engine.send(f"position startpos moves {' '.join(moves[:ply])}")
        said = " ".join(engine.ask(f"go nodes {SCORING_NODES}", "bestmove"))
        for kind, score in re.findall(r" score (cp|mate) (-?\d+)", said)[-1:]:
            words[ply] += f" {{{int(score) / 100:+.2f}/1}}" if kind == "cp" else ""
    return f'[Result "{result}"]\n\n{" ".join(words)} {result}\n\n'


def main() -> None:
    parts = {part.__name__: part for part in (Levels.chances, Levels.estimates, Levels.moments)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--levels", type=int, nargs="+", choices=FITTED_GAMES, metavar="N", help="from 1 to 9")
    parser.add_argument("--folder", type=Path, default=Path("target/levels"), help="keeps the games")
    parser.add_argument("--out", type=Path, metavar="DIR", help="for the chances (default: the games' folder)")
    parser.add_argument("--fitted", type=positive, metavar="N", help="games of each level to fit to")
    parser.add_argument("--games", type=positive, default=20, help="of each level, to review (default: 20)")
    parser.add_argument("--nodes", type=positive, default=10_000, help="of a review (default: 10000)")
    parser.add_argument("--judged-as", type=positive, metavar="N", help="find the moments by this level's chances")
    add_engine_argument(parser)
    arguments = parser.parse_args()

    def measure() -> None:
        levels = Levels(arguments)
        for part in arguments.parts:
            parts[part](levels)

    exit_after(measure)


if __name__ == "__main__":
    main()
