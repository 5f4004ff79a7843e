"""The manual's examples give what it shows."""

import doctest
import re
import shutil
import subprocess
import sys

import pytest
from cases import REPOSITORY, SAMPLES


@pytest.mark.parametrize("page", ["docs/python.md", "docs/agents.md", "python/README.md"])
def test_the_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games").mkdir()
    shutil.copy(SAMPLES / "games-1.dcg", "games/games.dcg")
    text = re.sub(r"^```.*", "", (REPOSITORY / page).read_text(), flags=re.MULTILINE)
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize(("script", "figure"), [("random_games.py", "ratio"), ("states.py", "state.copy()")])
def test_the_benchmarks_run(script, figure):
    command = [sys.executable, REPOSITORY / "python/benchmarks" / script, "--seconds", "0.01", "--rounds", "2"]
    assert re.search(rf"{re.escape(figure)}: \d", subprocess.check_output(command, text=True))
