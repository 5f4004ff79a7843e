"""Runs `dualchess selfplay`, `match`, `tune engine`, `tune auto` or `tune spsa` on a Dask cluster.

Any flag not listed here is that subcommand's own: see its --help. The same command resumes a run.
"""

import argparse
import asyncio
import contextlib
import logging
import sys
from collections.abc import AsyncIterator, Callable

from distributed import Client, LocalCluster

from ..program import add_engine_argument, exit_after, find_engine, positive
from .pool import Pool
from .relay import drive
from .unit import build_of

EXAMPLE = "Example: dualchess-cluster selfplay --games 10000 --out games --scheduler tcp://head:8786"
SUBCOMMANDS = {
    "selfplay": ["selfplay"],
    "match": ["match"],
    "engine": ["tune", "engine"],
    "auto": ["tune", "auto"],
    "spsa": ["tune", "spsa"],
}


def main() -> None:
    arguments, flags = _parser().parse_known_args()
    # Dask logs a traceback for every lost connection, which the driver reports in its own words.
    logging.disable(logging.ERROR)
    exit_after(lambda: _run(arguments, flags))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="dualchess-cluster", description=__doc__, epilog=EXAMPLE, allow_abbrev=False)
    parser.add_argument("job", choices=SUBCOMMANDS)
    parser.add_argument("--out", required=True, metavar="DIR", help="the run's folder, on this machine")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="a Dask scheduler (default: start a local cluster)")
    add_engine_argument(parser)
    parser.add_argument(
        "--worker-binary",
        metavar="PATH",
        help="the binary on the workers (default: their $DUALCHESS, or on their PATH)",
    )
    parser.add_argument(
        "--relay", type=positive, default=512, metavar="N", help="the most units that are out at once (default: 512)"
    )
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


def _run(arguments: argparse.Namespace, flags: list[str]) -> None:
    binary = find_engine(arguments.binary)
    worker_binary = arguments.worker_binary or (None if arguments.scheduler else binary)

    @contextlib.asynccontextmanager
    async def open_pool(answer: Callable[[bytes], None]) -> AsyncIterator[Pool]:
        async with contextlib.AsyncExitStack() as stack:
            address = arguments.scheduler or await stack.enter_async_context(_local_cluster(arguments.threads))
            client = await stack.enter_async_context(Client(address, asynchronous=True))
            pool = Pool(client, worker_binary, build_of(binary), answer)
            async with pool.serving(arguments.wait):
                yield pool

    own = [f"--out={arguments.out}", f"--relay={arguments.relay}"]
    status = asyncio.run(drive([binary, *SUBCOMMANDS[arguments.job], *flags, *own], open_pool))
    if status != 0:
        # The binary has said why.
        sys.exit(max(status, 1))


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
