import random
import re

from tests.fuzz.targets import fuzz_both, seeds


def test_the_readers_survive_spliced_inputs():
    rng = random.Random(1)
    samples = [re.findall(rb"\w+|.", seed, re.DOTALL) for seed in seeds()]
    for _ in range(4000):
        tokens = list(rng.choice(samples))
        for _ in range(rng.randint(1, 3)):
            at, donor = rng.randrange(len(tokens)), rng.choice(samples)
            start = rng.randrange(len(donor))
            tokens[at : at + rng.randint(0, 3)] = donor[start : start + rng.randint(0, 3)]
        fuzz_both(b"".join(tokens))
