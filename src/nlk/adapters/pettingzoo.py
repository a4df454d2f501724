"""NLK as a PettingZoo AEC environment."""

from nlk.extras import require

require("pettingzoo", "pettingzoo")

import random
from typing import Any, ClassVar

import numpy as np
from gymnasium.spaces import Box, Dict, Discrete
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from nlk.adapters import spaces
from nlk.adapters.encoding import ACTIONS, legal_mask, move_of, observe
from nlk.kernel.jit import Array
from nlk.rules import Deal, HouseRules
from nlk.rules.house_rules import DEFAULT_RULES

__all__ = ["NlkEnv", "env"]


def env(players: int = 4, rules: HouseRules = DEFAULT_RULES, render_mode: str | None = None) -> Any:
    """Make a :class:`NlkEnv`, in PettingZoo's wrapper that checks the order of calls.

    Args:
        players: The seats at the table, 4 to 9.
        rules: The house rules.
        render_mode: ``"ansi"`` returns the position as text, and ``"human"`` prints it.

    Raises:
        NlkError: ``players`` or ``render_mode`` is not one of those.

    Examples:
        >>> game, total = env(players=5), 0
        >>> game.reset(seed=1)
        >>> for agent in game.agent_iter():
        ...     seen, reward, over, _, _ = game.last()
        ...     total += reward
        ...     game.step(None if over else seen["action_mask"].argmax())
        >>> round(total)
        -1
    """
    return OrderEnforcingWrapper(NlkEnv(players, rules, render_mode))


class NlkEnv(AECEnv):  # type: ignore[misc]
    """A PettingZoo AEC environment with an agent in every seat. It takes what :func:`env` takes.

    An episode is one deal, and agent ``player_N`` has seat N. A player who is out stays an agent
    until the deal ends. Each is then rewarded with minus its share of the loss.

    Attributes:
        deal: The deal as it stands.
    """

    metadata: ClassVar = {
        "name": "nlk_v0",
        "render_modes": spaces.RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self, players: int = 4, rules: HouseRules = DEFAULT_RULES, render_mode: str | None = None
    ) -> None:
        super().__init__()
        self.render_mode = spaces.checked_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._rules, self._rng = rules, random.Random()
        self.deal = Deal.shuffled(players, self._rng, rules=rules)
        self.action_spaces: dict[str, Any] = {
            agent: Discrete(ACTIONS) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: Dict(
                observation=spaces.observation_space(players),
                action_mask=Box(0, 1, (ACTIONS,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Dict:
        """A dictionary of the ``observation`` and the ``action_mask``."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        """One of the 63 actions. The mask says which are legal."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal anew. ``seed`` decides this deal and the later ones; ``options`` is not used."""
        if seed is not None:
            self._rng.seed(int(seed))
        self.agents = list(self.possible_agents)
        self.deal = Deal.shuffled(len(self.agents), self._rng, rules=self._rules)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Any] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.deal.turn]

    def observe(self, agent: str) -> dict[str, Array]:
        """An agent's ``observation``, and its ``action_mask``, which is all 0 out of turn."""
        seat, view = self.possible_agents.index(agent), self.deal.view
        return {
            "observation": observe(view, seat),
            "action_mask": legal_mask(view) * (seat == view.turn),
        }

    def step(self, action: Any) -> None:
        """Make the selected agent's move. Once the deal is over, each agent steps with ``None``.

        Raises:
            NlkError: The action is illegal. Then nothing has changed.
        """
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.deal = self.deal.play(move_of(self.deal.view, action))
        self.agent_selection = self.agents[self.deal.turn]
        if result := self.deal.result:
            self.rewards = {agent: 0 - result.share(seat) for seat, agent in enumerate(self.agents)}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The position as text: returned under ``"ansi"``, and printed under ``"human"``."""
        return spaces.render(self.deal, self.render_mode)

    def close(self) -> None:
        """There is no window to close."""
