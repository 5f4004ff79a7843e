"""That the benchmark runs and does its sums right. No test here depends on how fast anything is."""

import json
import subprocess

import pytest

from dualchess_tools.benchmark import probes
from dualchess_tools.benchmark.figures import Figure, Summary, Target, Unit
from dualchess_tools.session import Session


@pytest.fixture
def benchmark(repository):
    def run(*arguments):
        command = ["dualchess-benchmark", "--smoke", "--runs", "1", *arguments]
        return subprocess.run(command, cwd=repository, capture_output=True, text=True)

    return run


def test_every_row_is_measured(benchmark):
    done = benchmark("--json", "--option", "Move Overhead=5")
    assert done.returncode == 0, done.stderr
    about, *rows = map(json.loads, done.stdout.splitlines())
    assert "Move Overhead=5" in about["engine"]
    assert about["yardstick"].startswith("Stockfish")
    assert len(rows) == 18
    assert rows[0]["ratio"] == pytest.approx(rows[0]["dualchess"] / rows[0]["stockfish"])


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["sped"], 2, "none of perft"),
        (["--option", "Threads=4"], 2, "sets Threads itself"),
        (["--option", "Nonsense=1"], 1, "Nonsense"),
        (["--stockfish", "absent"], 1, "cannot find 'absent'"),
        (["--positions", "absent"], 1, "--positions"),
    ],
)
def test_mistakes_are_named(benchmark, arguments, status, cause):
    done = benchmark(*arguments)
    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (status, True, False)


def test_the_counts_are_the_engines_final_ones(binary):
    with Session(binary) as engine:
        moves = len(engine.query("moves").split())
        assert probes.perft(engine, "startpos", 1).nodes == moves
        assert 5000 <= probes.search(engine, "startpos", "nodes 5000").nodes < 5500


def test_speed_is_total_nodes_over_total_time():
    assert probes.speed([probes.Work(100, 1), probes.Work(100, 3)]) == 50


def test_a_line_has_the_median_of_each_runs_ratio():
    runs = [Figure("x", Unit.SPEED, Target(ratio=2), *pair) for pair in [(3e6, 1e6), (4e6, 4e6), (9e6, 5e6)]]
    expected = "| x | 4.00 M (3.00 to 9.00) | 4.00 M (1.00 to 5.00) | 1.80 (1.00 to 3.00) | ratio 2 | no |"
    assert Summary(runs).as_markdown() == expected
    assert Summary([Figure("y", Unit.MIB, Target(under=32), 31.0)]).met()
