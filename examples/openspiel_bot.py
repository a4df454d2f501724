"""OpenSpiel's own MCTS as a bot for the arena. It needs the openspiel extra.

nlk arena "python examples/openspiel_bot.py" random --decks 10 --nodes 20
"""

import json
import sys

import numpy as np
from open_spiel.python.algorithms import mcts

from nlk.adapters import move_of
from nlk.adapters.openspiel import state_of
from nlk.record import view_from_json

rng = np.random.RandomState(1)
rollouts = mcts.RandomRolloutEvaluator(1, rng)

for line in sys.stdin:
    request = json.loads(line)
    view = view_from_json(request)
    state, simulations = state_of(view), max(request.get("nodes", 20), 2)
    bot = mcts.MCTSBot(state.get_game(), 1, simulations, rollouts, random_state=rng)
    print(json.dumps({"move": str(move_of(view, bot.step(state)))}), flush=True)
