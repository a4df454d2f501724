"""What a programmer meets first: seeds, printing, wrong types and docstrings."""

import inspect
import random
from importlib import import_module

import pytest

from nlk.rules import BadSetup, Card, Deal, Match, Shedding, Suit, cut, full_deck, shuffle
from tests.helpers import collecting, shedding

SEEDED = {
    "shuffled": lambda rng: Deal.shuffled(4, rng),
    "shuffle": lambda rng: shuffle(4, rng),
    "next_deal": lambda rng: Match(4).next_deal(rng),
    "talon": lambda rng: Deal.from_position(collecting("9h|||").position).with_talon_shuffled(rng),
}


@pytest.mark.parametrize("make", SEEDED.values(), ids=SEEDED)
def test_a_seed_stands_for_its_generator(make):
    assert make(0) == make(random.Random(0)) != make(1)
    for wrong in ("1", 1.5, True):
        with pytest.raises(BadSetup, match=f"rng must be a whole number or .*, not {wrong!r}"):
            make(wrong)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Deal.shuffled("4"), "players must be a whole number, not '4'"),
        (lambda: Deal.shuffled(4.5), "players must be a whole number, not 4.5"),
        (lambda: Deal.shuffled(4, dealer="Anna"), "dealer must be a whole number"),
        (lambda: Deal.shuffled(4, rules={"take": "lowest"}), "rules must be a HouseRules"),
        (lambda: Match(4, "literal"), "rules must be a HouseRules, not 'literal'"),
        (lambda: Deal.shuffled(4).concede(1.5), "seat must be a whole number"),
        (lambda: cut(full_deck(4), None), "cards must be a whole number, not None"),
        (lambda: Card.parse(7), "7 is not a card"),
        (lambda: Shedding.at_lead((frozenset(),) * 4, 0, Suit.CLUBS), "nobody holds cards"),
    ],
)
def test_a_wrong_argument_is_named(call, message):
    with pytest.raises(BadSetup, match=message):
        call()


def test_printing_shows_the_board_and_the_result():
    view = shedding("Th 7c|Kd||", table="9c", turn=1)
    board = "Seat 0: 7♣ 10♥\n▶ Seat 1: K♦\nSeat 2\nSeat 3\nTrump ♥, trick 1 of 2: 9♣"
    assert str(view.position) == str(view) == str(Deal.from_position(view.position)) == board
    assert str(view.concede(0)) == board + "\nSeat 0 loses (conceded)"
    assert "10♥" in Deal.from_position(view.position)._repr_html_()


@pytest.mark.parametrize("show", [str, repr, Deal._repr_html_])
def test_no_picture_of_a_deal_depends_on_the_talons_order(show):
    assert show(SEEDED["talon"](1)) == show(SEEDED["talon"](2))


@pytest.mark.parametrize("package", ["nlk.rules", "nlk.record"])
def test_every_public_name_and_method_has_a_docstring(package):
    module = import_module(package)
    public = {name: getattr(module, name) for name in module.__all__}
    for name, value in list(public.items()):
        if inspect.isclass(value):
            public |= {f"{name}.{key}": item for key, item in vars(value).items() if key[0] != "_"}
    kinds = (inspect.isclass, inspect.isroutine, lambda value: isinstance(value, property))
    written = {name: value for name, value in public.items() if any(k(value) for k in kinds)}
    # Dataclasses and named tuples without a docstring get their signature as one.
    bare = [n for n, value in written.items() if (value.__doc__ or f"{n}(").startswith(f"{n}(")]
    assert len(written) > 10
    assert bare == []
