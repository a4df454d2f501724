"""What each bot level's choices cost, judged as a player's are, and how soon that tells them apart.

``python -m benchmarks.levels CHECKPOINT [DEALS]`` plays the deals that the checkpoint lacks, at
under a second each. Then it rewrites the progress page's reference values and the tests'
copy of the deals, and prints how the page's own statistics fare on them. It needs ``npm ci``.
"""

import json
import subprocess
import sys
from pathlib import Path

from benchmarks.level_deals import Measured, measure

ROOT = Path(__file__).parent.parent
FIXTURE = ROOT / "tests/fixtures/level-deals.json"
USUAL_DEALS = 1080


def as_row(deal: Measured) -> str:
    """The level, the table, and then each phase's choices and their cost."""
    row: list[object] = [deal["level"], deal["players"], deal["company"]]
    for total in deal["totals"]["phases"]:
        row += [total["count"], total["cost"]]
    return json.dumps(row, separators=(",", ":"))


def main(checkpoint: str, count: str = str(USUAL_DEALS)) -> None:
    deals = measure(int(count), Path(checkpoint))
    FIXTURE.write_text("[\n" + ",\n".join(map(as_row, deals)) + "\n]\n")
    script = Path(__file__).with_name("level_report.js")
    subprocess.run(["node", script], input=json.dumps(deals).encode(), check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
