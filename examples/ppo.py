"""Learn four-player NLK with sb3-contrib's MaskablePPO, then play as a bot. Needs the ppo extra.

python examples/ppo.py learn ppo.zip 20000
nlk arena "python examples/ppo.py play ppo.zip" random
"""

import json
import sys

import torch
from sb3_contrib import MaskablePPO

from nlk.adapters import legal_mask, move_of, observe
from nlk.adapters.gymnasium import NlkEnv
from nlk.record import view_from_json


def learn(path: str, steps: str) -> None:
    env = NlkEnv(opponent="random", strict=True)
    model = MaskablePPO("MlpPolicy", env, learning_rate=1e-3, batch_size=256, n_epochs=4, seed=1)
    model.learn(int(steps)).save(path)


def play(path: str) -> None:
    model = MaskablePPO.load(path)
    for line in sys.stdin:
        view = view_from_json(json.loads(line))
        action, _ = model.predict(observe(view), action_masks=legal_mask(view), deterministic=True)
        print(json.dumps({"move": str(move_of(view, int(action)))}), flush=True)


if __name__ == "__main__":
    torch.set_num_threads(1)
    if sys.argv[1:2] == ["learn"] and len(sys.argv) == 4:
        learn(*sys.argv[2:])
    elif sys.argv[1:2] == ["play"] and len(sys.argv) == 3:
        play(sys.argv[2])
    else:
        sys.exit(__doc__)
