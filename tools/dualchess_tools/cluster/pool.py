"""The workers that a run may use, as they come and go."""

import asyncio
import contextlib
import pkgutil
import sys
import time
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from typing import Any

from distributed import Client, KilledWorker

from ..program import ToolError
from .unit import KilledUnitError, UnfitWorkerError, execute, vetted_binary

WATCH_SECONDS = 0.5
# A unit that is killed this often brings it on itself, as by using too much memory.
MOST_KILLS = 5
RESUMING = "the same command resumes the run"
# Dask ends a worker that cannot import a task's function, so each is first asked for this name.
OWN_NAME = f"{execute.__module__}:build_of.__name__"


class _AbandonedError(Exception):
    """The worker has left, or its task is no longer wanted."""


@dataclass(order=True)
class _Unit:
    id: int
    lines: list[bytes] = field(compare=False)
    kills: int = field(default=0, compare=False)


@dataclass
class _Worker:
    address: str
    threads: int
    refused: bool = False
    left: asyncio.Future[None] = field(default_factory=asyncio.Future)


class Pool:
    """Gives each thread of each fit worker the earliest unit that waits, and gives it to another if that worker leaves.

    Units are pinned to workers here, because the scheduler does not know which of them run the right build.
    """

    def __init__(self, client: Client, binary: str | None, build: str, answer: Callable[[bytes], None]) -> None:
        self._client = client
        self._build = (binary, build)
        self._answer = answer
        self._workers: dict[str, _Worker] = {}
        self._units: asyncio.PriorityQueue[_Unit] = asyncio.PriorityQueue()
        self._first_wanted = 0
        self._cancelled: asyncio.Future[None] = asyncio.Future()

    def add(self, unit_id: int, lines: list[bytes]) -> None:
        self._units.put_nowait(_Unit(unit_id, lines))

    def cancel_below(self, first_wanted: int) -> None:
        """Every unit that is being played is among those."""
        self._first_wanted = first_wanted
        self._cancelled.set_result(None)
        self._cancelled = asyncio.Future()

    @contextlib.asynccontextmanager
    async def serving(self, patience: float) -> AsyncIterator[None]:
        """Plays units while the block runs, and interrupts it if there is no worker for so many seconds."""
        try:
            await self._client.run_on_scheduler(pkgutil.resolve_name, OWN_NAME)
        except (ImportError, AttributeError) as error:
            raise ToolError(f"the scheduler lacks this version of the Python tools ({error})") from None
        try:
            async with asyncio.TaskGroup() as group:
                watcher = group.create_task(self._watch(patience))
                yield
                watcher.cancel()
        except ExceptionGroup as errors:
            error_inside: Exception = errors
            while isinstance(error_inside, ExceptionGroup):
                error_inside = error_inside.exceptions[0]
            raise error_inside from None

    async def _watch(self, patience: float) -> None:
        last_usable = time.monotonic()
        async with asyncio.TaskGroup() as group:
            while True:
                present = await self._present()
                for address in self._workers.keys() - present.keys():
                    _note(f"worker {address} has left; its units go to the others")
                    self._workers.pop(address).left.set_result(None)
                for address in present.keys() - self._workers.keys():
                    self._workers[address] = _Worker(address, present[address])
                    group.create_task(self._admit(self._workers[address], group))
                if any(not worker.refused for worker in self._workers.values()):
                    last_usable = time.monotonic()
                elif time.monotonic() - last_usable > patience:
                    raise ToolError(f"no usable worker for {patience:g} seconds; {RESUMING}")
                await asyncio.sleep(WATCH_SECONDS)

    async def _present(self) -> dict[str, int]:
        """Each worker's threads, by its address."""
        with contextlib.suppress(OSError):
            if self._client.status == "running":
                present: dict[str, int] = await self._client.nthreads()
                return present
        raise ToolError(f"the connection to the scheduler is lost; {RESUMING}")

    async def _admit(self, worker: _Worker, group: asyncio.TaskGroup) -> None:
        try:
            await self._client.run(pkgutil.resolve_name, OWN_NAME, workers=[worker.address])
            await self._call(worker, [], vetted_binary, *self._build)
        except (ImportError, AttributeError) as error:
            self._refuse(worker, f"it lacks this version of the Python tools ({error})")
        except UnfitWorkerError as error:
            self._refuse(worker, str(error))
        except (_AbandonedError, OSError):
            self._refuse(worker, "it did not answer")
        else:
            _note(f"worker {worker.address} has joined; threads: {worker.threads}")
            for _ in range(worker.threads):
                group.create_task(self._serve(worker))

    async def _serve(self, worker: _Worker) -> None:
        """Keeps one of a worker's threads busy."""
        while True:
            unit = await self._units.get()
            if worker.refused or worker.left.done():
                self._units.put_nowait(unit)
                return
            if unit.id >= self._first_wanted and not await self._play(worker, unit):
                self._units.put_nowait(unit)
                # The worker may be on its way out, and should get nothing more if so.
                await asyncio.wait([worker.left], timeout=2 * WATCH_SECONDS)

    async def _play(self, worker: _Worker, unit: _Unit) -> bool:
        """Returns whether the unit is done with."""
        try:
            self._answer(await self._call(worker, [self._cancelled], execute, unit.lines, *self._build))
        except UnfitWorkerError as error:
            self._refuse(worker, str(error))
        except _AbandonedError:
            return unit.id < self._first_wanted
        except KilledUnitError as error:
            unit.kills += 1
            if unit.kills == MOST_KILLS:
                raise ToolError(f"a unit was killed {unit.kills} times: {error}") from None
            _note(f"a unit was killed on worker {worker.address}, and is played again")
        else:
            return True
        return False

    async def _call(
        self, worker: _Worker, unless: list[asyncio.Future[None]], function: Callable[..., Any], *arguments: object
    ) -> Any:
        if self._client.status != "running":
            raise _AbandonedError
        future = self._client.submit(function, *arguments, workers=[worker.address], pure=False)
        result = asyncio.ensure_future(future)
        try:
            await asyncio.wait([result, worker.left, *unless], return_when=asyncio.FIRST_COMPLETED)
            # A lost scheduler cancels the task, and the watcher then ends the run.
            if not result.done() or result.cancelled() or future.cancelled():
                raise _AbandonedError
            if isinstance(result.exception(), KilledWorker):
                raise _AbandonedError
            return result.result()
        finally:
            if not result.cancel() and not result.cancelled():
                result.exception()
            future.release()

    def _refuse(self, worker: _Worker, cause: str) -> None:
        if not worker.refused:
            _note(f"worker {worker.address} is refused: {cause}")
        worker.refused = True


def _note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
