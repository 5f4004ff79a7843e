"""Positions for the tests, and the repository's reference files."""

import json
import random
from pathlib import Path

from dualchess import Board

REPOSITORY = Path(__file__).resolve().parents[2]
SAMPLES = REPOSITORY / "tests/tuning/samples"

CATAPULT = "8/2dd4/8/8/8/8/8/1BF5 w 0 1"
SOWING = "7a/8/8/8/3cb3/2D5/8/8 w 0 1"
WON = f"{CATAPULT} moves Gb1xc1xc7+d7"
# It has 7,375 moves.
WIDE = "5B2/Ddb5/1B6/5Bb1/b1B1d1b1/B1D1DDB1/B3B1b1/b1b3d1 w 0 1"
ODD_VARIANT = "files=5,ranks=7,home_ranks=3,max_mass=9,max_eats=4,sow_min=2,sow_max=6,burst_min=2,max_child=7"
VARIANTS = ["standard", "full", "small", "tiny", ODD_VARIANT]


def reference_moves():
    """Boards, each with the FEN after every one of its legal moves."""
    for line in (REPOSITORY / "positions/moves.jsonl").read_text().splitlines():
        case = json.loads(line)
        yield Board(case["fen"], case["variant"]), case["moves"]


def random_game(seed, variant="standard", plies=10_000):
    board, choices = Board(variant=variant), random.Random(seed)
    for _ in range(plies):
        if board.is_game_over():
            break
        board.push(choices.choice(board.legal_moves))
    return board
