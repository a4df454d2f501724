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
from nlk.adapters.openspiel_games import (
    DEFAULTS,
    actions_to,
    describe,
    parameters_for,
    rules_in,
    start_in,
)
from nlk.kernel.numbering import CARD_AT, NUMBER_OF
from nlk.rules import Card, Collecting, Draw, Ending, Give, NlkError, View, full_deck
from nlk.rules.cards import MAX_PLAYERS, MIN_PLAYERS
from nlk.rules.view import MOVE_LIMIT

__all__ = ["NlkGame", "NlkState", "state_of"]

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
    parameter_specification=DEFAULTS | {"start": ""},
)


class NlkGame(pyspiel.Game):  # type: ignore[misc]
    """The game that ``pyspiel.load_game("python_nlk")`` makes.

    Args:
        params: ``players``, from 4 to 9, and any house rule by its name, such as ``take``.
            :func:`state_of` also sets ``start``, the position in which the game begins.

    Raises:
        NlkError: The number of players, a house rule's value or the start is not allowed.

    Examples:
        >>> game = pyspiel.load_game("python_nlk(players=5,take=lowest)")
        >>> game.num_players(), game.new_initial_state().is_chance_node()
        (5, True)
    """

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        given: dict[str, Any] = DEFAULTS | (params or {})
        if given.get("start") == "":
            del given["start"]  # OpenSpiel fills in the default, but a game's name needs none.
        cards = len(full_deck(given["players"]))
        rules_in(given), start_in(given)  # They refuse a wrong value now, not in the first deal.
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
        """The state before the first card is dealt, or at the game's ``start`` if it has one."""
        return NlkState(self)

    def max_chance_nodes_in_history(self) -> int:
        """One for each card of the deck."""
        return len(full_deck(self.num_players()))

    def make_py_observer(self, kind: Any = None, params: Any = None) -> "_Observer":
        """The observer that OpenSpiel asks for. Its tensor is :func:`nlk.adapters.observe`'s."""
        return _Observer(self.num_players(), perfect_recall=bool(kind and kind.perfect_recall))


@dataclass(frozen=True, slots=True)
class _Snapshot:
    """All of a state, immutable so that copies can share it.

    ``view`` is ``None`` while the first cards are ``dealt``. ``drawing`` holds between the choice
    to draw and the card.
    """

    dealt: tuple[Card, ...] = ()
    view: View | None = None
    drawing: bool = False

    def __deepcopy__(self, _memo: object) -> "_Snapshot":
        return self  # OpenSpiel copies a state at every step of a search.


class NlkState(pyspiel.State):  # type: ignore[misc]
    """A moment of a deal, as OpenSpiel's algorithms see it.

    Get one from :meth:`NlkGame.new_initial_state`, in which seat 0 begins, or :func:`state_of`. A
    player's actions are those of :mod:`nlk.adapters`, and chance's are the cards, 0 to 51. Applying
    an illegal action raises an ``NlkError``.

    Args:
        game: The game that it belongs to.
        view: The moment at which its history begins. By default that is the game's start.
    """

    _origin = ""  # What came before the history. Only a fresh deal has nothing there.

    def __init__(self, game: NlkGame, view: View | None = None) -> None:
        super().__init__(game)
        start = start_in(game.get_parameters())
        self._snapshot = _Snapshot(view=view or start)
        if self.view:
            self._origin = describe(self.view)

    @property
    def view(self) -> View | None:
        """The deal as NLK's own view, or ``None`` until every seat has its first card."""
        return self._snapshot.view

    def current_player(self) -> int:
        """The seat on the move, or OpenSpiel's ``CHANCE`` or ``TERMINAL``."""
        if not self.view or self._snapshot.drawing:
            return int(pyspiel.PlayerId.CHANCE)
        return int(pyspiel.PlayerId.TERMINAL) if self.view.result else self.view.turn

    def is_terminal(self) -> bool:
        """Whether the deal is over."""
        return bool(self.view and self.view.result)

    def returns(self) -> list[float]:
        """Minus each seat's share of the loss, or all 0 until the deal is over."""
        result = self.view.result if self.view else None
        return [0 - result.share(seat) if result else 0.0 for seat in range(self.num_players())]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """Each card that could come, with its probability. All are equally likely."""
        position = self.view.position if self.view else None
        left = (
            position.talon
            if isinstance(position, Collecting)
            else set(full_deck(self.num_players())).difference(self._snapshot.dealt)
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
            self._snapshot = self._after_dealing((*self._snapshot.dealt, CARD_AT[action]))
        elif self._snapshot.drawing:
            self._snapshot = _Snapshot(view=view.play(Draw(CARD_AT[action])))
        elif (move := move_of(view, action)) == Draw() and move in view.legal_moves():
            self._snapshot = replace(self._snapshot, drawing=True)
        else:
            self._snapshot = _Snapshot(view=view.play(move))

    def _after_dealing(self, dealt: tuple[Card, ...]) -> _Snapshot:
        if len(dealt) < self.num_players():
            return _Snapshot(dealt)
        rules = rules_in(self.get_game().get_parameters())
        return _Snapshot(view=View.at(Collecting(tuple((card,) for card in dealt), 0, rules=rules)))

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE or not self.view:
            return str(CARD_AT[action])
        move = move_of(self.view, action)
        if isinstance(move, Give):  # It counts from `player`, who need not be on the move now.
            move = Give((move.seat + player - self.view.turn) % self.num_players())
        return str(move)

    def __str__(self) -> str:
        if not self.view:
            return "Dealt: " + " ".join(card.face for card in self._snapshot.dealt)
        position = self.view.position
        if self._snapshot.drawing:
            return f"{position}\nDrawing."
        must_draw = isinstance(position, Collecting) and position.must_draw
        return str(self.view) + "\nMust draw." * must_draw


def state_of(view: View) -> NlkState:
    """An OpenSpiel state for any moment of a deal, so that its algorithms can search from there.

    The state has the view's whole past as its history, which leads to it from its game's initial
    state. Unless seat 0 began a fresh deal, that game has the view's first position as ``start``.

    Args:
        view: The moment.

    Examples:
        >>> from nlk import Deal
        >>> deal = Deal.shuffled(4)
        >>> state_of(deal.view).current_player() == deal.turn
        True
    """
    state: NlkState = pyspiel.load_game("python_nlk", parameters_for(view)).new_initial_state()
    for action in actions_to(view):
        state.apply_action(action)
    if view.result and view.result.ending == Ending.CONCEDED:  # No action stands for that.
        state._origin += f"conceded by {view.result.loser}\n"
    state._snapshot = _Snapshot(view=view)
    return state


class _Observer:
    """OpenSpiel's observer: the position, or with ``perfect_recall`` the history as a string."""

    def __init__(self, players: int, perfect_recall: bool) -> None:
        self.tensor = None if perfect_recall else np.zeros(observation_size(players), np.float32)
        self.dict = {} if perfect_recall else {"observation": self.tensor}

    def set_from(self, state: NlkState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = observe(state.view, player) if state.view else 0

    def string_from(self, state: NlkState, _player: int) -> str:
        return f"{state._origin}{state.history_str()}" if self.tensor is None else str(state)


pyspiel.register_game(_TYPE, NlkGame)
