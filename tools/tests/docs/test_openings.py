"""The lines on the page of openings can be played, and its judgements are the program's, whatever the exact scores."""

import json
import re

import pytest
from pages import REPOSITORY, code_lines

from dualchess_tools.session import Session

PAGE = REPOSITORY / "docs/openings.md"
UNIT = 100


@pytest.fixture
def engine(binary):
    with Session(binary) as session:
        yield session


def games():
    """The moves up to the end of each printed line. A line that does not begin at move 1 continues the one before."""
    moves = []
    for line in code_lines(PAGE):
        if re.match(r"\d+\. ", line):
            moves = ([] if line.startswith("1. ") else moves) + re.findall(r"[A-Z]\S+", line)
            yield moves


def play(engine, moves):
    """Raises if a move is illegal."""
    engine.tell(f"position startpos moves {' '.join(moves)}")


def test_every_line_is_legal(engine):
    assert list(games())
    for moves in games():
        play(engine, moves)


def test_white_leads_unless_the_first_move_goes_to_the_fourth_rank(engine):
    scores = {entry["move"]: entry["score"]["cp"] for entry in json.loads(engine.query("book"))}
    moves = engine.query("moves").split()
    assert {move for move in moves if scores[move] < -UNIT} == {move for move in moves if move.endswith("4")}
    assert max(scores.values()) > UNIT


def test_the_offers_are_nearly_level(engine):
    single = re.search(r"`(\S+)` is the move to offer", PAGE.read_text())[1]
    offers = [[single], *(moves for moves in games() if len(moves) == 3)]
    assert len(offers) > 1
    for offer in offers:
        play(engine, offer)
        assert abs(json.loads(engine.query("book"))[0]["score"]["cp"]) <= UNIT, offer
