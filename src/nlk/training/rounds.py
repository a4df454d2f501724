"""A round of self-play: its tasks, and whom the learner meets in each."""

import random
from collections.abc import Sequence
from typing import Any

from nlk.engine.network.weights import Weights
from nlk.training.episode import Settings
from nlk.training.habits import GREEDY, Habits
from nlk.training.league import Member

TASKS, EXAMPLES_A_TASK = 12, 8000
# In so many tasks the learner plays every seat, which gives the values that the coach uses.
_TASKS_AMONG_EQUALS = 5
# With a league, the share of the other tasks in which the strangers have the learner's own network.
_OWN_NETWORK_SHARE = 0.3


def round_tasks(
    weights: Weights, league: Sequence[Member], settings: Settings, name: str
) -> list[tuple[Any, ...]]:
    """The arguments of ``play_deals`` for each task. ``name`` decides all that is random.

    If ``settings`` are already among strangers, every task is, and against the league alone.
    """
    rng, tasks = random.Random(name), []
    for number in range(TASKS):
        strangers, of_task = weights, settings
        if settings.among_strangers or number >= _TASKS_AMONG_EQUALS:
            if settings.among_strangers or (league and rng.random() >= _OWN_NETWORK_SHARE):
                [member] = rng.choices(league, [member.weight for member in league])
                strangers, habits = member.network, member.habits
            else:
                habits = _random_habits(rng, settings.take_penalty)
            of_task = settings._replace(among_strangers=True, habits=habits)
        tasks.append((weights, strangers, of_task, rng.getrandbits(63), EXAMPLES_A_TASK))
    return tasks


def _random_habits(rng: random.Random, take_penalty: float) -> Habits:
    if rng.random() < 0.05:
        return GREEDY
    return Habits(
        gives=rng.random() < 0.3,
        likes_taking=rng.choice([0, 0, rng.uniform(-0.6, 0.2)]) - take_penalty,
        relaxes_below=rng.choice([0.0, 0.0, 0.0, 0.003]),
        slips=rng.choice([0.0, 0.0, 0.02]),
    )
