"""A very short run of the tool that fits and checks the levels of a review."""

import subprocess
import sys

from dualchess_tools.reviews import cause


def test_every_part_gives_its_figures(binary, tmp_path):
    sizes = ["--levels", "5", "--fitted", "3", "--games", "2", "--nodes", "200", "--folder", str(tmp_path)]
    parts = ["chances", "estimates", "moments"]
    command = [sys.executable, "-m", "dualchess_tools.reviews", *parts, *sizes, "--binary", binary]
    said = subprocess.check_output(command, text=True)
    for line in ("level 5: log loss", "level 5: median mean loss", "falling 2 behind for good is a moment: "):
        assert line in said
    assert "spread = [" in (tmp_path / "5.toml").read_text()


def test_the_cause_is_the_last_move_before_falling_behind_for_good():
    boards = ["DD/dd", "D1/dd", "DD/dd", "DC/dd", "D1/dd", "A1/dd"]
    moves = [{"side": "white", "ply": 2 * index + 1, "fen": f"{board} w"} for index, board in enumerate(boards)]
    assert cause({"result": "0-1", "moves": moves}, 2) == 7
    assert cause({"result": "0-1", "moves": moves[:4]}, 2) is None
