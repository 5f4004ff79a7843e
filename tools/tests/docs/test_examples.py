"""Runs each page's examples in order, at small sizes, in a scratch folder."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pages import PAGES, REPOSITORY, code_lines, name_of, python_blocks

COMMAND = re.compile(r"(echo .*\| *)?dualchess(-cluster)?( |$)")
SYNOPSIS = re.compile(r"\b[A-Z]{3,}\b|\[|…| [A-Z]( |$)")
# These need what a scratch folder lacks. The cluster's tests and `cargo test` cover them.
ELSEWHERE = re.compile(r"--scheduler|target/")

CEILINGS = {"games": 8, "nodes": 300, "depth": 3, "movetime": 20, "minutes": 0.05, "steps": 4, "batch": 2, "count": 1}
CEILINGS |= {"mass": 3, "epochs": 2}
SEARCHES = re.compile(r"^dualchess\S* (analyse|review|selfplay|match|(tune )?spsa|variant test)(?= )")
SIZE = re.compile(rf"(--| )({'|'.join(CEILINGS)})([ =])([\d.]+)\b")


def commands(page):
    lines = (re.sub(r"\s+# .*", "", line) for line in code_lines(page) if COMMAND.match(line))
    return [line for line in lines if not SYNOPSIS.search(re.sub(r"'[^']*'", "", line)) and not ELSEWHERE.search(line)]


def shrunk(command):
    # Fitting and training hold some games out, so they need more than a few.
    ceilings = CEILINGS | {"games": 80, "nodes": 100} if command.startswith("dualchess selfplay") else CEILINGS
    command = SIZE.sub(lambda size: f"{size[1]}{size[2]}{size[3]}{min(float(size[4]), ceilings[size[2]]):g}", command)
    # A generation has hundreds of games unless the time cuts it short.
    command = re.sub(r"--generations \d+", f"--minutes {ceilings['minutes']}", command)
    # Rating every legal move is slow.
    command = command.replace("--target ratings", "--target ratings --rounds 1 --positions 600")
    command = re.sub(r"(--tc | tc=)\S+", r"\g<1>0.2+0.01", command)
    if SEARCHES.search(command) and not re.search(r"nodes|depth|movetime|--tc| tc=", command):
        command = SEARCHES.sub(rf"\g<0> --nodes {ceilings['nodes']}", command, count=1)
    return command if "--games" in command else command.replace(" match ", f" match --games {ceilings['games']} ")


def serves_until_stopped(command):
    arguments = ["bash", "-c", f"exec {command} --no-open --port 0 --data board"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as server:
        try:
            return "http://" in server.stdout.readline()
        finally:
            server.terminate()


@pytest.fixture(autouse=True)
def scratch_folder(binary, tmp_path, monkeypatch):
    for folder in ("positions", "data", "core/data"):
        shutil.copytree(REPOSITORY / folder, tmp_path / folder)
    shutil.copy(REPOSITORY / "tests/tuning/samples/games-1.pgn", tmp_path / "games.pgn")
    monkeypatch.chdir(tmp_path)
    Path("bin").mkdir()
    Path("bin/dualchess").symlink_to(binary)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=name_of)
def test_the_commands_succeed(page):
    for command in map(shrunk, commands(page)):
        if command.startswith("dualchess gui"):
            assert serves_until_stopped(command)
        else:
            done = subprocess.run(["bash", "-o", "pipefail", "-c", command], input="", capture_output=True, text=True)
            assert done.returncode == 0, f"{command}\n{done.stderr}"


@pytest.mark.parametrize("page", [page for page in PAGES if python_blocks(page)], ids=name_of)
def test_the_python_runs(page):
    for code in python_blocks(page):
        subprocess.run([sys.executable, "-c", code], check=True)


def test_the_readme_has_commands_and_they_are_shrunk():
    shrunk_commands = map(shrunk, commands(REPOSITORY / "README.md"))
    assert any(re.fullmatch(r"dualchess tune auto .* --minutes 0.05 --out mine", line) for line in shrunk_commands)


def test_the_readmes_analysis_is_what_the_program_prints():
    pattern = r"^\$ (dualchess analyse .*?)\n(.*?)^```"
    command, shown = re.search(pattern, (REPOSITORY / "README.md").read_text(), re.MULTILINE | re.DOTALL).groups()
    printed = subprocess.check_output(["bash", "-c", command], text=True)
    # The depth and the rest of the line change with the search; the result and the best move must not.
    claims = re.findall(r"win in \d+ +1\. \S+|^Why \S+", shown, re.MULTILINE)
    assert len(claims) == 2
    assert [claim for claim in claims if claim not in printed] == []
