"""The one pinned release of Pyodide: fetched by the user's own npm, checked, and kept."""

import base64
import gzip
import hashlib
import io
import json
import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

from nlk.kernel.cache import cache_root
from nlk.rules import NlkError

VERSION = "314.0.7"
# As `npm view pyodide@VERSION dist.integrity` prints it.
INTEGRITY = (
    "sha512-0YvXxEhfEdpLfb/XkM2BFAeMROq0iMUX2bzzH9pOttyMcWkwq+"
    "HbE5uyuGD82LN7y2q+SNvi/6V5JEsOlD2R1A=="
)
_ARCHIVE = f"pyodide-{VERSION}.tgz"
# Each file's name in the package and in a build. Many hosts give .mjs a type that browsers refuse.
_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "python_stdlib.zip": "python_stdlib.zip",
    "pyodide-lock.json": "pyodide-lock.json",
}
# The largest parts of the standard library that neither Pyodide's start nor nlk imports.
UNUSED = (
    *("_pyrepl/", "email/", "http/", "multiprocessing/", "unittest/", "wsgiref/", "xml/"),
    *("xmlrpc/", "doctest.py", "pdb.py", "pickletools.py"),
)
_NOTICE = f"""\
This folder holds Pyodide {VERSION}, from the npm package "pyodide". Its two modules are renamed
from .mjs to .js, its WebAssembly is compressed with gzip, the list of optional packages in
pyodide-lock.json is emptied, and some unused modules are left out of python_stdlib.zip.

Pyodide is the work of its contributors and Mozilla. It is subject to the terms of the Mozilla
Public License, v. 2.0, which you can obtain at https://mozilla.org/MPL/2.0/.
Its source code is at https://github.com/pyodide/pyodide/tree/{VERSION}.

It contains Python, Copyright (c) 2001 Python Software Foundation; All Rights Reserved, under the
PSF License Version 2. That licence, and those of the software that Python includes, are at
https://docs.python.org/3/license.html. It is compiled with Emscripten, under the MIT licence:
https://github.com/emscripten-core/emscripten/blob/main/LICENSE.
"""


def pyodide_files() -> dict[str, bytes]:
    """What a browser needs of Pyodide, by file name, and the notice of its licence."""
    files = {"NOTICE.txt": _NOTICE.encode()}
    with tarfile.open(fileobj=io.BytesIO(archive())) as package:
        for theirs, ours in _FILES.items():
            member = package.extractfile(f"package/{theirs}")
            assert member, "the archive's hash was checked"
            files[ours] = member.read()
    lock = json.loads(files["pyodide-lock.json"])
    files["pyodide-lock.json"] = json.dumps({**lock, "packages": {}}).encode()
    files["python_stdlib.zip"] = _without_unused(files["python_stdlib.zip"])
    # Not every host compresses. The name is not .gz, which some would unpack on the way.
    files["pyodide.asm.wasm.packed"] = gzip.compress(files.pop("pyodide.asm.wasm"), 9, mtime=0)
    return files


def archive() -> bytes:
    """The npm package, from the cache folder if a sound copy is there."""
    kept = cache_root() / _ARCHIVE
    with suppress(OSError):
        if _integrity(data := kept.read_bytes()) == INTEGRITY:
            return data
    data = _fetch()
    if (found := _integrity(data)) != INTEGRITY:
        raise NlkError(
            f"the {_ARCHIVE} that npm fetched is not the published one: its hash is {found}, "
            f"not {INTEGRITY}. Check which registry `npm config get registry` names."
        )
    with suppress(OSError):  # With no cache folder, the next build fetches it again.
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(data)
    return data


def _without_unused(library: bytes) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(library)) as whole, zipfile.ZipFile(buffer, "w") as cut:
        for entry in whole.infolist():
            if not entry.filename.startswith(UNUSED):
                cut.writestr(entry, whole.read(entry), compresslevel=9)
    return buffer.getvalue()


def _fetch() -> bytes:
    npm = shutil.which("npm")
    if not npm:
        raise NlkError(
            "this needs npm, which fetches Pyodide. Install it with `sudo apt install npm` "
            "(Debian, Ubuntu), `brew install node` (macOS) or `winget install OpenJS.NodeJS.LTS`."
        )
    with tempfile.TemporaryDirectory() as folder:
        command = [npm, "pack", f"pyodide@{VERSION}", "--loglevel=error", "--pack-destination"]
        done = subprocess.run(
            [*command, folder], stdin=subprocess.DEVNULL, capture_output=True, errors="replace"
        )
        fetched = Path(folder) / _ARCHIVE
        if done.returncode or not fetched.exists():
            raise NlkError(f"npm could not fetch Pyodide {VERSION}:\n{done.stderr.strip()}")
        return fetched.read_bytes()


def _integrity(data: bytes) -> str:
    return f"sha512-{base64.b64encode(hashlib.sha512(data).digest()).decode()}"
