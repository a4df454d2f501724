"""What a build takes from the installed nlk: the client, and the Python that runs on the device."""

import hashlib
import io
import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from markdown_it import MarkdownIt

from nlk.device.site.service_worker import MODULES
from nlk.languages import LANGUAGES, PARTS, browser_texts, rules_text
from nlk.web import WEB

_PACKAGE = WEB.parent
_ON_DEVICE = (
    *("__init__.py", "compat.py", "rules/", "record/", "display/"),
    *("kernel/", "engine/", "bots/", "review/", "table/", "api/", "device/"),
)
# The builder, a saved review's page, and the Numba source and the network behind engine.wasm.
_NOT_ON_DEVICE = (
    "review/page.py",
    "device/site/",
    "device/compiler/",
    "engine/entry_points.py",
    "engine/native.py",
    "engine/workload.py",
    "engine/network",
    "engine/search/",
    "engine/solver/",
)
# A first visit is often by a table's link, so that page is spared the styles of the others.
_NOT_AT_A_TABLE = re.compile(r"style/(adviser|history|progress|review|screen)")
_CLIENT_SUFFIXES = (".js", ".css", ".json", ".svg")
# A comment that has its lines to itself. No string of the client's spans lines.
_COMMENT = re.compile(rb"^ *(//.*|/\*((?!\*/)[\s\S])*\*/)$", re.M)


def rules_html(language: str) -> str:
    return str(MarkdownIt().render(rules_text(language)))


def client_files() -> dict[str, bytes]:
    """All that a browser loads of the client, by its path in a build's ``web`` folder."""
    files = {
        path.relative_to(WEB).as_posix(): _without_comments(path)
        for path in _files_in(WEB)
        if path.suffix in _CLIENT_SUFFIXES and not path.is_relative_to(WEB / MODULES)
    }
    sheets = {name: files.pop(name) for name in list(files) if name.startswith("style/")}
    files |= _style_sheets(sheets)
    for language in LANGUAGES:
        for part in PARTS:
            files[f"lang/{language}.{part}.json"] = compact_json(browser_texts(language, part))
        files[f"rules/{language}.json"] = compact_json(rules_html(language))
    return files


def python_archive() -> bytes:
    """A zip file of the package ``nlk``, cut down to what runs on the device."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in _files_in(_PACKAGE):
            name = path.relative_to(_PACKAGE).as_posix()
            if name.startswith(_ON_DEVICE) and not name.startswith(_NOT_ON_DEVICE):
                entry = zipfile.ZipInfo(f"nlk/{name}")  # With no date, so that builds are equal.
                entry.create_system, entry.external_attr = 3, 0o644 << 16
                archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED, 9)
    return buffer.getvalue()


def sources_digest() -> str:
    """A hash of the installed nlk, by which a server knows a build made from the same sources."""
    digest = hashlib.sha256()
    for path in _files_in(_PACKAGE):
        digest.update(f"\0{path.relative_to(_PACKAGE).as_posix()}\0".encode() + path.read_bytes())
    return digest.hexdigest()


def compact_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _style_sheets(sheets: dict[str, bytes]) -> dict[str, bytes]:
    """Those that the document links, and the joined ones that other pages add."""
    document = (WEB / "index.html").read_text("utf-8")
    linked = {name: data for name, data in sheets.items() if f'"web/{name}"' in document}
    at_table = (data for name, data in sheets.items() if not _NOT_AT_A_TABLE.match(name))
    joined = {"style/all.css": b"".join(sheets.values()), "style/table.css": b"".join(at_table)}
    return linked | joined


def _without_comments(path: Path) -> bytes:
    """They and the indents would be a fifth of a first visit. Every line keeps its number."""
    data = path.read_bytes()
    if path.suffix not in (".js", ".css"):
        return data
    bare = _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), data)
    return re.sub(rb"\n +", b"\n", bare)


def _files_in(folder: Path) -> Iterator[Path]:
    """In a fixed order, and without what Python, editors and file managers leave behind."""
    for path in sorted(folder.iterdir(), key=lambda path: path.name):
        if not (path.name.startswith((".", "__pycache__")) or path.name.endswith("~")):
            yield from _files_in(path) if path.is_dir() else [path]
