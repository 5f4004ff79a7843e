"""Each job must give what a single process gives."""

import os
import re
import signal
from pathlib import Path

import psutil
import pytest
from processes import kill, script, wait_until

from dualchess_tools.program import last_json, run

SELFPLAY = ["selfplay", "--games", "15", "--nodes", "100", "--seed", "7", "--json"]


def finish(driver):
    output, notes = driver.communicate()
    assert driver.returncode == 0, notes
    return output, notes


def same_file(name):
    return Path("spread", name).read_bytes() == Path("alone", name).read_bytes()


def games(path):
    """A PGN file without the times and dates, which differ between runs."""
    return re.sub(r"\{[^}]*\}|\[\w*(Date|Time|Duration) [^]]*\]", "", Path(path).read_text()).split()


@pytest.fixture
def stalling(binary, tmp_path):
    """A binary that stalls on game 6, after writing its process id to `stalled`. So a run is caught halfway."""
    stall = f"echo $$ >{tmp_path}/id; mv {tmp_path}/id {tmp_path}/stalled; exec sleep 600"
    play = f"cat >unit; grep -q '\"start\":6,' unit && {{ {stall}; }}; exec {binary} work <unit"
    return script(tmp_path / "stalling", f'[ "$*" = work ] || exec {binary} "$@"\n{play}')


def test_selfplay_survives_a_killed_worker(binary, stalling, cluster, drive):
    victim = cluster.add_worker(stalling)
    driver = drive(*SELFPLAY, "--out", "spread", "--scheduler", cluster.address, "--unit-games", 2, "--wait", 600)
    wait_until(Path("stalled").exists, driver)
    cluster.add_worker(binary)
    joinings = (line for line in driver.stderr if "has joined" in line)
    assert next(joinings) != next(joinings)
    kill(victim)
    output, notes = finish(driver)
    assert "has left" in notes
    assert last_json(output) | {"nps": 0} == last_json(run([binary, *SELFPLAY, "--out", "alone"])) | {"nps": 0}
    assert same_file("games.dcg")
    assert same_file("games.pgn")


@pytest.mark.parametrize("nanny", ["--nanny", "--no-nanny"])
def test_ctrl_c_on_one_worker_does_not_end_the_run(binary, stalling, cluster, drive, nanny):
    victim = cluster.add_worker(stalling, nanny)
    driver = drive(*SELFPLAY, "--out", "spread", "--scheduler", cluster.address, "--unit-games", 2, "--wait", 600)
    wait_until(Path("stalled").exists, driver)
    os.killpg(victim.pid, signal.SIGINT)
    cluster.add_worker(binary)
    assert last_json(finish(driver)[0])["games"] == 15


def test_a_lost_scheduler_ends_the_run_with_a_word_on_resuming(stalling, cluster, drive):
    cluster.add_worker(stalling)
    driver = drive(*SELFPLAY, "--out", "spread", "--scheduler", cluster.address, "--unit-games", 2)
    wait_until(Path("stalled").exists, driver)
    kill(cluster.scheduler)
    notes = driver.communicate()[1]
    assert "the connection to the scheduler is lost; the same command resumes the run" in notes
    assert (driver.returncode, "Traceback" in notes) == (1, False), notes


def test_a_match_whose_unit_is_interrupted_plays_it_again(binary, drive, tmp_path):
    """The first engine to start interrupts the match that started it."""
    engine = script(tmp_path / "engine", f"mkdir {tmp_path}/once && kill -INT $PPID && exec sleep 600\nexec {binary}")
    match = ["match", "--engine", f"cmd={engine}", "--engine", "--nodes", 10, "--games", 2, "--max-moves", 2, "--json"]
    output, notes = finish(drive(*match, "--out", "spread", "--threads", 1))
    assert (last_json(output)["games"], "is played again" in notes) == (2, True)


def test_an_sprt_stops_where_a_single_process_stops(binary, cluster, drive, repository):
    workers = [cluster.add_worker(binary), cluster.add_worker(binary)]
    Path("openings.txt").write_bytes((repository / "positions/openings.txt").read_bytes())
    Path("weak.toml").write_text("version = 1\ntower_2 = 120\n")
    engines = [
        "--engine",
        "name=new",
        "nodes=400",
        "--engine",
        "name=old",
        "nodes=1",
        "option.Coefficients=weak.toml",
    ]
    match = ["match", *engines, "--openings=openings.txt", "--sprt", "0,200", "--json"]
    output, _ = finish(drive(*match, "--out", "spread", "--scheduler", cluster.address, "--unit-games", 4))
    spread, alone = last_json(output), last_json(run([binary, *match, "--out", "alone"]))
    assert spread["sprt"] == "H1"
    for key in ("games", "wins", "losses", "pentanomial", "llr", "sprt"):
        assert spread[key] == alone[key]
    assert games("spread/games.pgn") == games("alone/games.pgn")
    for worker in workers:
        cluster.wait_until_idle(worker)


def test_spsa_ends_on_the_same_values(binary, cluster, drive):
    cluster.add_worker(binary)
    cluster.add_worker(binary)
    flags = ["--steps", "6", "--batch", "4", "--nodes", "50", "--only", "tower_2,tower_3", "--rate", "0.5"]
    finish(drive("spsa", *flags, "--out", "spread", "--scheduler", cluster.address))
    run([binary, "tune", "spsa", *flags, "--out", "alone"])
    assert same_file("generation-01/coefficients.toml")
    assert same_file("progress.svg")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_local_cluster_resumes_after_its_driver_is_ended(binary, stalling, drive, how):
    arguments = [*SELFPLAY, "--out", "spread", "--threads", 1, "--unit-games", 2]
    driver = drive(*arguments, "--worker-binary", stalling)
    data = Path("spread/games.dcg")
    wait_until(lambda: Path("stalled").exists() and data.stat().st_size > 100, driver)
    if how == signal.SIGKILL:
        kill(driver)
    else:
        driver.send_signal(how)
        assert "Traceback" not in driver.communicate()[1]
        assert driver.returncode == 130
        assert not psutil.pid_exists(int(Path("stalled").read_text()))
    finish(drive(*arguments))
    run([binary, *SELFPLAY, "--out", "alone"])
    assert same_file("games.dcg")


def test_tune_engine_learns_what_a_single_process_learns_and_its_profile_is_sent_to_workers(binary, drive):
    flags = [
        "--variant",
        "files=5,ranks=5,home_ranks=2",
        "--nodes",
        "40",
        "--games",
        "60",
        "--generations",
        "1",
        "--json",
    ]
    output, _ = finish(drive("engine", *flags, "--out", "spread", "--threads", 2))
    alone = run([binary, "tune", "engine", *flags, "--out", "alone"])
    assert output.replace("spread", "alone") == alone
    assert same_file("generation-01/cheap.dcg")
    assert same_file("generation-01/network.dcn")

    selfplay = [*SELFPLAY, *flags[:2], "--option", "Profile=alone/generation-01"]
    finish(drive(*selfplay, "--out", "spread-games", "--threads", 2))
    run([binary, *selfplay, "--out", "alone-games"])
    assert Path("spread-games/games.dcg").read_bytes() == Path("alone-games/games.dcg").read_bytes()
