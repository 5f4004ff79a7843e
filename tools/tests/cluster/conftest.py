import subprocess

import psutil
import pytest
from processes import Cluster, kill


@pytest.fixture
def cluster(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("cluster"))
    yield cluster
    for process in reversed(cluster.processes):
        kill(process)


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def drive(binary):
    started = []

    def start(*arguments):
        command = ["dualchess-cluster", "--binary", binary, *map(str, arguments)]
        started.append(psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
        return started[-1]

    yield start
    for driver in started:
        kill(driver)
