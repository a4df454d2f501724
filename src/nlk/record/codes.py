"""The codes of errors in records and in JSON positions. Each has a text ``refused.CODE``."""

from nlk.rules.codes import Code


class Place(Code):
    """Where a fault is. A cause follows."""

    LINE = "at_line", "line {line}: "
    DEAL = "in_deal", "deal {deal}: "
    FIELD = "at_field", "{field}: "
    DEAL_FIELD = "at_deal_field", "deal {deal}, {field}: "
    MOVE = "at_move", "deal {deal}, move {number}, {move} by {name}: "
    REQUESTED_MOVE = "at_requested_move", "{move} is refused: "
    READING = "cannot_read", "cannot be read: "
    SAVING = "cannot_save", "cannot be saved: "


class File(Code):
    """Why a file's bytes cannot be had, kept or decoded."""

    MISSING = "file_missing", "{english}"
    FORBIDDEN = "file_forbidden", "{english}"
    IS_FOLDER = "file_is_folder", "{english}"
    IN_THE_WAY = "file_in_the_way", "{english}"
    NAME_TOO_LONG = "file_name_too_long", "{english}"
    DISK_FULL = "disk_full", "{english}"
    DISK_READ_ONLY = "disk_read_only", "{english}"
    SYSTEM_ERROR = "system_error", "{english}"
    TOO_BIG = "record_too_big", "a record has at most {limit:,} bytes"
    TOO_BIG_TO_SAVE = "record_too_long", "a record has at most {limit:,} bytes and {deals:,} deals"
    NOT_UNICODE = "not_unicode", "this is not UTF-8 or UTF-16 text; save it as UTF-8"
    NOT_A_RECORD = (
        "not_a_record",
        "not an NLK record: it has no line 'NLK record 1' and is not a JSON object",
    )


class Json(Code):
    """What is wrong with JSON's syntax, or with the type or name of a field."""

    SYNTAX = "json_syntax", "not valid JSON: {english}"
    LACKS_COMMA = "json_lacks_comma", "not valid JSON: {english}"
    LACKS_COLON = "json_lacks_colon", "not valid JSON: {english}"
    LACKS_NAME = "json_lacks_name", "not valid JSON: {english}"
    LACKS_VALUE = "json_lacks_value", "not valid JSON: {english}"
    OPEN_STRING = "json_open_string", "not valid JSON: {english}"
    GOES_ON = "json_goes_on", "not valid JSON: {english}"
    TOO_DEEP = "json_too_deep", "the JSON is nested too deeply or has a huge number"
    FIELD_TWICE = "field_twice", "the field {field} is given twice"
    FIELD_MISSING = "field_missing", "{field} is missing"
    UNKNOWN_FIELD = "unknown_field", "unknown field {field} (known: {known})"
    UNKNOWN_RULE = "unknown_house_rule", "unknown house rule {field} (known: {known})"
    NOT_OBJECT = "must_be_object", "must be an object"
    NOT_LIST = "must_be_list", "must be a list"
    NOT_STRING = "must_be_string", "must be a string"
    NOT_INTEGER = "must_be_integer", "must be a whole number"
    NOT_BOOLEAN = "must_be_boolean", "must be true or false"


class Text(Code):
    """What is wrong with a line of the text format."""

    NO_TAG = "expected_tag", "expected a line like 'Seat 0: Anna', not {text}"
    NO_NUMBER = "expected_number", "expected a number, not {text}"
    NO_YES_OR_NO = "expected_yes_or_no", "expected yes or no, not {text}"
    NO_RESULT = (
        "expected_result",
        "expected 'seat 2 loses', 'seat 2 concedes' or 'draw', not {text}",
    )
    OUTSIDE_DEAL = "tag_outside_deal", "{tag} needs a line like 'Deal 1' above it"
    UNKNOWN_TAG = "unknown_tag", "unknown tag {tag} (known here: {known})"
    TAG_TWICE = "tag_twice", "{tag} is given twice"
    TAG_MISSING = "tag_missing", "the line '{tag} {seat}:' is missing"
    OPEN_QUOTE = "open_quote", "a quoted text needs its closing quotation mark"
    AFTER_QUOTE = "after_quote", "nothing may follow a quoted text"
    HASH_IN_NAME = (
        "hash_in_name",
        "the # in {text} may be part of the text or begin a comment: "
        "put the whole text in quotation marks, or a space on each side of the #",
    )
    HASH_NUMBER = (
        "hash_number",
        "{text} may be part of the record or a comment: leave out the #, or put a space after it",
    )
    NO_PLAYER = "no_such_player_name", "{text} is neither a seat's number nor a name ({known})"
    NAME_SHARED = "name_shared", "seats {seats} are each called {name}: give the seat's number"
    NAME_UNCLEAR = (
        "name_unclear",
        "{text} may be one name, or another name and a move: give the seat's number",
    )
    CARD_RANGE = (
        "card_range",
        "{text} may be two cards or a run of them: list each card, with spaces between",
    )
    MOVES_LEFT_OUT = (
        "moves_left_out",
        "dots before this move suggest that moves are left out: give every move, with no dots",
    )
    SEAT_BEYOND = "seat_beyond_last", "there is no seat {seat}: the {count} seats count from 0"
    BOTH_PHASES = "stacks_and_hands", "a position has stacks or hands, not both"


