"""Self-play deals as a Parquet file, with a row for each move."""

from nlk.extras import require

require("parquet", "pyarrow")

import json
import random
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from nlk.adapters.encoding import action_of, observe
from nlk.bots import make_bot
from nlk.display import every_view
from nlk.record import position_to_json
from nlk.record.files import drafted
from nlk.rules import Deal, HouseRules

FORMAT_VERSION = 1
_ROWS_A_GROUP = 50_000

SCHEMA = pa.schema(
    {
        "deal": pa.int64(),
        "step": pa.int32(),
        "seat": pa.int8(),
        "position": pa.string(),
        "legal": pa.list_(pa.string()),
        "move": pa.string(),
        "observation": pa.list_(pa.uint8()),
        "action": pa.int8(),
        "losses": pa.list_(pa.float32()),
    }
)


def self_play(bot: str, players: int, rules: HouseRules, seed: int, number: int) -> Any:
    """One deal, as an Arrow table."""
    rng = random.Random(f"self-play {seed} {number}")
    deal, player = Deal.shuffled(players, rng, rules=rules), make_bot(bot, rng.getrandbits(63))
    while not deal.result:
        deal = deal.play(player.choose(deal.view))
    losses = list(map(deal.result.share, range(players)))
    rows = [
        {
            "deal": number,
            "step": len(view.steps),
            "seat": step.seat,
            "position": json.dumps(position_to_json(view.position), separators=(",", ":")),
            "legal": list(map(str, view.legal_moves())),
            "move": str(step.move),
            "observation": observe(view),
            "action": action_of(view, step.move),
            "losses": losses,
        }
        for view, step in zip(every_view(deal.view), deal.view.steps, strict=False)
    ]
    return pa.Table.from_pylist(rows, SCHEMA)


def write_deals(path: Path, deals: Iterable[Any], command: str) -> None:
    schema = SCHEMA.with_metadata({"nlk_version": str(FORMAT_VERSION), "nlk_command": command})
    with drafted(path) as draft, pq.ParquetWriter(draft, schema, compression="zstd") as writer:
        waiting, rows = [], 0
        for deal in deals:
            waiting.append(deal)
            if (rows := rows + len(deal)) >= _ROWS_A_GROUP:
                writer.write_table(pa.concat_tables(waiting))
                waiting, rows = [], 0
        if waiting:
            writer.write_table(pa.concat_tables(waiting))
