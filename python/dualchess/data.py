"""Self-play data as arrays."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import Board, DataError, Move, MoveBuilder, Variant
from .symmetry import Symmetry

__all__ = ["DataError", "Samples", "load"]


@dataclass(frozen=True, eq=False, repr=False)
class Samples:
    """The searched positions of some games, one to a row. Scores and results are the side to move's."""

    variant: Variant
    mass: NDArray[np.int8]
    """By row, rank and file. White's is positive."""
    turn: NDArray[np.bool_]
    halfmove_clock: NDArray[np.uint32]
    fullmove_number: NDArray[np.uint32]
    score: NDArray[np.float32]
    """The search's score; NaN if it found a forced end, or if the game does not say."""
    mate: NDArray[np.int32]
    """The moves to that forced end, negative for a loss; otherwise 0."""
    actions: NDArray[np.int16]
    """The best move as the actions of a `MoveBuilder`, filled up with -1."""
    result: NDArray[np.float32]
    """1 for a win, 0.5 for a draw and 0 for a loss."""
    game: NDArray[np.uint32]
    """The game's number from 0. Split the rows by it, since those of one game are alike."""

    def __len__(self) -> int:
        return len(self.game)

    def board(self, row: int) -> Board:
        """A row's position."""
        return Board.from_mass(
            self.mass[row],
            self.turn[row],
            self.variant,
            halfmove_clock=self.halfmove_clock[row],
            fullmove_number=self.fullmove_number[row],
        )

    def move(self, row: int) -> Move:
        """A row's best move."""
        builder = MoveBuilder(self.board(row))
        *_, move = (builder.push(action) for action in self.actions[row] if action >= 0)
        assert move is not None
        return move

    def transform(self, symmetry: Symmetry | int) -> Samples:
        """The same rows with every position and move turned or reflected."""
        actions = np.where(self.actions < 0, self.actions, Symmetry(symmetry).actions(self.variant)[self.actions])
        return replace(self, mass=Symmetry(symmetry).planes(self.mass, rank_axis=1), actions=actions.astype(np.int16))

    def swap_colours(self) -> Samples:
        """The same rows with every tower and turn given to the other side."""
        return replace(self, mass=-self.mass, turn=~self.turn)

    def __repr__(self) -> str:
        return f"<Samples: {len(self)} positions of {len(np.unique(self.game))} games, {self.variant}>"


def load(
    path: str | os.PathLike[str],
    /,
    *more: str | os.PathLike[str],
    variant: Variant | str | None = None,
    encoding: str | None = None,
) -> Samples:
    """Reads what `dualchess train` reads: files of self-play games, folders of them, or PGN.

    The games must be of one variant, unless `variant` chooses among them. `encoding` is for PGN that is not Unicode.
    """
    return Samples(**_native.load_samples([path, *more], variant, encoding))
