from pathlib import Path

import pytest
from processes import script

from dualchess_tools.program import last_json, run

SELFPLAY = ["selfplay", "--games", "4", "--nodes", "20", "--out", "games", "--json"]


@pytest.fixture
def other_build(tmp_path):
    """It fails the run if it is ever given a unit."""
    return script(tmp_path / "other-build", '[ "$2" = --build ] && echo 0.0.1+0')


def test_another_build_is_refused_and_a_late_worker_does_the_run(binary, other_build, cluster, drive):
    cluster.add_worker(other_build)
    driver = drive(*SELFPLAY, "--scheduler", cluster.address, "--wait", 600)
    assert "is refused: its build is 0.0.1+0," in next(line for line in driver.stderr if line.startswith("worker"))
    cluster.add_worker(binary)
    assert last_json(driver.communicate()[0])["games"] == 4


def test_a_worker_without_the_tools_is_refused_and_lives(binary, cluster, drive, tmp_path):
    Path("hidden").mkdir()
    Path("hidden/dualchess_tools.py").write_text("raise ImportError('not installed')")
    worker = cluster.add_worker(binary, PYTHONPATH=str(tmp_path / "hidden"))
    driver = drive(*SELFPLAY, "--scheduler", cluster.address, "--wait", 600)
    assert "is refused: it lacks" in next(line for line in driver.stderr if line.startswith("worker"))
    cluster.add_worker(binary)
    assert last_json(driver.communicate()[0])["games"] == 4
    assert worker.poll() is None


def test_a_run_with_no_usable_worker_ends(cluster, drive):
    driver = drive(*SELFPLAY, "--scheduler", cluster.address, "--wait", 1)
    assert "error: no usable worker for 1 seconds" in driver.communicate()[1]
    assert driver.returncode == 1


def test_a_worker_without_the_binary_is_refused(drive):
    notes = drive(*SELFPLAY, "--worker-binary", "absent", "--wait", 1).communicate()[1]
    assert "is refused: cannot find the program 'absent'" in notes


def test_a_unit_that_fails_ends_the_run_with_its_cause(drive):
    driver = drive("match", "--engine", "cmd=absent", "--engine", "--nodes", 10, "--games", 2, "--out", "match")
    notes = driver.communicate()[1]
    assert (driver.returncode, "absent" in notes, "Traceback" in notes) == (1, True, False)


def test_a_unit_that_is_always_killed_ends_the_run(binary, drive, tmp_path):
    doomed = script(tmp_path / "doomed", f'[ "$2" = --build ] && exec {binary} "$@"\nkill -KILL $$')
    driver = drive(*SELFPLAY, "--worker-binary", doomed, "--threads", 1)
    assert "a unit was killed 5 times" in driver.communicate()[1]
    assert driver.returncode == 1


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ([*SELFPLAY, "--seed", "2"], 1, "holds a different run"),
        ([*SELFPLAY, "--gmes", "2"], 2, "--gmes"),
        ([*SELFPLAY, "--absorb"], 2, "cannot be used with"),
        (["selfplay", "--games", "2"], 2, "required: --out"),
    ],
)
def test_mistakes_are_named(binary, drive, arguments, status, cause):
    run([binary, *SELFPLAY])
    driver = drive(*arguments)
    assert cause in driver.communicate()[1]
    assert driver.returncode == status
