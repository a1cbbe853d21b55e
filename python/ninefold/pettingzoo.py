"""The game as a PettingZoo environment, in the manner of its `classic` ones."""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}: install ninefold[pettingzoo]", name=error.name) from error

from ninefold import SQUARES, Position, encode

__all__ = ["env"]

_AGENTS = {"x": "player_0", "o": "player_1"}


def env(rules: str = "standard", render_mode: str | None = None) -> AECEnv:
    """Makes an environment in which an action is an index of `ninefold.SQUARES`.

    An illegal move ends the game, with a reward of -1 for its player. `env.unwrapped.position` is
    the `ninefold.Position` on the board.
    """
    game = wrappers.TerminateIllegalWrapper(_Environment(rules, render_mode), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(game))


class _Environment(AECEnv):
    metadata: ClassVar[dict[str, Any]] = {
        "name": "ninefold_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, rules: str, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f'render_mode must be "ansi", "human" or None, not {render_mode!r}')
        self.render_mode = render_mode
        self.position = Position(rules=rules)
        self.possible_agents = list(_AGENTS.values())
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(len(SQUARES)) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (9, 9, 5), np.int8),
                action_mask=spaces.Box(0, 1, (len(SQUARES),), np.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.position = Position(rules=self.position.rules)
        self.agents = self.possible_agents.copy()
        self.agent_selection = _AGENTS[self.position.turn]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        """The planes of `ninefold.encode` as the last axis, with the agent's own side first."""
        planes = encode([self.position])[0].astype(np.int8)
        is_to_move = agent == _AGENTS[self.position.turn]
        if not is_to_move:
            planes = planes[[1, 0, 3, 2, 4]]
        mask = planes[4].flatten() * np.int8(is_to_move)
        return {"observation": planes.transpose(1, 2, 0).copy(), "action_mask": mask}

    def step(self, action: int) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.position.play(SQUARES[action])
        self.agent_selection = _AGENTS[self.position.turn]
        if outcome := self.position.outcome():
            self.terminations = dict.fromkeys(self.agents, True)
            if outcome != "draw":
                self.rewards = {it: 1 if side == outcome else -1 for side, it in _AGENTS.items()}
                self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.position, end="\n\n")
        return str(self.position) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
