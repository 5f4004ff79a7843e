"""A PettingZoo environment for any variant. An agent keeps the turn until its actions have made a whole move."""

from __future__ import annotations

import os
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._native import Variant

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; run: pip install pettingzoo", name=error.name) from error

from ._environments import RENDER_MODES, Playing

__all__ = ["DualChessEnv", "env", "raw_env"]

Observation: TypeAlias = dict[str, NDArray[Any]]

_AGENTS = {True: "player_0", False: "player_1"}


class DualChessEnv(Playing, AECEnv[str, Observation, int]):
    """`player_0` is White. The winner gets 1 and the loser -1. An action outside the mask raises `IllegalMoveError`."""

    metadata = {"name": "dualchess_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        variant: Variant | str | os.PathLike[str] = "standard",
        fen: str = "startpos",
        render_mode: str | None = None,
    ) -> None:
        super().__init__(variant, fen, render_mode)
        self.possible_agents = list(_AGENTS.values())
        self.action_spaces = {agent: self._new_action_space() for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self.state_space = self._planes_space()
        self.reset()

    def _new_action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(self._action_count)

    def _new_observation_space(self) -> spaces.Space[Any]:
        mask = spaces.Box(0, 1, (self._action_count,), np.int8)
        return spaces.Dict({"observation": self._planes_space(), "action_mask": mask})

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[int]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game, from `options["fen"]` if that is given. The game has no chance, so `seed` changes nothing."""
        self._show(self._start(options))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self.agent_selection = _AGENTS[self.board.turn]

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)  # type: ignore[arg-type]
            return
        if action is None:
            raise TypeError("the action may be None only when the game is over")
        if not self._act(action):
            return
        self.agent_selection = _AGENTS[self.board.turn]
        if self._state.is_game_over():
            self.terminations = dict.fromkeys(self.agents, True)
            self.rewards = {agent: self._state.reward(color) for color, agent in _AGENTS.items()}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        color = agent == _AGENTS[True]
        mask = self._state.mask() if color == self._state.turn else np.zeros(self._action_count, np.int8)
        return {"observation": self._state.observation(color), "action_mask": mask}

    def state(self) -> NDArray[np.float32]:
        """The whole game in one view, for a central critic: the planes as White sees them."""
        return self._state.observation(True)

    def close(self) -> None:
        """It holds nothing that needs closing."""


raw_env = DualChessEnv


def env(
    variant: Variant | str | os.PathLike[str] = "standard", fen: str = "startpos", render_mode: str | None = None
) -> AECEnv[str, Observation, int]:
    """The environment, wrapped like PettingZoo's own board games: an action outside the mask ends the game with -1."""
    guarded = wrappers.TerminateIllegalWrapper(DualChessEnv(variant, fen, render_mode), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(guarded))
