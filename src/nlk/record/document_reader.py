"""Check a record's document, from either format, and replay its moves."""

from nlk.record.codes import Content, Place
from nlk.record.document import FORMAT_NAME, UNKNOWN_REST
from nlk.record.fields import Field, FieldError
from nlk.record.positions import (
    notation,
    read_position,
    read_rules,
    rules_to_json,
)
from nlk.record.record import (
    FORMAT_VERSION,
    MAX_DEALS,
    MOVE_MARKS,
    Record,
    check_label,
    check_tag,
    check_undos,
)
from nlk.record.seal import Seal
from nlk.record.typed import card_notation, move_notation, plain, typed_move
from nlk.rules import Deal, Ending, HouseRules, Match, NlkError, Result, full_deck
from nlk.rules.errors import located, quote
from nlk.rules.house_rules import RULES_VERSION

_RECORD_KEYS = ("format", "version", "rules_version", "event", "date", "players", "rules", "deals")
_DEAL_KEYS = ("dealer", "deck", "position", "talon", "seal", "moves", "result")
_MARK_KEYS = ("undos", "hints", *MOVE_MARKS)
_POSITION_KEYS = (
    *("players", "rules", "phase", "turn", "stacks", "drawn", "must_draw"),
    *("trump", "hands", "table", "trick_size", "played"),
)


def from_document(document: Field, only: int | None = None) -> Record:
    """Check a document and replay its deals, or ``only`` one. Raises :class:`FieldError`."""
    if plain(document["format"].of(str)) != FORMAT_NAME:
        raise document["format"].error(Content.OTHER_FORMAT, format=FORMAT_NAME)
    _check_version(document["version"], FORMAT_VERSION, Content.FORMAT_VERSION)
    _check_version(document.get("rules_version", 1), RULES_VERSION, Content.RULES_VERSION)
    document.check_keys(_RECORD_KEYS)
    if len(document["deals"].of(list)) > MAX_DEALS:
        raise document["deals"].error(Content.TOO_MANY_DEALS, limit=MAX_DEALS)
    rules = read_rules(_normalized(document.get("rules", {})))
    with document["players"].locating_errors():
        match = Match(len(document["players"].of(list)), rules)

    names, bots = [], {}
    for seat, player in enumerate(document["players"]):
        player.check_keys(("name", "bot"))
        with player.locating_errors():
            names.append(check_label(player["name"].of(str)))
            if "bot" in player:
                bot = check_label(player["bot"].of(str))
                bots[seat] = bot if ":" in bot else bot.lower()  # In module:Class, case counts.

    seals, undos, hints = {}, {}, {}
    marks: dict[str, dict[int, tuple[int, ...]]] = {mark: {} for mark in MOVE_MARKS}
    deal_keys = _DEAL_KEYS if document["version"].value == 1 else (*_DEAL_KEYS, *_MARK_KEYS)
    for index, entry in enumerate(document["deals"]):
        if only not in (None, index):
            continue
        entry.check_keys(deal_keys)
        deal, place = _start(entry, match.players, rules), len(match.deals)
        with entry.get("dealer", None).locating_errors():
            match.add(deal)
        if "seal" in entry:
            seals[place] = _seal(entry["seal"], deal)
        if "undos" in entry:
            with entry["undos"].locating_errors():
                undos[place] = check_undos(entry["undos"].of(int))
        deal = _replay(deal, index, entry.get("moves", []), names)
        for mark, by_deal in marks.items():
            by_deal[place] = tuple(_step(number, deal) for number in entry.get(mark, []))
        hints[place] = tuple(_seat(seat, match.players) for seat in entry.get("hints", []))
        match = match.add(_apply_result(deal, entry.get("result", None)))
    event, date = _tag(document, "event"), _tag(document, "date")
    return Record(tuple(names), match, bots, seals, event, date, undos, hints=hints, **marks)


def _step(number: Field, deal: Deal) -> int:
    if not 1 <= number.of(int) <= len(deal.view.steps):
        raise number.error(Content.NO_SUCH_MOVE, number=number.value)
    return number.of(int) - 1


def _seat(seat: Field, players: int) -> int:
    if not 0 <= seat.of(int) < players:
        raise seat.error(Content.DEALER_SEAT, seat=seat.value)
    return seat.of(int)


def _check_version(field: Field, newest: int, code: Content) -> None:
    if not 1 <= field.of(int) <= newest:
        raise field.error(code, newest=newest, version=field.value)


