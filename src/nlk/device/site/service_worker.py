"""Join the service worker's modules into the one classic script that every browser can run."""

import re
from pathlib import Path

from nlk.client.files import SERVICE_WORKER_MODULES
from nlk.web import WEB

SERVICE_WORKER = "sw.js"

_IMPORT = re.compile(r'^import \{[\w\s,]*\} from "([^"]+)";\n', re.M)
_EXPORT = re.compile(r"^export ", re.M)


def service_worker_script() -> bytes:
    sources: dict[Path, str] = {}

    def add(module: Path) -> None:
        """After all that it imports."""
        source = module.read_text("utf-8")
        for imported in _IMPORT.findall(source):
            add((module.parent / imported).resolve())
        sources.setdefault(module, _EXPORT.sub("", _IMPORT.sub("", source)))

    add(WEB / SERVICE_WORKER_MODULES / "main.js")
    return "\n".join(['"use strict";\n', *sources.values()]).encode()
