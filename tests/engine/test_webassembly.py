"""What the WebAssembly build needs and can be tried without it. tests/app has the rest."""

import math
import shutil

import numpy as np
import pytest

from nlk import NlkError
from nlk.device import compiler
from nlk.engine.driver import ending
from nlk.engine.native import NativeCore
from nlk.engine.network.exponential import portable_exp
from nlk.kernel.jit import compiled
from tests.helpers import shedding


@compiled
def exp(x):
    return portable_exp(x)


def test_the_portable_exp_is_right_to_the_last_place():
    for x in np.linspace(-60, 60, 999, dtype=np.float32):
        assert exp(x) == np.float32(math.exp(x))


def test_one_core_solves_each_ending_as_a_new_one_would():
    large = shedding("7c 9c Jc 8d Td Qd 7h|8c Tc Qc 7d 9d Jd 8h||", table="7s", size=3).position
    core = NativeCore()
    for position in (large, shedding("7c 9c 8d|8c 7d||").position, large):
        assert ending.solve(core, position, 10**6) == ending.solve(NativeCore(), position, 10**6)


@pytest.fixture
def sources(tmp_path, monkeypatch):
    """A copy of the package, which the compiler takes for its own, and an empty cache."""
    unneeded = shutil.ignore_patterns("__pycache__", "web")
    shutil.copytree(compiler._PACKAGE, tmp_path / "nlk", ignore=unneeded)
    key = compiler.source_key()
    monkeypatch.setattr(compiler, "_PACKAGE", tmp_path / "nlk")
    monkeypatch.setenv("NLK_CACHE", str(tmp_path / "cache"))
    assert compiler.source_key() == key
    return tmp_path / "nlk"


@pytest.mark.parametrize(
    "source", ["kernel/bits.py", "engine/network.npz", "device/compiler/exports.py"]
)
def test_it_compiles_again_only_when_a_source_changes(sources, tmp_path, monkeypatch, source):
    monkeypatch.setattr(compiler, "_compile", iter([b"first", b"second"]).__next__)
    assert [compiler.build_engine(tmp_path / to).read_bytes() for to in "ab"] == [b"first"] * 2
    (sources / source).write_bytes(b"changed")
    assert compiler.build_engine(tmp_path / "a").read_bytes() == b"second"


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data.replace(b"rs", b"sr")])
def test_a_damaged_module_in_the_cache_is_made_again(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("NLK_CACHE", str(tmp_path))
    monkeypatch.setattr(compiler, "_compile", iter([b"first", b"second"]).__next__)
    compiler.engine_module()
    [cached] = tmp_path.rglob("*.wasm")
    cached.write_bytes(damage(cached.read_bytes()))
    assert [compiler.engine_module() for _ in range(2)] == [b"second"] * 2


def test_a_missing_linker_is_named_with_the_command_that_installs_it(tmp_path, monkeypatch):
    monkeypatch.setattr("nlk.extras.find_spec", lambda module: None)
    with pytest.raises(NlkError, match=r"needs ziglang.*pip install '\.\[site\]'"):
        compiler.build_engine(tmp_path)
