"""Install nlk outside the checkout as users do, and play on what was installed.

``python -m tests.packages.installs`` tries a wheel, a source archive and a git URL, each with pip
and with ``uv tool``. With the paths of Pythons as arguments, it tries the wheel on each of those.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.helpers import wait_until
from tests.server.harness import Server

ROOT = Path(__file__).parents[2]
UV = [sys.executable, "-m", "uv", "--quiet"]


def run(*command, **options):
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL, **options)


def install(tool, source, python, home):
    """Returns the installed command."""
    if tool == "pip":
        run(python, "-m", "venv", home)
        run(home / "bin/pip", "install", "--quiet", source)
    else:
        places = {"UV_TOOL_DIR": str(home / "tools"), "UV_TOOL_BIN_DIR": str(home / "bin")}
        run(*UV, "tool", "install", "--python", python, source, env=os.environ | places)
    return home / "bin/nlk"


def files_in(home):
    package = next(home.glob("**/site-packages/nlk"))
    return {path: path.stat().st_mtime_ns for path in package.rglob("*") if path.is_file()}


def play_on(command, home, folder):
    """It must need nothing of the checkout, and write nothing where it is installed."""
    before = files_in(home)
    assert [path for path in before if path.name == "py.typed"]
    env = {"NLK_CACHE": str(folder / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
    with Server(folder / "tables", env=env, command=[command]) as server:
        assert server.http("/web/main.js")[0] == server.http("/api/rules/ja")[0] == 200
        puzzle = server.http(f"/api/puzzles/{server.http('/api/puzzles')[1]['today']}")[1]
        asked = {"position": puzzle["position"], "advise": True}
        advice = wait_until(lambda: server.http("/api/study", asked)[1].get("advice"), 300, 0.5)
        assert advice["move"] == puzzle["solution"]
        [anna] = server.table(level="expert")
        anna.do("cover", player=anna.table["you"]).until(lambda: anna.scene["result"])
        assert "failed" not in server.output
    assert files_in(home) == before


def main(pythons):
    with tempfile.TemporaryDirectory() as scratch:
        run(sys.executable, "-m", "hatchling", "build", "--directory", scratch, cwd=ROOT)
        [wheel], [archive] = Path(scratch).glob("*.whl"), Path(scratch).glob("*.tar.gz")
        sources = (wheel, archive, f"git+{ROOT.as_uri()}")
        trials = [("uv", wheel, python) for python in pythons] or [
            (tool, source, sys.executable) for source in sources for tool in ("pip", "uv")
        ]
        for number, (tool, source, python) in enumerate(trials):
            (folder := Path(scratch, str(number))).mkdir()
            play_on(install(tool, source, python, folder / "home"), folder / "home", folder)
            version = subprocess.check_output([python, "--version"], text=True).strip()
            print(
                f"{Path(source).name}, by {tool}, on {version}: it serves a whole deal", flush=True
            )


if __name__ == "__main__":
    main(sys.argv[1:])
