"""Steps a second with observations: the batched environment beside two peers, driven from Python.

Each loop picks a random legal action, and that counts in its time. Needs the ``bench`` extra.
"""

import random
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import pyspiel
import rlcard

from nlk.adapters.batched import BatchedEnv

SIZE, LARGE = 256, 8192
TURNS = 5


def batched(players: int) -> int:
    env, rng = BatchedEnv(SIZE, players), np.random.PCG64(1)
    batch = env.reset()
    for _ in range(2000):
        lots = rng.random_raw(batch.masks.size // 8).view(np.uint8).reshape(SIZE, -1) | 1
        batch = env.step((lots * batch.masks.view(np.uint8)).argmax(1))
    return 2000 * SIZE


def threaded(threads: int) -> float:
    """Steps a second of a large batch by the wall clock, with the choosing left out."""
    env, seconds = BatchedEnv(LARGE, 6, threads=threads), 0.0
    batch = env.reset()
    for _ in range(300):
        actions, start = batch.masks.argmax(1), time.perf_counter()
        batch = env.step(actions)
        seconds += time.perf_counter() - start
    return 300 * LARGE / seconds


def crazy_eights() -> int:
    """Its tensor is filled in place, its fastest way. As in ours, chance is not a step."""
    from open_spiel.python.observation import make_observation

    game, rng, steps = pyspiel.load_game("crazy_eights"), random.Random(1), 0
    observation = make_observation(game)
    for _ in range(300):
        state = game.new_initial_state()
        while not state.is_terminal():
            if (player := state.current_player()) >= 0:
                observation.set_from(state, player)
                steps += 1
            state.apply_action(rng.choice(state.legal_actions()))
    return steps


def uno() -> int:
    env, rng, steps = rlcard.make("uno", {"seed": 1}), random.Random(1), 0
    for _ in range(200):
        state, _ = env.reset()
        while not env.is_over():
            state, _ = env.step(rng.choice(list(state["legal_actions"])))
            steps += 1
    return steps


def main() -> None:
    peers: dict[str, Callable[[], int]] = {
        "OpenSpiel crazy_eights": crazy_eights,
        "RLCard uno": uno,
    }
    loops = peers | {f"NLK, {players} players": partial(batched, players) for players in (4, 6, 9)}
    best = dict.fromkeys(loops, 0.0)
    for _ in range(TURNS):
        for name, loop in loops.items():
            start = time.process_time()
            best[name] = max(best[name], loop() / (time.process_time() - start))
    faster_peer = max(best[name] for name in peers)
    for name, speed in best.items():
        print(f"{name:<24}{speed:>12,.0f} steps/s{speed / faster_peer:>8.1f} times the faster peer")
    one, two = (max(threaded(threads) for _ in range(TURNS)) for threads in (1, 2))
    print(f"{LARGE:,} deals, steps alone: {one:,.0f}/s, and {two / one:.2f} times on two threads")


if __name__ == "__main__":
    main()
