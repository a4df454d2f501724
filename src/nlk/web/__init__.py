"""The browser's client: plain ES modules and style sheets, with no build step."""

from pathlib import Path

WEB = Path(__file__).parent
