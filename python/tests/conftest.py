import pytest

from dualchess import Engine


@pytest.fixture
def engine():
    with Engine() as engine:
        yield engine
