"""A training run: rounds of self-play and learning, with trials at the gate.

The workers play one round while the learner learns from the one before. So a round is always played
by the network of one round earlier, however many workers there are. A checkpoint holds that network
too, and no examples outlive their round, so a stop changes nothing in a run budgeted in deals.
"""

import time
from collections.abc import Callable, Generator
from dataclasses import asdict, replace
from pathlib import Path
from statistics import fmean

import numpy as np

from nlk.arena.cluster import SchedulerLost
from nlk.arena.workers import Workers
from nlk.engine.network.layout import MIN_DEPTH
from nlk.engine.network.weights import Weights, load_weights, save_weights
from nlk.rules import NlkError
from nlk.training.checkpoint import Checkpoint, Progress, RunFolder
from nlk.training.gate import hold_trial
from nlk.training.groups import batches
from nlk.training.habits import Habits
from nlk.training.league import Member, training_members
from nlk.training.learner import Learner
from nlk.training.model import deepened, initial_weights
from nlk.training.plan import Plan
from nlk.training.plot import plot
from nlk.training.rounds import TASKS, round_tasks
from nlk.training.selfplay import Examples, play_deals

_CHECKPOINT_SECONDS = 30


class Training:
    """A run in the folder ``path``: a new one, or the one that its checkpoint left off."""

    def __init__(self, path: Path, plan: Plan, log: Callable[[str], None]) -> None:
        self._plan, self._log = plan, log
        first = _first_network(plan)
        self._league = _league(plan, first)
        self._ancestor = {"start": first.about} if plan.start else {}
        self._learner = Learner(deepened(first, plan.depth or first.depth, plan.seed), plan.without)
        self._progress = Progress(asdict(plan), sources=_sources(plan, first, self._league))
        self._playing = self._weights()
        self._errors: dict[int, list[float]] = {1: [], 2: []}
        self._folder = RunFolder(path)
        if saved := self._folder.load():
            self._resume(saved)
        elif self._folder.best.exists():
            raise NlkError(f"{path} holds a network but no checkpoint; train in a new folder")
        else:
            self._save()
        if not self._folder.best.exists():
            save_weights(first, self._folder.best)
        self._promote_if_due()

    def _resume(self, saved: Checkpoint) -> None:
        path, earlier = self._folder.path, Plan(**saved.progress.plan)
        if earlier != self._plan:
            raise NlkError(
                f"{path} holds another run, with {earlier.unlike(self._plan)}. Use its options to "
                f"go on with it, or train in a new folder, with --start {self._folder.latest} to "
                "keep what it learned"
            )
        if saved.progress.sources not in (None, self._progress.sources):
            raise NlkError(
                f"the league or the --start network has changed since the run in {path} began. "
                "Put it back, or train in a new folder"
            )
        self._progress = saved.progress
        self._learner.restore(saved.learner)
        self._playing = replace(self._weights(), arrays=saved.playing or self._learner.arrays)
        self._log(f"Going on after {self._progress.seconds / 60:.1f} minutes.")

    @property
    def _done(self) -> float:
        """The share of the run that is over."""
        plan, progress = self._plan, self._progress
        done = progress.deals / plan.deals if plan.deals else progress.seconds / 60 / plan.minutes
        return min(done, 1)

    def run(self, workers: Workers) -> None:
        if len(self._progress.trials) < self._plan.trials:
            self._log("Compiling, which takes a minute or two.")
        try:
            while len(self._progress.trials) < self._plan.trials:
                self._learn_until((len(self._progress.trials) + 1) / self._plan.trials, workers)
                self._trial(workers)
        except SchedulerLost as lost:
            self._checkpoint()  # It never comes while a round is being learned.
            raise NlkError(
                f"{lost}. What was learned is kept: run the same command to go on."
            ) from None
        best, latest = self._folder.best, self._folder.latest
        if any(trial["verdict"] == "stronger" for trial in self._progress.trials):
            self._log(f"Done. The best network is {best}")
        else:
            self._log(
                f"Done. The new network is {latest}. "
                f"No trial proved it stronger, so {best} is still the starting one."
            )

    def _learn_until(self, done: float, workers: Workers) -> None:
        if self._done >= done:
            return
        progress, saved_at = self._progress, self._progress.seconds
        under_way = self._round(progress.rounds, self._playing, progress.played_at, workers)
        try:
            examples = [next(under_way)]
            clock = time.monotonic()  # Only now, as the first task is mostly compiling.
            while self._done < done:
                examples += under_way
                playing, played_at = self._weights(), self._done
                under_way = self._round(progress.rounds + 1, playing, played_at, workers)
                first_of_next = next(under_way)  # This sets all of the round's tasks going.
                self._learn(examples)
                examples, self._playing, progress.played_at = [first_of_next], playing, played_at
                progress.seconds += time.monotonic() - clock
                clock = time.monotonic()
                if progress.seconds - saved_at >= _CHECKPOINT_SECONDS or self._done >= done:
                    self._checkpoint()
                    saved_at = progress.seconds
        finally:
            under_way.close()

    def _round(
        self, number: int, weights: Weights, done: float, workers: Workers
    ) -> Generator[Examples, None, None]:
        settings, name = self._plan.settings(done), f"self-play {self._plan.seed} {number}"
        tasks = round_tasks(weights, self._league, settings, name)
        return workers.results(play_deals, tasks, ahead=TASKS)

    def _learn(self, examples: list[Examples]) -> None:
        progress, rate = self._progress, self._plan.learning_rate(self._done)
        inputs = np.concatenate([part.inputs for part in examples], dtype=examples[0].inputs.dtype)
        targets = np.concatenate([part.targets for part in examples])
        rng = np.random.default_rng([self._plan.seed, progress.rounds])
        for phase, errors in self._errors.items():
            for step in batches(inputs, targets, phase, rng):
                errors.append(self._learner.learn(step, phase, rate))
        progress.rounds += 1
        progress.deals += sum(part.deals for part in examples)
        progress.examples += len(inputs)

    def _weights(self) -> Weights:
        progress = self._progress
        about = {"command": self._plan.command, "seed": self._plan.seed}
        about |= {"budget": {"deals": progress.deals, "examples": progress.examples}}
        return Weights(self._learner.arrays, about | self._ancestor, self._learner.inputs)

    def _trial(self, workers: Workers) -> None:
        progress, best = self._progress, load_weights(self._folder.best)
        opponents = self._league or [
            Member("best", best),
            Member("giver", best, Habits(gives=True)),
        ]
        name = f"trial {self._plan.seed} {len(progress.trials)}"
        trial = hold_trial(self._weights(), best, opponents, name, self._plan.trial_decks, workers)
        when = {"minutes": progress.seconds / 60, "rounds": progress.rounds}
        progress.trials.append(trial.summary() | when)
        changes = (f"{one.mean - 1:+.2f} at {size} seats" for size, one in trial.by_size.items())
        self._log(
            f"Trial: loss share against the best so far {', '.join(changes)}, "
            f"in {trial.overall.decks} decks: {trial.verdict}."
        )
        self._checkpoint()
        self._promote_if_due()

    def _promote_if_due(self) -> None:
        """It follows the checkpoint that has the verdict, so a stop between them loses neither."""
        last = self._progress.trials[-1] if self._progress.trials else {}
        if last.get("verdict") == "stronger" and last.get("rounds") == self._progress.rounds:
            save_weights(self._weights(), self._folder.best)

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
        self._save()
        plot(progress, self._folder.plot)

    def _save(self) -> None:
        self._folder.save(
            Checkpoint(self._progress, self._learner.snapshot(), self._playing.arrays)
        )


def _first_network(plan: Plan) -> Weights:
    if not plan.start:
        return initial_weights(plan.seed, plan.depth or MIN_DEPTH)
    start = load_weights(plan.start)
    if plan.depth and plan.depth < start.depth:
        raise NlkError(f"{plan.start} has depth {start.depth}, and --depth can only add to that")
    return start


def _league(plan: Plan, first: Weights) -> list[Member]:
    if plan.exploit:
        return [Member("start", first)]
    return training_members(Path(plan.league)) if plan.league else []


def _sources(plan: Plan, first: Weights, league: list[Member]) -> str:
    """All that the run reads from files, to notice a change in them."""
    members = [(one.network.digest, *one.habits, one.weight) for one in league]
    return repr([plan.start and first.digest, *members])
