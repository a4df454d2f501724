"""A build on disk. Writing one harms neither the build before it nor anyone else's files."""

import hashlib
import json
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from nlk.client.document import MANIFEST, build_folder, named_build
from nlk.device.site.assemble import LISTING, Build
from nlk.device.site.service_worker import SERVICE_WORKER
from nlk.device.site.sources import sources_digest
from nlk.record.drafts import draft_in
from nlk.rules import NlkError

# An empty file, there while a build is moved into place. By it a half-moved one is known as ours.
_UNFINISHED = ".nlk-building"
_BUILD_FOLDER = re.compile(build_folder("[0-9a-f]{12}"))


@dataclass(frozen=True, slots=True)
class BuiltApp:
    """A build for a server to give: the ``folder`` that it is in, and its ``id``."""

    folder: Path
    id: str


def open_build(folder: Path) -> BuiltApp:
    """The build in a folder, if it is whole and was made by this very nlk."""
    again = f"Run: nlk site {folder}"
    try:
        if not (build_id := _current_build(folder)):
            raise NlkError(f"{folder} holds no build of the app. {again}")
        own = folder / build_folder(build_id)
        listing = json.loads(_read_sound(own / LISTING, build_id))
        if listing["sources"] != sources_digest():
            raise NlkError(f"the build in {folder} was made by another version of nlk. {again}")
        for name, listed in listing["files"].items():
            _read_sound(own / name, listed["sha256"])
        for name in (SERVICE_WORKER, MANIFEST):
            (folder / name).stat()
    except OSError as error:
        raise NlkError(f"cannot use {error.filename}: {error.strerror}. {again}") from None
    return BuiltApp(folder.resolve(), build_id)


def check_destination(folder: Path) -> None:
    """Refuse a folder that holds anything but an earlier build, or hidden files such as .git."""
    with _explained(folder):
        if not folder.exists() or _current_build(folder) or (folder / _UNFINISHED).exists():
            return
        if others := sorted(path.name for path in folder.iterdir() if path.name[0] != "."):
            raise NlkError(
                f"{folder} holds {others[0]} and is not an earlier build; "
                "choose a new or empty folder"
            )


def write_build(build: Build, folder: Path) -> None:
    """Write it beside the earlier build, and then switch by replacing index.html.

    The earlier build's files stay until the next time, for the pages that are open.
    """
    check_destination(folder)
    earlier = _current_build(folder)
    with _explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with draft_in(folder) as staging:
            for name, data in build.files.items():
                (staging / name).parent.mkdir(parents=True, exist_ok=True)
                (staging / name).write_bytes(data)
            (folder / _UNFINISHED).touch()
            for name in sorted(build.files, key=lambda name: name == "index.html"):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (staging / name).replace(folder / name)
        (folder / _UNFINISHED).unlink()
        if earlier != build.id:
            _remove_builds(folder, keep={build.id, earlier})


def _read_sound(path: Path, sha256: str) -> bytes:
    data = path.read_bytes()
    if not hashlib.sha256(data).hexdigest().startswith(sha256):
        raise OSError(0, "it has changed since it was built", str(path))
    return data


def _remove_builds(folder: Path, keep: set[str | None]) -> None:
    kept = {build_folder(build_id) for build_id in keep if build_id}
    for path in folder.iterdir():
        is_ours = _BUILD_FOLDER.fullmatch(path.name) and (path / LISTING).exists()
        if is_ours and path.name not in kept:
            shutil.rmtree(path)


def _current_build(folder: Path) -> str | None:
    index = folder / "index.html"
    return named_build(index.read_text("utf-8", "replace")) if index.is_file() else None


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise NlkError(f"cannot build in {folder}: {error.strerror or error}") from None
