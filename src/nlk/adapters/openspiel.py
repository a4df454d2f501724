"""NLK as an OpenSpiel game. Importing it registers ``python_nlk``.

Every card that is dealt or drawn is a chance node, so a search that clones a state learns nothing
of the talon's order.
"""

from nlk.extras import require

require("openspiel", "pyspiel")

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyspiel

from nlk.adapters.encoding import ACTIONS, action_of, move_of, observation_size, observe
from nlk.kernel.convert import CARD_AT, NUMBER_OF
from nlk.rules import Card, Collecting, Draw, HouseRules, NlkError, View, full_deck
from nlk.rules.cards import MAX_PLAYERS, MIN_PLAYERS
from nlk.rules.view import MOVE_LIMIT

__all__ = ["NlkGame", "NlkState", "state_of"]

_DEFAULTS = {"players": 4, "trick": "table", "take": "bottom"}
_KINDS = pyspiel.GameType
_TYPE = pyspiel.GameType(
    short_name="python_nlk",
    long_name="NLK",
    dynamics=_KINDS.Dynamics.SEQUENTIAL,
    chance_mode=_KINDS.ChanceMode.EXPLICIT_STOCHASTIC,
    information=_KINDS.Information.PERFECT_INFORMATION,
    utility=_KINDS.Utility.CONSTANT_SUM,
    reward_model=_KINDS.RewardModel.TERMINAL,
    max_num_players=MAX_PLAYERS,
    min_num_players=MIN_PLAYERS,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


class NlkGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any] | None = None) -> None:
        given: dict[str, Any] = _DEFAULTS | (params or {})
        cards = len(full_deck(given["players"]))
        HouseRules(given["trick"], given["take"])
        info = pyspiel.GameInfo(
            num_distinct_actions=ACTIONS,
            max_chance_outcomes=len(CARD_AT),
            num_players=given["players"],
            min_utility=-1.0,
            max_utility=0.0,
            utility_sum=-1.0,
            # Before each draw, a player can give away at most every card.
            max_game_length=cards * (cards + 2) + MOVE_LIMIT,
        )
        super().__init__(_TYPE, info, given)

    def new_initial_state(self) -> "NlkState":
        return NlkState(self)

    def max_chance_nodes_in_history(self) -> int:
        return len(full_deck(self.num_players()))

    def make_py_observer(self, kind: Any = None, params: Any = None) -> "_Observer":
        return _Observer(self.num_players(), recalls=bool(kind and kind.perfect_recall))


@dataclass(frozen=True, slots=True)
class _Moment:
    """``view`` is ``None`` while the first cards are ``dealt``."""

    dealt: tuple[Card, ...] = ()
    view: View | None = None
    drawing: bool = False

    def __deepcopy__(self, _memo: object) -> "_Moment":
        return self  # OpenSpiel copies a state at every step of a search.


class NlkState(pyspiel.State):  # type: ignore[misc]
    """Seat 0 begins."""

    def __init__(self, game: NlkGame, view: View | None = None) -> None:
        super().__init__(game)
        self._now = _Moment(view=view)

    @property
    def view(self) -> View | None:
        return self._now.view

    def current_player(self) -> int:
        if not self.view or self._now.drawing:
            return int(pyspiel.PlayerId.CHANCE)
        return int(pyspiel.PlayerId.TERMINAL) if self.view.result else self.view.turn

    def is_terminal(self) -> bool:
        return bool(self.view and self.view.result)

    def returns(self) -> list[float]:
        result = self.view.result if self.view else None
        return [0 - result.share(seat) if result else 0.0 for seat in range(self.num_players())]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        position = self.view.position if self.view else None
        left = (
            position.talon
            if isinstance(position, Collecting)
            else set(full_deck(self.num_players())).difference(self._now.dealt)
        )
        return sorted((NUMBER_OF[card], 1 / len(left)) for card in left)

    def _legal_actions(self, _player: int) -> list[int]:
        assert self.view
        return sorted(action_of(self.view, move) for move in self.view.legal_moves())

    def _apply_action(self, action: int) -> None:
        view = self.view
        if self.is_chance_node() and action not in dict(self.chance_outcomes()):
            raise NlkError(f"chance cannot bring card {action}")
        if not view:
            self._now = self._after_dealing((*self._now.dealt, CARD_AT[action]))
        elif self._now.drawing:
            self._now = _Moment(view=view.play(Draw(CARD_AT[action])))
        elif (move := move_of(view, action)) == Draw() and move in view.legal_moves():
            self._now = replace(self._now, drawing=True)
        else:
            self._now = _Moment(view=view.play(move))

    def _after_dealing(self, dealt: tuple[Card, ...]) -> _Moment:
        if len(dealt) < self.num_players():
            return _Moment(dealt)
        given = self.get_game().get_parameters()
        rules = HouseRules(given["trick"], given["take"])
        return _Moment(view=View.at(Collecting(tuple((card,) for card in dealt), 0, rules=rules)))

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE or not self.view:
            return str(CARD_AT[action])
        return str(move_of(self.view, action))

    def __str__(self) -> str:
        if not self.view:
            return "Dealt: " + " ".join(card.face for card in self._now.dealt)
        return str(self.view.position) + "\nDrawing." * self._now.drawing


def state_of(view: View) -> NlkState:
    """A state that starts at any moment of a deal. Its history, to OpenSpiel, is empty."""
    position = view.position
    given = {
        "players": position.players,
        "trick": position.rules.trick,
        "take": position.rules.take,
    }
    return NlkState(pyspiel.load_game("python_nlk", given), view)


class _Observer:
    def __init__(self, players: int, recalls: bool) -> None:
        self.tensor = None if recalls else np.zeros(observation_size(players), np.float32)
        self.dict = {} if recalls else {"observation": self.tensor}

    def set_from(self, state: NlkState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = observe(state.view, player) if state.view else 0

    def string_from(self, state: NlkState, _player: int) -> str:
        return str(state.history_str() if self.tensor is None else state)


pyspiel.register_game(_TYPE, NlkGame)
