"""The client's scripts, style sheets and texts, made small for the way to a browser."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from markdown_it import MarkdownIt

from nlk.languages import LANGUAGES, PARTS, browser_texts, rules_text
from nlk.web import WEB

# These are joined into one script, and never loaded by themselves.
SERVICE_WORKER_MODULES = "app/service-worker/"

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
        for path in files_in(WEB)
        if path.suffix in _CLIENT_SUFFIXES and not path.is_relative_to(WEB / SERVICE_WORKER_MODULES)
    }
    sheets = {name: files.pop(name) for name in list(files) if name.startswith("style/")}
    files |= _style_sheets(sheets)
    for language in LANGUAGES:
        for part in PARTS:
            files[f"lang/{language}.{part}.json"] = compact_json(browser_texts(language, part))
        files[f"rules/{language}.json"] = compact_json(rules_html(language))
    return files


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


def files_in(folder: Path) -> Iterator[Path]:
    """In a fixed order, and without what Python, editors and file managers leave behind."""
    for path in sorted(folder.iterdir(), key=lambda path: path.name):
        if not (path.name.startswith((".", "__pycache__")) or path.name.endswith("~")):
            yield from files_in(path) if path.is_dir() else [path]
