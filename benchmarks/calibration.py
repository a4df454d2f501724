"""Do predicted losses come true in self-play? ``python -m benchmarks.calibration [DEALS]``"""

import random
import sys
from collections import defaultdict
from statistics import fmean

from benchmarks.samples import played
from nlk import engine
from nlk.display import every_view


def main(deals: int = 3000) -> None:
    """Ten moments of each deal, as neighbouring ones share their outcome."""
    tenths: defaultdict[int, list[tuple[float, float]]] = defaultdict(list)
    for number in range(deals):
        deal = played(["skilled"] * (4, 6, 9)[number % 3], number, "calibration")
        assert deal.result
        for view in random.Random(number).sample(every_view(deal.view)[:-1], 10):
            for seat, chance in enumerate(engine.evaluate(view, 0, solver_nodes=0).losses):
                if chance:  # Not the players who are out.
                    tenths[min(int(chance * 10), 9)].append((chance, deal.result.share(seat)))
    print("Tenth    cases  predicted   real  difference")
    for tenth, cases in sorted(tenths.items()):
        predicted, real = map(fmean, zip(*cases, strict=True))
        print(f"{tenth + 1:5}{len(cases):9,}{predicted:11.3f}{real:7.3f}{real - predicted:+12.3f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
