"""Install the lowest version that ``pyproject.toml`` allows of each dependency, and test on those.

``python -m tests.packages.lowest`` takes what every user gets, and runs a few tests that between
them use every one of those libraries. With arguments, it takes the extras too, and passes the
arguments to pytest, as in ``python -m tests.packages.lowest tests/adapters``.
"""

import json
import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
UV = [sys.executable, "-m", "uv"]
TEST_TOOLS = ("hypothesis", "jsonschema", "openapi-spec-validator", "pytest", "pytest-xdist")
COMPILE = "from nlk import engine; engine.start(wait=True); assert engine.is_compiled()"
TELLING_TESTS = (
    # Numba and NumPy.
    "tests/engine/test_facade.py",
    "tests/kernel/test_damage.py",
    # pydantic, Starlette, uvicorn, websockets, segno and Prometheus's client.
    "tests/server/test_released_api.py",
    "tests/server/test_outsiders.py::test_the_published_schemas_are_valid_and_true",
    "tests/server/test_doors.py",
    # psutil.
    "tests/server/test_lan.py",
    # Click, Rich, markdown-it and platformdirs.
    "tests/cli/test_languages.py",
    "tests/cli/test_escapes.py",
    # cloudpickle.
    "tests/bots/test_travelling.py",
)


def install(home, with_extras):
    """Returns the new environment's Python."""
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    tools = [n for n in PROJECT["optional-dependencies"]["test"] if name_of(n) in TEST_TOOLS]
    wanted = ["-r", "pyproject.toml", *(["--extra", "test"] if with_extras else tools)]
    subprocess.run([*UV, "venv", "--quiet", "--python", sys.executable, home], check=True)
    lowest = ["pip", "install", "--quiet", "--python", python, "--resolution", "lowest-direct"]
    subprocess.run([*UV, *lowest, *wanted], cwd=ROOT, check=True)
    return python


def name_of(requirement):
    return canonicalize_name(Requirement(requirement).name)


def untrue_bounds(python):
    """Another library may rule out the version that we name, which then goes untested."""
    listing = subprocess.check_output([*UV, "pip", "list", "-q", "-p", python, "--format=json"])
    installed = {canonicalize_name(one["name"]): one["version"] for one in json.loads(listing)}
    return [
        f"{need} gets {installed[name_of(need)]}"
        for need in PROJECT["dependencies"]
        for bound in Requirement(need).specifier
        if bound.operator == ">=" and Version(bound.version) != Version(installed[name_of(need)])
    ]


def main(arguments):
    with tempfile.TemporaryDirectory() as scratch:
        python = install(Path(scratch, "venv"), with_extras=bool(arguments))
        if untrue := untrue_bounds(python):
            return f"These are not the lowest versions that can be had: {'; '.join(untrue)}"
        env = os.environ | {"PYTHONPATH": str(ROOT / "src"), "NLK_CACHE": f"{scratch}/cache"}
        subprocess.run([python, "-c", COMPILE], env=env, check=True)  # So no test waits for it.
        pytest = [python, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
        return subprocess.call([*pytest, *(arguments or TELLING_TESTS)], cwd=ROOT, env=env)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
