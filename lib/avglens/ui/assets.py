"""The scripts, styles and first words that a host sends to the browser."""

from pathlib import Path

from avglens.locales import LANGUAGES, say, speaking

_FOLDER = Path(__file__).parent
SCRIPTS = sorted(_FOLDER.glob("scripts/*.js"))


def style_sheet() -> str:
    """Later rules win, so a page's come after the shared ones, and Present's last."""
    patterns = ("layout/base.css", "board/*.css", "pages/*/*.css", "asking/*.css", "layout/present.css")
    return "\n".join(sheet.read_text("utf-8") for pattern in patterns for sheet in sorted(_FOLDER.glob(pattern)))


def waiting_html() -> str:
    """What shows if the first request fails, in every language, since none has been chosen yet."""
    sentences = []
    for code in LANGUAGES:
        with speaking(code):
            sentences.append(f'<span lang="{code}">{say("page.trouble.no_first_reply")}</span>')
    text = "<br>".join(sentences)
    return "".join(f'<p class="notice error" data-trouble="{trouble}">{text}</p>' for trouble in ("offline", "failed"))
