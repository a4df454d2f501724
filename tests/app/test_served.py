"""``nlk serve --site``: a server whose own address is installable."""

import pytest

from tests.app.phone import build_of
from tests.helpers import wait_until
from tests.server.harness import Server

PREFIX = "/club"


@pytest.fixture
def serve(tmp_path):
    """Starts the server, or starts it anew at the same address, with the build in a folder."""
    servers = []

    def start(folder=None):
        options = ["--public-url", f"https://cards.example{PREFIX}"]
        options += ["--site", folder] if folder else []
        for old in servers:
            old.kill()
        port = servers[0].port if servers else None
        servers.append(Server(tmp_path / "tables", *options, port=port))
        servers[-1].app = f"{servers[-1].url}{PREFIX}/"
        return servers[-1].start()

    yield start
    for server in servers:
        server.__exit__()


def test_a_first_visit_plays_through_the_server_and_a_later_one_without_it(serve, built, phone):
    server = serve(built)
    phone.context.route("**/sw.js", lambda route: route.abort())  # The download never begins.
    phone.page.goto(server.app)
    phone.start_deal("beginner")
    code = phone.page.url.rpartition("/t/")[2]
    assert server.http(f"{PREFIX}/api/tables/{code}/invitation")[0] == 200
    assert [url for url in phone.requested if "/runtime/" in url] == []
    phone.errors.clear()

    phone.restart()
    phone.keep(server.app.removesuffix("/"))
    assert phone.page.url == server.app
    health = "async () => (await fetch('api/puzzles').catch(() => ({}))).status"
    assert phone.page.evaluate(health) == 200
    server.kill()
    assert phone.page.evaluate(health) is None

    phone.restart()
    phone.keep(server.app)
    phone.start_deal("expert")
    step = phone.play_a_while()
    assert "frame-ancestors" in phone.page.reload().headers["content-security-policy"]
    assert phone.my_step() == step


def test_a_browser_follows_an_upgrade_and_a_server_that_drops_its_build(
    serve, built, phone, host, second
):
    phone.keep(serve(built).app)
    host.publish(second)
    server = serve(host.folder / "games/nlk")
    phone.page.reload()
    phone.update_to("Brand new")
    assert build_of(phone.page) == second.id

    serve()
    phone.page.reload()
    phone.update_to("Adviser for real cards")
    assert build_of(phone.page) is None
    # Not `phone.caches()`: it opens each cache, which would bring back one that has just gone.
    wait_until(lambda: "nlk.1.app /club/" not in phone.page.evaluate("caches.keys()"))
    assert phone.page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    phone.page.goto(server.app)
    phone.start_deal("beginner")
