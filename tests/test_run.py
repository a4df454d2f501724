"""``run.py``: what it installs and when, and the environment that it gives to nlk."""

import os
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


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """What pip was asked for, in a checkout where no command is really run."""
    asked = []

    def call(command, **_):
        (tmp_path / ".venv").mkdir(exist_ok=True)
        if "pip" in command:
            asked.append(command[command.index("--editable") + 1])
        return 0

    (tmp_path / "pyproject.toml").write_text("needs")
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run, "subprocess", SimpleNamespace(call=call, DEVNULL=None))
    return asked


@pytest.mark.parametrize(
    ("extras", "expected"),
    [
        (["[site]", "", "[site]"], [".[site]"]),
        (["[test]", "", "[site]"], [".[test]"]),
        (["", "", "[site]", "[test]"], [".", ".[site]", ".[test]"]),
    ],
)
def test_what_is_there_is_not_installed_again(installs, extras, expected):
    for extra in extras:
        run.install(extra)
    assert installs == expected


def test_changed_needs_are_installed(installs, tmp_path):
    run.install("[site]")
    (tmp_path / "pyproject.toml").write_text("other needs")
    run.install("")
    run.install("[site]")
    assert installs == [".[site]", ".", ".[site]"]


def test_nlk_runs_in_the_users_folder_with_the_environment_activated(tmp_path, monkeypatch):
    def execv(*_):
        raise SystemExit

    environ = {"PATH": "system", "VIRTUAL_ENV": "another"}
    pretended = SimpleNamespace(**vars(os) | {"name": "posix", "environ": environ, "execv": execv})
    monkeypatch.setattr(run, "os", pretended)
    monkeypatch.setattr(run, "install", lambda _: None)
    monkeypatch.setattr(run, "check_intel_mac", lambda _: None)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit):
        run.main(["arena", "python examples/thrifty_bot.py", "greedy"])
    assert environ["PATH"].split(os.pathsep) == [str(run.PYTHON.parent), "system"]
    assert (environ["VIRTUAL_ENV"], tmp_path.samefile(".")) == (str(run.VENV), True)
