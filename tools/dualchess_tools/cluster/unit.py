"""The side of a unit of work that runs on a worker."""

import functools
import os
import subprocess
import tempfile
import threading
from pathlib import Path

from distributed import get_worker
from distributed.core import Status

from ..program import ToolError, failure, find_engine, run

POLL_SECONDS = 0.2
SHELL_SIGNAL_BASE = 128

_build_lock = threading.Lock()


class UnfitWorkerError(ToolError):
    """The worker cannot play the run's games, though another may."""


class KilledUnitError(ToolError):
    """A signal ended the unit, as Ctrl-C on its worker does. That is no fault of the run's."""


def build_of(binary: str) -> str:
    """What tells builds apart that play differently."""
    stat = Path(binary).stat()
    with _build_lock:
        return _ask_build(binary, stat.st_mtime_ns, stat.st_size)


@functools.cache
def _ask_build(binary: str, *_version: int) -> str:
    return run([binary, "work", "--build"]).strip()


def vetted_binary(given: str | None, wanted: str) -> str:
    """This machine's binary, if it is of the build wanted."""
    try:
        binary = find_engine(given)
        found = build_of(binary)
    except (ToolError, OSError) as error:
        raise UnfitWorkerError(str(error)) from None
    if found != wanted:
        raise UnfitWorkerError(f"its build is {found}, and this run's is {wanted}")
    return binary


def execute(lines: list[bytes], given: str | None, wanted: str) -> bytes:
    """Has a unit played, and returns its answer. The binary is vetted each time, since it may be replaced."""
    command = [vetted_binary(given, wanted), "work"]
    with tempfile.TemporaryDirectory(prefix="dualchess-") as folder:
        return _run_while_wanted(command, folder, lines)


def _run_while_wanted(command: list[str], folder: str, lines: list[bytes]) -> bytes:
    """Dask cannot interrupt a task, so the task looks whether it has been cancelled."""
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    with tempfile.TemporaryFile() as source:
        source.writelines(lines)
        source.seek(0)
        # The attachments go into this folder, so that they are removed even if the process is ended.
        environment = {**os.environ, "TMPDIR": folder}
        pipe = subprocess.PIPE
        process = subprocess.Popen(command, cwd=folder, env=environment, stdin=source, stdout=pipe, stderr=pipe)
    while True:
        try:
            output, errors = process.communicate(timeout=POLL_SECONDS)
            break
        except subprocess.TimeoutExpired:
            if task.state == "cancelled" or worker.status in (Status.closing, Status.closed):
                process.terminate()
    if process.returncode == 0:
        return output
    message = errors.decode(errors="replace")
    error = failure(command, process.returncode, message)
    raise KilledUnitError(str(error)) if _was_killed(process.returncode) else error


def _was_killed(status: int) -> bool:
    """A wrapper's shell reports a signal above 128, as Windows does."""
    return not 0 <= status <= SHELL_SIGNAL_BASE
