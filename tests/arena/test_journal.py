import hashlib
import json
import shutil
from importlib.resources import files

import pytest

from nlk import Limits, NlkError
from nlk.arena import networks, run_duel, run_tournament
from nlk.arena.duel import Duel
from nlk.arena.entrants import parse_entrant
from nlk.arena.journal import Journal
from nlk.arena.journal_header import default_name
from nlk.engine.network.weights import Weights, load_weights, save_weights
from tests.arena.test_arena import timeless
from tests.helpers import FIXTURES

BUNDLED = files("nlk.engine") / "network.npz"


def duel(*bots):
    return Duel(tuple(parse_entrant(bot, Limits()) for bot in bots))


def fixture(name, folder, *change):
    text = (FIXTURES / name).read_text()
    (folder / name).write_text(text.replace(*change, 1) if change else text)
    return folder / name


def save_contrary_network(path):
    weights = load_weights()
    save_weights(Weights(weights.arrays | {"out": -weights.arrays["out"]}, {}), path)


@pytest.fixture
def first_network(monkeypatch):
    """As if nlk still came with the first release's network, whatever it comes with by now."""
    digest = json.loads((FIXTURES / "arena-v2.jsonl").read_text().split("\n")[0])["bots"][0]
    monkeypatch.setattr(networks, "_digest", lambda _: digest["network"])


@pytest.mark.usefixtures("first_network")
def test_the_first_releases_journals_are_found_and_go_on(tmp_path):
    assert default_name(duel("greedy", "random")) == "d2b8eacbb33c4ae7.jsonl"
    assert default_name(duel("skilled", "random")) == "ee3d66a87f13829c.jsonl"
    old = fixture("arena-v1.jsonl", tmp_path, "greedy", "skilled")
    for path in (old, old, fixture("arena-v2.jsonl", tmp_path)):
        assert len(Journal(path, duel("skilled", "random")).decks) == 3


def test_a_version_1_journal_gives_the_unbroken_result(tmp_path):
    journal = fixture("arena-v1.jsonl", tmp_path)
    resumed = run_duel(["greedy", "random"], decks=4, journal=journal)
    assert timeless(resumed) == timeless(run_duel(["greedy", "random"], decks=4))


def test_the_header_names_the_bundled_network_by_its_hash(tmp_path):
    Journal(tmp_path / "journal", duel("skilled", "random"))
    assert hashlib.sha256(BUNDLED.read_bytes()).hexdigest() in (tmp_path / "journal").read_text()


@pytest.mark.parametrize("version", [1, 2])
def test_a_run_does_not_go_on_with_another_bundled_network(version, tmp_path, monkeypatch):
    journal = fixture(f"arena-v{version}.jsonl", tmp_path, "greedy", "skilled")
    before, began = journal.read_text(), duel("skilled", "random")
    monkeypatch.setattr(networks, "_BUNDLED", FIXTURES / "network-v1.npz")
    with pytest.raises(NlkError, match="before the network of skilled changed"):
        Journal(journal, duel("skilled", "random"))
    assert journal.read_text() == before
    assert default_name(duel("skilled", "random")) != default_name(began)
    with pytest.raises(NlkError, match="a worker's nlk comes with another network"):
        began.networks[0].locate()


def test_a_network_that_is_replaced_changes_neither_a_running_nor_a_resumed_run(tmp_path):
    network = shutil.copy(BUNDLED, tmp_path / "mine.npz")
    bots, journal = [f"skilled:network={network}", "greedy"], tmp_path / "journal"
    whole = timeless(run_duel(bots, decks=2))
    swapped = run_duel(
        bots, decks=2, journal=journal, progress=lambda _: save_contrary_network(network)
    )
    assert timeless(swapped) == whole != timeless(run_duel(bots, decks=2))
    with pytest.raises(NlkError, match="before the network of skilled:"):
        run_duel(bots, decks=3, journal=journal)


def test_a_run_does_not_go_on_with_an_edited_bot(tmp_path):
    source, journal = tmp_path / "mine.py", tmp_path / "journal"
    source.write_text("def first(view): return view.legal_moves()[0]")
    run_duel([f"{source}:first", "greedy"], decks=1, journal=journal)
    source.write_text("def first(view): return view.legal_moves()[-1]")
    with pytest.raises(NlkError, match=r"before the code of .* changed"):
        run_duel([f"{source}:first", "greedy"], decks=2, journal=journal)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_journal_reads_as_an_editor_saved_it_and_a_deck_counts_once(encoding, tmp_path):
    head, first, *rest = (FIXTURES / "arena-v1.jsonl").read_text().splitlines()
    first = first.replace("{", '{"deck": 0, ', 1)
    (tmp_path / "journal").write_text("\r\n".join([head, first, first, "", *rest]), encoding)
    assert len(Journal(tmp_path / "journal", duel("greedy", "random")).decks) == 3


@pytest.mark.parametrize(
    ("change", "error"),
    [
        (('"version": 1', '"version": 9'), "version 9 of the journal; a newer nlk"),
        (('"nlk-tournament"', '"nlk-arena"'), "is a journal of nlk arena"),
        (('"nlk-tournament"', '"recipes"'), "line 1 is not from"),
        (('"deck": 1', '"deck": 2'), "deck 2 is missing"),
        (('"lineup": [2', '"lineup": [7'), "line 2 is not from"),
        (('"losers": [3]', '"losers": []'), "line 2 is not from"),
        (('"losers": [3]', '"losers": [3.0]'), "line 2 is not from"),
        (('"moves": 413', '"moves": NaN'), "line 2 is not from"),
    ],
)
def test_a_damaged_journal_is_refused_and_left_alone(change, error, tmp_path):
    journal = fixture("tournament-v1.jsonl", tmp_path, *change)
    before = journal.read_text()
    with pytest.raises(NlkError, match=error):
        run_tournament(["greedy", "random", "beginner"], decks=3, journal=journal)
    assert journal.read_text() == before
