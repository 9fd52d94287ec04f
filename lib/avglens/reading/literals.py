"""Lists as Python, numpy, torch, R and MATLAB write them: one tokenizer, one grammar, and nothing is run.

value = term ("+" term)*        term = atom ("*" atom)*
atom  = text | word | word "(" items ")" | "[" items "]" | "(" items ")" | "{" items "}"
items = values, apart by commas or spaces; ";" ends a row; "key: value" and "key=value" are named
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple, NoReturn

import msgspec

from avglens.errors import InputError
from avglens.reading import limits

_TOKEN = re.compile(
    r"""(?P<skip>^[ \t]*(?:\.\.\.:?(?=[ \t]+\S)|>+|In\ ?\[\d+\]:|Out\[\d+\]:|\d+[.)](?=[ \t]+\w+[ \t]*=))
        |>>>|[^\S\n]+|(?:\#|%|//).*|```.*|\\$|\ufeff)
    |(?P<newline>\n)
    |(?P<cut>\.\.\.|…)
    |(?P<text>"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|[‘’][^‘’\n]{0,999}’|[“”][^“”\n]{0,999}”)
    |(?P<word>[-−]?(?:[\w.]|(?<=\w)[-/](?=\w)|(?<=[\d.][eE])\+)++)
    |(?P<mark><-|.)""",
    re.VERBOSE | re.MULTILINE,
)
_FULL_WIDTH = str.maketrans("，、；：（）【】［］＝", ",,;:()[][]=")
CLOSER = {"[": "]", "(": ")", "{": "}"}
WRAPPERS = re.compile(
    r"(?:\w+\.)*(?:(?:as)?array|matrix|\w*[tT]ensor|constant|Array|Series|DataFrame|list|tuple|(?:frozen)?set|factor"
    r"|categorical|u?int\d*|float\d*|str_|bool_?)"
)
_HARMLESS_KEYWORDS = {"dtype", "device", "grad_fn", "requires_grad", "shape", "name", "levels"}
_FULL_LINE = 70
_CONSTANTS = {"np.True_": "True", "np.False_": "False", "np.nan": "nan"}


class Token(NamedTuple):
    kind: str
    text: str
    at: int


class Vector(list[Any]):
    """An array: unlike a Python list, + and * do not join or repeat it."""


class Digits(str):
    """A whole number in quotes, which scikit-learn sorts as text."""

    __slots__ = ()


def tokens(text: str) -> Iterator[Token]:
    for match in _TOKEN.finditer(text):
        if (kind := str(match.lastgroup)) != "skip":
            yield Token(kind, match[0].translate(_FULL_WIDTH) if kind == "mark" else match[0], match.start())
    while True:
        yield Token("end", "", len(text))


class Parser:
    """Values come out as text, lists and dicts."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._tokens = tokens(text)
        self.token, self.next = next(self._tokens), next(self._tokens)
        self._made = 0

    def take(self) -> Token:
        taken, self.token, self.next = self.token, self.next, next(self._tokens)
        return taken

    def refuse(self, token: Token, key: str = "syntax") -> NoReturn:
        key = {"end": "unclosed", "cut": "cut"}.get(token.kind, key)
        raise InputError(f"reading.{key}", line=self.text.count("\n", 0, token.at) + 1, text=token.text[:60])

    def value(self, depth: int = 0) -> Any:
        value = self._term(depth)
        while self.token.text == "+":
            plus, more = self.take(), self._term(depth)
            if type(value) is not list or type(more) is not list:
                self.refuse(plus, "computed")
            limits.check("rows", len(value) + len(more))
            value += more
        return value

    def _term(self, depth: int) -> Any:
        value = self._atom(depth)
        while self.token.text == "*":
            star, other = self.take(), self._atom(depth)
            value = self._repeat(star, *((other, value) if isinstance(value, str) else (value, other)))
        return value

    def _repeat(self, token: Token, items: Any, times: Any) -> list[Any]:
        if type(items) is not list or not (isinstance(times, str) and times.isdecimal() and len(times) < 19):
            self.refuse(token, "computed")
        limits.check("rows", max(len(items), 1) * int(times))
        # Counted in characters, so that repeats of repeats stay within what a file could hold.
        self._made += len(msgspec.json.encode(items, enc_hook=str)) * int(times)
        limits.check("bytes", self._made)
        return items * int(times)

    def _atom(self, depth: int) -> Any:
        token = self.take()
        if token.kind == "text":
            return Digits(text) if (text := _unquoted(token.text)).isdecimal() else text
        if token.text in CLOSER:
            items, named = self._items(CLOSER[token.text], depth + 1)
            if named and items:
                self.refuse(token)
            return named or items
        if token.kind != "word":
            self.refuse(token)
        if self.token.text == "(" and self.token.at == token.at + len(token.text):
            self.take()
            return self._call(token, *self._items(")", depth + 1))
        return _CONSTANTS.get(token.text, re.sub(r"^(\d+)L$", r"\1", token.text))

    def _call(self, name: Token, items: list[Any], named: dict[str, Any]) -> Any:
        if name.text in ("data.frame", "dict", "list") and named and not items:
            return named
        if (
            name.text == "rep"
            and items
            and len(arguments := [*items, *named.values()]) == 2
            and set(named) <= {"times"}
        ):
            return Vector(self._repeat(name, _flat(arguments[:1]), arguments[1]))
        if named.keys() - _HARMLESS_KEYWORDS:
            self.refuse(name, "computed")
        if name.text in ("c", "rbind"):
            return Vector(_flat(items) if name.text == "c" else items)
        if not WRAPPERS.fullmatch(name.text) or len(items) > 1:
            self.refuse(name, "computed")
        inner = items[0] if items else []
        return Vector(inner) if isinstance(inner, list) else inner

    def _items(self, closer: str, depth: int) -> tuple[list[Any], dict[str, Any]]:
        limits.check("nesting", depth)
        lines: list[list[Any]] = [[]]
        named: dict[str, Any] = {}
        marks, count = set(), 0
        parted, unparted = False, None
        while self.token.text != closer:
            if self.token.text in (",", ";", "\n"):
                parted = True
                if self.token.text == self.next.text == ",":
                    self.refuse(self.token)
                if {self.token.text, self.next.text} == {",", "\n"}:
                    marks.add("continued")
                marks.add(mark := self.take().text)
                if mark != "," and lines[-1]:
                    lines.append([])
            elif self.token.kind in ("word", "text") and self.next.text in (("=", ":") if closer == "}" else ("=",)):
                key, _ = self.take(), self.take()
                named[_unquoted(key.text) if key.kind == "text" else key.text] = self._keyword_value(key, depth)
            else:
                limits.check("rows", count := count + 1)
                unparted = unparted or (self.token if lines[-1] and not parted else None)
                if self.token.text == "for" and unparted:
                    self.refuse(self.token, "computed")
                lines[-1].append(self.value(depth))
                parted = False
        if unparted and "," in marks and not named:
            self.refuse(unparted)  # [big dog, cat] could be two labels or three
        self.take()
        lines = [line for line in lines if line]
        is_matrix = len(lines) > 1 and (";" in marks or ("continued" not in marks and _typed_rows(lines, "," in marks)))
        return lines if is_matrix else [item for line in lines for item in line], named

    def _keyword_value(self, key: Token, depth: int) -> Any:
        while self.token.kind == "newline":
            self.take()
        if key.text == "grad_fn":
            while self.token.text not in (")", ",", ""):
                self.take()
            return ""
        return self.value(depth)


def _typed_rows(lines: list[list[Any]], commas: bool) -> bool:
    """MATLAB may end a row with a line break. numpy also breaks a vector, but only once the line is full."""
    numbers = all(isinstance(item, str) and item.replace(".", "").isdecimal() for line in lines for item in line)
    if not numbers or len(set(map(len, lines))) > 1 or len(lines[0]) < 2:
        return False
    return commas or (len(lines[0]) + 1) * (max(len(item) for line in lines for item in line) + 1) < _FULL_LINE


def _flat(items: list[Any]) -> list[Any]:
    return [part for item in items for part in (item if isinstance(item, list) else [item])]


def _unquoted(text: str) -> str:
    if "\\" in text:
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(text, type=str)
    return re.sub(r"""\\(['"\\])""", r"\1", text[1:-1])
