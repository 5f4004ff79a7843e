"""Random games that list the legal moves at each ply, beside python-chess. It needs: pip install chess"""

import argparse
import itertools
import random
import time
from collections.abc import Callable
from typing import Any

import chess
from spread import spread

import dualchess

BOARDS: dict[str, Callable[[], Any]] = {
    f"dualchess {dualchess.__version__}": dualchess.Board,
    f"python-chess {chess.__version__}": chess.Board,
}


def play(new_board: Callable[[], Any], seed: int, seconds: float) -> tuple[float, float]:
    """Plays whole games for so much processor time. Returns the plies a second, and the moves listed a ply."""
    choices, plies, listed, start = random.Random(seed), 0, 0, time.process_time()
    while not plies or time.process_time() - start < seconds:
        board = new_board()
        while not board.is_game_over():
            moves = list(board.legal_moves)
            board.push(choices.choice(moves))
            plies += 1
            listed += len(moves)
    return plies / (time.process_time() - start), listed / plies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=2, help="for each library in each round (default: 2)")
    parser.add_argument("--rounds", type=int, default=5, help="the libraries take turns so often (default: 5)")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be 1 or more")

    speeds: dict[str, list[float]] = {name: [] for name in BOARDS}
    widths: dict[str, list[float]] = {name: [] for name in BOARDS}
    for seed, name in itertools.product(range(arguments.rounds), BOARDS):
        speed, width = play(BOARDS[name], seed, arguments.seconds)
        speeds[name].append(speed)
        widths[name].append(width)
    print(f"The median and the range of {arguments.rounds} rounds, by processor time")
    for name in BOARDS:
        print(f"{name}: {spread(speeds[name])} plies a second, of {spread(widths[name])} legal moves each")
    print(f"ratio: {spread([ours / theirs for ours, theirs in zip(*speeds.values(), strict=True)], 1)}")


if __name__ == "__main__":
    main()
