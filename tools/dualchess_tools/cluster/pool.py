"""The workers that a run may use, as they come and go."""

import asyncio
import collections
import contextlib
import itertools
import sys
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from distributed import Client, KilledWorker
from tqdm import tqdm

from ..program import ToolError
from .unit import KilledUnitError, UnfitWorkerError, Unit, execute, vetted_binary

WATCH_SECONDS = 0.5
# How far the workers may run ahead of the results that have been stored, in units for each thread.
LOOKAHEAD = 16
# A unit that is killed this often brings it on itself, as by using too much memory.
MOST_KILLS = 5


class _WorkerLeftError(Exception):
    pass


@dataclass
class _Worker:
    address: str
    threads: int
    admitted: bool = False
    refused: bool = False
    left: asyncio.Future[None] = field(default_factory=asyncio.Future)


class Pool:
    """Gives each thread of each fit worker one unit at a time, and gives it to another if that worker leaves.

    Units are pinned to workers here, because the scheduler does not know which of them run the right build.
    """

    def __init__(self, client: Client, binary: str | None, signature: int, patience: float) -> None:
        self._client = client
        self._build = (binary, signature)
        self._patience = patience
        self._workers: dict[str, _Worker] = {}
        self._idle: asyncio.Queue[_Worker] = asyncio.Queue()

    @contextlib.asynccontextmanager
    async def watching(self) -> AsyncIterator[None]:
        """Admits workers while the block runs, and interrupts it if there is none for too long."""
        try:
            async with asyncio.TaskGroup() as group:
                watcher = group.create_task(self._watch(group))
                yield
                watcher.cancel()
                for worker in list(self._workers.values()):
                    self._drop(worker)
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None

    async def in_order(self, units: Iterable[Unit]) -> AsyncGenerator[list[bytes]]:
        """The units' results in their order, as many at a time as are ready. Closing it cancels the rest."""
        waiting = iter(units)
        running: collections.deque[asyncio.Task[bytes]] = collections.deque()
        try:
            while True:
                room = max(0, LOOKAHEAD * max(1, self._threads()) - len(running))
                running.extend(asyncio.create_task(self.run(unit)) for unit in itertools.islice(waiting, room))
                if not running:
                    return
                await asyncio.wait([running[0]], timeout=WATCH_SECONDS)
                ready = []
                while running and running[0].done():
                    ready.append(running.popleft().result())
                if ready:
                    yield ready
        finally:
            for task in running:
                task.cancel()
            await asyncio.gather(*running, return_exceptions=True)

    def _threads(self) -> int:
        return sum(worker.threads for worker in self._workers.values() if worker.admitted and not worker.refused)

    async def first_threads(self) -> int:
        """The threads that there are once a worker has joined, and others that began with it have had time to."""
        while self._threads() == 0:
            await asyncio.sleep(WATCH_SECONDS)
        await asyncio.sleep(2 * WATCH_SECONDS)
        return self._threads()

    async def run(self, unit: Unit) -> bytes:
        kills = 0
        while True:
            worker = await self._idle.get()
            if worker.refused or worker.left.done():
                continue
            try:
                result: bytes = await self._call(worker, execute, unit, *self._build)
                return result
            except UnfitWorkerError as error:
                self._refuse(worker, error)
            except _WorkerLeftError:
                continue
            except KilledUnitError as error:
                kills += 1
                if kills == MOST_KILLS:
                    raise ToolError(f"a unit was killed {kills} times: {error}") from None
                _note(f"a unit was killed on worker {worker.address}, and is played again")
                # The worker may be on its way out, and should get nothing more if so.
                await asyncio.wait([worker.left], timeout=2 * WATCH_SECONDS)
            finally:
                self._idle.put_nowait(worker)

    async def _call(self, worker: _Worker, function: Callable[..., Any], *arguments: object) -> Any:
        future = self._client.submit(function, *arguments, workers=[worker.address], pure=False)
        result = asyncio.ensure_future(future)
        try:
            await asyncio.wait([result, worker.left], return_when=asyncio.FIRST_COMPLETED)
            if not result.done() or isinstance(result.exception(), KilledWorker):
                raise _WorkerLeftError
            return result.result()
        finally:
            result.cancel()
            future.release()

    async def _watch(self, group: asyncio.TaskGroup) -> None:
        last_usable = time.monotonic()
        while True:
            present: dict[str, int] = await self._client.nthreads()
            for address in self._workers.keys() - present.keys():
                _note(f"worker {address} has left; its units go to the others")
                self._drop(self._workers[address])
            for address in present.keys() - self._workers.keys():
                self._workers[address] = _Worker(address, present[address])
                group.create_task(self._admit(self._workers[address]))
            if any(not worker.refused for worker in self._workers.values()):
                last_usable = time.monotonic()
            elif time.monotonic() - last_usable > self._patience:
                raise ToolError(f"no usable worker for {self._patience:g} seconds; the same command resumes the run")
            await asyncio.sleep(WATCH_SECONDS)

    async def _admit(self, worker: _Worker) -> None:
        try:
            await self._call(worker, vetted_binary, *self._build)
        except _WorkerLeftError:
            return
        except UnfitWorkerError as error:
            self._refuse(worker, error)
            return
        worker.admitted = True
        _note(f"worker {worker.address} has joined; threads: {worker.threads}")
        for _ in range(worker.threads):
            self._idle.put_nowait(worker)

    def _refuse(self, worker: _Worker, error: UnfitWorkerError) -> None:
        if not worker.refused:
            _note(f"worker {worker.address} is refused: {error}")
        worker.refused = True

    def _drop(self, worker: _Worker) -> None:
        del self._workers[worker.address]
        worker.left.set_result(None)


def _note(text: str) -> None:
    tqdm.write(text, file=sys.stderr)
