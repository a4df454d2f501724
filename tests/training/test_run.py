import shutil
import subprocess
import sys
from dataclasses import replace
from itertools import count

import numpy as np
import pytest

from nlk import NlkError
from nlk.arena.cluster import SchedulerLost
from nlk.engine.network.weights import load_weights, save_weights
from nlk.training import run
from nlk.training.checkpoint import RunFolder
from nlk.training.gate import Trial
from nlk.training.learner import Learner
from nlk.training.lock import sole_use_of
from nlk.training.model import initial_weights
from nlk.training.plan import Plan
from nlk.training.run import Training
from tests.helpers import FIXTURES, wait_until

START = str(FIXTURES / "network-v1.npz")
PLAN = Plan(minutes=60, seed=1, trials=2, trial_decks=1, start=START, deals=60)


class Here:
    """Does the tasks in this process, and raises ``error`` in place of the one numbered ``at``."""

    def __init__(self, at=None, error=None):
        self.at, self.error, self.numbers = at, error, count()

    def results(self, work, tasks, ahead=None):
        for task in tasks:
            if next(self.numbers) == self.at:
                raise self.error
            yield work(*task)


@pytest.fixture(autouse=True)
def _small_rounds(monkeypatch):
    """With two groups JAX has little to compile."""
    monkeypatch.setattr("nlk.training.groups.BATCH_SIZES", {(1, 4): 32, (2, 4): 32})
    monkeypatch.setattr("nlk.training.rounds.EXAMPLES_A_TASK", 40)
    monkeypatch.setattr(run, "plot", lambda *_: None)


def trained(folder, plan=PLAN, workers=None):
    Training(folder, plan, print).run(workers or Here())
    return load_weights(folder / "latest.npz")


def trials_end_in(monkeypatch, differences, seen=None):
    def hold_trial(latest, best, opponents, *_):
        if seen is not None:
            seen.extend(member.name for member in opponents)
        trial = Trial()
        for deck in differences:
            trial.add(deck)
        return trial

    monkeypatch.setattr(run, "hold_trial", hold_trial)


def league_in(folder, more=""):
    save_weights(initial_weights(5), folder / "secret.npz")
    shutil.copy(START, folder / "open.npz")
    (folder / "league.toml").write_text(
        f'version = 1\n[members.open]\nnetwork = "open.npz"\n{more}\n'
        '[members.secret]\nnetwork = "secret.npz"\nheld_out = true\nweight = 1000\n'
    )
    return str(folder / "league.toml")


def test_a_seed_gives_the_same_network_stopped_or_not(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "_CHECKPOINT_SECONDS", 0)
    plan, workers = replace(PLAN, league=league_in(tmp_path)), Here()
    whole = trained(tmp_path / "whole", plan, workers)
    tasks = next(workers.numbers)
    assert tasks > 50

    for at in range(5, tasks, 17):
        with pytest.raises(KeyboardInterrupt):
            trained(tmp_path / str(at), plan, Here(at, KeyboardInterrupt))
        resumed = trained(tmp_path / str(at), plan)
        assert (resumed.digest, resumed.about) == (whole.digest, whole.about)
    assert trained(tmp_path / "other", replace(plan, seed=2)).digest != whole.digest


def test_a_lost_scheduler_costs_no_finished_round(tmp_path):
    lost = SchedulerLost("lost the Dask scheduler at tcp://127.0.0.1:8786")
    with pytest.raises(NlkError, match=r"8786\. What was learned is kept"):
        trained(tmp_path, replace(PLAN, deals=10**6), Here(30, lost))
    assert RunFolder(tmp_path).load().progress.rounds == 2


def test_neither_training_nor_the_gate_meets_a_member_that_is_held_out(tmp_path, monkeypatch):
    play_deals, met, at_the_gate = run.play_deals, set(), []

    def watched(weights, strangers, *more):
        met.add(strangers.digest)
        return play_deals(weights, strangers, *more)

    monkeypatch.setattr(run, "play_deals", watched)
    trials_end_in(monkeypatch, [(0, 0, 0)], at_the_gate)
    trained(tmp_path / "run", replace(PLAN, start=None, league=league_in(tmp_path)))
    assert load_weights(tmp_path / "open.npz").digest in met
    assert load_weights(tmp_path / "secret.npz").digest not in met
    assert set(at_the_gate) == {"open"}


