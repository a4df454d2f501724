"""The layout test's auditor finds each kind of fault, and passes what only looks like one."""

import pytest

from tests.browser.layout.screens import Screen, Window
from tests.browser.layout.visitor import moved_cards

LONG = "A line of text that is far too long for the box that it is in"
STYLE = """<style>
  body { margin: 0; font: 1rem/1.25 sans-serif }
  button { width: 60px; height: 60px; padding: 0; font: inherit }
  .box { width: 100px; height: 20px; overflow: hidden }
  .over { position: absolute; top: 0; left: 0 }
  .board { position: relative }
  [data-card] { position: absolute; top: 0 }
  .index { position: absolute; top: 0; left: 0; width: 20px }
</style>"""


def fan(step, index=0):
    card = '<button data-card="{0}c" style="left: {1}px"><b class="index" style="left: {2}px">{0}'
    cards = (card.format(rank, step * (rank - 7), index) + "</b></button>" for rank in (7, 8, 9))
    return f'<div class="board">{"".join(cards)}</div>'


def live(inside):
    return f'<div class="board" data-active>{inside}</div>'


PAGES = {
    "overflow": ("clipped", f'<p class="box">{LONG}'),
    "ellipsis": ("clipped", f'<p class="box" style="text-overflow: ellipsis"><nobr>{LONG}'),
    "line clamp": (
        "clipped",
        '<p style="display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 1;'
        f' overflow: hidden">{LONG}',
    ),
    "off the side": ("clipped", f"<nobr>{LONG}"),
    "out of its button": ("clipped", "<button>Unbreakable</button>"),
    "in a select": ("clipped", f'<select class="box" style="height: 30px"><option>{LONG}'),
    "names cut alike": ("clipped", '<p data-seat="0">Alex…<br>drew<p data-seat="1">Alex…'),
    "shrunk to fit": ("clipped", '<p style="font-size: 6px">Name'),
    "scrolling region": (None, f'<p class="box" style="overflow: auto">{LONG}'),
    "long page": (None, '<p style="margin-top: 900px">Low</p><button>OK</button>'),
    "for screen readers": (None, f'<p class="box over" style="width: 1px; height: 1px">{LONG}'),
    "text on text": ("overlap", 'One<span class="over">Two</span>'),
    "tight lines": (None, f'<p style="line-height: 1">{LONG}'),
    "box on text": (
        "covered",
        'One<div class="box over" style="background: red; pointer-events: none"></div>',
    ),
    "box behind text": (None, 'One<p class="box over" style="background: red; z-index: -1">'),
    "button on button": ("overlap", '<button></button><button style="margin-left: -9px">'),
    "glass on a button": ("covered", '<button></button><div class="box over"></div>'),
    "glass far down": (
        "covered",
        '<button style="margin-top: 900px"></button><div class="box over" style="top: 920px">',
    ),
    "small button": ("small", '<button style="height: 23px"></button>'),
    "box in its label": (
        None,
        '<label style="display: flex; height: 24px"><input type=checkbox>On',
    ),
    "fan": (None, fan(24)),
    "tight fan": ("small", fan(22)),
    "hidden index": ("covered", fan(24, index=30)),
    "under a dialog": (None, "<nobr>Text</nobr><dialog>Hello</dialog>"),
    "toast on text": (None, 'Text<p role="status" class="over" style="position: fixed">Saved'),
    "toast on a card": (
        "covered",
        f'{fan(60)}<p role="status" class="box over" style="position: fixed; margin: 0;'
        ' background: red; pointer-events: none">',
    ),
    "tall board": ("scrolls", live('<div style="height: 600px"></div>')),
    "move out of view": (
        "scrolls",
        live('<div class="box" style="overflow: auto; height: 70px"><p>A</p><button data-move>'),
    ),
}


@pytest.fixture(scope="module")
def page(browser):
    context = browser.new_context(no_viewport=True)
    page = context.new_page()
    page.window = Window(page)
    page.goto("about:blank")
    yield page
    context.close()


def kinds_of_fault(page, html, font=100):
    page.window.become(Screen(320, 568, font))
    page.set_content(f"<!doctype html>{STYLE}{html}")
    page.evaluate("document.querySelector('dialog')?.showModal()")
    return {kind for kind, _ in page.window.audit()["faults"]}


@pytest.mark.parametrize("name", PAGES)
def test_a_page_with_one_planted_fault_or_none(page, name):
    kind, html = PAGES[name]
    assert kinds_of_fault(page, html) == ({kind} if kind else set())


def test_what_a_moment_needs_must_be_there_and_in_view(page):
    kinds_of_fault(page, '<b>Top line</b><p style="margin-top: 900px">Low</p><button>Go</button>')
    wanted = {
        "shows": ["b", "i"],
        "buttons": {"go": "Go"},
        "texts": {"top": "Topline", "low": "Low"},
    }
    assert page.window.audit(**wanted)["faults"] == [
        ["missing", "i does not show"],
        ["scrolls", 'button "Go" is out of view'],
        ["missing", "the text low is not in view"],
    ]


def test_a_card_that_moves_is_noticed_and_one_that_is_played_is_not(page):
    def cards(html):
        kinds_of_fault(page, html)
        return page.window.audit()["cards"]

    before = cards(fan(30))
    assert moved_cards(before, cards(fan(33))) == [("moved", "9c jumps 6 px")]
    assert moved_cards(before, cards(fan(30).replace('data-card="7c"', "hidden"))) == []


def test_the_larger_font_reaches_rem_and_media_queries(page):
    html = (
        '<p class="box">Text</p><style>@media (max-width: 15em) { button { width: 9px } }</style>'
    )
    assert kinds_of_fault(page, f"{html}<button>") == set()
    assert kinds_of_fault(page, f"{html}<button>", font=150) == {"clipped", "small"}
