"""Pasted lines of code and their output: find the lists, and the names they go by."""

import re
from typing import Any

from avglens.reading.calls import WITH_LISTS, Call, calls_in
from avglens.reading.literals import CLOSER, WRAPPERS, Parser, Token
from avglens.reading.names import role

_SIDES = ("true", "pred", "label", "score")
_ASSIGN = ("=", "<-", ":")
_PEEK = 5_000
_R_OUTPUT = re.compile(r"^ *\[\d+\] (?=[^\s\[])", re.MULTILINE)


def is_code(text: str) -> bool:
    """Whether a line assigns a list, or the text opens with one."""
    head = text[:_PEEK]
    if not re.search(r"[\[({=:：【（［]", head):
        return False
    if re.search(r"\]\t|\t\[.*\t", head.strip()) and "=" not in head:
        return False  # lists in the cells of a spreadsheet
    if WITH_LISTS.match(head.lstrip("> \n").removeprefix("print(")):
        return True
    parser, first = Parser(head), True
    while parser.token.kind != "end":
        if parser.token.kind != "newline":
            line_start = head[head.rfind("\n", 0, parser.token.at) + 1 :].lstrip()
            if _opens(parser) and (first or line_start.startswith(("[[", "Out["))):
                return True
            first = first and line_start.startswith((">", "In ["))
            while (name := _name(parser)) and parser.token.text in _ASSIGN:
                parser.take()
                if parser.token.kind == "newline" and parser.next.text == "[":
                    return True
                if _opens(parser) or (role(name) in _SIDES and (parser.next.text == "(" or _sides_named(head) > 1)):
                    return True
        while parser.take().kind not in ("newline", "end"):
            pass
    return False


def read_code(text: str) -> tuple[Any, list[Call]]:
    """A dict of the named lists; or, without names, the one list or a tuple of them. Also the calls of metrics."""
    if _R_OUTPUT.match(text.lstrip("\n")):
        text = "c(" + _R_OUTPUT.sub("", text.partition("Levels:")[0]).replace("\n", " ") + ")"
    parser = Parser(text)
    named: dict[str, Any] = {}
    latest: dict[str, Any] = {}
    unnamed: list[Any] = []
    calls: list[Call] = []
    names: list[str] = []  # waiting for their value, which may be the next line's output
    while parser.token.kind != "end":
        if parser.token.text in ("\n", ";", ","):
            parser.take()
        elif parser.token.kind == "cut" and (parser.next.kind != "newline" or not named):
            parser.refuse(parser.token)
        elif _opens(parser):
            value = parser.value()
            if parser.token.text not in ("\n", ";", ",", "") and not _opens(parser) and parser.next.text not in _ASSIGN:
                parser.refuse(parser.token, "computed")
            if not names:
                unnamed.append(value)
            _keep(named, latest, [name.partition(",")[0].strip() for name in names], value)
            names = [name.partition(",")[2] for name in names if "," in name]  # a, b = [...], [...]
        else:
            names = _statement(parser, named, latest, names, calls)
    if named or not all(call.idle for call in calls):
        return named | {str(number): value for number, value in enumerate(unnamed, 1)}, calls
    return unnamed[0] if len(unnamed) == 1 else tuple(unnamed), []


def _statement(
    parser: Parser, named: dict[str, Any], latest: dict[str, Any], chained: list[str], calls: list[Call]
) -> list[str]:
    """Pass what is not a list, and return the names that the next list takes."""
    start, name = parser.token, _name(parser)
    assigns = bool(name) and parser.token.text in _ASSIGN
    if assigns:
        parser.take()
        if _opens(parser) or parser.token.kind == "newline":
            return [*chained, name] if _is_chained(parser, start) else [name]
        if parser.token.kind == "word" and parser.next.text == "=":
            return [name]
    rest = _rest_of_line(parser)
    first = start._replace(text=name.rpartition(" ")[2])  # the word before the bracket, also after `return`
    if found := list(calls_in(parser, [first, *rest], latest)):
        calls += found
        return []
    if assigns and role(name) in _SIDES and "," not in name and len(rest) > 1:
        if all(token.kind in ("word", "text") or token.text == "," for token in rest):
            _keep(named, latest, [name], Parser("[" + " ".join(token.text for token in rest) + "]").value())
        elif role(name) in ("true", "pred") or name in named:
            parser.refuse(rest[0], "computed")
        return []
    if start.text.partition(".")[0] in named and (assigns or _changes(start, rest)):
        parser.refuse(start, "computed")
    if name and not rest and "," not in name:
        return [name] if role(name) in _SIDES else []
    return [rest[1].text] if name == "print" and len(rest) == 3 else []


def _is_chained(parser: Parser, start: Token) -> bool:
    return parser.text[max(0, start.at - 20) : start.at].rstrip(" ").endswith("=")


def _changes(start: Token, rest: list[Token]) -> bool:
    return any(token.text in _ASSIGN for token in rest) or ("." in start.text and bool(rest))


def _keep(named: dict[str, Any], latest: dict[str, Any], names: list[str], value: Any) -> None:
    """A name that is used again with another value gets a number, so that the user can choose."""
    for name in names:
        latest[name] = value
        named[name if named.get(name, value) == value else f"{name} ({len(named) + 1})"] = value


def _opens(parser: Parser) -> bool:
    word = parser.token.text
    called = parser.next.text == "(" and (word in ("c", "rep", "rbind", "data.frame") or WRAPPERS.fullmatch(word))
    return word in CLOSER or bool(called)


def _name(parser: Parser) -> str:
    parts: list[str] = []
    while (parser.token.kind in ("word", "text") or (parts and parser.token.text == ",")) and not _opens(parser):
        parts.append(parser.take().text.strip("\"'"))
    return " ".join(parts)


def _rest_of_line(parser: Parser) -> list[Token]:
    rest, depth = [], 0
    while parser.token.kind != "end" and (depth > 0 or parser.token.text not in ("\n", ";")):
        rest.append(token := parser.take())
        depth += (token.text in CLOSER) - (token.text in CLOSER.values())
    return rest


def _sides_named(text: str) -> int:
    """`actual: a, b` may be a title, but not beside `predicted: a, a`, nor as the only line."""
    lines = text.strip().splitlines()
    heads = (re.split("[=:：]|<-", line, maxsplit=1) for line in lines)
    return 2 if len(lines) == 1 else sum(len(parts) == 2 and role(parts[0]) in _SIDES for parts in heads)
