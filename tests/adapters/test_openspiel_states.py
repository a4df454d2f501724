"""A state from ``state_of`` is a state like any other: it is its game and its history."""

import copy
import pickle

import pyspiel
import pytest

from nlk import HouseRules, NlkError
from nlk.adapters import action_of
from nlk.adapters.openspiel import NlkState, state_of
from nlk.display import every_view
from tests.helpers import after, collecting, fresh_deal, played_out, shedding

LITERAL = HouseRules("played", "lowest")
CIRCLE = shedding("Qh 9c|7h||", table="Kc Th", size=4, take="lowest")
USUAL = played_out(fresh_deal(dealer=3), stop=70).view
VIEWS = {
    "seat 0 began": USUAL,
    "seat 2 began": played_out(fresh_deal(5, dealer=1, rules=LITERAL), stop=30).view,
    "just dealt": fresh_deal(dealer=0).view,
    "a position of phase 1": collecting("7h|Ks Ad|9c|Qd").play("draw:Tc"),
    "a repetition": after(CIRCLE, "Qh take take 7h Qh take take 7h"),
    "over": after(shedding("7c Ad|8c||"), "7c 8c"),
}
each_view = pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)


def all_of(state):
    strings = state.information_state_string(0), state.observation_string(1), str(state)
    turn = state.current_player(), state.legal_actions(), state.returns()
    return state.view, state.history(), str(state.get_game()), strings, turn


def test_no_two_moments_share_an_information_state():
    views = [*VIEWS.values(), *every_view(USUAL)[:-1], USUAL.concede(0), USUAL.concede(1)]
    views += [shedding("7c Ad|8c||", **rules) for rules in ({}, {"take": "lowest"})]
    strings = {state_of(view).information_state_string(0) for view in views}
    assert (len(strings), "" in strings) == (len(views), False)


def test_nor_do_states_that_were_made_from_a_view_directly():
    game, views = pyspiel.load_game("python_nlk"), every_view(USUAL)[:20]
    assert len({NlkState(game, view).information_state_string(0) for view in views}) == 20


def test_positions_that_differ_look_different():
    views = [collecting("7h|Ks Ad|9c|Qd", must_draw=must) for must in (False, True)]
    views.append(views[0].concede(1))
    assert len({state_of(view).observation_string(0) for view in views}) == 3


@each_view
def test_its_history_leads_to_it_from_its_games_name(view):
    state = state_of(view)
    replayed = pyspiel.load_game(str(state.get_game())).new_initial_state()
    for action in state.history():
        replayed.apply_action(action)
    assert all_of(replayed) == all_of(state)
    assert state.view == view


@each_view
def test_every_way_to_copy_it_keeps_all_of_it(view):
    state = state_of(view)
    game = state.get_game()
    _, restored = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, state))
    copies = [state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state)), restored]
    for other in (*copies, game.deserialize_state(state.serialize())):
        assert all_of(other) == all_of(state)


def test_a_move_leads_to_the_state_of_the_next_view_and_leaves_this_one():
    view = VIEWS["a repetition"]
    state, [move, _] = state_of(view), view.legal_moves()
    assert all_of(state.child(action_of(view, move))) == all_of(state_of(view.play(move)))
    assert all_of(state) == all_of(state_of(view))


def test_a_deal_that_seat_0_began_is_one_of_the_usual_game():
    state = state_of(USUAL)
    assert str(state.get_game()) == "python_nlk(players=4,take=bottom,trick=table)"
    assert state.information_state_string(0) == state.history_str()
    told = [state.action_to_string(one.player, one.action) for one in state.full_history()]
    assert told[4:] == " ".join(str(s.move) for s in USUAL.steps).replace("draw:", "draw ").split()


def test_a_game_with_a_start_passes_openspiels_own_test():
    game = state_of(shedding("7c Ad 9s|8c Kh|9d|")).get_game()
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)


def test_a_wrong_start_is_refused():
    given = state_of(CIRCLE).get_game().get_parameters()
    for change, message in (({"start": "7h"}, "not a position"), ({"players": 5}, "the game's")):
        with pytest.raises(NlkError, match=message):
            pyspiel.load_game("python_nlk", given | change)
