"""What the front page says of the app, on every screen of the layout test, in every language."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from nlk.languages import LANGUAGES, browser_texts
from tests.app.phone import NO_OWN_PROMPT, NO_PYTHON
from tests.browser.layout.screens import SCREENS, Window

# Stands in for the service worker, and answers with window.appStatus.
SERVICE_WORKER = """
  window.appStatus = { share: 0.43, busy: true, failure: null, update: null };
  navigator.serviceWorker.getRegistration = async (scope) => ({
    scope, active: { postMessage: (_, [port]) => port.postMessage(appStatus) } });
  navigator.standalone = false; // As on iOS.
"""
PROMPT = """dispatchEvent(new Event("beforeinstallprompt"))"""
AT_REST = {"share": 1, "busy": False, "failure": None, "update": None}
# Each moment's status, what else happens, and the text that proves that it has come.
MOMENTS = {
    "downloading": ({"share": 0.43, "busy": True}, "", "app.downloading"),
    "broken": ({"share": 0.43, "failure": "network"}, "", "app.failed.network"),
    "ios": ({}, "", "app.offer.ios"),
    "update-and-offer": ({"update": "ready"}, PROMPT, "app.install"),
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_notes_fit(host, new_phone, language):
    phone = new_phone(
        locale=language,
        script=NO_PYTHON + NO_OWN_PROMPT + SERVICE_WORKER,
        screen={"no_viewport": True},
    )
    window, faults = Window(phone.page), []
    phone.page.goto(host.app)
    for moment, (status, script, key) in MOMENTS.items():
        phone.page.evaluate("status => void (appStatus = status)", AT_REST | status)
        window.become(SCREENS[0])
        phone.page.evaluate(f"() => {{ dispatchEvent(new Event('online')); {script} }}")
        text = phone.page.get_by_text(browser_texts(language)[key], exact=True)
        expect(text).to_be_attached()
        for screen in SCREENS:
            window.become(screen)
            faults += [(moment, str(screen), *fault) for fault in window.audit()["faults"]]
            if folder := os.environ.get("NLK_SHOTS"):
                (text if text.is_visible() else phone[".bar"]).scroll_into_view_if_needed()
                window.save_picture(Path(folder, f"app-{moment}.{language}.{screen}.png"))
    assert faults == []
