"""Self-play deals as a Parquet file, with a row for each move."""

from nlk.extras import require

require("parquet", "pyarrow")

import json
import random
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from nlk.adapters.encoding import action_of, observe
from nlk.adapters.search_targets import search_targets
from nlk.bots.spec import BotSpec
from nlk.display import every_view
from nlk.record import position_to_json
from nlk.record.files import drafted
from nlk.rules import Deal, HouseRules, Step, View

_ROWS_A_GROUP = 50_000

_COLUMNS = {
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
_SEARCH_COLUMNS = {
    "values": pa.list_(pa.float32()),
    "exact": pa.bool_(),
    "move_values": pa.list_(pa.float32()),
    "visits": pa.list_(pa.int32()),
    "legal_actions": pa.list_(pa.int8()),
}
# By the format's version. A file without a search is still version 1.
_SCHEMAS = {1: pa.schema(_COLUMNS), 2: pa.schema(_COLUMNS | _SEARCH_COLUMNS)}


@dataclass(frozen=True)
class SelfPlay:
    """All that decides the deals. ``search`` is the nodes for each row's targets, if it has any."""

    bot: BotSpec
    players: int
    rules: HouseRules
    seed: int
    search: int | None = None

    @property
    def version(self) -> int:
        return 2 if self.search else 1

    def deal(self, number: int) -> Any:
        """One deal, as an Arrow table."""
        rng = random.Random(f"self-play {self.seed} {number}")
        deal = Deal.shuffled(self.players, rng, rules=self.rules)
        player = self.bot.make(rng.getrandbits(63))
        while not deal.result:
            deal = deal.play(player.choose(deal.view))
        losses = list(map(deal.result.share, range(self.players)))
        rows = [
            {"deal": number, "losses": losses, **_row(view, step), **self._search_columns(view)}
            for view, step in zip(every_view(deal.view), deal.view.steps, strict=False)
        ]
        return pa.Table.from_pylist(rows, _SCHEMAS[self.version])

    def _search_columns(self, view: View) -> dict[str, Any]:
        if not self.search:
            return {}
        actions = [action_of(view, move) for move in view.legal_moves()]
        return {"legal_actions": actions, **search_targets(view, self.search, self.bot.network)}


def _row(view: View, step: Step) -> dict[str, Any]:
    return {
        "step": len(view.steps),
        "seat": step.seat,
        "position": json.dumps(position_to_json(view.position), separators=(",", ":")),
        "legal": list(map(str, view.legal_moves())),
        "move": str(step.move),
        "observation": observe(view),
        "action": action_of(view, step.move),
    }


def write_deals(path: Path, plan: SelfPlay, deals: Iterable[Any], command: str) -> None:
    about = {"nlk_version": str(plan.version), "nlk_command": command}
    schema = _SCHEMAS[plan.version].with_metadata(about)
    with drafted(path) as draft, pq.ParquetWriter(draft, schema, compression="zstd") as writer:
        waiting, rows = [], 0
        for deal in deals:
            waiting.append(deal)
            if (rows := rows + len(deal)) >= _ROWS_A_GROUP:
                writer.write_table(pa.concat_tables(waiting))
                waiting, rows = [], 0
        if waiting:
            writer.write_table(pa.concat_tables(waiting))
