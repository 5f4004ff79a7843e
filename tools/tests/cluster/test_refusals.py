from pathlib import Path

import pytest
from processes import script

from dualchess_tools.cluster.flags import Flags
from dualchess_tools.program import last_json, run

SELFPLAY = ["selfplay", "--games", "4", "--nodes", "20", "--out", "games", "--json"]


@pytest.fixture
def other_build(tmp_path):
    """It has another signature, and fails the run if it is ever given a unit."""
    return script(tmp_path / "other-build", """[ "$1" = bench ] && echo '{"nodes": 1}'""")


def test_another_build_is_refused_and_a_late_worker_does_the_run(binary, other_build, cluster, drive):
    cluster.add_worker(other_build)
    driver = drive(*SELFPLAY, "--scheduler", cluster.address, "--wait", 600)
    assert "is refused: its bench signature is 1," in next(line for line in driver.stderr if line.startswith("worker"))
    cluster.add_worker(binary)
    assert last_json(driver.communicate()[0])["games"] == 4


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
    doomed = script(tmp_path / "doomed", f'[ "$1" = bench ] && exec {binary} "$@"\nkill -KILL $$')
    driver = drive(*SELFPLAY, "--worker-binary", doomed, "--threads", 1)
    assert "a unit was killed 5 times" in driver.communicate()[1]
    assert driver.returncode == 1


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ([*SELFPLAY, "--seed", "2"], 1, "holds a different run"),
        ([*SELFPLAY, "--gmes", "2"], 2, "--gmes"),
        ([*SELFPLAY, "--first-game", "2"], 2, "for the driver to set"),
        (["selfplay", "--games", "2"], 2, "--out DIR is required"),
        (["match", "--out", "match", "--unit-games", "3"], 2, "must be even"),
    ],
)
def test_mistakes_are_named(binary, drive, arguments, status, cause):
    run([binary, *SELFPLAY])
    driver = drive(*arguments)
    assert cause in driver.communicate()[1]
    assert driver.returncode == status


def test_only_values_that_are_files_are_sent():
    for name in ("a.toml", "new"):
        Path(name).write_text(name)
    flags = Flags.parse(["--engine", "name=new", "option.EvalFile=new", "--variant=a.toml", "--option", "Rules=tiny"])
    words, files = flags.portable()
    assert words[1:] == ["name=new", "option.EvalFile=./file0/new", "--variant", "./file1/a.toml", *flags.words[-2:]]
    assert files == {"./file0/new": b"new", "./file1/a.toml": b"a.toml"}


def test_a_namesake_of_a_file_in_an_engines_folder_is_not_sent():
    Path("new").mkdir()
    for name in ("eng", "new/eng"):
        Path(name).write_text(name)
    flags = Flags.parse(["--engine", "dir=new", "--each", "cmd=./eng"])
    assert flags.portable() == (flags.words, {})


def test_a_flag_is_left_out_with_its_value():
    flags = Flags.parse(["--sprt=-1,3", "--no-pgn", "--seed", "4", "--games=2", "--sprt", "-1,3"])
    assert flags.without("--sprt", "--no-pgn", "--games").words == ["--seed", "4"]
