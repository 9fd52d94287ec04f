"""A lesson's message as HTML: a paragraph a line, `> ` for a formula, **bold**, `code` and [words](term)."""

import re
from html import escape

from markupsafe import Markup

from avglens.locales import say
from avglens.ui.controls import expanded, on_click

TERM = re.compile(r"\[([^][]+)\]\((\w+)\)")
_RESULT = re.compile(r"([=≈]) (?=\d)")  # a line may break before its sign, and not after


def prose(text: str, open_term: str) -> Markup:
    """The open term's definition follows the paragraph that uses it."""

    def button(match: re.Match[str]) -> str:
        words, term = match.groups()
        return f'<button class="word" {on_click("define_term", term)} {expanded(term == open_term)}>{words}</button>'

    paragraphs = []
    for line in text.strip().splitlines():
        html = escape(line.removeprefix("> "), quote=False)
        html = re.sub(r"`(.+?)`", r"<code>\1</code>", re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", html))
        html = _RESULT.sub(r"\1&nbsp;", html)
        definition = escape(say(f"glossary.{open_term}")) if f"]({open_term})" in line else ""
        kind = "formula" if line.startswith("> ") else "line"
        paragraphs.append(f'<p class="{kind}">{TERM.sub(button, html)}</p>')
        if TERM.search(line):
            paragraphs.append(f'<p class="definition" aria-live="polite">{definition}</p>')
    return Markup("".join(paragraphs))
