"""The one HTML document, as a file host and a server give it, and its content security policy."""

import re

from nlk.web import WEB

MANIFEST = "manifest.webmanifest"

_BASE = '<base href="/" />'
_BUILD = re.compile(r'<meta name="nlk-build" content="([0-9a-f]{12})"')


def build_folder(build_id: str) -> str:
    return f"app-{build_id}"


def security_policy(with_app: bool) -> str:
    """It ends with ``connect-src``, so that a server can add its sockets."""
    scripts = " 'wasm-unsafe-eval'; worker-src 'self'; manifest-src 'self'" if with_app else ""
    return (
        f"default-src 'none'; script-src 'self'{scripts}; style-src 'self'; img-src 'self'; "
        "base-uri 'self'; form-action 'self'; connect-src 'self'"
    )


def server_document(prefix: str, build_id: str | None, client_folder: str) -> str:
    """A server gives it at every page's address, so it names its base.

    Without a build, the client's files are in ``client_folder``.
    """
    folder = build_folder(build_id) if build_id else client_folder
    return _document([f'<base href="{prefix}/" />'], build_id, folder)


def static_document(build_id: str) -> str:
    """A file host sets no headers, so the document carries them."""
    tags = [
        f'<meta http-equiv="Content-Security-Policy" content="{security_policy(True)}" />',
        '<meta name="referrer" content="same-origin" />',
        '<meta name="nlk-host" content="files" />',
    ]
    return _document(tags, build_id, build_folder(build_id))


def named_build(document: str) -> str | None:
    """The id of the build that a document loads."""
    match = _BUILD.search(document)
    return match[1] if match else None


def _document(tags: list[str], build_id: str | None, folder: str) -> str:
    document = (WEB / "index.html").read_text("utf-8").replace('="web/', f'="{folder}/web/')
    if build_id:
        tags = [
            *tags,
            f'<meta name="nlk-build" content="{build_id}" />',
            f'<link rel="manifest" href="{MANIFEST}" />',
            '<link rel="apple-touch-icon" href="icons/apple.png" />',
        ]
    return document.replace(_BASE, "\n    ".join(tags))
