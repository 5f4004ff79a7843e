"""Single measurements of an engine. Times are taken on the client's side of the pipe."""

import re
import time
from collections.abc import Iterable
from dataclasses import dataclass

from ..session import Session

MILLISECONDS = 1000


@dataclass(frozen=True)
class Work:
    nodes: int
    seconds: float


def speed(works: Iterable[Work]) -> float:
    """Total nodes over total time."""
    works = list(works)
    return sum(work.nodes for work in works) / sum(work.seconds for work in works)


def set_position(engine: Session, position: str) -> None:
    engine.tell("position startpos" if position == "startpos" else f"position fen {position}")


def perft(engine: Session, position: str, depth: int) -> Work:
    set_position(engine, position)
    return _timed(engine, f"go perft {depth}", "nodes")


def search(engine: Session, position: str, limit: str) -> Work:
    set_position(engine, position)
    return _timed(engine, f"go {limit}", "bestmove")


def fresh_search(engine: Session, position: str, limit: str) -> Work:
    """A search that starts with an empty table."""
    engine.tell("ucinewgame")
    return search(engine, position, limit)


def overshoot_ms(engine: Session, position: str, movetime: int) -> float:
    """How long after its `movetime` the answer came; 0 if it came before."""
    return max(0.0, fresh_search(engine, position, f"movetime {movetime}").seconds * MILLISECONDS - movetime)


def stop_ms(engine: Session, position: str, after_ms: int) -> float:
    engine.tell("ucinewgame")
    set_position(engine, position)
    engine.send("go infinite")
    time.sleep(after_ms / MILLISECONDS)
    return _timed(engine, "stop", "bestmove").seconds * MILLISECONDS


def answer_ms(engine: Session, position: str, question: str, moves_named: int) -> float:
    set_position(engine, position)
    moves = engine.query("moves").split()[:moves_named]
    return _timed(engine, " ".join([question, *moves]), question).seconds * MILLISECONDS


def start_ms(program: str) -> float:
    """From the request for a process to its `uciok`."""
    start = time.perf_counter()
    with Session(program):
        return (time.perf_counter() - start) * MILLISECONDS


def _timed(engine: Session, command: str, last_word: str) -> Work:
    start = time.perf_counter()
    lines = engine.ask(command, last_word)
    seconds = time.perf_counter() - start
    counts = re.findall(r"\bnodes (\d+)", "\n".join(lines))
    return Work(int(counts[-1]) if counts else 0, seconds)
