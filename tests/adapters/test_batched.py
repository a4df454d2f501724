import hashlib
import pickle

import numpy as np
import pytest

from nlk import NlkError
from nlk.adapters.batched import BatchedEnv


def digest_of_play(env, steps):
    digest, batch, ended = hashlib.sha256(), env.reset(), 0
    lots = np.random.PCG64(1)
    for _ in range(steps):
        chances = lots.random_raw(batch.masks.shape) | np.uint64(1)
        batch = env.step((chances * batch.masks).argmax(axis=1))
        digest.update(b"".join(rows.tobytes() for rows in batch))
        ended += batch.done.sum()
    assert ended > env.size / 2
    return digest.hexdigest()[:12]


@pytest.mark.parametrize("threads", [1, 3])
def test_a_seed_gives_the_first_releases_deals_on_any_number_of_threads(threads, monkeypatch):
    monkeypatch.setattr("nlk.adapters.batched._DEALS_A_THREAD", 2)
    env = BatchedEnv(20, players=5, seed=7, threads=threads)
    assert len(env._parts) == threads
    assert digest_of_play(env, 600) == "93ee37cb6d50"  # As at b81ea5d.


def test_a_batch_is_not_changed_by_later_steps_and_an_environment_can_be_pickled():
    env = BatchedEnv(4, threads=2)
    first = env.reset()
    before, twin = first.observations.copy(), pickle.loads(pickle.dumps(env))
    ours, theirs = (one.step(first.masks.argmax(axis=1)) for one in (env, twin))
    assert np.array_equal(ours.observations, theirs.observations)
    assert np.array_equal(first.observations, before)
    assert not np.array_equal(ours.observations, before)


def test_it_needs_a_thread():
    with pytest.raises(NlkError, match="at least one thread, not 0"):
        BatchedEnv(4, threads=0)
