"""The scripts and styles that a host sends to the browser."""

from pathlib import Path

_FOLDER = Path(__file__).parent
SCRIPTS = sorted(_FOLDER.glob("scripts/*.js"))


def style_sheet() -> str:
    """Later rules win, so a page's come after the shared ones, and Present's last."""
    patterns = ("layout/base.css", "board/*.css", "pages/*/*.css", "layout/present.css")
    return "\n".join(sheet.read_text("utf-8") for pattern in patterns for sheet in sorted(_FOLDER.glob(pattern)))
