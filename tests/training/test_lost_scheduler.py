from types import SimpleNamespace

import pytest

from nlk import NlkError
from nlk.arena.cluster import SchedulerLost
from nlk.training import run
from nlk.training.checkpoint import RunFolder
from nlk.training.plan import Plan


def test_a_lost_scheduler_costs_no_finished_round(tmp_path, monkeypatch):
    def one_round(*_, **__):
        yield SimpleNamespace(deals=7, inputs=())
        raise SchedulerLost("lost the Dask scheduler at tcp://127.0.0.1:8786")

    monkeypatch.setattr(run, "ReplayBuffer", lambda _: SimpleNamespace(add=id, ready=False))
    monkeypatch.setattr(run, "plot", lambda *_: None)
    training = run.Training(tmp_path, Plan(minutes=60, seed=1, trials=1, trial_decks=1), print)
    with pytest.raises(NlkError, match=r"8786\. What was learned is kept"):
        training.run(SimpleNamespace(results=one_round))
    progress, _ = RunFolder(tmp_path).load()
    assert (progress.rounds, progress.deals) == (1, 7)
