"""A very short run of the tool that checks the engine's advice."""

import subprocess
import sys


def test_every_check_gives_its_shares(binary, repository):
    sizes = ["--most", "3", "--nodes", "2000", "--games", "2", "--review-nodes", "100", "--game-nodes", "500"]
    parts = ["moves", "dangers", "agreement", "plans", "sentences", "review"]
    command = [sys.executable, "-m", "dualchess_tools.advice", *parts, *sizes, "--binary", binary]
    said = subprocess.check_output(command, cwd=repository, text=True)
    for line in ("the plan: the search's best in ", "the goal is reached", "false: ", "no error at all: "):
        assert line in said
    assert "with each other: 0.0% (0 of 3; " in said
