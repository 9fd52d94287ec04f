"""How the working's arithmetic is written: as plain text, HTML or TeX."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache
from html import escape

from avglens.metrics import Exact, Formula, Outcomes
from avglens.teaching.naming import amount, half_up, unwieldy

_GREEK = "αγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΦΨΩ"  # those that TeX has a command for, besides β and Σ

# Control characters, line separators, changes of the writing's direction, and halves of a character.
_UNSEEN = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

DECIMALS = 4


def visible(words: str) -> str:
    """With escapes such as `\\n` for the characters that would break a line or command a terminal."""
    return _UNSEEN.sub(lambda found: ascii(found[0])[1:-1], words)


def as_decimal(number: Exact, decimals: int) -> str:
    """Without zeros that say nothing, and with more decimals where so few would leave too little of it."""
    places = max(decimals, 2 + len(str(int(1 / number)))) if number else 0
    text = half_up(Fraction(number), places)
    return text.rstrip("0").rstrip(".") if places and Fraction(text) == number else text


class Notation:
    """Plain text. Operators are the characters + × ÷ = ≈ → Σ ⋯ in every notation, until `finish`.

    `lights` is a CSS selector for the cells that a term stands for; see lighting.py.
    """

    def text(self, words: str) -> str:
        return words

    def fraction(self, top: str, bottom: str) -> str:
        return "/".join(f"({part})" if " " in part else part for part in (top, bottom))

    def outcome(self, kind: str, content: str, lights: str) -> str:
        return content

    def term(self, content: str, lights: str) -> str:
        return content

    def named(self, name: str, content: str, lights: str, undefined: bool) -> str:
        return f"{self.text(name)}: {content}"

    def result(self, content: str) -> str:
        return content

    def finish(self, line: str) -> str:
        return line

    def exact(self, number: Exact | None) -> str:
        if number is None:
            return self.text("nan")
        if number.denominator == 1:
            return str(number.numerator)
        if unwieldy(number):
            return as_decimal(number, DECIMALS)
        return self.fraction(str(number.numerator), str(number.denominator))


class Html(Notation):
    def text(self, words: str) -> str:
        return escape(words)

    def fraction(self, top: str, bottom: str) -> str:
        return f'<span class="frac"><span>{top}</span><i>/</i><span>{bottom}</span></span>'

    def outcome(self, kind: str, content: str, lights: str) -> str:
        return f'<b class="ink-{kind}" data-lights="{lights}">{content}</b>'

    def term(self, content: str, lights: str) -> str:
        return f'<span class="term" data-lights="{lights}">{content}</span>'

    def named(self, name: str, content: str, lights: str, undefined: bool) -> str:
        classes = "chip undefined" if undefined else "chip"
        return f'<span class="{classes}" data-lights="{lights}"><small>{escape(name)}:</small> {content}</span>'

    def result(self, content: str) -> str:
        return f"<strong>{content}</strong>"


class Markdown(Notation):
    _MARKUP = re.compile(r"[\\`*_{}\[\]<>#|~&!^]|:(?=\S)|(?<=www)\.")
    _LIST_MARKER = re.compile(r"^(\d+(?=[.)] )|(?=[-+] ))(.)")
    # Mentions, maths, issue numbers and emoji are found after the escapes are gone, though not in code.
    _LIVE_IF_ESCAPED = re.compile(r"((?:(?:[@$]|#\d|\b[Gg][Hh]-\d|:[\w+-]+:)[\w-]*)+)")

    def text(self, words: str) -> str:
        parts = self._LIVE_IF_ESCAPED.split(visible(words))
        text = "".join(f"`{part}`" if at % 2 else self._MARKUP.sub(r"\\\g<0>", part) for at, part in enumerate(parts))
        return self._LIST_MARKER.sub(r"\1\\\2", text.lstrip(" "))

    def result(self, content: str) -> str:
        return f"**{content}**"


def _greek_name(letter: str) -> str:
    name = unicodedata.name(letter).split()[-1].replace("LAMDA", "LAMBDA")
    return name.capitalize() if letter.isupper() else name.lower()


class Tex(Notation):
    _SYMBOLS = {"×": r"\times", "÷": r"\div", "≈": r"\approx", "→": r"\to", "Σ": r"\sum", "⋯": r"\cdots"} | {
        "…": r"\ldots",
        "β": r"\beta",
        "²": "^2",
        "−": "-",
    }
    _IN_MATH = str.maketrans({symbol: f"{command} " for symbol, command in _SYMBOLS.items()})
    _IN_TEXT = str.maketrans(
        {symbol: rf"\ensuremath{{{command}}}" for symbol, command in _SYMBOLS.items()}
        | {letter: rf"\ensuremath{{\{_greek_name(letter)}}}" for letter in _GREEK}
        | {special: f"\\{special}" for special in "#$%&_{}"}
        | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
        | {"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "]": "{]}"}
    )

    def prose(self, words: str) -> str:
        return words.translate(self._IN_TEXT)

    def text(self, words: str) -> str:
        return rf"\text{{{self.prose(words)}}}"

    def fraction(self, top: str, bottom: str) -> str:
        return rf"\frac{{{top}}}{{{bottom}}}"

    def named(self, name: str, content: str, lights: str, undefined: bool) -> str:
        return f"{self.text(name + ': ')}{content}"

    def result(self, content: str) -> str:
        return rf"\mathbf{{{content}}}"

    def finish(self, line: str) -> str:
        return f"${line.translate(self._IN_MATH)}$"


PLAIN, HTML, MARKDOWN, TEX = Notation(), Html(), Markdown(), Tex()


@lru_cache(maxsize=8192)
def written_ratio(write: Notation, formula: Formula, counts: Outcomes | None, selectors: tuple[str, ...]) -> str:
    """In symbols, or with these counts."""
    assert formula.bottom is not None
    return write.fraction(*(written_sum(write, part, counts, selectors) for part in (formula.top, formula.bottom)))


@lru_cache(maxsize=2048)
def written_sum(write: Notation, factors: Outcomes, counts: Outcomes | None, selectors: tuple[str, ...]) -> str:
    terms = []
    for index, kind in enumerate(Outcomes._fields):
        if factor := factors[index]:
            content = write.text(kind.upper()) if counts is None else amount(counts[index])
            terms.append(("" if factor == 1 else f"{amount(factor)}×") + write.outcome(kind, content, selectors[index]))
    return " + ".join(terms)
