"""``run.py`` on Intel Macs, for which Numba and JAX no longer make builds."""

from types import SimpleNamespace

import pytest

import run


class Installs(Exception):
    """Stands in for the installation, which a test must not start."""


@pytest.mark.parametrize(
    ("system", "machine", "python", "command", "refusal"),
    [
        ("darwin", "x86_64", (3, 13), "serve", None),
        ("darwin", "x86_64", (3, 14), "serve", "needs Python 3.11 to 3.13"),
        ("darwin", "x86_64", (3, 13), "test", "The tests need JAX"),
        ("darwin", "arm64", (3, 15), "test", None),
        ("linux", "x86_64", (3, 15), "test", None),
    ],
)
def test_what_cannot_be_installed_is_said_at_once(
    monkeypatch, system, machine, python, command, refusal
):
    def install(_extra):
        raise Installs

    pretended = SimpleNamespace(platform=system, version_info=python, exit=run.sys.exit)
    monkeypatch.setattr(run, "sys", pretended)
    monkeypatch.setattr(run, "platform", SimpleNamespace(machine=lambda: machine))
    monkeypatch.setattr(run, "install", install)
    with pytest.raises(SystemExit if refusal else Installs, match=refusal):
        run.main([command])


@pytest.mark.parametrize(("command", "extra"), [("serve", ""), ("site", "[site]")])
def test_only_building_the_app_installs_its_tools(monkeypatch, command, extra):
    def install(wanted):
        raise Installs(wanted)

    monkeypatch.setattr(run, "install", install)
    with pytest.raises(Installs) as raised:
        run.main([command])
    assert raised.value.args == (extra,)
