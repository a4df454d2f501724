"""What ``make_bot`` takes, and what it says of a bot that cannot play."""

import pickle
import sys
from types import SimpleNamespace

import pytest

from nlk import BotFailure, Card, Limits, NlkError, engine, make_bot
from nlk.arena.entrants import parse_entrant
from nlk.bots.failure import FailureLog
from tests.bots.authors import BOTS, VIEW, always, write
from tests.helpers import fresh_deal

ACE = Card.parse("Ad")
pytestmark = pytest.mark.usefixtures("folder")


def test_options_reach_the_engine_and_replace_the_given_limits(folder, monkeypatch):
    asked = []

    def choose_move(_view, *settings):
        asked.append(settings)
        return SimpleNamespace(move=ACE)

    monkeypatch.setattr(engine, "choose_move", choose_move)
    monkeypatch.setattr(engine, "check_network", lambda _: None)
    make_bot("best:nodes=500,network=a,b.npz").choose(VIEW)
    make_bot("best:ms=2.5").choose(VIEW, Limits(nodes=9))
    make_bot("best:network=b.npz").choose(VIEW, Limits(nodes=9))
    assert asked == [
        (500, None, folder / "a,b.npz"),
        (None, 2.5, None),
        (9, None, folder / "b.npz"),
    ]


@pytest.mark.parametrize(
    "name",
    ["mine:Last", "mine.py:Last", "mine:Last:nodes=5", "my bots/random.py:Last", "all.mine:Last"],
)
def test_a_bot_is_found_from_the_current_folder(name, capsys):
    write("my bots/random.py", BOTS)
    write("all/mine.py", BOTS)
    assert make_bot(name).choose(VIEW) == parse_entrant(name).make().choose(VIEW) == ACE
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("bot", ["best", "mine:Last"])
def test_spaces_around_options_read_like_the_clean_form(bot):
    clean = parse_entrant(f"{bot}:nodes=50,ms=20")
    assert parse_entrant(f"{bot}: nodes=50, ms=20") == clean
    assert parse_entrant(f" {bot} : nodes = 50 , ms = 20 ") == clean


def test_a_path_may_have_a_drive(folder):
    path = str(folder / "far.py") if sys.platform == "win32" else r"C:\My Bots\far.py"
    write(path, BOTS)
    assert parse_entrant(f"{path}:Last:ms=5").make().choose(VIEW) == ACE


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-8"])
def test_a_file_from_notepad(folder, encoding):
    (folder / "notes.py").write_text(f"# Béla\n{BOTS}", encoding, newline="\r\n")
    assert make_bot("notes.py:Last").choose(VIEW) == ACE


@pytest.mark.parametrize(
    ("method", "second"),
    [
        ("choose(self, view, limits)", Limits(nodes=7)),
        ("choose(self, view, *, limits=None)", Limits(nodes=7)),
        ("choose(self, view, budget)", Limits(nodes=7)),
        ("choose(self, view, budget=Limits())", Limits(nodes=7)),
        ("choose(self, view, depth=2)", 2),
    ],
)
def test_limits_go_only_to_a_bot_that_takes_them(method, second):
    seen = []
    names = {"seen": seen, "Limits": Limits}
    exec(f"def {method}:\n seen.append([*locals().values()][2]); return 'Ad'", names)
    assert (
        make_bot(type("Mine", (), {"choose": names["choose"]})).choose(VIEW, Limits(nodes=7)) == ACE
    )
    assert seen == [second]


def test_an_object_a_function_and_a_factory_all_play():
    write("forms.py", always("'Ad'") + "ready = Bot()\nplay = ready.choose\nmake = lambda: Bot()")
    for name in ("forms:ready", "forms:play", "forms:make"):
        assert make_bot(name).choose(VIEW) == ACE
    assert make_bot(lambda position: "Ad").choose(VIEW) == ACE


def test_a_class_gets_a_seed_that_numpy_takes_or_keeps_its_default():
    seeds = []

    class Seeded:
        def __init__(self, depth=1, seed=99):
            seeds.append(seed)

        def choose(self, view): ...

    class Needy(Seeded):
        def __init__(self, seed):
            seeds.append(seed)

    for kind, seed in (Seeded, 5), (Seeded, 2**62 + 6), (Seeded, None), (Needy, 7), (Needy, None):
        make_bot(kind, seed)
    assert seeds == [5, 6, 99, 7, None]


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("bad:Bot", "class Bot\n", r'SyntaxError(.|\n)*bad.py", line 1'),
        ("bad.py:Bot", "class Bot\n", r'SyntaxError(.|\n)*bad.py", line 1'),
        ("bad:Bot", "\nimport torch_", r"No module named 'torch_'(.|\n)*line 2"),
        ("bad:Bot", "raise SystemExit(3)", "raised SystemExit: 3"),
        ("bad:Bot", "input()", "raised EOFError"),
        ("bad:Bot", "class Bot: pass", r"bad:Bot is no bot: .* choose\(self, view\)"),
        ("bad:Bot", "Bot = 3", "is no bot"),
        ("bad:Bot", "class Bot:\n def choose(view): pass", "is no bot"),
        ("bad:Bot", "class Bot:\n def __init__(self, depth): pass", "missing .* 'depth'"),
        ("mine:last", "", r"has no 'last' \(it has Last, Chatty, Broken\)"),
        ("nosuch.mine:Bot", "", "there is no module 'nosuch.mine' in"),
        ("nosuch.py:Bot", "", "there is no file"),
        ("mine.py", "", "name your own as module:Class"),
        ("mine:Last:depth=2", "", "mine:Last takes no 'depth=2'"),
        ("greedy:network=bad.py", "", "greedy takes no 'network=bad.py'"),
        ("best:nodes=1e3", "", "best: nodes must be a whole number .* not '1e3'"),
        ("mine:Last:ms=-1", "", "mine:Last: ms must be a number .* not '-1'"),
        (None, "", "None is no bot"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_explained(name, text, said):
    write("bad.py", text)
    with pytest.raises(NlkError, match=said) as error:
        make_bot(name)
    assert "importlib" not in str(error.value)
    assert "sources.py" not in str(error.value)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (None, "answered with no move: None"),
        (0, r"answered with no move: 0 \(return one of view.legal_moves\(\), .* '7c'"),
        ("ace", "answered with no move: 'ace'"),
        ("8c", r"played illegally: 8c \(legal: 7c 9c Ad\)"),
    ],
)
def test_a_wrong_answer_is_a_failure(answer, said):
    with pytest.raises(BotFailure, match=said):
        make_bot(lambda view: answer).choose(VIEW)


def test_a_fault_is_told_once_with_only_the_authors_frames():
    told, deal = [], fresh_deal()
    log = FailureLog("mine", told.append)
    for view in deal.view, deal.play("draw").view:
        with pytest.raises(BotFailure) as failure:
            make_bot("mine:Broken").choose(view)
        log.tell(pickle.loads(pickle.dumps(failure.value)))
    [report] = told
    assert report.startswith("mine raised KeyError: 0\nTraceback")
    assert (report.count("File "), 'mine.py", line 16' in report) == (1, True)
