"""What a build takes from the installed nlk: the Python that runs on the device."""

import hashlib
import io
import zipfile

from nlk.client.files import files_in
from nlk.web import WEB

_PACKAGE = WEB.parent
_ON_DEVICE = (
    *("__init__.py", "compat.py", "rules/", "record/", "display/"),
    *("kernel/", "engine/", "bots/", "review/", "table/", "api/", "device/"),
)
# What needs the catalogue, the builder, and the Numba source and the network behind engine.wasm.
_NOT_ON_DEVICE = (
    "review/page.py",
    "table/season_csv.py",
    "device/site/",
    "device/compiler/",
    "engine/entry_points.py",
    "engine/native.py",
    "engine/workload.py",
    "engine/network",
    "engine/search/",
    "engine/solver/",
)


def python_archive() -> bytes:
    """A zip file of the package ``nlk``, cut down to what runs on the device."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in files_in(_PACKAGE):
            name = path.relative_to(_PACKAGE).as_posix()
            if name.startswith(_ON_DEVICE) and not name.startswith(_NOT_ON_DEVICE):
                entry = zipfile.ZipInfo(f"nlk/{name}")  # With no date, so that builds are equal.
                entry.create_system, entry.external_attr = 3, 0o644 << 16
                archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED, 9)
    return buffer.getvalue()


def sources_digest() -> str:
    """A hash of the installed nlk, by which a server knows a build made from the same sources."""
    digest = hashlib.sha256()
    for path in files_in(_PACKAGE):
        digest.update(f"\0{path.relative_to(_PACKAGE).as_posix()}\0".encode() + path.read_bytes())
    return digest.hexdigest()
