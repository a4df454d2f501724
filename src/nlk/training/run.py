"""A training run: rounds of self-play and learning, with gating.

A *trial* is a gating match: the latest network plays the best so far in the arena, and is promoted
to best only if the sequential test finds it stronger.
"""

import random
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import asdict
from itertools import count
from pathlib import Path
from statistics import fmean
from typing import Any

from nlk.arena.cluster import SchedulerLost
from nlk.arena.duel import Duel
from nlk.arena.entrants import Entrant
from nlk.arena.run import play_decks
from nlk.arena.standings import Standings
from nlk.arena.workers import Workers
from nlk.bots import Limits
from nlk.engine.network.weights import Weights, load_weights, save_weights
from nlk.rules import NlkError
from nlk.training.checkpoint import Progress, RunFolder
from nlk.training.learner import Learner
from nlk.training.model import initial_weights
from nlk.training.plan import Plan
from nlk.training.plot import plot
from nlk.training.replay import ReplayBuffer
from nlk.training.selfplay import Examples, play_deals

EXAMPLES_A_ROUND = 30_000
_STEPS_A_ROUND = {1: 8, 2: 28}  # Gradient steps, by phase.
_CHECKPOINT_SECONDS = 30
_GATING_PLAYERS = 5
_GATING_GAIN = 0.1


class Training:
    """A run in the folder ``path``: a new one, or the one that its checkpoint left off."""

    def __init__(self, path: Path, plan: Plan, log: Callable[[str], None]) -> None:
        self._folder, self._plan, self._log = RunFolder(path), plan, log
        first = load_weights(plan.start) if plan.start else initial_weights(plan.seed)
        self._ancestor = {"start": first.about} if plan.start else {}
        self._learner, self._progress = Learner(first, plan.without), Progress(asdict(plan))
        if saved := self._folder.load():
            self._progress, state = saved
            if Plan(**self._progress.plan) != plan:
                earlier = Plan(**self._progress.plan).command
                raise NlkError(f"{path} holds another run. To go on with it: {earlier}")
            self._learner.restore(state)
            log(f"Going on after {self._progress.seconds / 60:.1f} minutes.")
        elif self._folder.best.exists():
            raise NlkError(f"{path} holds a network but no checkpoint; train in a new folder")
        else:
            self._folder.save(self._progress, self._learner.snapshot())
        if not self._folder.past_networks():
            self._promote(first)
        self._replay = ReplayBuffer(plan.seed + self._progress.rounds)
        self._errors: dict[int, list[float]] = {1: [], 2: []}

    @property
    def _done(self) -> float:
        """The share of the run that is over."""
        plan, progress = self._plan, self._progress
        done = progress.deals / plan.deals if plan.deals else progress.seconds / 60 / plan.minutes
        return min(done, 1)

    def run(self, workers: Workers) -> None:
        try:
            self._run(workers)
        except SchedulerLost as lost:
            self._checkpoint()  # It comes between rounds or in a trial, so the state is whole.
            raise NlkError(
                f"{lost}. What was learned is kept: run the same command to go on."
            ) from None

    def _run(self, workers: Workers) -> None:
        progress, saved_at = self._progress, self._progress.seconds
        with closing(workers.results(play_deals, self._tasks(), ahead=1)) as rounds:
            clock = None  # It starts after the first round, which is mostly compiling.
            while len(progress.trials) < self._plan.trials:
                self._learn(next(rounds))
                progress.seconds += time.monotonic() - clock if clock else 0
                due = self._done * self._plan.trials >= len(progress.trials) + 1
                if due:
                    self._gating_match(workers)
                if due or progress.seconds - saved_at >= _CHECKPOINT_SECONDS:
                    self._checkpoint()
                    saved_at = progress.seconds
                clock = time.monotonic()
        self._log(f"Done. The best network is {self._folder.best}")

    def _tasks(self) -> Iterator[tuple[Any, ...]]:
        for number in count(self._progress.rounds):
            rng = random.Random(f"self-play {self._plan.seed} {number}")
            past = rng.choice(self._folder.past_networks())
            opponent = load_weights(self._plan.start if self._plan.exploit else past)
            settings = self._plan.settings(self._done)
            yield self._weights(), opponent, settings, rng.getrandbits(63), EXAMPLES_A_ROUND

    def _learn(self, examples: Examples) -> None:
        self._replay.add(examples)
        self._progress.rounds += 1
        self._progress.deals += examples.deals
        self._progress.examples += len(examples.inputs)
        rate = self._plan.learning_rate(self._done)
        for phase, steps in _STEPS_A_ROUND.items():
            for _ in range(steps if self._replay.ready else 0):
                error = self._learner.learn(self._replay.batches(phase), phase, rate)
                self._errors[phase].append(error)

    def _weights(self) -> Weights:
        progress = self._progress
        budget = {"minutes": round(progress.seconds / 60, 1), "deals": progress.deals}
        about = {"command": self._plan.command, "seed": self._plan.seed, "budget": budget}
        return Weights(self._learner.arrays, about | self._ancestor)

    def _gating_match(self, workers: Workers) -> None:
        save_weights(self._weights(), self._folder.latest)
        trials = self._progress.trials
        entrants = tuple(
            Entrant(path.name, Limits(), "skilled", path.resolve())
            for path in (self._folder.latest, self._folder.best)
        )
        seed = random.Random(f"trial {self._plan.seed} {len(trials)}").getrandbits(63)
        standings = Standings(Duel(entrants, _GATING_PLAYERS, seed=seed), _GATING_GAIN)
        for _ in play_decks(standings, self._plan.trial_decks, workers):
            pass
        report = standings.report()
        figures = {key: report["bots"][0][key] for key in ("loss_share", "low", "high")}
        trials.append(
            figures | {"minutes": self._progress.seconds / 60, "verdict": report["verdict"]}
        )
        self._log(
            f"Trial: loss share {figures['loss_share']:.2f} among the best so far "
            f"in {standings.decks} decks: {report['verdict']}."
        )
        if standings.verdict == "stronger":
            self._promote(self._weights())

    def _promote(self, weights: Weights) -> None:
        save_weights(weights, self._folder.best)
        save_weights(weights, self._folder.past(len(self._progress.trials)))

    def _checkpoint(self) -> None:
        progress = self._progress
        if all(self._errors.values()):
            errors = {f"error_{phase}": fmean(found) for phase, found in self._errors.items()}
            progress.curve.append({"minutes": progress.seconds / 60} | errors)
            self._errors = {1: [], 2: []}
            self._log(
                f"{self._done:4.0%}  {progress.deals:>9,} deals  "
                f"error {errors['error_1']:.4f} in phase 1, {errors['error_2']:.4f} in phase 2"
            )
        save_weights(self._weights(), self._folder.latest)
        self._folder.save(progress, self._learner.snapshot())
        plot(progress, self._folder.plot)
