import signal
from pathlib import Path

import pytest

from dualchess_tools.program import find_engine

# A background job ignores Ctrl-C, and so would every process that a test means to interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def binary():
    return find_engine()


@pytest.fixture(scope="session")
def repository():
    return Path(__file__).resolve().parents[2]