class Content(Code):
    """What is wrong with what a record or a position says, in either format."""

    OTHER_FORMAT = "other_format", "must be {format}"
    FORMAT_VERSION = (
        "format_version",
        "this nlk reads record format version {newest}, not {version}; a newer nlk may read it",
    )
    RULES_VERSION = (
        "rules_version",
        "this nlk reads rules version {newest}, not {version}; a newer nlk may read it",
    )
    TOO_MANY_DEALS = "too_many_deals", "a record holds at most {limit:,} deals"
    NAME_EMPTY = "name_empty", "a name cannot be empty"
    NAME_TOO_LONG = "name_too_long", "a name has at most {limit} characters: {text}"
    NAME_UNSAFE = "name_unsafe", "a name cannot hold control characters: {text}"
    TAG_EMPTY = "tag_empty", "{english} cannot be empty"
    TAG_TOO_LONG = "tag_too_long", "{english} has at most {limit} characters: {text}"
    TAG_UNSAFE = "tag_unsafe", "{english} cannot hold control characters: {text}"
    NAME_COUNT = "name_count", "{players} players need {players} names"
    BOT_SEAT = "bot_seat", "a bot sits in a seat that does not exist"
    TWO_STARTS = "two_starts", "a deal starts from a dealer and deck or from a position, not both"
    STRAY_TALON = "stray_talon", "goes with a position; after a dealer, give the deck"
    DEALER_SEAT = "dealer_seat", "there is no seat {seat}; seats count from 0"
    DECK_LACKS = "deck_lacks", "lacks {cards}; end it with ? if the rest is unknown"
    TOO_MANY_CARDS = "too_many_cards", "lists more than 52 cards"
    SEAT_COUNT = "seat_count", "lists {count} seats for {players} players"
    BAD_PHASE = "bad_phase", "must be 1 or 2"
    BAD_TRUMP = "bad_trump", "must be c, d, h or s"
    BAD_SALT = "bad_salt", "must be letters and digits"
    SEAL_NEEDS_DECK = "seal_needs_deck", "needs the whole deck"
    SEAL_BROKEN = "seal_broken", "the deck, salt and cut do not match the hash"
    MOVE_TOO_LONG = "move_too_long", "this is too long to be a move"
    OUT_OF_TURN = "out_of_turn", "it is seat {turn}'s turn, not seat {seat}'s"
    IS_UNFINISHED = (
        "result_unfinished",
        "disagrees with the moves, after which the deal is not over",
    )
    IS_LOST = "result_lost", "disagrees with the moves, after which seat {seat} loses"
    IS_REPETITION = (
        "result_repetition",
        "disagrees with the moves, after which the deal is drawn by repetition",
    )
    IS_MOVE_LIMIT = (
        "result_move_limit",
        "disagrees with the moves, after which the deal is drawn by move limit",
    )
    BAD_UNDOS = "bad_undos", "the number of undos is from 0 to {limit:,}, not {text}"
    UNDOS_DEAL = "undos_deal", "undos are counted for a deal that does not exist"
    MARKS_DEAL = "marks_deal", "hints or bots' moves are marked in a deal that does not exist"
    NO_SUCH_MOVE = "no_such_move", "there is no move {number}; moves count from 1"


class Link(Code):
    """Why a deal cannot go into a link, or come out of one."""

    TOO_LONG = "link_too_long", "the deal does not fit in a link of {limit} characters"
    DAMAGED = "link_damaged", "the link is damaged or cut short"
    TOO_NEW = "link_too_new", "the link was made by a later version of NLK"
