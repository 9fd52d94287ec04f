"""Pasted code, with its prompts, output and prose, as a Python syntax tree."""

import ast
import re
import textwrap
import warnings
from typing import Any, NamedTuple

from avglens.errors import InputError
from avglens.reading import limits
from avglens.reading.lists import without_scalar_types
from avglens.reading.literals import TEXT, NotPlain, literal_at
from avglens.reading.names import SIDES, count_kind, role
from avglens.reading.plan import Source

LITERAL = "_literal_"  # with a number, the name that stands in the tree for a list of plain values
NAMED = "_named_"  # called with a name in words and, if it is on the same line, the value

_PROMPT = re.compile(
    r"^[ \t]*(?:>>> ?|\.\.\.:? (?=.*\S)|> |In ?\[[\d ]*\]: ?|Out\[\d+\]: ?"
    r"|\d+[.)] +(?=\w+ *=)|[-*•] (?=\**[^\W\d])|```.*|[%!].*)",
    re.M,
)
_R_OUTPUT = re.compile(r"^ *\[\d+\] (?=[^\s\[])", re.M)
_OPENS = r"(?:[\[{【［]|[\w.]*[(（])"
_BARE = re.compile(
    r"^([ \t]*[^\W\d][\w ()（）]{0,40}?)[ \t]*([:：]\s*|(?:=|＝|<-)[ \t]*)([^\s\[({【][^\[\](){}=＝:：#%\n]*"
    # The values go on after a comma, in lines of numbers, and in lines of one word.
    r"(?:(?<=[,，、])\n[^\[\](){}=＝:：#%\n]+$|\n[ \t]*-?\d[-\d,. \t]*$|\n[ \t]*\w[-\w]*[ \t]*$)*+)$",
    re.M,
)
_PIECE = re.compile(
    rf"""(?P<text>(?s:\"\"\".*?\"\"\"|'''.*?''')|{TEXT})|(?P<comment>\#.*)|(?P<line>\n)
    |(?P<open>(?<![a-zA-Z0-9_\])'"])[\[{{]|[【［])|(?P<arrow><-(?=\s))|(?P<long>(?<=\d)L\b)|(?P<grad>,\s*grad_fn=<\w*>)""",
    re.VERBOSE,
)
_VALUE = re.compile(
    rf"[\w.]+\(\s*{LITERAL}\d+_(?:[^()]|\([^()]*\))*\)|{LITERAL}\d+_(?:[ ,，、]*{LITERAL}\d+_)*|\bc\([^()]*\)"
)
_MOST_OTHER_LINES = 300


class Program(NamedTuple):
    tree: ast.Module
    literals: dict[str, Any]
    written: list[str]  # the lines as they were pasted
    lines: list[int]  # for each line of the tree, the number of the pasted line


def is_code(top: str) -> bool:
    """Whether the text opens with a list, or a line gives one a name or passes it to a call."""
    top = _plain(top).strip()
    if re.search(r"[\]}]\t|\t[\[{].*\t", top) and "=" not in top:
        return False  # lists in the cells of a spreadsheet
    if re.match(r"[\[{【［]|(?:\w+\.)*(?:c|rbind|factor|array|tensor|matrix)\(|\(.*,", top):
        return not re.match(r"\[[A-Za-z][^\],\n]*\][^\n]*\d|\[[^\]\n]*\],\[", top) or "'" in top
    name = r"^[^\t,;|\"\n]{0,80}?"
    return bool(
        re.search(rf"{name}(?:[=＝]|<-)\s*{_OPENS}|^[\w, ]+=\s*[\[(]|^\w+, *\w+, *\w+[\w, ]*=", top, re.M)
        or re.search(rf"{name}(?:[:：]|\b(?:is|are)\b|[为是])\s*(?:[\[{{【［]|(?:array|tensor)\()", top, re.M)
        or re.search(
            r"^ *\[\[|^(?:array|tensor)\(|^[\w.= ()]*\w\(\s*(?:\w+ *= *)?\[|\by_\w+ *= *\[|= *['\"].*\.split\(",
            top,
            re.M,
        )
    )


