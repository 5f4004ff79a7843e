"""A Gymnasium environment: one agent against a level of the engine, or against a function."""

from __future__ import annotations

import operator
import os
from collections.abc import Callable
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from ._native import Board, FenError, Move, Variant
from .engine import Engine, Limit

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; run: pip install gymnasium", name=error.name) from error

from ._environments import RENDER_MODES, Playing

__all__ = ["ID", "DualChessEnv", "env"]

ID = "DualChess-v0"

Planes: TypeAlias = NDArray[np.float32]
Opponent: TypeAlias = int | Callable[[Board], Move | str]

# More than any lower level searches, so it binds only level 10.
_LIMIT = Limit(nodes=500_000)
# Enough for the levels below 10, and quick to clear between games.
_HASH_MIB = 2
_OPENING_ATTEMPTS = 100


class DualChessEnv(Playing, gymnasium.Env[Planes, int]):
    """The agent builds its move action by action, and the opponent answers within the step that completes it.

    `opponent` is a level from 1 to 10, 0 for random moves, or a function from a board to its move. The agent plays
    `color`, or a side by lot. Each game begins with `random_plies` random moves. A win gives 1 and a loss -1, and so
    does an action outside the mask, which ends the game.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        variant: Variant | str | os.PathLike[str] = "standard",
        opponent: Opponent = 1,
        *,
        color: bool | None = None,
        fen: str = "startpos",
        random_plies: int = 0,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(variant, fen, render_mode)
        if color not in (True, False, None):
            raise ValueError(f"color is {color!r}, but must be WHITE, BLACK or None")
        if not callable(opponent) and opponent not in range(11):
            raise ValueError(f"opponent is {opponent!r}, but must be a level from 0 to 10, or a function")
        if random_plies < 0:
            raise ValueError(f"random_plies is {random_plies}, but must be 0 or more")
        self.opponent = opponent
        """It may be changed between games, as for a curriculum."""
        self.color = self.board.turn if color is None else bool(color)
        """The agent's side in this game."""
        self.action_space = cast("gymnasium.Space[int]", gymnasium.spaces.Discrete(self._action_count))
        self.observation_space = self._planes_space()
        self._is_color_by_lot = color is None
        self._random_plies = random_plies
        self._engine = Engine(hash=_HASH_MIB)
        self._is_playing = False

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Planes, dict[str, Any]]:
        """Starts a game, from `options["fen"]` if that is given. `seed` decides all chance, the opponent's too."""
        super().reset(seed=seed)
        self._is_playing = False
        self._engine.configure(seed=int(self.np_random.integers(2**31)))
        self._engine.new_game()
        self._show(self._opening(self._start(options)))
        self._is_playing = True
        return self._observe(has_moved=True), self._info()

    def _opening(self, start: Board) -> Board:
        for _ in range(_OPENING_ATTEMPTS):
            board = start.copy()
            if self._is_color_by_lot:
                self.color = bool(self.np_random.integers(2))
            for _ in range(self._random_plies):
                if not board.is_game_over():
                    board.push(self._random_move(board))
            if board.turn != self.color and not board.is_game_over():
                board.push(self._answer(board))
            if not board.is_game_over():
                return board
        raise FenError(f"the game is over before the agent's first turn: {board.outcome()}")

    def _random_move(self, board: Board) -> Move:
        return board.legal_moves[self.np_random.integers(len(board.legal_moves))]

    def _answer(self, board: Board) -> Move | str:
        if callable(self.opponent):
            return self.opponent(board.copy())
        if self.opponent == 0:
            return self._random_move(board)
        self._engine.configure(level=int(self.opponent))
        return self._engine.analyse(board, _LIMIT)["pv"][0]

    def step(self, action: int) -> tuple[Planes, float, bool, bool, dict[str, Any]]:
        if not self._is_playing:
            raise gymnasium.error.ResetNeeded("no game is under way; call reset")
        action = operator.index(action)
        # If the opponent raises, the agent must not go on with the opponent's towers.
        self._is_playing = False
        if action not in self._state.legal_actions():
            return self._observe(has_moved=False), -1.0, True, False, self._info(illegal_action=True)
        has_moved = self._act(action)
        if has_moved and not self._state.is_game_over():
            self.board.push(self._answer(self.board))
            self._show(self.board)
        self._is_playing = not self._state.is_game_over()
        return self._observe(has_moved), self._state.reward(self.color), not self._is_playing, False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is allowed now. sb3-contrib's `MaskablePPO` asks for it by this name."""
        return self._state.mask().astype(np.bool_)

    def _observe(self, has_moved: bool) -> Planes:
        if has_moved and self.render_mode == "human":
            self.render()
        return self._state.observation(self.color)

    def _info(self, illegal_action: bool = False) -> dict[str, Any]:
        return {"action_mask": self._state.mask(), "illegal_action": illegal_action}


gymnasium.register(ID, f"{__name__}:DualChessEnv")


def env(variant: Variant | str | os.PathLike[str] = "standard", opponent: Opponent = 1, **more: Any) -> DualChessEnv:
    """A `DualChessEnv` of these arguments, with its `spec`. It has no wrapper, which would hide `action_masks`."""
    return cast(DualChessEnv, gymnasium.make(ID, variant=variant, opponent=opponent, **more).unwrapped)