def test_a_run_does_not_go_on_in_a_changed_league(tmp_path):
    plan = replace(PLAN, league=league_in(tmp_path))
    Training(tmp_path / "run", plan, print)
    league_in(tmp_path, "gives = true")
    with pytest.raises(NlkError, match="the league or the --start network has changed"):
        Training(tmp_path / "run", plan, print)


def test_other_options_are_refused_with_those_that_differ(tmp_path):
    Training(tmp_path, PLAN, print)
    with pytest.raises(NlkError) as refusal:
        Training(tmp_path, replace(PLAN, seed=2, start=None, without="facts"), print)
    assert f"with --seed 1 and --start {START} and no --without." in str(refusal.value)


def test_a_folder_takes_one_run_at_a_time(tmp_path):
    command = [sys.executable, "-m", "nlk", "train", str(tmp_path), "--deals", "1"]
    with sole_use_of(tmp_path):
        second = subprocess.run(command, capture_output=True, text=True, check=False)
    assert f"another nlk is training in {tmp_path}" in second.stderr
    with sole_use_of(tmp_path):
        assert RunFolder(tmp_path).load() is None


@pytest.mark.parametrize(
    ("difference", "decks", "verdict"),
    [(-1, 40, "stronger"), (1, 40, "not stronger"), (-1, 2, "undecided")],
)
def test_a_network_is_promoted_only_if_it_proves_stronger(
    tmp_path, monkeypatch, capsys, difference, decks, verdict
):
    trials_end_in(monkeypatch, [(difference,) * 3] * decks)
    latest = trained(tmp_path, replace(PLAN, trials=1, deals=1))
    folder = RunFolder(tmp_path)
    assert [trial["verdict"] for trial in folder.load().progress.trials] == [verdict]
    best = latest if verdict == "stronger" else load_weights(START)
    assert load_weights(folder.best).digest == best.digest
    assert latest.digest != load_weights(START).digest
    assert (str(folder.latest) in capsys.readouterr().out) == (verdict != "stronger")


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_checkpoint_goes_on_with_all_that_it_learned(tmp_path, version):
    shutil.copy(FIXTURES / f"checkpoint-v{version}.npz", tmp_path / "checkpoint.npz")
    stored, said = RunFolder(tmp_path).load(), []
    training = Training(tmp_path, Plan(**stored.progress.plan), said.append)
    assert said == [f"Going on after {stored.progress.seconds / 60:.1f} minutes."]

    restored, fresh = training._learner.snapshot(), Learner(initial_weights(1)).snapshot()
    for old, new in zip(stored.learner, restored, strict=True):
        assert np.array_equal(new[tuple(map(slice, old.shape))], old)
        assert np.count_nonzero(new) == np.count_nonzero(old)
    assert not all(map(np.array_equal, fresh, restored))
    training.run(Here())
    assert said[-1].startswith("Done")


@pytest.mark.long
def test_a_killed_run_ends_with_the_network_of_a_whole_one_on_more_workers(tmp_path, monkeypatch):
    # The later processes can then skip most of JAX's compiling.
    monkeypatch.setenv("JAX_COMPILATION_CACHE_DIR", str(tmp_path / "jax"))
    monkeypatch.setenv("JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS", "0")
    small = "import nlk.training.rounds as r, nlk.__main__ as m; r.EXAMPLES_A_TASK = 300; m.run()"

    def command(folder, workers):
        options = f"--deals 400 --trials 3 --trial-decks 1 --workers {workers} --start".split()
        return [sys.executable, "-c", small, "train", str(folder.path), *options, START]

    killed, whole = RunFolder(tmp_path / "killed"), RunFolder(tmp_path / "whole")
    with subprocess.Popen(command(killed, 1)) as process:
        wait_until(lambda: killed.plot.exists() or process.poll() is not None, seconds=400)
        process.kill()
    before = killed.load().progress
    said = subprocess.run(command(killed, 1), capture_output=True, text=True, check=True).stdout
    subprocess.run(command(whole, 2), check=True)
    after = killed.load().progress

    assert "Going on" in said
    assert 0 < before.deals < after.deals == load_weights(killed.latest).about["budget"]["deals"]
    assert after.curve[: len(before.curve)] == before.curve
    assert [trial["verdict"] for trial in after.trials] == ["undecided"] * 3
    assert killed.latest.read_bytes() == whole.latest.read_bytes()
