import os
import re
import subprocess
import sys
import time
from importlib import metadata
from pathlib import Path
from types import SimpleNamespace

import pytest
from llvmlite import binding

from nlk.kernel import cache
from nlk.kernel.cache import SOURCES, cache_folder, cache_key

PACKAGE = Path(cache.__file__).parents[1]


@pytest.fixture(autouse=True)
def _no_overrides(monkeypatch):
    for name in ("NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES", "NUMBA_ENABLE_AVX"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    "source", ["kernel/bits.py", "engine/search/tree.py", "rules/view.py", "training/selfplay.py"]
)
def test_a_change_to_a_source_changes_the_key(tmp_path, monkeypatch, source):
    monkeypatch.setattr(cache, "_PACKAGE", tmp_path)
    (tmp_path / source).parent.mkdir(parents=True)
    keys = []
    for text in "aba":
        (tmp_path / source).write_text(text)
        keys.append(cache_key())
    assert keys[0] == keys[2] != keys[1]


def test_the_key_covers_all_compiled_code_and_what_it_imports():
    used = set()
    for path in PACKAGE.rglob("*.py"):
        if re.search("^@(compiled|inlined|internal)$", text := path.read_text("utf-8"), re.M):
            used |= {path.relative_to(PACKAGE).parts[0], *re.findall(r"from nlk\.(\w+)", text)}
    assert used == set(SOURCES)


@pytest.mark.parametrize("library", ["numba", "llvmlite", "numpy"])
def test_another_version_of_a_library_changes_the_key(monkeypatch, library):
    before, version = cache_key(), metadata.version
    monkeypatch.setattr(metadata, "version", lambda name: "0" if name == library else version(name))
    assert cache_key() != before


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("get_host_cpu_name", "other"),
        ("get_host_cpu_features", SimpleNamespace(flatten=lambda: "+other")),
    ],
)
def test_another_processor_changes_the_key_unless_the_code_is_generic(
    monkeypatch, question, answer
):
    def keys():
        with monkeypatch.context() as patch:
            patch.setenv("NUMBA_CPU_NAME", "generic")
            generic = cache_key()
        return cache_key(), generic

    native, generic = keys()
    monkeypatch.setattr(binding, question, lambda: answer)
    assert keys()[0] != native
    assert keys()[1] == generic


@pytest.mark.parametrize("setting", ["CPU_NAME=other", "CPU_FEATURES=", "ENABLE_AVX=0"])
def test_numbas_overrides_change_the_key(monkeypatch, setting):
    before = cache_key()
    monkeypatch.setenv(*f"NUMBA_{setting}".split("="))
    assert cache_key() != before


def test_asking_whether_it_is_compiled_does_not_import_numba(tmp_path):
    code = "import sys, nlk.engine; print(nlk.engine.is_compiled(), 'numba' in sys.modules)"
    env = os.environ | {"NLK_CACHE": str(tmp_path)}
    output = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert output.split() == ["False", "False"]


@pytest.mark.parametrize(
    ("days", "kept"), [((9, 10, 11, 12, 13), 3), ((0.1, 0.2, 0.3, 0.4, 9), 4), ((400,), 1)]
)
def test_a_new_folder_removes_stale_ones_and_nothing_else(tmp_path, monkeypatch, days, kept):
    def folder(name, entry, days_unused):
        (tmp_path / name / entry).mkdir(parents=True)
        os.utime(tmp_path / name, (time.time() - days_unused * 86400,) * 2)
        return tmp_path / name

    monkeypatch.setenv("NLK_CACHE", str(tmp_path))
    ours = [folder(f"{n:016x}", "kernel_" + "0" * 40, unused) for n, unused in enumerate(days)]
    foreign = [folder("f" * 16, "photos", 500), folder("letters", "compiled", 500)]
    new = cache_folder.__wrapped__()
    assert set(tmp_path.iterdir()) == {new, *ours[:kept], *foreign}
