"""The shared screen on a television, which is read from a sofa and which nobody scrolls."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.layout.positions import JAPANESE, WIDE, filled
from tests.browser.layout.stage import CODE, Stage

TELEVISION = {"viewport": {"width": 1280, "height": 720}}
SMALLEST = 18  # Pixels: a fortieth of the picture's height.
NAMES = ["Anna", "Nagypapa Béla", JAPANESE, WIDE, "Alexandra", "Alexander", "Dóra", "Ede", "Feri"]
LINK = f"https://sunday-evening-family-cards.trycloudflare.com/t/{CODE}"

UNREADABLE = """async (smallest) => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const shown = [...document.querySelectorAll("body *:not(svg *, .unseen *)")]
    .filter((one) => one.checkVisibility());
  const hasText = (one) => [...one.childNodes].some((node) => node.data?.trim());
  const size = (one) => parseFloat(getComputedStyle(one).fontSize);
  const small = shown.filter((one) => hasText(one) && size(one) < smallest);
  const cut = shown.filter((one) => one.matches(".beside, .footer, .fitted")
    && one.scrollHeight > one.clientHeight + 1);
  return [...small.map((one) => `${size(one)} px: ${one.textContent}`),
    ...cut.map((one) => `cut off: ${one.className}`)];
}"""


@pytest.mark.parametrize(("people", "language"), [(4, "ja"), (9, "hu")])
def test_everything_is_large_and_in_view(server, person, people, language):
    names, screen = NAMES[:people], person(screen=TELEVISION, locale=language)
    invitation = server.http(f"/api/tables/{CODE}/invitation")[1]
    invitation |= {"link": LINK, "reach": "everywhere"}
    screen.page.route("**/invitation", lambda route: route.fulfill(json=invitation))
    table, faults = Stage(screen.page), {}
    position = filled("Qd 9h Ks" + "|" * (people - 1))

    def look(moment, shows):
        expect(screen[shows].first).to_be_visible()
        if found := screen.page.evaluate(UNREADABLE, SMALLEST):
            faults[moment] = found
        if folder := os.environ.get("NLK_SHOTS"):
            screen.page.screenshot(path=Path(folder, f"television-{people}-{moment}.png"))

    table.seat(names, "A screen", seats=people)
    table.do("Anna", "play_to", losses=2)
    screen.page.goto(f"{server.url}/screen/{CODE}")
    look("gathering", ".qr")
    table.attend(names[:2])  # Bots take the others' seats, and so get rows too.
    table.deal(position)
    table.concede(1)
    table.attend(names)
    table.deal(position)
    table.play("Qd")
    look("playing", ".trick .card[data-suit]")
    table.concede(0)
    table.attend(names[:-1])
    look("between", ".left-out:has(span)")
    expect(screen[".left-out"]).to_contain_text(names[-1][0])
    table.attend(names)
    table.deal(position)
    table.concede(1)
    table.attend(names[:-1])
    look("result", ".gathering:has(.outcome) [data-away]")
    expect(screen[".losers li"]).to_have_text([names[1]])
    assert faults == {}
