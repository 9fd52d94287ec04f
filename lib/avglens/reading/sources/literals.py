"""Brackets that hold nothing but plain values, as Python, numpy and MATLAB write them and as people type them.

Python's own parser knows only the first of these, needs some 300 bytes for each character, and cannot be stopped.
"""

import ast
import re
from collections.abc import Iterator
from typing import Any

from avglens.errors import InputError
from avglens.reading import limits
from avglens.reading.choices import Progress
from avglens.reading.column import Braced, Word

TEXT = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|[‘’][^‘’\n]{0,999}’|[“”][^“”\n]{0,999}”"""
_TOKEN = re.compile(
    rf"""(?P<gap>(?:[\s,;，、；]|\#.*|(?<=;)[ ]*%.*)*+)
    (?:(?P<whole>[-+]?(?:0|[1-9][0-9]{{0,17}})(?![\w./+-]))
      |(?P<text>{TEXT})
      |(?P<open>[\[({{【［（])|(?P<close>[\])}}】］）])
      |(?P<cut>\.\.\.|…)
      |(?P<word>[-+−]?(?:[\w.]|(?<=\w)[-/](?=\w)|(?<=[\d.][eE])\+)++(?![(\['"]))
      |(?P<colon>:)|(?P<end>\Z)|(?P<other>.))""",
    re.VERBOSE,
)
_CLOSERS = dict(zip("[({【［（", "])}】］）", strict=True))
_FLOAT = re.compile(r"[-+]?(?:[0-9]+\.[0-9]*|\.[0-9]+|[0-9]+(?=[eE]))(?:[eE][-+]?[0-9]+)?")
_CONSTANTS = {"True": True, "False": False, "None": None, "null": None, "np.True_": True, "np.False_": False}
_CUT_TEXT = re.compile(r"""["'][^\]})\n]*\s*\Z""")
_FULL_LINE = 70


class NotPlain(Exception):
    """The brackets hold an expression."""


def without_scalar_types(text: str) -> str:
    """numpy prints the items of a list as `np.int64(2)`."""
    return re.sub(r"\bnp\.(?:u?int\d+|float\d+|str_|bool_?)\(([^()\[\]]*)\)", r"\1", text)


def literal_at(text: str, start: int, advance: Progress) -> tuple[Any, int]:
    """The value of the brackets that open at `start`, and where they end."""
    tokens = _tokens(text, start, advance)
    return _bracketed(next(tokens), tokens, 1)


def _tokens(text: str, start: int, advance: Progress) -> Iterator[re.Match[str]]:
    for number, token in enumerate(_TOKEN.finditer(text, start), 1):
        if number % 20_000 == 0:
            advance(token.end() / len(text))
        yield token


def _bracketed(opener: re.Match[str], tokens: Iterator[re.Match[str]], depth: int) -> tuple[Any, int]:
    limits.check("nesting", depth)
    items: list[Any] = []
    gaps: list[str] = []  # before each item
    keys = 0
    for token in tokens:
        kind = token.lastgroup or ""
        if kind == "close" and token[kind] == _CLOSERS[opener["open"]]:
            break
        if kind == "other" and _CUT_TEXT.match(token.string, token.start(kind)):
            kind = "end"
        if kind in ("cut", "end", "close"):
            key = {"cut": "cut", "end": "unclosed", "close": "syntax"}[kind]
            raise InputError(f"reading.{key}", line=token.string.count("\n", 0, token.end()) + 1, text=token[kind])
        if kind == "colon" and opener["open"] == "{" and len(items) == 2 * keys + 1:
            keys += 1
        elif kind in ("other", "colon") or (kind == "word" and token[kind] == "for" and not token["gap"].strip()):
            raise NotPlain
        else:
            items.append(_bracketed(token, tokens, depth + 1)[0] if kind == "open" else _item(kind, token[kind]))
            gaps.append(token["gap"])
            limits.check("rows", len(items) - keys)
    if keys:
        if len(items) != 2 * keys:
            raise NotPlain
        return dict(zip(map(str, items[::2]), items[1::2], strict=True)), token.end()
    items = _arranged(items, gaps, opener)
    return Braced(items) if opener["open"] == "{" else items, token.end()


def _item(kind: str, text: str) -> Any:
    if kind == "whole":
        return int(text)
    if kind == "text":
        try:
            return ast.literal_eval(text) if "\\" in text and text[0] in "'\"" else text[1:-1]
        except (SyntaxError, ValueError):
            raise NotPlain from None
    text = text.replace("−", "-").replace("np.nan", "nan")
    return float(text) if _FLOAT.fullmatch(text) else _CONSTANTS.get(text, Word(text))


def _arranged(items: list[Any], gaps: list[str], opener: re.Match[str]) -> list[Any]:
    """The items as a list or as rows, by what stands between them."""
    mark_of = {gap: _mark(gap) for gap in set(gaps[1:])}
    marks = set(mark_of.values())
    if marks <= {","} or marks == {" "}:
        return items
    rows = [items[:1]]
    for item, gap in zip(items[1:], gaps[1:], strict=True):
        mark, last = mark_of[gap], rows[-1][-1]
        if mark == " " and "," in marks and isinstance(item, Word) and isinstance(last, str):
            rows[-1][-1] = Word(f"{last} {item}")  # [big dog, cat]
        elif mark == ",," or (mark == " " and "," in marks and not isinstance(item, list)):
            line = opener.string.count("\n", 0, opener.end()) + 1
            raise InputError("reading.uneven_commas", line=line, text=str(item)[:60])
        elif mark in (";", "\n"):
            rows.append([item])
        else:
            rows[-1].append(item)
    if ";" in marks or _are_typed_rows(rows, "," in marks):
        return rows
    return [item for row in rows for item in row]


def _mark(gap: str) -> str:
    gap = re.sub("[#%].*", "", gap).translate(str.maketrans("，、；", ",,;"))
    return ",," if gap.count(",") > 1 else next((mark for mark in ";,\n" if mark in gap), " ")


def _are_typed_rows(rows: list[list[Any]], commas: bool) -> bool:
    """MATLAB may end a row with a line break. numpy also breaks a vector, but only once the line is full."""
    if len(rows) < 2 or len(set(map(len, rows))) > 1 or len(rows[0]) < 2:
        return False
    if not all(type(item) is int for row in rows for item in row):
        return False
    return commas or (len(rows[0]) + 1) * (max(len(str(item)) for row in rows for item in row) + 1) < _FULL_LINE
