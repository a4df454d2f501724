"""A review as one HTML file. It holds the browser client's own modules, so it needs no server."""

import base64
import gzip
import json
import posixpath
import re
from dataclasses import asdict

from nlk.display import Replay
from nlk.languages import LANGUAGES, browser_texts
from nlk.review.findings import Review
from nlk.review.saved_answers import saved_answers
from nlk.rules import Deal
from nlk.web import WEB

_ENTRY = "coach/saved.js"
_IMPORT = re.compile(r'(?<=from ")\.[^"]+(?=";)')


def as_page(
    replay: Replay, deal: Deal, review: Review, seat: int | None = None, language: str | None = None
) -> str:
    """The page opens with the verdict on ``seat``, or without one on the loser.

    It speaks ``language``, or without one that of the reader's browser.
    """
    texts = {name: browser_texts(name) for name in LANGUAGES}
    answers = gzip.compress(json.dumps(saved_answers(deal, review)).encode(), mtime=0)
    data: dict[str, object] = {"replay": replay, "review": review, "seat": seat, "texts": texts}
    data["answers"] = base64.b64encode(answers).decode()
    style = "\n".join(path.read_text("utf-8") for path in sorted((WEB / "style").glob("*.css")))
    return f"""<!doctype html>
<html lang="{language or "en"}" data-language="{language or ""}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>NLK</title>
<style>{style}</style>
<script type="application/json" id="saved">{_in_script(data)}</script>
<script type="importmap">{_in_script({"imports": _modules()})}</script>
<script type="module">import "{_ENTRY}";</script>
<body></body>
</html>
"""


def _in_script(data: object) -> str:
    # A name such as </script> must stay text.
    return json.dumps(data, separators=(",", ":"), default=asdict).replace("<", "\\u003c")


def _modules() -> dict[str, str]:
    """The entry and all that it imports, each as a data URL under its path in the client."""
    modules, waiting = dict[str, str](), [_ENTRY]
    while waiting:
        if (name := waiting.pop()) not in modules:
            source = (WEB / name).read_text("utf-8")
            for relative in set(_IMPORT.findall(source)):
                waiting.append(posixpath.normpath(f"{name}/../{relative}"))
                source = source.replace(f'from "{relative}"', f'from "{waiting[-1]}"')
            encoded = base64.b64encode(source.encode()).decode()
            modules[name] = f"data:text/javascript;charset=utf-8;base64,{encoded}"
    return modules
