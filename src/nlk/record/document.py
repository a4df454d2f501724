"""A record as plain data. The text and JSON formats are two spellings of this one document."""

from typing import Any

from nlk.record.fields import Field
from nlk.record.positions import (
    notation,
    position_to_json,
    read_position,
    read_rules,
    rules_to_json,
)
from nlk.record.record import FORMAT_VERSION, MAX_DEALS, MAX_TAG, Record, check_label
from nlk.record.seal import Seal
from nlk.record.typed import card_notation, move_notation, plain, typed_move
from nlk.rules import Deal, Ending, HouseRules, Match, NlkError, Result, full_deck
from nlk.rules.errors import quote
from nlk.rules.house_rules import RULES_VERSION

FORMAT_NAME = "nlk-record"
UNKNOWN_REST = "?"

_RECORD_KEYS = ("format", "version", "rules_version", "event", "date", "players", "rules", "deals")
_DEAL_KEYS = ("dealer", "deck", "position", "talon", "seal", "moves", "result")
_POSITION_KEYS = (
    *("players", "rules", "phase", "turn", "stacks", "drawn", "must_draw"),
    *("trump", "hands", "table", "trick_size", "played"),
)


def to_document(record: Record) -> dict[str, Any]:
    tags = {"event": record.event, "date": record.date}
    return {
        "format": FORMAT_NAME,
        "version": FORMAT_VERSION,
        "rules_version": RULES_VERSION,
        **{name: value for name, value in tags.items() if value is not None},
        "players": [
            {"name": name} | ({"bot": record.bots[seat]} if seat in record.bots else {})
            for seat, name in enumerate(record.names)
        ],
        "rules": rules_to_json(record.match.rules),
        "deals": [
            deal_setup(deal, record.seals.get(index))
            | {"moves": [str(step.move) for step in deal.view.steps], "result": _result(deal)}
            for index, deal in enumerate(record.match.deals)
        ],
    }


def deal_setup(deal: Deal, seal: Seal | None) -> dict[str, Any]:
    """All that a record says of a deal before its first move."""
    setup: dict[str, Any]
    if deal.deck is None:
        setup = {"position": position_to_json(deal.view.start), "talon": notation(deal.talon)}
    else:
        whole = len(deal.deck) == len(full_deck(deal.position.players))
        setup = {
            "dealer": deal.dealer,
            "deck": notation(deal.deck) + ([] if whole else [UNKNOWN_REST]),
        }
    if seal:
        setup["seal"] = {"hash": seal.hash, "salt": seal.salt, "cut": seal.cut}
    return setup


def _result(deal: Deal) -> dict[str, Any] | None:
    return {"loser": deal.result.loser, "ending": str(deal.result.ending)} if deal.result else None


def from_document(document: Field) -> Record:
    """Check a document and replay its moves. Raises :class:`FieldError`."""
    if plain(document["format"].of(str)) != FORMAT_NAME:
        raise document["format"].error(f"must be {FORMAT_NAME}")
    _check_version(document["version"], FORMAT_VERSION, "record format")
    _check_version(document.get("rules_version", 1), RULES_VERSION, "rules")
    document.only(_RECORD_KEYS)
    if len(document["deals"].of(list)) > MAX_DEALS:
        raise document["deals"].error(f"a record holds at most {MAX_DEALS:,} deals")
    rules = read_rules(_tidy(document.get("rules", {})))
    with document["players"].blamed():
        match = Match(len(document["players"].of(list)), rules)

    names, bots = [], {}
    for seat, player in enumerate(document["players"]):
        player.only(("name", "bot"))
        with player.blamed():
            names.append(check_label(player["name"].of(str)))
            if "bot" in player:
                bots[seat] = check_label(player["bot"].of(str)).lower()

    seals = {}
    for index, entry in enumerate(document["deals"]):
        entry.only(_DEAL_KEYS)
        deal = _start(entry, match.players, rules)
        with entry.get("dealer", None).blamed():
            match.add(deal)
        if "seal" in entry:
            seals[index] = _seal(entry["seal"], deal)
        deal = _replay(deal, entry.get("moves", []), names)
        match = match.add(_conclude(deal, entry.get("result", None)))
    return Record(tuple(names), match, bots, seals, _tag(document, "event"), _tag(document, "date"))


def _check_version(field: Field, newest: int, noun: str) -> None:
    if not 1 <= field.of(int) <= newest:
        raise field.error(
            f"this nlk reads {noun} version {newest}, not {field.value}; a newer nlk may read it"
        )


