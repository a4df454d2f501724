"""What makes a build installable: its web app manifest and icons."""

from pathlib import Path

from nlk.client.document import MANIFEST
from nlk.client.files import compact_json
from nlk.languages import texts

ICONS = Path(__file__).with_name("icons")  # tools/icons.py draws them.


def manifest_files() -> dict[str, bytes]:
    """They are not in a build's own folder: a phone may question every change of their URLs."""
    icons = [("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable")]
    # It has no "id". That would be read from the host's root, and make one app of two on a host.
    manifest = {
        "name": "NLK",
        "short_name": "NLK",
        "description": texts("en")["home.lead"],
        "lang": "en",
        "categories": ["games"],
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "theme_color": "#17503f",
        "background_color": "#17503f",
        "icons": [
            {"src": f"icons/{name}.png", "sizes": f"{n}x{n}", "type": "image/png", "purpose": use}
            for name, n, use in icons
        ],
    }
    files = {f"icons/{path.name}": path.read_bytes() for path in sorted(ICONS.glob("*.png"))}
    return files | {MANIFEST: compact_json(manifest)}
