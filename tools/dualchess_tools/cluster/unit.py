"""A unit of work, and the side of it that runs on a worker."""

import functools
import subprocess
import tempfile
import threading
from dataclasses import dataclass, field
from pathlib import Path

from distributed import get_worker
from distributed.core import Status

from ..program import ToolError, failure, find_engine, last_json, run

POLL_SECONDS = 0.2
SHELL_SIGNAL_BASE = 128

_signature_lock = threading.Lock()


class UnfitWorkerError(ToolError):
    """The worker cannot play the run's games, though another may."""


class KilledUnitError(ToolError):
    """A signal ended the unit, as Ctrl-C on its worker does. That is no fault of the run's."""


@dataclass(frozen=True)
class Unit:
    """One run of the binary in an empty folder, with all that it reads."""

    arguments: list[str]
    files: dict[str, bytes] = field(default_factory=dict)
    stdin: str = ""
    # The file that holds the result, if it is not standard output.
    result: str | None = None


def signature(binary: str) -> int:
    """The node count of `bench`, which differs between builds that play differently."""
    stat = Path(binary).stat()
    with _signature_lock:
        return _bench_nodes(binary, stat.st_mtime_ns, stat.st_size)


@functools.cache
def _bench_nodes(binary: str, *_version: int) -> int:
    return int(last_json(run([binary, "bench", "--json"]))["nodes"])


def vetted_binary(given: str | None, wanted: int) -> str:
    """This machine's binary, if its signature is the one wanted."""
    try:
        binary = find_engine(given)
        found = signature(binary)
    except (ToolError, OSError) as error:
        raise UnfitWorkerError(str(error)) from None
    if found != wanted:
        raise UnfitWorkerError(f"its bench signature is {found}, and this run's is {wanted}")
    return binary


def execute(unit: Unit, given: str | None, wanted: int) -> bytes:
    """Runs a unit. The binary is vetted each time, since it may be replaced during a run."""
    command = [vetted_binary(given, wanted), *unit.arguments]
    with tempfile.TemporaryDirectory(prefix="dualchess-") as name:
        folder = Path(name)
        for relative, content in unit.files.items():
            path = folder / relative
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            path.chmod(0o700)
        output = _run_while_wanted(command, folder, unit.stdin)
        return (folder / unit.result).read_bytes() if unit.result else output


def _run_while_wanted(command: list[str], folder: Path, stdin: str) -> bytes:
    """Dask cannot interrupt a task, so the task looks whether it has been cancelled."""
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    with tempfile.TemporaryFile() as source:
        source.write(stdin.encode())
        source.seek(0)
        process = subprocess.Popen(command, cwd=folder, stdin=source, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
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
    raise KilledUnitError(str(error)) if _was_killed(process.returncode, message) else error


def _was_killed(status: int, message: str) -> bool:
    """A wrapper's shell reports a signal above 128, as Windows does. A match catches it, and says so."""
    return not 0 <= status <= SHELL_SIGNAL_BASE or message.rstrip().endswith("interrupted")