def _tag(document: Field, key: str) -> str | None:
    if key not in document:
        return None
    with document[key].blamed():
        return check_label(document[key].of(str), f"the {key}", MAX_TAG)


def _tidy(field: Field) -> Field:
    """Bring typed cards and words into the protocol's notation, as deep as a position goes."""

    def tidy(value: object, depth: int) -> object:
        if isinstance(value, str):
            return card_notation(plain(value))
        if isinstance(value, list) and depth and len(value) <= 53:
            return [tidy(item, depth - 1) for item in value]
        if isinstance(value, dict) and depth:
            return {key: tidy(item, depth - 1) for key, item in value.items()}
        return value

    return Field(tidy(field.value, 3), field.path)


def _start(entry: Field, players: int, rules: HouseRules) -> Deal:
    if "position" in entry:
        if "deck" in entry or "dealer" in entry:
            raise entry.error("a deal starts from a dealer and deck or from a position, not both")
        given = _tidy(entry["position"])
        given.only(_POSITION_KEYS)
        shared = {"players": players, "rules": rules_to_json(rules)}
        position = read_position(Field(shared | given.of(dict), given.path))
        talon = _tidy(entry.get("talon", []))
        with talon.blamed():
            return Deal.from_position(position, talon.cards())
    if "talon" in entry:
        raise entry["talon"].error("goes with a position; after a dealer, give the deck")

    dealer, listed = entry["dealer"].of(int), _tidy(entry["deck"])
    if not 0 <= dealer < players:
        raise entry["dealer"].error(f"there is no seat {dealer}; seats count from 0")
    open_ended = listed.of(list)[-1:] == [UNKNOWN_REST]
    deck = Field(listed.of(list)[:-1], listed.path).cards() if open_ended else listed.cards()
    with listed.blamed():
        deal = Deal.from_deck(players, deck, dealer=dealer, rules=rules)
    missing = notation(sorted(set(full_deck(players)) - set(deck)))
    if missing and not open_ended:
        raise listed.error(
            f"lacks {' '.join(missing)}; end it with {UNKNOWN_REST} if the rest is unknown"
        )
    return deal


def _seal(field: Field, deal: Deal) -> Seal:
    field.only(("hash", "salt", "cut"))
    seal = Seal(plain(field["hash"].of(str)), plain(field["salt"].of(str)), field["cut"].of(int))
    if not (seal.salt.isascii() and seal.salt.isalnum()):
        raise field["salt"].error("must be letters and digits")
    if deal.deck is None or len(deal.deck) < len(full_deck(deal.position.players)):
        raise field.error("needs the whole deck")
    with field.blamed():
        seal.verify(deal.deck)
    return seal


def _replay(deal: Deal, moves: Field, names: list[str]) -> Deal:
    for number, move in enumerate(moves, 1):
        # A move may say whose it is, which catches a forgotten one where it happens.
        seat = move["seat"].of(int) if isinstance(move.value, dict) else deal.turn
        text = (move["move"] if isinstance(move.value, dict) else move).of(str)
        try:
            if len(text) > 40:
                raise NlkError("this is too long to be a move")
            if seat != deal.turn and not deal.result:
                raise NlkError(f"it is seat {deal.turn}'s turn, not seat {seat}'s")
            deal = deal.play(typed_move(text))
        except NlkError as error:
            shown = quote(move_notation(text[:41]))
            raise move.error(f"move {number}, {shown} by {names[deal.turn]}: {error}") from error
    return deal


def _conclude(deal: Deal, stated: Field) -> Deal:
    """Apply a concession, and check any other stated result against the moves."""
    if stated.value is None:
        return deal
    stated.only(("loser", "ending"))
    loser = None if stated["loser"].value is None else stated["loser"].of(int)
    ending = plain(stated["ending"].of(str)) if "ending" in stated else None
    if ending == Ending.CONCEDED and loser is not None:
        with stated.blamed():
            return deal.concede(loser)
    result = deal.result
    if not result or result.loser != loser or ending not in (None, result.ending):
        raise stated.error(f"disagrees with the moves, after which {_in_words(result)}")
    return deal


def _in_words(result: Result | None) -> str:
    if result is None:
        return "the deal is not over"
    if result.loser is None:
        return f"the deal is drawn by {result.ending.replace('_', ' ')}"
    return f"seat {result.loser} loses"