def parsed_program(text: str, source: Source) -> Program:
    """A line that is not Python gives its lists their names. Without a list, it is prose or output, and is left out."""
    written = text.split("\n")
    if len(text) > limits.LIMITS["rows"]:
        limits.check_brackets(text)
    if _R_OUTPUT.match(text.lstrip("\n")):
        text = "[" + _R_OUTPUT.sub("", text.partition("Levels:")[0]).replace("\n", " ") + "]"
    text = _plain(without_scalar_types(text))
    code, literals, numbers = _without_literals(text, source)
    if not re.sub(rf"{LITERAL}\d+_|[\s,;]", "", code):
        code = ""  # lists alone, perhaps one a line
    limits.check("code", len(code))
    lines = textwrap.dedent(code).split("\n")
    for _ in range(_MOST_OTHER_LINES):
        source.advance(0)
        try:
            with warnings.catch_warnings(action="ignore"):
                return Program(ast.parse("\n".join(lines)), literals, written, numbers)
        except (RecursionError, MemoryError):
            limits.check("nesting", float("inf"))
        except (SyntaxError, ValueError) as error:
            at = min(getattr(error, "lineno", None) or 1, len(lines)) - 1
            if "nested" in str(error):
                limits.check("nesting", float("inf"))
            if "expected an indented block" in str(error):
                at = int(re.findall(r"on line (\d+)", str(error))[0]) - 1
            mended = (
                lines[at].lstrip()
                if re.match("unexpected indent|unindent|inconsistent", str(error))
                else _in_words(lines[at])
            )
            if mended is None or mended == lines[at]:
                key = "unclosed" if "never closed" in str(error) else "syntax"
                raise InputError(
                    f"reading.{key}", line=numbers[at], text=written[numbers[at] - 1].strip()[:60]
                ) from None
            lines[at] = mended
    raise InputError("reading.syntax", line=numbers[at], text=written[numbers[at] - 1].strip()[:60])


def _plain(text: str) -> str:
    """Without prompts and Markdown, and with brackets around values such as `actual: cat, dog, cat`."""
    text = re.sub(r"\*\*([\w :：]+)\*\*", r"\1", _PROMPT.sub("", text)).replace("`", "")
    text = text.replace("\xa0", " ").replace("\u3000", " ")
    rewritten = _BARE.sub(_bracketed, text)
    # One such line above others may be a title.
    return rewritten if rewritten.count("[") > 1 or "\n" not in text.strip() else text


def _bracketed(line: re.Match[str]) -> str:
    name, mark, values = line[1], line[2], line[3].strip().rstrip(";.。")
    items = re.split(r"\s*[,，、]\s*|\s*\n\s*" if re.search("[,，、]", values) else r"\s+", values.rstrip(","))
    is_expression = "=" in mark and re.search(r"\w [-+*/<>] | if | and ", values)
    is_named = (role(name) in SIDES or count_kind(name)) and len(name.split()) <= 3
    if len(items) < 2 or is_expression or not is_named or any(map(count_kind, items[:9])):
        return line[0]
    items = [item if re.fullmatch(r"-?[\w. ]*\w\.?|['\"‘“].*|\.\.\.|…|", item) else repr(item) for item in items]
    return f"{name} = [" + "\n" * line[0].count("\n") + ", ".join(items) + "]"


def _without_literals(text: str, source: Source) -> tuple[str, dict[str, Any], list[int]]:
    """The code with a name in place of each plain list, those lists, and the number that each line had."""
    parts, literals, numbers = list[str](), dict[str, Any](), [1]
    at, line = 0, 1
    while piece := _PIECE.search(text, at):
        kept = {"arrow": "=", "comment": "", "long": "", "grad": ""}.get(piece.lastgroup or "", piece[0])
        end = piece.end()
        if piece.lastgroup == "open":
            try:
                literals[name := f"{LITERAL}{len(literals)}_"], end = literal_at(text, piece.start(), source.advance)
                kept = f" {name}" if text[piece.start() - 1 : piece.start()].isalpha() else name
            except NotPlain:
                limits.check("code", len(parts))
        numbers += range(line + 1, line + 1 + kept.count("\n"))
        line += text.count("\n", piece.start(), end)
        parts += [text[at : piece.start()], kept]
        at = end
    return "".join([*parts, text[at:]]), literals, numbers


def _in_words(line: str) -> str | None:
    """`True labels: [0 1], and predictions: [0 0].` as statements. None if more is done with the lists than naming."""
    indent, (*before, after) = line[: len(line) - len(line.lstrip())], _VALUE.split(line)
    values = _VALUE.findall(line)
    if not values:
        if re.search(r"\w[\[(.]\S.*(?:=|\)$)|^\s*[\w.]+ *[-+*/]?= *\S*[\[(]|_(?:score|report)\(", line) and (
            any(role(name) in SIDES for name in re.findall(r"\b\w+_\w+|\b\w+(?=[\[.]\w|\s*=)", line))
        ):
            return None
        heading = line.strip(" :：=").replace(".", " ")
        return f"{NAMED}({heading!r})" if len(heading.split()) <= 4 and role(heading) in SIDES else f"{indent}pass"
    if any(re.match(r"\s*(?:[-+*/@<%\['(]|>(?!>>)|\.\w|\d)", words) for words in [*before[1:], after]):
        return None
    if any(re.search(r"[-+*/@\[(]\s*$|\w\(", words) for words in before):
        return None
    statements = []
    for words, value in zip(before, values, strict=True):
        parts = re.findall(r"[^\W\d][\w]*", re.split(r"[,，;；.。]|\band\b", words.rstrip(" :：=＝"))[-1])
        name = next((part for part in reversed(parts) if "_" in part), " ".join(parts[-4:]))
        items = re.sub(rf"(?<=_)[ ,，、]*(?={LITERAL})", ", ", value)
        statements.append(f"{NAMED}({name!r}, ({items}))")
    return "; ".join(statements)
