"""Installs the product as a stranger would, and does each of its jobs outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import urllib.request
from pathlib import Path

import pytest

from dualchess_tools.program import last_json, run

pytestmark = pytest.mark.timeout(1800)


@pytest.fixture
def target(repository):
    """One target folder for all, so that the dependencies are built once."""
    return Path(os.environ.get("CARGO_TARGET_DIR", repository / "target"))


def unpacked_crates(repository, folder):
    """Returns the folder of each crate as it would be published, by its name."""
    package = ["cargo", "package", "--locked", "--allow-dirty", "--no-verify", "--target-dir", folder]
    subprocess.run(package, cwd=repository, check=True)
    crates = list(folder.glob("package/*.crate"))
    for crate in crates:
        with tarfile.open(crate) as archive:
            names = {Path(name).name for name in archive.getnames()}
        assert {"LICENSE-MIT", "LICENSE-APACHE", "README.md"} <= names
        subprocess.run(["tar", "-xzf", crate, "-C", folder], check=True)
    return {crate.stem.rpartition("-")[0]: folder / crate.stem for crate in crates}


@pytest.fixture
def installed(repository, target, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    crates = unpacked_crates(repository, tmp_path / "source")
    source = ["--path", crates.pop("dualchess")]
    # The others are not in a registry here, so their packages stand in for that.
    for name, folder in crates.items():
        source += ["--config", f'patch.crates-io.{name}.path="{folder}"']
    install = ["cargo", "install", "--debug", "--root", tmp_path, "--target-dir", target, *source]
    # The dependencies are as the other checks built them. Our own crates need not be fast here.
    for crate in ("dualchess", "dualchess-board", "dualchess-core", "dualchess-trainer"):
        install += ["--config", f"profile.dev.package.{crate}.opt-level=0"]
    subprocess.run(install, env={**os.environ, "CARGO_INCREMENTAL": "0"}, check=True)
    shutil.rmtree(tmp_path / "source")
    return str(tmp_path / "bin" / "dualchess")


def board_page(binary):
    command = [binary, "gui", "--no-open", "--port", "0", "--data", "board"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
            with urllib.request.build_opener(*handlers).open(address, timeout=60) as response:
                return response.read().decode()
        finally:
            server.terminate()


def test_the_installed_binary_plays_analyses_self_plays_and_serves_its_board(installed):
    assert re.search(r"^bestmove R\w+", run([installed], "position startpos\ngo depth 3\n"), re.MULTILINE)
    analysis = json.loads(run([installed, "analyse", "8/2dd4/8/8/8/8/8/1BF5 w", "--depth", "3", "--json"]))
    assert analysis["score"] == {"mate": 1}
    played = last_json(run([installed, "selfplay", "--games", "2", "--nodes", "200", "--out", "games", "--json"]))
    assert played["games"] == 2
    assert "<html" in board_page(installed).lower()


def test_the_python_tools_install_with_pip(repository, tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(repository / "tools", source, ignore=shutil.ignore_patterns("node_modules", "*.egg-info"))
    subprocess.run([sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, source], check=True)

    def modules(root):
        return {path.relative_to(root) for path in root.glob("dualchess_tools/**/*.py")}

    assert modules(site) == modules(source)
    for name in ("dualchess-benchmark", "dualchess-cluster", "dualchess-soak"):
        environment = {**os.environ, "PYTHONPATH": str(site)}
        assert "Example" in subprocess.check_output([site / "bin" / name, "--help"], env=environment, text=True)
