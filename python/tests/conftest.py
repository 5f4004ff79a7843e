import signal

import pytest

from dualchess import Engine

# A background job ignores Ctrl-C, so the tests that press it would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def engine():
    with Engine() as engine:
        yield engine
