"""Deals in a page's history: putting them there, and reading them back."""

import json

from tests.helpers import FIXTURES

HISTORY_FILE = FIXTURES / "history-v1.json"
HOUR = 3_600_000
NOON = 1_773_489_600_000  # On 14 March 2026, in UTC.

_SAMPLE = json.loads(HISTORY_FILE.read_bytes())["deals"][0]
_IMPORT = "(await import(new URL(`web/history/${name}.js`, document.baseURI)))"


def kept_deal(number, **changes):
    """A judged deal that ended so many hours before ``NOON``."""
    return _SAMPLE | {"id": f"deal{number:012}", "ended": NOON - number * HOUR} | changes


def unjudged(number, **changes):
    deal = kept_deal(number, **changes)
    return {name: value for name, value in deal.items() if name not in ("totals", "network")}


def call(page, module, function, *arguments):
    """Call a function of ``web/history``."""
    script = f"async ([name, act, given]) => {_IMPORT}[act](...given)"
    return page.evaluate(script, [module, function, arguments])


def keep(page, deals, exercises=()):
    call(page, "transfer", "mergeAll", {"deals": list(deals), "exercises": list(exercises)})


def keep_many(page, count):
    """As ``keep`` with ``kept_deal`` of each number, without sending them all to the page."""
    script = f"""async ([name, sample, count, hour]) => {{
      const deals = Array.from({{ length: count }}, (_, number) => ({{
        ...sample,
        id: `deal${{String(number).padStart(12, "0")}}`,
        ended: sample.ended - number * hour,
      }}));
      await {_IMPORT}.mergeAll({{ deals, exercises: [] }});
    }}"""
    page.evaluate(script, ["transfer", kept_deal(0), count, HOUR])


def summaries(page):
    return call(page, "store", "allSummaries")


def choose_file(page, data, name="history.json"):
    file = {"name": name, "mimeType": "application/json", "buffer": data}
    page.locator("input[type=file]").set_input_files(file)
