"""What a training run was asked to do, and how its hyperparameters change on the way."""

from dataclasses import asdict, dataclass
from pathlib import Path

from nlk.training.episode import Settings

# Each goes in a straight line from its first value to its second, over the run.
_LEARNING_RATE = (0.005, 0.00005)
_TD_LAMBDA = (0.88, 0.55)  # With a low one from the start, the network hardly gets past greedy.
# For a run that starts from a trained network.
_FINE_TUNING_RATE = (0.0012, 0.00002)
_FINE_TUNING_TD_LAMBDA = (0.7, 0.5)
# The penalty for taking starts at this, and is gone after this share of the run.
_TAKE_PENALTY, _TAKE_PENALTY_UNTIL = 0.3, 0.04


@dataclass(frozen=True)
class Plan:
    """The options of ``nlk train``. A checkpoint stores them under these names.

    Attributes:
        minutes: How long to learn, not counting the trials.
        seed: Decides the first weights, the deals and the batches.
        trials: How many trials to hold at the gate, evenly spaced.
        trial_decks: The most decks in one of them.
        start: The file of a network to start from, in place of random weights.
        without: A group of inputs to leave out, for an ablation.
        deals: If given, the run ends after this many deals, not by the clock.
        exploit: Learn only to beat the ``start`` network.
        league: The file of a league to train against, and to hold the trials among.
        depth: The network's rounds of message passing. By default ``start``'s, or the fewest.
    """

    minutes: float
    seed: int
    trials: int
    trial_decks: int
    start: str | None = None
    without: str | None = None
    deals: int | None = None
    exploit: bool = False
    league: str | None = None
    depth: int | None = None

    @property
    def command(self) -> str:
        """The command that makes this run, with none of the machine's paths."""
        flags = asdict(self)
        flags |= {key: Path(flags[key]).name for key in ("start", "league") if flags[key]}
        flags |= {"minutes": None if self.deals else self.minutes, "exploit": None}
        given = (f"--{k.replace('_', '-')} {v}" for k, v in flags.items() if v is not None)
        return f"nlk train FOLDER {' '.join(given)}{' --exploit' * self.exploit}"

    def unlike(self, other: "Plan") -> str:
        """This plan's options that differ from the other's, as they were typed."""
        theirs, options = asdict(other), []
        for name, value in asdict(self).items():
            flag = f"--{name.replace('_', '-')}"
            if value == theirs[name]:
                continue
            if value is None or value is False:
                options.append(f"no {flag}")
            else:
                options.append(flag if value is True else f"{flag} {value}")
        return " and ".join(options)

    def learning_rate(self, done: float) -> float:
        """``done`` is the share of the run that is over, from 0 to 1."""
        return _interpolate(_FINE_TUNING_RATE if self.start else _LEARNING_RATE, done)

    def settings(self, done: float) -> Settings:
        """How to play the next round of self-play."""
        if not self.start:
            penalty = _TAKE_PENALTY * max(1 - done / _TAKE_PENALTY_UNTIL, 0.0)
            return Settings(_interpolate(_TD_LAMBDA, done), penalty)
        return Settings(_interpolate(_FINE_TUNING_TD_LAMBDA, done), among_strangers=self.exploit)


def _interpolate(ends: tuple[float, float], done: float) -> float:
    return ends[0] + (ends[1] - ends[0]) * done
