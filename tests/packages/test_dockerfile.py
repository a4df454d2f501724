"""The Dockerfile's steps, without Docker: a folder stands for /nlk, and a venv for the image."""

import json
import os
import shlex
import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.server.harness import Server

ROOT = Path(__file__).parents[2]
# The test's own packages stand in for an index, so that nothing is downloaded.
OFFLINE = {"PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "0", "PIP_COMPILE": "0"}


def base_image(folder):
    venv.create(folder, symlinks=True)
    [packages] = folder.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    return {"PATH": f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}", "PYTHONPATH": ""}


def copy(sources, target):
    allowed = (ROOT / ".dockerignore").read_text().split()
    for source in sources:
        assert f"!{source}" in allowed
        if (ROOT / source).is_dir():
            shutil.copytree(ROOT / source, target, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            Path(target).mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / source, target)


def build(folder):
    """Returns the image's environment and its entry point."""
    env = base_image(folder / "python") | {"USER_ID": str(os.getuid())}
    lines = (ROOT / "Dockerfile").read_text().replace("/nlk/", f"{folder}/nlk/").splitlines()
    for step, rest in (line.split(" ", 1) for line in lines if line and line[0] != "#"):
        if step == "COPY":
            *sources, target = shlex.split(rest)
            copy(sources, target)
        elif step == "RUN":
            subprocess.run(rest, shell=True, check=True, cwd=folder, env=os.environ | env | OFFLINE)
        elif step == "ENV":
            env |= dict(pair.split("=") for pair in shlex.split(rest))
        elif step == "ENTRYPOINT":
            return env, json.loads(rest)
        else:
            assert step in ("FROM", "ARG", "VOLUME", "USER", "EXPOSE"), f"{step} is not tried"
    raise AssertionError("the Dockerfile starts nothing")


@pytest.mark.long
@pytest.mark.skipif(sys.platform == "win32", reason="Its steps are a POSIX shell's.")
def test_the_image_serves_a_table_and_keeps_it_in_its_volume(tmp_path):
    env, (program, command, *options) = build(tmp_path)
    assert command == "serve"
    volume, installed = Path(env["NLK_DATA"]), tmp_path / "python/bin" / program
    assert volume.is_dir()
    with Server(volume, *options, "--host", "127.0.0.1", env=env, command=[installed]) as server:
        [anna] = server.table(start=False)
        assert server.http("/web/main.js")[0] == server.http("/api/rules/ja")[0] == 200
        assert server.http("/metrics")[0] == 404
        server.kill()
        assert anna.again(server.start()).table["you"] == anna.table["you"]
