"""The scripts, styles and first words that a host sends to the browser."""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from avglens.locales import LANGUAGES, say, speaking

_FOLDER = Path(__file__).parent
SCRIPTS = sorted(_FOLDER.glob("scripts/*.js"))


def style_sheet() -> str:
    """Later rules win, so a page's come after the shared ones, and Present's last."""
    patterns = ("layout/base.css", "board/*.css", "pages/*/*.css", "asking/*.css", "layout/present.css")
    return "\n".join(sheet.read_text("utf-8") for pattern in patterns for sheet in sorted(_FOLDER.glob(pattern)))


@cache
def light_colours() -> dict[str, str]:
    """The style sheet's colours by name, such as `--tp`, in a form that plotly's Python side accepts."""
    light_theme = (_FOLDER / "layout/base.css").read_text("utf-8").partition('[data-theme="dark"]')[0]
    colours = {}
    for name, digits in re.findall(r"(--[\w-]+): #(\w+);", light_theme):
        red, green, blue, opacity = bytes.fromhex(digits.ljust(8, "f"))
        colours[name] = f"rgba({red},{green},{blue},{opacity / 255:.2g})"
    return colours


def installed(package: str) -> Path:
    """Its folder, without importing it."""
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent


def plotly_script() -> bytes:
    return (installed("plotly") / "package_data" / "plotly.min.js").read_bytes()


def waiting_html() -> str:
    """What shows if the first request fails, in every language, since none has been chosen yet."""
    sentences = []
    for code in LANGUAGES:
        with speaking(code):
            sentences.append(f'<span lang="{code}">{say("page.trouble.no_first_reply")}</span>')
    text = "<br>".join(sentences)
    return "".join(f'<p class="notice error" data-trouble="{trouble}">{text}</p>' for trouble in ("offline", "failed"))
