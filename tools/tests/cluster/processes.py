"""A real scheduler and real workers, each a process on loopback."""

import contextlib
import json
import os
import time

import psutil

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def wait_until(condition, process):
    """Fails if the process that should bring it about ends first."""
    while not condition():
        assert process.poll() is None, process.communicate()
        time.sleep(0.05)


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return str(path)


def kill(process):
    """With all its children, as if its machine had lost power."""
    if process.poll() is not None:
        return
    process.suspend()
    for member in [*process.children(recursive=True), process]:
        with contextlib.suppress(psutil.NoSuchProcess):
            member.kill()
    process.wait()


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        self.processes = []
        file = folder / "scheduler.json"
        self.scheduler = self._start(["scheduler", *LOOPBACK, "--port", "0", "--scheduler-file", file], {})
        wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("\n}"), self.scheduler)
        self.address = json.loads(file.read_text())["address"]

    def add_worker(self, binary, nanny="--no-nanny", **environment):
        """Its folder is not the driver's, so it cannot read the driver's files by their relative names."""
        arguments = ["worker", self.address, *LOOPBACK, "--nthreads", "1", nanny]
        return self._start(arguments, {"DUALCHESS": str(binary), **environment})

    def _start(self, arguments, environment):
        environment = {**os.environ, "TMPDIR": str(self.folder), **environment}
        # Each has a process group of its own, as in a terminal of its own.
        self.processes.append(psutil.Popen(["dask", *arguments], cwd=self.folder, env=environment, process_group=0))
        return self.processes[-1]

    @staticmethod
    def playing(worker):
        """The worker's child processes that are playing a unit."""
        try:
            return [child for child in worker.children() if "work" in child.cmdline()]
        except psutil.NoSuchProcess:
            return []

    def wait_until_idle(self, worker):
        wait_until(lambda: not self.playing(worker), worker)
