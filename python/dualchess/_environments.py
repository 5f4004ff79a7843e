"""What the PettingZoo and the Gymnasium environment share."""

from __future__ import annotations

import os
from typing import Any

import numpy as np
from gymnasium import spaces

from ._native import Board, FenError, MoveBuilder, State, Variant, observation

RENDER_MODES = ["ansi", "human"]


class Playing:
    """A game that is played action by action."""

    board: Board
    """The game so far. Read it, but leave the moves to `step`."""
    render_mode: str | None

    def __init__(self, variant: Variant | str | os.PathLike[str], fen: str, render_mode: str | None) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(f"render_mode is '{render_mode}', but must be 'ansi', 'human' or None")
        self.render_mode = render_mode
        self.variant = Variant(variant)
        self._fen = fen
        self._action_count = MoveBuilder.action_count(self.variant)
        self._show(self._start(None))

    def _start(self, options: dict[str, Any] | None) -> Board:
        board = Board((options or {}).get("fen", self._fen), self.variant)
        if board.is_game_over():
            raise FenError(f"the game is over before it begins: {board.outcome()}")
        return board

    def _show(self, board: Board) -> None:
        self.board, self._state = board, State(board)

    def _act(self, action: int) -> bool:
        """Takes an action, and says whether it has completed a move."""
        move = self._state.push(action)
        if move is not None:
            self.board.push(move)
        return move is not None

    def _planes_space(self) -> spaces.Space[Any]:
        return spaces.Box(0, 1, observation(self.board).shape, np.float32)

    def snapshot(self) -> State:
        """A copy of the game and of the move so far, for a tree search."""
        return self._state.copy()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self._state)
            return None
        return str(self._state)
