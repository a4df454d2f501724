"""Run nlk from a checkout: ``python3 run.py serve``, or ``python3 run.py test`` for the tests.

The first run installs what is needed into ``.venv`` beside this file, and nothing anywhere else.
"""

import hashlib
import os
import platform
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extra: str) -> None:
    """Install the package, unless that was done since the project's needs last changed."""
    stamp = VENV / f"installed{extra}"
    needs = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    # Every extra brings the package too, and the tests' brings all that the site needs.
    stamps = [stamp, VENV / "installed[test]", *([] if extra else VENV.glob("installed*"))]
    if any(done.exists() and done.read_text() == needs for done in stamps):
        return
    print(f"Installing into {VENV}, which takes a minute ...", file=sys.stderr)
    make_venv = [sys.executable, "-m", "venv", str(VENV)]
    if not any(VENV.glob("installed*")) and subprocess.call(make_venv, stdout=sys.stderr):
        sys.exit("Could not make a virtual environment. On Debian, install python3-venv.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", f".{extra}"]
    pip += ["--constraint", "constraints.txt"] if extra else []
    if subprocess.call(pip, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("The installation failed; pip's message above says why.")
    stamp.write_text(needs)


def activate() -> None:
    """So that ``python`` and ``nlk`` in a bot's command are this environment's."""
    os.environ["VIRTUAL_ENV"] = str(VENV)
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", os.defpath)])


def check_intel_mac(testing: bool) -> None:
    """Say what cannot be installed there, before pip tries to compile it and fails obscurely."""
    if (sys.platform, platform.machine()) != ("darwin", "x86_64"):
        return
    if sys.version_info >= (3, 14):
        sys.exit(
            "On an Intel Mac, nlk needs Python 3.11 to 3.13, as Numba has no later build for it. "
            "Run this file with one of those, as in: python3.13 run.py serve"
        )
    if testing:
        sys.exit("The tests need JAX, which has no build for Intel Macs. The game itself runs.")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an old Python meets first.
        sys.exit("nlk needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    check_intel_mac(testing)
    if testing:
        install("[test]")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", *arguments[1:]]
    else:
        install("[site]" if arguments[:1] == ["site"] else "")
        command = [str(PYTHON), "-m", "nlk", *arguments]
    activate()
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no true exec, so wait, and leave Ctrl-C to the child.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
