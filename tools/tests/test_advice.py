"""A very short run of the tool that checks the engine's advice."""

import subprocess
import sys


def test_every_check_gives_its_shares(binary, repository):
    sizes = ["--most", "3", "--nodes", "2000", "--games", "2", "--review-nodes", "100", "--binary", binary]
    command = [sys.executable, "-m", "dualchess_tools.advice", "moves", "dangers", "reasons", "review", *sizes]
    said = subprocess.check_output(command, cwd=repository, text=True)
    for line in ("the plan: the search's best in ", "only restates it in ", "no error at all: ", "plans announced: "):
        assert line in said
    assert " of 3; " in said
