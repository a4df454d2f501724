"""Names that can be seen and told apart."""

import pytest

from nlk.table import dealing, names
from nlk.table.settings import Settings
from tests.helpers import fresh_deal
from tests.table.tables import dealt, do, refusal, seated


def seated_beside(neighbour, name):
    return do(seated(neighbour), "key", "sit", name=name).member("key").name


@pytest.mark.parametrize(
    "name",
    ["\u3164", "\u2800\u2800", "\uffa0", "\u115f\u1160", "\u200d\ufe0f", "\u0301", "\U000e0041"],
)
def test_a_name_that_shows_nothing_is_refused(name):
    assert refusal(seated(), "key", "sit", name=name) == "bad_name"


@pytest.mark.parametrize(
    ("neighbour", "name"),
    [
        ("Anna", "An\u200bna"),
        ("Anna", "Anna\u3164"),
        ("Anna", "An\u00adna\ufe0f"),
        ("Anna", "Ａｎｎａ"),
        ("Anna", "𝐀𝐧𝐧𝐚"),
        ("Anna", "ᴀɴɴᴀ"),
        ("Anna", "\u0410nn\u0430"),
        ("ANNA", "\u0391\u039d\u039d\u0391"),
        ("Béla", "Be\u0301la"),
        ("Béla", "B\u0435\u0301la"),
        ("Béla", "BéIa"),
        ("Ildi", "lldi"),
        ("Ildi", "ILDI"),
        ("Otto", "0tto"),
        ("Ernie", "Emie"),
        ("Иван", "ИВАН"),
        ("Νίκος", "ΝΊΚΟΣ"),
        ("カナ", "ｶﾅ"),
        ("カナ", "力ナ"),
    ],
)
def test_a_name_that_looks_like_a_neighbours_is_numbered(neighbour, name):
    assert seated_beside(neighbour, name).endswith(" 2")


@pytest.mark.parametrize(
    ("neighbour", "name"),
    [("Ili", "Lil"), ("Ákos", "Akos"), ("かな", "がな"), ("🦊", "🐻"), ("A", "👩\u200d🚀")],
)
def test_other_names_stay_as_they_are(neighbour, name):
    assert seated_beside(neighbour, name) == name


def test_a_number_fits_within_the_limit():
    assert seated_beside("x" * 20, "X" * 20) == "X" * 18 + " 2"


def test_people_and_bots_do_not_look_alike_either():
    table = dealt(seated("R\u043e\u0301ka"))
    assert [seat.name for seat in table.round.seats[1:]] == ["Bagoly", "Medve", "Mókus"]
    assert do(table, "key", "sit", name="medve").member("key").name == "medve 2"


@pytest.mark.parametrize("seat", range(4))
def test_playing_on_leaves_the_other_hands_their_names(seat):
    wanted = ["Béla", "Róka", "Csilla", "Bagoly"]
    table = dealing.open_table(Settings(), {"key": "Me"}, (fresh_deal().position, seat, wanted))
    assert [one.name for one in table.round.seats] == [*wanted[:seat], "Me", *wanted[seat + 1 :]]


def test_a_wanted_name_that_is_taken_gives_way_to_one_that_nobody_wants():
    assert names.names_for_bots(3, ["Me"], ["me", "Róka", "Róka"]) == ["Bagoly", "Róka", "Medve"]
