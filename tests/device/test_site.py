"""``nlk site`` and ``nlk serve --site``, with a small stand-in for the runtime.

The real one, and all that a browser does with a build, are for tests/app.
"""

import io
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from nlk import NlkError
from nlk.cli import main
from nlk.client.files import client_files
from nlk.device.site import pyodide, sources
from nlk.device.site.assemble import assemble
from nlk.device.site.folder import open_build, write_build
from tests.server.harness import Server

CLIENT = client_files()


def build(engine=b"1"):
    return assemble(CLIENT, {"engine.wasm": engine})


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_the_id_follows_from_the_sources():
    again = assemble(client_files(), {"engine.wasm": b"1"})
    assert again == build()
    assert again.id != build(b"2").id
    assert {entry.date_time[0] for entry in archive().infolist()} == {1980}


def archive():
    return zipfile.ZipFile(io.BytesIO(sources.python_archive()))


def test_the_devices_python_needs_nothing_but_itself(tmp_path):
    archive().extractall(tmp_path)
    script = """import sys; sys.path.append(sys.argv[1])
import nlk.device.preload as device; device.preload(); print(*sys.modules)"""
    loaded = subprocess.check_output(
        [sys.executable, "-S", "-I", "-c", script, tmp_path], text=True
    )
    assert {Path(unused).stem for unused in pyodide.UNUSED}.isdisjoint(loaded.split())
    assert [name for name in archive().namelist() if re.search("/(server|site|cli)/", name)] == []


def test_the_page_and_manifest_name_only_files_of_the_build_and_by_relative_paths():
    files = build().files
    page = files["index.html"].decode()
    icons = json.loads(files["manifest.webmanifest"])["icons"]
    named = [*re.findall(r'(?:href|src)="([^"]*)"', page), *(icon["src"] for icon in icons)]
    assert len(named) > 10
    assert [name for name in named if name not in files] == []
    assert page.index("Content-Security-Policy") < page.index("<link")


@pytest.mark.node
def test_scripts_still_parse_when_joined_or_without_their_comments():
    files = build().files
    modules = {name: data.decode() for name, data in files.items() if name.endswith(".js")}
    script = """const vm = require("vm"), all = JSON.parse(require("fs").readFileSync(0));
      new vm.Script(all["sw.js"]);
      for (const [identifier, text] of Object.entries(all))
        new vm.SourceTextModule(text, { identifier });"""
    command = ["node", "--experimental-vm-modules", "-e", script]
    subprocess.run(command, input=json.dumps(modules).encode(), check=True)


def test_a_new_build_keeps_the_one_before_and_whatever_else_is_there(tmp_path):
    (tmp_path / ".git").mkdir()
    builds = [build(bytes([number])) for number in range(3)]
    write_build(builds[0], tmp_path)
    (tmp_path / "CNAME").write_bytes(b"cards.example")
    for one in (builds[1], builds[2], builds[2]):
        write_build(one, tmp_path)
    assert files_in(tmp_path) == builds[1].files | builds[2].files | {"CNAME": b"cards.example"}
    assert (tmp_path / ".git").is_dir()


@pytest.mark.parametrize("name", ["index.html", "notes.txt"])
def test_a_folder_that_is_no_build_is_refused(tmp_path, name):
    (tmp_path / name).write_bytes(b"Mine \xff")
    for place, complaint in ((tmp_path, "is not an earlier build"), (tmp_path / name, "is a file")):
        assert complaint in CliRunner().invoke(main, ["site", str(place)]).stderr
    assert files_in(tmp_path) == {name: b"Mine \xff"}


@pytest.mark.parametrize("has_earlier", [True, False])
@pytest.mark.parametrize("failing", ["write_bytes", "replace"])
def test_a_build_that_fails_leaves_the_old_one_whole(tmp_path, monkeypatch, failing, has_earlier):
    if has_earlier:
        write_build(build(), tmp_path)
    real = getattr(Path, failing)

    def until_the_page(path, argument):
        if path.name == "index.html":
            raise OSError(28, "No space left on device")
        return real(path, argument)

    with monkeypatch.context() as patch:
        patch.setattr(Path, failing, until_the_page)
        with pytest.raises(NlkError, match="No space left"):
            write_build(build(b"2"), tmp_path)
    if has_earlier:
        assert open_build(tmp_path).id == build().id
    write_build(build(b"3"), tmp_path)
    assert open_build(tmp_path).id == build(b"3").id
    assert build(b"2").id not in str(list(tmp_path.iterdir()))


def test_a_server_refuses_a_build_that_is_missing_damaged_or_another_nlks(tmp_path, monkeypatch):
    def complaint():
        with pytest.raises(NlkError, match="Run: nlk site") as refused:
            open_build(tmp_path)
        return str(refused.value)

    assert "holds no build" in complaint()
    write_build(build(), tmp_path)
    next(tmp_path.rglob("engine.wasm")).write_bytes(b"?")
    assert "engine.wasm: it has changed" in complaint()
    with monkeypatch.context() as patch:
        patch.setattr(sources, "sources_digest", lambda: "another")
        write_build(build(), tmp_path)
    assert "another version of nlk" in complaint()


@pytest.mark.parametrize("with_build", [True, False])
def test_a_server_allows_the_worker_only_with_a_build(tmp_path, with_build):
    made, options = build(), ["--public-url", "https://cards.example/club"]
    write_build(made, tmp_path / "site")
    (tmp_path / "site/secret.txt").write_text("Not the app's.")
    options += ["--site", tmp_path / "site"] if with_build else []
    with Server(tmp_path / "tables", *options) as server:
        _, page, headers = server.http("/club/t/BCDFGH")
        assert b'<base href="/club/"' in page
        assert (made.id.encode() in page) == with_build
        assert ("wasm-unsafe-eval" in headers["Content-Security-Policy"]) == with_build
        for name in ("sw.js", "icons/192.png", f"app-{made.id}/runtime/engine.wasm"):
            status, body, headers = server.http(f"/club/{name}")
            assert (status, body) == ((200, made.files[name]) if with_build else (404, body))
            assert ("immutable" in headers["Cache-Control"]) == (with_build and "app-" in name)
        for name in ("secret.txt", f"app-{made.id}/%2e%2e/secret.txt"):
            assert server.http(f"/club/{name}")[0] == 404
        assert server.http("/club/web/main.js")[0] == 200
