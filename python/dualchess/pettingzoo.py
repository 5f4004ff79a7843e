"""A PettingZoo environment for any variant. An agent keeps the turn until its actions have made a whole move."""

from __future__ import annotations

import os
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._native import Board, FenError, MoveBuilder, Variant

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; run: pip install pettingzoo", name=error.name) from error

__all__ = ["DualChessEnv", "env", "raw_env"]

Observation: TypeAlias = dict[str, NDArray[Any]]

_AGENTS = {True: "player_0", False: "player_1"}
# The planes that follow those of the masses: one for each plane of actions, and then these.
_ACTION_PLANES = 9
_LAST_CELL, _TO_MOVE, _REPEATED, _QUIET = range(-4, 0)


class DualChessEnv(AECEnv[str, Observation, int]):
    """`player_0` is White. The winner gets 1 and the loser -1. An action outside the mask raises `IllegalMoveError`."""

    metadata = {"name": "dualchess_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        variant: Variant | str | os.PathLike[str] = "standard",
        fen: str = "startpos",
        render_mode: str | None = None,
    ) -> None:
        if render_mode is not None and render_mode not in self.metadata["render_modes"]:
            raise ValueError(f"render_mode is '{render_mode}', but must be 'ansi', 'human' or None")
        self.render_mode = render_mode
        self.variant = Variant(variant)
        self._fen = fen
        self._masses = np.arange(1, self.variant.parameters["max_mass"] + 1)
        self._quiet_limit = self.variant.parameters["quiet_limit"]
        self._shape = (self.variant.ranks, self.variant.files, 2 * len(self._masses) + _ACTION_PLANES - _LAST_CELL)
        self._action_count = MoveBuilder.action_count(self.variant)

        self.possible_agents = list(_AGENTS.values())
        self.action_spaces = {agent: self._new_action_space() for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self.reset()

    def _new_action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(self._action_count)

    def _new_observation_space(self) -> spaces.Space[Any]:
        planes = spaces.Box(0, 1, self._shape, np.float32)
        return spaces.Dict({"observation": planes, "action_mask": spaces.Box(0, 1, (self._action_count,), np.int8)})

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[int]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game, from `options["fen"]` if that is given. The game has no chance, so `seed` changes nothing."""
        board = Board((options or {}).get("fen", self._fen), self.variant)
        if board.is_game_over():
            raise FenError(f"the game is over before it begins: {board.outcome()}")
        self.board = board
        """The game so far. Read it, but leave the moves to `step`."""
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._begin_move()

    def _begin_move(self) -> None:
        self._builder = MoveBuilder(self.board)
        self._is_repeated = self.board.is_repetition(2)
        self.agent_selection = _AGENTS[self.board.turn]

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)  # type: ignore[arg-type]
            return
        if action is None:
            raise TypeError("the action may be None only when the game is over")
        move = self._builder.push(action)
        if move is None:
            return
        self.board.push(move)
        self._begin_move()
        if (outcome := self.board.outcome()) is not None:
            self.terminations = dict.fromkeys(self.agents, True)
            if outcome.winner is not None:
                self.rewards = {agent: 1.0 if color == outcome.winner else -1.0 for color, agent in _AGENTS.items()}
                self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        is_to_move = agent == _AGENTS[self.board.turn]
        own = self.board.mass()[..., np.newaxis] * (1 if agent == _AGENTS[True] else -1)
        planes, count = np.zeros(self._shape, np.float32), len(self._masses)
        planes[..., :count] = own == self._masses
        planes[..., count : 2 * count] = own == -self._masses
        # An action that names no cell always ends its move, so it never comes here.
        cells = [np.unravel_index(action, (_ACTION_PLANES, *self._shape[:2])) for action in self._builder.actions]
        for plane, rank, file in cells:
            planes[rank, file, 2 * count + plane] = 1
        for _, rank, file in cells[-1:]:
            planes[rank, file, _LAST_CELL] = 1
        planes[..., _TO_MOVE] = is_to_move
        planes[..., _REPEATED] = self._is_repeated
        planes[..., _QUIET] = self.board.halfmove_clock / self._quiet_limit
        may_act = is_to_move and not self.board.is_game_over()
        mask = self._builder.mask() if may_act else np.zeros(self._action_count, np.int8)
        return {"observation": planes, "action_mask": mask}

    def render(self) -> str | None:
        text = f"{self.board}\n{self._builder}".rstrip()
        if self.render_mode == "human":
            print(text)
            return None
        return text

    def close(self) -> None:
        """It holds nothing that needs closing."""


raw_env = DualChessEnv


def env(
    variant: Variant | str | os.PathLike[str] = "standard", fen: str = "startpos", render_mode: str | None = None
) -> AECEnv[str, Observation, int]:
    """The environment, wrapped like PettingZoo's own board games: an action outside the mask ends the game with -1."""
    guarded = wrappers.TerminateIllegalWrapper(DualChessEnv(variant, fen, render_mode), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(guarded))
