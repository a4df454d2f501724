"""One seat of NLK against bots, as a Gymnasium environment. Importing it registers NLK-v0."""

from nlk.extras import require

require("gymnasium", "gymnasium")

import random
import warnings
from typing import Any

import gymnasium

from nlk.adapters import spaces
from nlk.adapters.encoding import ACTIONS, legal_mask, move_of, observe
from nlk.bots import BotFailure
from nlk.bots.spec import BotLike, make_bot, parse_bot
from nlk.kernel.jit import Array
from nlk.rules import Deal, HouseRules, NlkError, Shedding
from nlk.rules.house_rules import DEFAULT_RULES

__all__ = ["NlkEnv"]


class NlkEnv(gymnasium.Env[Array, Any]):
    """A Gymnasium environment in which the agent has seat 0, and bots have the others.

    An episode lasts until the agent is out or the deal ends. Its only reward comes then: minus the
    agent's share of the loss. ``info["action_mask"]`` marks the legal actions.

    Args:
        players: The seats at the table, 4 to 9.
        opponent: The bot in the other seats, as for :func:`nlk.make_bot`: a name, or your own bot.
            An object is used as it is; from a class or a name, each episode gets a new one.
        rules: The house rules.
        strict: Raise an error at an illegal action. By default such an action concedes the deal,
            with a warning and ``info["error"]``, because Gymnasium's own checks ignore masks.
        render_mode: ``"ansi"`` returns the position as text, ``"human"`` prints it.

    Attributes:
        deal: The deal as it stands.

    Raises:
        NlkError: ``players``, ``opponent`` or ``render_mode`` is not one of those.

    Examples:
        >>> env = NlkEnv(players=4, opponent="greedy")
        >>> observation, info = env.reset(seed=1)
        >>> observation, reward, over, _, info = env.step(info["action_mask"].argmax())
        >>> observation.shape, reward, over
        ((430,), 0.0, False)
    """

    metadata = {"render_modes": spaces.RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        players: int = 4,
        opponent: BotLike = "greedy",
        rules: HouseRules = DEFAULT_RULES,
        strict: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self.observation_space = spaces.observation_space(players)
        self.action_space = gymnasium.spaces.Discrete(ACTIONS)
        self.render_mode = spaces.checked_mode(render_mode)
        self._opponent, self._strict = parse_bot(opponent), strict
        self._bot = make_bot(self._opponent)
        self.deal = Deal.shuffled(players, rules=rules)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Deal anew, and let the bots play until it is the agent's turn.

        Args:
            seed: Decides this deal and the later ones.
            options: Not used.

        Returns:
            The observation, and ``info`` with the ``action_mask``.
        """
        super().reset(seed=seed)
        rng, last = random.Random(int(self.np_random.integers(2**63))), self.deal.position
        self._bot = make_bot(self._opponent, rng.getrandbits(63))
        self.deal = Deal.shuffled(last.players, rng, rules=last.rules)
        self._let_bots_play()
        return observe(self.deal.view, 0), {"action_mask": self.action_masks()}

    def step(self, action: Any) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        """Make the agent's move, and let the bots play until its next turn.

        Returns:
            The observation, the reward, whether the episode is over, ``False`` (it is never
            truncated), and ``info`` with the ``action_mask``.

        Raises:
            NlkError: The episode is over, or with ``strict``, the action is illegal. Then nothing
                has changed.
            BotFailure: Your own opponent raised or played illegally, which ends the episode.
        """
        if self._is_over:
            raise NlkError("the episode is over; call reset()")
        info: dict[str, Any] = {}
        try:
            self.deal = self.deal.play(move_of(self.deal.view, action))
        except NlkError as error:
            if self._strict:
                raise
            info["error"] = f"action {action} is illegal, and concedes: {error}"
            warnings.warn(info["error"], stacklevel=2)
            self.deal = self.deal.concede(0)
        self._let_bots_play()
        if self.render_mode == "human":
            self.render()
        reward = 0 - self.deal.result.share(0) if self.deal.result else 0.0
        info["action_mask"] = self.action_masks()
        return observe(self.deal.view, 0), reward, self._is_over, False, info

    def action_masks(self) -> Array:
        """The mask of legal actions, under the name that sb3-contrib's MaskablePPO looks for."""
        return legal_mask(self.deal.view) * (not self._is_over)

    def render(self) -> Any:
        """The position as text: returned under ``"ansi"``, and printed under ``"human"``."""
        return spaces.render(self.deal, self.render_mode)

    @property
    def _is_over(self) -> bool:
        position = self.deal.position
        return bool(self.deal.result) or (isinstance(position, Shedding) and not position.hands[0])

    def _let_bots_play(self) -> None:
        while not self._is_over and self.deal.turn != 0:
            try:
                self.deal = self.deal.play(self._bot.choose(self.deal.view))
            except BotFailure:
                self.deal = self.deal.concede(self.deal.turn)  # Or the agent would move for it.
                raise


gymnasium.register("NLK-v0", f"{__name__}:NlkEnv")
