"""From a table that the browser only knows by its key, to the history and a deal's replay."""

import json

from tests.browser.faults.sweep import extents, sweep
from tests.browser.faults.walk import Step, Walk, key, nothing
from tests.browser.kept import HISTORY_FILE, choose_file, summaries


def walk_for(host):
    def import_file(page):
        choose_file(page, HISTORY_FILE.read_bytes())

    def check(page):
        played, *_ = deals = sorted(summaries(page), key=lambda deal: deal["table"] != host.code)
        assert (len(deals), played["names"][played["loser"]]) == (3, "Béla")
        assert host.key in json.dumps(page.evaluate("localStorage['nlk.1.tables']"))

    steps = [
        Step("open", nothing, ".recent a:has-text('With Béla')"),
        Step("history", key("role=link[name='History']"), ".listing a:has-text('Béla lost')"),
        Step("judged", nothing, is_judged),
        Step("import", import_file, ".listing a:has-text('Vasárnap este')"),
    ]
    stored = {"tables": [[host.code, host.key]]}
    return Walk("/", steps, stored=stored, never=["No deals yet"], check=check)


def is_judged(page):
    return all("totals" in deal for deal in summaries(page))


@extents
def test_the_history_survives_each_fault(browser, server, whole):
    host, bela = server.table("Béla")
    bela.do("concede", deal=1)
    sweep(browser, server, walk_for(host), whole)
