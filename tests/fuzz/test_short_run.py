import random
import re

from tests.fuzz.server_targets import fuzz_messages, fuzz_routes
from tests.fuzz.targets import fuzz_both, seeds
from tests.server.harness import Server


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


def test_a_table_survives_any_messages():
    assert min(fuzz_messages(4000, random.Random(1)).values()) > 300


def test_the_routes_survive_any_requests(tmp_path):
    with Server(tmp_path) as server:
        assert {200, 201, 400, 404} <= set(fuzz_routes(server, 600, random.Random(1)))
