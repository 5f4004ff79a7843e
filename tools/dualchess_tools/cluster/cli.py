"""Runs `dualchess selfplay`, `match`, `tune spsa` or `tune engine` on a Dask cluster.

Any flag not listed here is that subcommand's own: see its --help. The same command resumes a run.
"""

import argparse
import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable

from distributed import Client, LocalCluster

from ..program import add_engine_argument, exit_after, find_engine, positive
from .flags import Flags
from .jobs import JOBS
from .pool import Pool
from .relay import tune_engine
from .unit import signature

EXAMPLE = "Example: dualchess-cluster selfplay --games 10000 --out games --scheduler tcp://head:8786"
DRIVERS_FLAGS = ("--first-game", "--absorb", "--emit")


def main() -> None:
    parser = _parser()
    arguments, rest = parser.parse_known_args()
    flags = Flags.parse(rest)
    if flags.value("--out") is None:
        parser.error("--out DIR is required")
    if arguments.unit_games % 2 and arguments.job == "match":
        parser.error("--unit-games must be even, since a match's games are played in pairs")
    for flag in DRIVERS_FLAGS:
        if flag in flags:
            parser.error(f"{flag} is for the driver to set")
    exit_after(lambda: _drive(arguments, flags))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="dualchess-cluster", description=__doc__, epilog=EXAMPLE, allow_abbrev=False)
    parser.add_argument("job", choices=[*JOBS, "engine"])
    parser.add_argument("--scheduler", metavar="ADDRESS", help="a Dask scheduler (default: start a local cluster)")
    add_engine_argument(parser)
    parser.add_argument(
        "--worker-binary",
        metavar="PATH",
        help="the binary on the workers (default: their $DUALCHESS, or on their PATH)",
    )
    parser.add_argument("--unit-games", type=positive, default=8, metavar="N", help="games in a unit (default: 8)")
    parser.add_argument(
        "--wait",
        type=positive,
        default=60,
        metavar="SECONDS",
        help="give up after so long with no worker (default: 60)",
    )
    parser.add_argument(
        "--threads", "--concurrency", type=positive, metavar="N", help="the cores of a local cluster (default: all)"
    )
    return parser


def _drive(arguments: argparse.Namespace, flags: Flags) -> None:
    binary = find_engine(arguments.binary)
    if arguments.job == "engine":
        asyncio.run(_with_pool(lambda pool: tune_engine(binary, flags, pool), binary, arguments))
        return
    job = JOBS[arguments.job](binary, flags, arguments.unit_games)
    # Wrong flags, and a folder of another run, are refused here, before any cluster starts.
    progress = job.absorb([])
    if not progress.finished:
        asyncio.run(_with_pool(lambda pool: job.play(pool, progress), binary, arguments))
    print(job.report(), end="")


async def _with_pool(work: Callable[[Pool], Awaitable[None]], binary: str, arguments: argparse.Namespace) -> None:
    wanted = signature(binary)
    worker_binary = arguments.worker_binary or (None if arguments.scheduler else binary)
    async with _connect(arguments.scheduler, arguments.threads) as client:
        pool = Pool(client, worker_binary, wanted, arguments.wait)
        async with pool.watching():
            await work(pool)


@contextlib.asynccontextmanager
async def _connect(scheduler: str | None, threads: int | None) -> AsyncIterator[Client]:
    async with contextlib.AsyncExitStack() as stack:
        address = scheduler or await stack.enter_async_context(_local_cluster(threads))
        yield await stack.enter_async_context(Client(address, asynchronous=True))


def _local_cluster(threads: int | None) -> LocalCluster:
    """One worker inside this process is enough, since the work is done by child processes."""
    return LocalCluster(
        n_workers=1,
        threads_per_worker=threads,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        silence_logs=logging.CRITICAL,
        asynchronous=True,
    )
