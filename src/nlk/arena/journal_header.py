"""A journal's first line: all that decides a deck's result, which must match to go on."""

import hashlib
import json
from dataclasses import asdict
from typing import Any

from nlk import __version__
from nlk.arena.contest import Contest
from nlk.arena.tournament import Tournament
from nlk.record.positions import rules_to_json
from nlk.rules import HouseRules, NlkError
from nlk.rules.errors import quote

# The arena's version 2 numbers its decks, and also hashes the bundled network and authors' code.
_VERSIONS = {"nlk-arena": 2, "nlk-tournament": 1}
# The only network that nlk came with while it wrote version 1.
_FIRST_NETWORK = "bc5c874637003beacd63bc00212d7a7dc7e7ce938779225e6d3693c74e23aec9"
# What reading a damaged file can raise.
MISREAD = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


def header(contest: Contest) -> dict[str, Any]:
    kind = "nlk-tournament" if isinstance(contest, Tournament) else "nlk-arena"
    bots = []
    for name, entrant, network in zip(
        contest.names, contest.entrants, contest.networks, strict=True
    ):
        bot = {"bot": entrant.spec, **asdict(entrant.limits)}
        bot["network"] = network.digest if network else None
        if entrant.digest:
            bot["code"] = entrant.digest
        if name != entrant.spec:
            bot["name"] = name
        bots.append(bot)
    return {
        "format": kind,
        "version": _VERSIONS[kind],
        "players": contest.players,
        "rules": rules_to_json(contest.rules),
        "seed": contest.seed,
        "bots": bots,
    }


def default_name(contest: Contest) -> str:
    """A name by which the same command finds its journal again, even one of version 1."""
    described = header(contest)
    described["version"] = 1
    for bot in described["bots"]:
        if bot["network"] == _FIRST_NETWORK:
            bot["network"] = None
    text = json.dumps([__version__, described])
    return hashlib.sha256(text.encode()).hexdigest()[:16] + ".jsonl"


def difference(found: Any, contest: Contest) -> str | None:
    """How the contest with this header differs from ours, if it does."""
    wanted = header(contest)
    if [bot["bot"] for bot in found["bots"]] != [bot["bot"] for bot in wanted["bots"]]:
        return f"its bots were {quote(', '.join(bot['bot'] for bot in found['bots']), 200)}"
    for bot, own in zip(found["bots"], wanted["bots"], strict=True):
        for part in ("code", "network", "name"):
            if bot.get(part) != own.get(part):
                return f"the {part} of {own['bot']} has changed since"
        if bot != own:
            return f"{own['bot']} had other limits"
    if found["players"] != wanted["players"]:
        return f"it had {int(found['players'])} players"
    if found["seed"] != wanted["seed"]:
        return f"its seed was {quote(found['seed'])}"
    if rules_to_json(HouseRules()) | found["rules"] != wanted["rules"]:
        return "it had other house rules"
    return None


def check_header(found: Any, contest: Contest, must_match: bool) -> None:
    """Raise an ``NlkError``, with no subject, if the contest cannot go on from this journal.

    A line that is no header at all raises whatever reading it does.
    """
    wanted = header(contest)
    if found["version"] > _VERSIONS[found["format"]]:
        raise NlkError(f"has version {found['version']} of the journal; a newer nlk may read it")
    if not must_match:
        return
    if found["format"] != wanted["format"]:
        raise NlkError(f"is a journal of nlk {found['format'].removeprefix('nlk-')}")
    for bot, own, entrant in zip(found["bots"], wanted["bots"], contest.entrants, strict=False):
        if found["version"] < wanted["version"] and entrant.needs_engine:
            bot["network"] = bot["network"] or _FIRST_NETWORK
        for part in ("network", "code"):
            if bot["bot"] == own["bot"] and bot.get(part) != own.get(part):
                raise NlkError(f"is from before the {part} of {own['bot']} changed")
    # A house rule that is newer than the journal was at its default.
    rules = rules_to_json(HouseRules()) | found["rules"]
    if found | {"version": wanted["version"], "rules": rules} != wanted:
        raise NlkError("is the journal of other bots, limits, rules or seed")
