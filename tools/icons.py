"""Draw the app's icons from the client's SVG, with Chromium: ``python -m tools.icons``."""

import io
import shutil

from PIL import Image
from playwright.sync_api import sync_playwright

from nlk.device.site.manifest import ICONS
from nlk.web import WEB

# Each icon's size. For a full square, which the system cuts to shape, also the drawing's share.
_DRAWN = {"192": (192, None), "512": (512, None), "maskable": (512, 0.84), "apple": (180, 1.0)}


def main() -> None:
    drawing = (WEB / "icon.svg").read_text("utf-8")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, (size, share) in _DRAWN.items():
            ground = "background: #17503f" if share else ""
            style = f"margin: {50 * (1 - (share or 1))}%; overflow: hidden; {ground}"
            page.set_viewport_size({"width": size, "height": size})
            page.set_content(f'<body style="{style}">{drawing}')
            picture = Image.open(io.BytesIO(page.screenshot(omit_background=True)))
            picture.convert("RGBA").quantize(64).save(ICONS / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