def _tag(document: Field, key: str) -> str | None:
    if key not in document:
        return None
    with document[key].locating_errors():
        return check_tag(document[key].of(str), key, f"the {key}")


def _normalized(field: Field) -> Field:
    """Bring typed cards and words into the protocol's notation, as deep as a position goes."""

    def normalize(value: object, depth: int) -> object:
        if isinstance(value, str):
            return card_notation(plain(value))
        if isinstance(value, list) and depth and len(value) <= 53:
            return [normalize(item, depth - 1) for item in value]
        if isinstance(value, dict) and depth:
            return {key: normalize(item, depth - 1) for key, item in value.items()}
        return value

    return Field(normalize(field.value, 3), field.path)


def _start(entry: Field, players: int, rules: HouseRules) -> Deal:
    if "position" in entry:
        if "deck" in entry or "dealer" in entry:
            raise entry.error(Content.TWO_STARTS)
        given = _normalized(entry["position"])
        given.check_keys(_POSITION_KEYS)
        shared = {"players": players, "rules": rules_to_json(rules)}
        position = read_position(Field(shared | given.of(dict), given.path))
        talon = _normalized(entry.get("talon", []))
        with talon.locating_errors():
            return Deal.from_position(position, talon.cards())
    if "talon" in entry:
        raise entry["talon"].error(Content.STRAY_TALON)

    dealer, listed = _seat(entry["dealer"], players), _normalized(entry["deck"])
    open_ended = listed.of(list)[-1:] == [UNKNOWN_REST]
    deck = Field(listed.of(list)[:-1], listed.path).cards() if open_ended else listed.cards()
    with listed.locating_errors():
        deal = Deal.from_deck(players, deck, dealer=dealer, rules=rules)
    missing = notation(sorted(set(full_deck(players)) - set(deck)))
    if missing and not open_ended:
        raise listed.error(Content.DECK_LACKS, cards=" ".join(missing))
    return deal


def _seal(field: Field, deal: Deal) -> Seal:
    field.check_keys(("hash", "salt", "cut"))
    seal = Seal(plain(field["hash"].of(str)), plain(field["salt"].of(str)), field["cut"].of(int))
    if not (seal.salt.isascii() and seal.salt.isalnum()):
        raise field["salt"].error(Content.BAD_SALT)
    if deal.deck is None or len(deal.deck) < len(full_deck(deal.position.players)):
        raise field.error(Content.SEAL_NEEDS_DECK)
    with field.locating_errors():
        seal.verify(deal.deck)
    return seal


def _replay(deal: Deal, index: int, moves: Field, names: list[str]) -> Deal:
    for number, move in enumerate(moves, 1):
        # A move may say whose it is, which catches a forgotten one where it happens.
        seat = move["seat"].of(int) if isinstance(move.value, dict) else deal.turn
        text = (move["move"] if isinstance(move.value, dict) else move).of(str)
        try:
            if len(text) > 40:
                raise NlkError(Content.MOVE_TOO_LONG)
            if seat != deal.turn and not deal.result:
                raise NlkError(Content.OUT_OF_TURN, turn=deal.turn, seat=seat)
            deal = deal.play(typed_move(text))
        except NlkError as error:
            shown, name = quote(move_notation(text[:41])), names[deal.turn]
            cause = located(error, Place.MOVE, deal=index + 1, number=number, move=shown, name=name)
            raise FieldError(move.path, cause) from error
    return deal


def _apply_result(deal: Deal, stated: Field) -> Deal:
    """Apply a concession, and check any other stated result against the moves."""
    if stated.value is None:
        return deal
    stated.check_keys(("loser", "ending"))
    loser = None if stated["loser"].value is None else stated["loser"].of(int)
    ending = plain(stated["ending"].of(str)) if "ending" in stated else None
    if ending == Ending.CONCEDED and loser is not None:
        with stated.locating_errors():
            return deal.concede(loser)
    result = deal.result
    if not result or result.loser != loser or ending not in (None, result.ending):
        raise _disagreement(stated, result)
    return deal


def _disagreement(stated: Field, result: Result | None) -> FieldError:
    """Says what the moves lead to instead."""
    if result is None:
        return stated.error(Content.IS_UNFINISHED)
    if result.loser is not None:
        return stated.error(Content.IS_LOST, seat=result.loser)
    if result.ending == Ending.REPETITION:
        return stated.error(Content.IS_REPETITION)
    return stated.error(Content.IS_MOVE_LIMIT)
