"""Chromium with a profile on disk, so that it can be closed and started again."""

from playwright.sync_api import expect

from tests.browser.person import PHONE, Person

# For tests that play nothing, and so need not wait for Python to start beside every front page.
NO_PYTHON = "window.Worker = class { terminate() {} };"
NO_OWN_PROMPT = """addEventListener("beforeinstallprompt", (event) => {
  if (event.isTrusted) event.stopImmediatePropagation(); });"""


class _Profile:
    """Gives :class:`Person` the context that it asks a browser for."""

    def __init__(self, launch):
        self.new_context = launch


class Phone(Person):
    """``errors`` and ``requested``, the URLs that it asked for, outlast a restart."""

    def __init__(self, launch, screen=PHONE, **options):
        self._launch, self._options, self.errors, self.requested = launch, options, [], []
        self._screen = screen
        self._start()

    def _start(self):
        errors = self.errors
        super().__init__(_Profile(self._launch), self._screen, **self._options)
        self.errors = errors
        self.context.set_default_timeout(90_000)
        self.context.on("request", lambda request: self.requested.append(request.url))

    def restart(self, **options):
        """With these options of a person's in place of the earlier ones."""
        self._options = self._options | options
        self.context.close()
        self._start()

    def keep(self, url):
        """Visit the front page, and stay until the app is on the device."""
        self.page.goto(url)
        self.says("Ready offline")

    def says(self, brief):
        expect(self[".app-brief"]).to_have_text(brief, timeout=60_000)

    def update_to(self, text):
        """Take the offered update, unless it was whole in time for this page to have it already."""
        offer = self.button("Use it now")
        expect(offer.or_(self.page.get_by_text(text))).to_be_visible(timeout=90_000)
        if offer.is_visible():
            offer.click()
        self.sees(text)

    def start_deal(self, level):
        """From the front page, to this player's first turn."""
        self.set_up(Seats=4, Bots=level, Pace="instant")
        self.tap("Play against bots")
        self.my_step()

    def make_forced_moves_by_hand(self):
        """So that the deal stands still on every turn of this player's."""
        self.page.evaluate("""localStorage["nlk.1.preferences"] = '{"forcedAmongBots": false}'""")

    def play_a_while(self):
        """Stops on a turn of this player's, and gives its step as the device has stored it."""
        self.make_forced_moves_by_hand()
        self.autopilot()
        self.page.wait_for_function("() => document.querySelector('.board').dataset.step > 12")
        self.page.reload()
        return self.my_step()

    def my_step(self):
        expect(self[".board[data-active]"]).to_be_visible(timeout=120_000)
        return self.step

    def new_tab(self, url):
        tab = self.context.new_page()
        tab.goto(url)
        return tab

    def caches(self):
        """The number of entries in each cache, by its name."""
        return self.page.evaluate("""async () => Object.fromEntries(await Promise.all(
          (await caches.keys()).map(async (name) =>
            [name, (await (await caches.open(name)).keys()).length])))""")


def build_of(page):
    """The id of the build that a page runs, or ``None``."""
    return page.evaluate("document.querySelector('meta[name=nlk-build]')?.content")
