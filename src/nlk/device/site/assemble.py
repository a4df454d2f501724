"""Put a build together, in memory."""

import hashlib
from dataclasses import dataclass

from nlk.client.document import build_folder, static_document
from nlk.client.files import compact_json
from nlk.device.compiler import MODULE_FILE, engine_module
from nlk.device.site import sources
from nlk.device.site.manifest import manifest_files
from nlk.device.site.pyodide import pyodide_files
from nlk.device.site.service_worker import SERVICE_WORKER, service_worker_script

FORMAT = 1
LISTING = "files.json"


@dataclass(frozen=True, slots=True)
class Build:
    """The app as files: its ``id``, and the ``files`` by their paths."""

    id: str
    files: dict[str, bytes]


def runtime_files() -> dict[str, bytes]:
    """What the device's worker loads, by its path in the runtime folder."""
    files = {f"pyodide/{name}": data for name, data in pyodide_files().items()}
    return files | {"nlk.zip": sources.python_archive(), MODULE_FILE: engine_module()}


def assemble(client: dict[str, bytes], runtime: dict[str, bytes]) -> Build:
    files = {f"web/{path}": data for path, data in client.items()}
    files |= {f"runtime/{path}": data for path, data in runtime.items()}
    listed = {
        path: {"sha256": hashlib.sha256(data).hexdigest(), "size": len(data)}
        for path, data in sorted(files.items())
    }
    listing = {"format": FORMAT, "sources": sources.sources_digest(), "files": listed}
    files[LISTING] = compact_json(listing)
    build_id = hashlib.sha256(files[LISTING]).hexdigest()[:12]
    files = {f"{build_folder(build_id)}/{path}": data for path, data in files.items()}
    files |= manifest_files() | {SERVICE_WORKER: service_worker_script()}
    return Build(build_id, files | {"index.html": static_document(build_id).encode()})
