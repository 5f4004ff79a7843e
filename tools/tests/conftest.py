from pathlib import Path

import pytest

from dualchess_tools.program import find_engine


@pytest.fixture(scope="session")
def binary():
    return find_engine()


@pytest.fixture(scope="session")
def repository():
    return Path(__file__).resolve().parents[2]
