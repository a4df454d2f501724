"""A training run: rounds of self-play and learning, and a trial before any promotion."""

import random
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path
from statistics import fmean
from typing import Any

from nlk.arena.duel import Duel
from nlk.arena.entrants import Entrant
from nlk.arena.run import play_decks
from nlk.arena.standings import Standings
from nlk.arena.workers import Workers
from nlk.bots import Limits
from nlk.engine.network.weights import Weights, load_weights, save_weights
from nlk.rules import NlkError
from nlk.training.checkpoint import Folder, Progress
from nlk.training.learner import Learner
from nlk.training.model import initial_weights
from nlk.training.plot import plot
from nlk.training.replay import Replay
from nlk.training.selfplay import Examples, Settings, play_deals

EXAMPLES_A_ROUND = 30_000
_STEPS_A_ROUND = {1: 8, 2: 28}
# Each falls in a straight line from its first value to its second, over the run.
_RATE = (0.005, 0.00005)
_TRACE = (0.88, 0.55)  # With a low one from the start, the network hardly gets past greedy.
_TAKE_PENALTY = (0.3, -7.2)  # Gone after a twenty-fifth of the run.
# For a run that starts from a trained network.
_RATE_LATER, _TRACE_LATER = (0.001, 0.00002), (0.7, 0.55)
_CHECKPOINT_SECONDS = 30
_TRIAL_PLAYERS = 5
_TRIAL_GAIN = 0.1


@dataclass(frozen=True)
class Plan:
    minutes: float
    seed: int
    trials: int
    trial_decks: int
    start: str | None = None
    without: str | None = None
    deals: int | None = None
    exploit: bool = False

    @property
    def command(self) -> str:
        """The command that makes this run, with none of the machine's paths."""
        flags = asdict(self) | {"start": self.start and Path(self.start).name}
        flags |= {"minutes": None if self.deals else self.minutes, "exploit": None}
        given = (f"--{k.replace('_', '-')} {v}" for k, v in flags.items() if v is not None)
        return f"nlk train FOLDER {' '.join(given)}{' --exploit' * self.exploit}"


class Training:
    def __init__(self, path: Path, plan: Plan, say: Callable[[str], None]) -> None:
        self._folder, self._plan, self._say = Folder(path), plan, say
        first = load_weights(plan.start) if plan.start else initial_weights(plan.seed)
        self._ancestor = {"start": first.about} if plan.start else {}
        self._learner, self._progress = Learner(first, plan.without), Progress(asdict(plan))
        if saved := self._folder.load():
            self._progress, state = saved
            if Plan(**self._progress.plan) != plan:
                earlier = Plan(**self._progress.plan).command
                raise NlkError(f"{path} holds another run. To go on with it: {earlier}")
            self._learner.restore(state)
            say(f"Going on after {self._progress.seconds / 60:.1f} minutes.")
        elif self._folder.best.exists():
            raise NlkError(f"{path} holds a network but no checkpoint; train in a new folder")
        else:
            self._folder.save(self._progress, self._learner.snapshot())
        if not self._folder.past_networks():
            self._promote(first)
        self._replay = Replay(plan.seed + self._progress.rounds)
        self._errors: dict[int, list[float]] = {1: [], 2: []}

    @property
    def _done(self) -> float:
        plan, progress = self._plan, self._progress
        done = progress.deals / plan.deals if plan.deals else progress.seconds / 60 / plan.minutes
        return min(done, 1)

    def run(self, workers: Workers) -> None:
        progress, saved_at = self._progress, self._progress.seconds
        with closing(workers.results(play_deals, self._tasks(), ahead=1)) as rounds:
            clock = None  # It starts after the first round, which is mostly compiling.
            while len(progress.trials) < self._plan.trials:
                self._learn(next(rounds))
                progress.seconds += time.monotonic() - clock if clock else 0
                due = self._done * self._plan.trials >= len(progress.trials) + 1
                if due:
                    self._trial(workers)
                if due or progress.seconds - saved_at >= _CHECKPOINT_SECONDS:
                    self._checkpoint()
                    saved_at = progress.seconds
                clock = time.monotonic()
        self._say(f"Done. The best network is {self._folder.best}")

    def _now(self, ends: tuple[float, float]) -> float:
        return ends[0] + (ends[1] - ends[0]) * self._done

    def _tasks(self) -> Iterator[tuple[Any, ...]]:
        for number in count(self._progress.rounds):
            rng = random.Random(f"self-play {self._plan.seed} {number}")
            past = load_weights(rng.choice(self._folder.past_networks()))
            settings = Settings(self._now(_TRACE), max(self._now(_TAKE_PENALTY), 0.0))
            if self._plan.start:
                settings = Settings(self._now(_TRACE_LATER))
            if self._plan.exploit:
                past, settings = (
                    load_weights(self._plan.start),
                    settings._replace(alone=True, keep=1.0),
                )
            yield self._weights(), past, settings, rng.getrandbits(63), EXAMPLES_A_ROUND

    def _learn(self, examples: Examples) -> None:
        self._replay.add(examples)
        self._progress.rounds += 1
        self._progress.deals += examples.deals
        self._progress.examples += len(examples.inputs)
        rate = self._now(_RATE_LATER if self._plan.start else _RATE)
        for phase, steps in _STEPS_A_ROUND.items():
            for _ in range(steps * self._replay.ready):
                error = self._learner.learn(self._replay.lessons(phase), phase, rate)
                self._errors[phase].append(error)

    def _weights(self) -> Weights:
        progress = self._progress
        budget = {"minutes": round(progress.seconds / 60, 1), "deals": progress.deals}
        about = {"command": self._plan.command, "seed": self._plan.seed, "budget": budget}
        return Weights(self._learner.arrays, about | self._ancestor)

    def _trial(self, workers: Workers) -> None:
        save_weights(self._weights(), self._folder.latest)
        trials = self._progress.trials
        rivals = tuple(
            Entrant(path.name, Limits(), "skilled", path.resolve())
            for path in (self._folder.latest, self._folder.best)
        )
        seed = random.Random(f"trial {self._plan.seed} {len(trials)}").getrandbits(63)
        standings = Standings(Duel(rivals, _TRIAL_PLAYERS, seed=seed), _TRIAL_GAIN)
        for _ in play_decks(standings, self._plan.trial_decks, workers):
            pass
        report = standings.report()
        figures = {key: report["bots"][0][key] for key in ("loss_share", "low", "high")}
        trials.append(
            figures | {"minutes": self._progress.seconds / 60, "verdict": report["verdict"]}
        )
        self._say(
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
            self._say(
                f"{self._done:4.0%}  {progress.deals:>9,} deals  "
                f"error {errors['error_1']:.4f} in phase 1, {errors['error_2']:.4f} in phase 2"
            )
        save_weights(self._weights(), self._folder.latest)
        self._folder.save(progress, self._learner.snapshot())
        plot(progress, self._folder.plot)
