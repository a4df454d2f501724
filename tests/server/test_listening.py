"""How the server sets up the interpreter that it runs in."""

import sys
from unittest.mock import Mock

from nlk.server import listening


def test_a_thread_waits_at_most_a_millisecond_for_its_turn(monkeypatch):
    monkeypatch.setattr(listening, "Collector", Mock())
    monkeypatch.setattr(sys, "setswitchinterval", switch := Mock())
    listening.make_server(Mock())
    switch.assert_called_once_with(0.001)
