"""Looking into the device's store, and setting it up, from a page."""

import json

from playwright.sync_api import expect

_ROWS = """(shelf) => new Promise((resolve) => {
  indexedDB.open("nlk").onsuccess = ({ target: { result } }) => {
    const all = result.transaction(shelf).objectStore(shelf).getAll();
    all.onsuccess = () => (result.close(), resolve(all.result));
  };
})"""
_PUT = """(shelves) => new Promise((resolve) => {
  indexedDB.open("nlk").onsuccess = ({ target: { result } }) => {
    const transaction = result.transaction(Object.keys(shelves), "readwrite");
    for (const [shelf, rows] of Object.entries(shelves))
      for (const row of Object.values(rows)) transaction.objectStore(shelf).put(row);
    transaction.oncomplete = () => (result.close(), resolve());
  };
})"""


def rows(page, shelf):
    """Tables come in the order of their last change."""
    return sorted(page.evaluate(_ROWS, shelf), key=lambda row: row.get("date", 0))


def put(page, shelves):
    page.evaluate(_PUT, shelves)


def choose(page, **settings):
    """As if these had been chosen on the front page."""
    text = json.dumps({"level": "beginner", "pace": "instant"} | settings)
    page.evaluate("text => localStorage.setItem('nlk.1.bots', text)", text)


def deal(phone, url=None, **settings):
    """Go from the front page to this player's first turn against bots."""
    if url:
        phone.page.goto(url)
    choose(phone.page, **settings)
    phone.tap("Play against bots")
    return my_turn(phone.page)


def my_turn(page):
    """Wait for it, and give the number of moves before it."""
    expect(board := page.locator(".board[data-active]")).to_be_visible(timeout=180_000)
    return int(board.get_attribute("data-step"))
