"""``nlk --help`` beside a bare Python start. The limit is 10 times."""

import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

RUNS = 40


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def main() -> None:
    nlk = shutil.which("nlk", path=Path(sys.executable).parent) or "nlk"
    # In turns, so that a busy moment slows both.
    pairs = [
        (seconds([sys.executable, "-c", "pass"]), seconds([nlk, "--help"])) for _ in range(RUNS)
    ]
    bare, ours = (statistics.median(times) for times in zip(*pairs, strict=True))
    print(f"python -c pass  {bare * 1000:6.1f} ms")
    print(f"nlk --help      {ours * 1000:6.1f} ms  ({ours / bare:.1f} times)")


if __name__ == "__main__":
    main()
