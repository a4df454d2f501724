"""The PPO example at small size. It needs PyTorch, so it runs only when named, as in CI."""

import subprocess
import sys

from tests.adapters.test_environments import EXAMPLES
from tests.arena.test_arena import report


def test_ppo_learns_to_beat_random_and_plays_in_the_arena(tmp_path):
    example, model = EXAMPLES / "ppo.py", tmp_path / "ppo.zip"
    subprocess.run([sys.executable, example, "learn", model, "20000"], check=True)
    bot = f'"{sys.executable}" "{example}" play "{model}"'
    [learner, _] = report(bot, "random", "--decks", 40, "--workers", 1)["bots"]
    print(learner)
    assert learner["failures"] == {}
    assert learner["high"] < 1
