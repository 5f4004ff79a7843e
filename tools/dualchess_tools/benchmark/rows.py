"""The rows of the table. Each function makes one run, of this engine and then of Stockfish."""

import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ..session import Session
from . import probes
from .figures import Figure, Target, Unit
from .stockfish import Stockfish

HASH_MIB = 16
MIB = 1 << 20
STARTS = 11
# How many moves each question names, and the milliseconds that it may take.
QUESTIONS = {
    "ratings": (0, 20),
    "threats": (0, 20),
    "dangers": (0, 150),
    "plan": (0, 150),
    "explain": (1, 150),
    "compare": (2, 150),
}


@dataclass(frozen=True)
class Effort:
    """How much work a run does."""

    perft_depth: int = 4
    nodes: int = 300_000
    threads_ms: int = 80
    latency_ms: tuple[int, ...] = (30,)
    wide_latency_ms: tuple[int, ...] = (1, 20, 200)
    wide_memory_ms: int = 300
    stockfish_perft_depth: int = 5
    # None is plain `bench`, at whatever depth that version chooses.
    stockfish_depth: int | None = None


SMOKE = Effort(2, 2000, 5, (5,), (5,), 5, stockfish_perft_depth=2, stockfish_depth=2)


@dataclass(frozen=True)
class Setup:
    binary: str
    options: dict[str, str]
    stockfish: Stockfish
    positions: list[str]
    wide_positions: list[str]
    effort: Effort

    def ours(self, threads: int = 1) -> Session:
        return Session(self.binary, {**self.options, "Hash": HASH_MIB, "Threads": threads})

    def theirs(self) -> Session:
        return Session(self.stockfish.path, {"Hash": HASH_MIB})


def perft(setup: Setup) -> Iterator[Figure]:
    with setup.ours() as engine:
        ours = probes.speed(probes.perft(engine, fen, setup.effort.perft_depth) for fen in setup.positions)
    theirs = setup.stockfish.bench(HASH_MIB, 1, setup.effort.stockfish_perft_depth, "default", "perft")
    yield Figure("perft leaves a second", Unit.SPEED, Target(ratio=4), ours, theirs)


def search(setup: Setup) -> Iterator[Figure]:
    with setup.ours() as engine:
        works = [probes.fresh_search(engine, fen, f"nodes {setup.effort.nodes}") for fen in setup.positions]
    depth = setup.effort.stockfish_depth
    theirs = setup.stockfish.bench() if depth is None else setup.stockfish.bench(HASH_MIB, 1, depth)
    yield Figure("search nodes a second", Unit.SPEED, Target(ratio=2), probes.speed(works), theirs)
    slowest = min(probes.speed([work]) for work in works)
    yield Figure("search nodes a second, slowest position", Unit.SPEED, Target(ratio=0.7), slowest, theirs)


def threads(setup: Setup) -> Iterator[Figure]:
    movetime = setup.effort.threads_ms

    def ours(count: int) -> float:
        with setup.ours(count) as engine:
            return probes.speed(probes.fresh_search(engine, fen, f"movetime {movetime}") for fen in setup.positions)

    def theirs(count: int) -> float:
        return setup.stockfish.bench(HASH_MIB, count, movetime, "default", "movetime")

    yield Figure("two threads over one", Unit.FACTOR, Target(ratio=1), ours(2) / ours(1), theirs(2) / theirs(1))


def latency(setup: Setup) -> Iterator[Figure]:
    effort = setup.effort
    for name, probe in (("`stop` to `bestmove`", probes.stop_ms), ("overshoot of `movetime`", probes.overshoot_ms)):
        with setup.ours() as engine:
            ours = max(probe(engine, fen, ms) for fen in setup.positions for ms in effort.latency_ms)
            wide = max(probe(engine, fen, ms) for fen in setup.wide_positions for ms in effort.wide_latency_ms)
        with setup.theirs() as engine:
            theirs = max(probe(engine, "startpos", ms) for _ in setup.positions for ms in effort.latency_ms)
        yield Figure(f"{name}, worst", Unit.MILLISECONDS, Target(under=5), ours, theirs)
        yield Figure(f"{name}, worst on wide positions", Unit.MILLISECONDS, Target(under=100), wide)


def start(setup: Setup) -> Iterator[Figure]:
    ours, theirs = (
        statistics.median(probes.start_ms(program) for _ in range(STARTS))
        for program in (setup.binary, setup.stockfish.path)
    )
    yield Figure("start to `uciok`", Unit.MILLISECONDS, Target(under=20), ours, theirs)


def memory(setup: Setup) -> Iterator[Figure]:
    def peak_mib(engine: Session, positions: list[str], limit: str) -> float:
        with engine:
            for position in positions:
                probes.search(engine, position, limit)
            return engine.peak_memory() / MIB

    # Enough to touch every page of the table, which is otherwise not resident.
    limit = f"nodes {setup.effort.nodes // 4}"
    ours = peak_mib(setup.ours(), setup.positions, limit) - HASH_MIB
    theirs = peak_mib(setup.theirs(), ["startpos"], limit) - HASH_MIB
    yield Figure("peak memory beyond `Hash`", Unit.MIB, Target(under=32), ours, theirs)
    wide = peak_mib(setup.ours(), setup.wide_positions, f"movetime {setup.effort.wide_memory_ms}")
    yield Figure("peak memory on wide positions", Unit.MIB, Target(under=512), wide)


def planner(setup: Setup) -> Iterator[Figure]:
    with setup.ours() as engine:
        for question, (moves_named, limit) in QUESTIONS.items():
            worst = max(probes.answer_ms(engine, fen, question, moves_named) for fen in setup.positions)
            yield Figure(f"`{question}`, worst", Unit.MILLISECONDS, Target(under=limit), worst)
        engine.tell("setoption name PlannerOnly value true")
        moves = [probes.fresh_search(engine, fen, "").seconds * probes.MILLISECONDS for fen in setup.positions]
    yield Figure("a move of the planner alone, median", Unit.MILLISECONDS, Target(under=5), statistics.median(moves))


ROWS: dict[str, Callable[[Setup], Iterator[Figure]]] = {
    row.__name__: row for row in (perft, search, threads, latency, start, memory, planner)
}
