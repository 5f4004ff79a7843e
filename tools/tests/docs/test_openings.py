"""The page of opening theory says what the built-in book does."""

import json
import re

from pages import REPOSITORY, code_lines

from dualchess_tools.session import Session

PAGE = REPOSITORY / "docs/openings.md"
ROW = re.compile(r"^\| [a-z ]+ \| (.+) \| ([-+][\d.]+)(?: to ([-+][\d.]+))? \|$", re.MULTILINE)


def test_the_table_has_the_books_score_of_every_first_move(binary):
    with Session(binary) as engine:
        scores = {entry["move"]: entry["score"]["cp"] / 100 for entry in json.loads(engine.query("book"))}
    ranges = {}
    for moves, least, most in ROW.findall(PAGE.read_text()):
        for move in re.findall("`(.+?)`", moves.replace("-", "")) or ["other"]:
            ranges[move] = (float(least) - 0.051, float(most or least) + 0.051)
    assert set(ranges) - set(scores) == {"other"}
    for move, score in scores.items():
        least, most = ranges.get(move, ranges["other"])
        assert least < score < most, move


def test_the_lines_are_legal_and_those_of_three_plies_are_level(binary):
    lines = [line for line in code_lines(PAGE) if re.match(r"\d+\. ", line)]
    assert lines
    with Session(binary) as engine:
        moves = []
        for line in lines:
            moves = ([] if line.startswith("1. ") else moves) + re.findall(r"[A-Z]\S+", line)
            engine.tell(f"position startpos moves {' '.join(moves)}")
            if len(moves) == 3:
                assert abs(json.loads(engine.query("book"))[0]["score"]["cp"]) <= 25, line
