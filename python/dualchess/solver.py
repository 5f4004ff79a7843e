"""Proofs under the full rules, with repetition and the quiet limit."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import Literal

from . import _native, pgn
from ._native import Board, Move
from .pgn.reading import _game_of

__all__ = ["Solution", "solve"]


@dataclass(frozen=True)
class Solution:
    """What was proved for the side to move."""

    result: Literal["win", "loss", "draw", "unknown"]
    moves: int | None
    """The winner's moves."""
    shortest: bool | None
    """Whether it is proved that none fewer will do."""
    line: list[Move]
    """Its first move wins, resists longest or holds the draw."""
    nodes: int
    strategy: pgn.Game | None
    """The winner's answer to every defence, if that takes no more than `strategy_moves` moves."""


def solve(
    board: Board,
    *,
    moves: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    memory: int = 512,
    threads: int = 1,
    strategy_moves: int = 0,
    tablebase: str | os.PathLike[str] | None = None,
) -> Solution:
    """Proves a result, or gives up after `time` seconds or so many `nodes`; with no limit at all, after 10 seconds.

    With `moves` it finds the shortest win, for either side, of at most so many. `memory` is in MiB, and `tablebase`
    is a folder of solved endings. Other threads run meanwhile, and Ctrl-C stops it.
    """
    limits = {"moves": moves, "time": time, "nodes": nodes, "memory": memory, "threads": threads}
    found = _native.solve(board, {**limits, "strategy_moves": strategy_moves, "tablebase": tablebase})
    strategy = found.pop("strategy")
    return Solution(**found, strategy=None if strategy is None else _game_of(strategy))
