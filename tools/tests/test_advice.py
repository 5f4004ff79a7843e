"""The tool that checks the engine's advice must tell true advice from false."""

import json
import re
import subprocess
import sys

import pytest

from dualchess_tools import forecasts
from dualchess_tools.judge import BLUNDER, WON, Judge, share
from dualchess_tools.sentences import Sentence, is_true
from dualchess_tools.session import Session

# Black's 2 on c1 can take White's 5 on a1. All else stands far apart.
HANGING = "fen 5dd1/8/8/8/8/8/6DD/E1b5 w"
SHOT = "8/2dd4/8/8/8/8/8/1BF5 w"


@pytest.fixture(scope="module")
def engine(binary):
    with Session(binary) as session:
        yield session


@pytest.fixture(scope="module")
def judge(engine):
    return Judge(engine, 3000)


def test_the_judge_sees_a_win_and_what_missing_it_loses(judge):
    assert judge.search(f"fen {SHOT}").score == WON
    assert judge.loss(f"fen {SHOT}", judge.search(f"fen {SHOT}").move) == 0
    assert judge.loss(f"fen {SHOT}", "Gb1xc1") >= BLUNDER


@pytest.mark.parametrize(
    ("position", "move", "kind", "text", "holds"),
    [
        (HANGING, None, "danger", "Black threatens Bc1+a1, which takes your 5 on a1.", True),
        (HANGING, None, "danger", "Black threatens Rc1-b1.", False),
        (f"fen {SHOT}", "Gb1xc1xc7+d7", "forces_win", "Forces a win in 1 move.", True),
        (f"fen {SHOT}", "Gb1xc1", "forces_win", "Forces a win in 1 move.", False),
    ],
)
def test_a_sentence_is_true_only_if_the_search_bears_it_out(judge, position, move, kind, text, holds):
    assert is_true(Sentence(position, move, kind, text, []), judge) == holds


@pytest.mark.parametrize(
    ("fen", "move", "goals"),
    [
        ("7a/8/8/8/8/8/8/DCA5 w", "Bc1+b1", {"centre"}),
        ("7a/8/8/8/8/8/8/CC6 w", "Ba1+b1", {"tower"}),
        ("7a/8/8/8/8/8/8/DD6 w", "Nc1=2", {"birth"}),
        ("7a/2dd4/8/8/8/8/8/1BF5 w", "Gb1xc1xc7", {"shot"}),
        ("7a/8/8/8/8/8/8/DD6 w", "Ra1-a2", set()),
    ],
)
def test_goals_are_recognised_on_the_board(engine, fen, move, goals):
    engine.tell(f"position fen {fen}")
    assert forecasts.achieved(fen, json.loads(engine.query(f"describe {move}")), max_range=6) == goals


def test_a_share_has_its_wilson_interval():
    assert share([True] * 20 + [False] * 80) == "20.0% (20 of 100; 13% to 29%)"


def test_a_short_run_counts_every_position_and_finds_no_clash(binary, repository):
    sizes = ["--most", "3", "--nodes", "2000", "--games", "2", "--review-nodes", "100", "--game-nodes", "500"]
    parts = ["moves", "dangers", "agreement", "plans", "sentences", "review"]
    command = [sys.executable, "-m", "dualchess_tools.advice", *parts, *sizes, "--binary", binary]
    said = subprocess.check_output(command, cwd=repository, text=True)
    labels = re.findall(r"^(true|false|empty) ", said, re.MULTILINE)
    assert f"false: {share([label == 'false' for label in labels])}" in said
    assert labels.count("true") > len(labels) / 2
    assert "with each other: 0.0% (0 of 3; " in said
