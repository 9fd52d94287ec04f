"""Pasted code, with its prompts, output and prose, as a Python syntax tree."""

import ast
import re
import textwrap
import warnings
from typing import Any, NamedTuple

from avglens.errors import InputError
from avglens.reading import limits
from avglens.reading.names import SIDES, count_kind, role
from avglens.reading.plan import Source
from avglens.reading.sources.literals import TEXT, NotPlain, literal_at, without_scalar_types

LITERAL = "_literal_"  # with a number, the name that stands in the tree for a list of plain values

_PROMPT = re.compile(
    r"^[ \t]*(?:>>> ?|\.\.\.:? (?=.*\S)|> |In ?\[[\d ]*\]: ?|Out\[\d+\]: ?"
    r"|\d+[.)] +(?=\w+ *=)|[-*•] (?=\**[^\W\d])|```.*|[%!].*)",
    re.M,
)
_SEMICOLON = re.compile(r"(?<=[\]}]) ?[;；] *(?=[\[{])")  # `true: {a, b}; {c}`
_R_OUTPUT = re.compile(r"^ *\[\d+\] (?=[^\s\[])", re.M)
_BARE = re.compile(
    r"^([ \t]*[^\W\d][\w ()（）]{0,40}?)[ \t]*([:：]\s*|(?:=|＝|<-)[ \t]*)([^\s\[({【][^\[\](){}=＝:：#%\n]*"
    # The values go on after a comma, in lines of numbers, and in lines of one word.
    r"(?:(?<=[,，、])\n[^\[\](){}=＝:：#%\n]+$|\n[ \t]*-?\d[-\d,. \t]*$|\n[ \t]*\w[-\w]*[ \t]*$)*+)$",
    re.M,
)
_NAMED_LIST = re.compile(
    r"^[^\t,;|\"\n]{0,80}?(?:(?:[=＝]|<-)\s*[\w.]*[(（]|(?:[=＝:：为是]|<-|\bis|\bare)\s*(?:[\[{【［]|(?:array|tensor)\())"
    r"|^[\w, ]+=\s*[\[(]|^\w+, *\w+, *\w+[\w, ]*=|^ *\[\[|^(?:array|tensor)\(|^[\w.= ()]*\w\(\s*(?:\w+ *= *)?\["
    r"|\by_\w+ *= *\[|= *['\"].*\.split\(|^print\(|\]\n+\w+\n\[",
    re.M,
)
_PIECE = re.compile(
    rf"""(?P<text>(?s:\"\"\".*?\"\"\"|'''.*?''')|{TEXT})|(?P<line>\n)|(?P<arrow><-(?=\s))
    |(?P<open>(?<![a-zA-Z0-9_\])'"])[\[{{]|[【［])|(?P<idle>\#.*|(?<=\d)L\b|,\s*grad_fn=<\w*>)""",
    re.VERBOSE,
)
# A line that only names a list, as `print(y_pred)` does, above its output. Several such lines name none.
_HEADING = re.compile(
    rf"^((?:(?:print\()?[^\W\d_][\w ]*+[):：= ]*\n++){{1,9}}+)(?=(?:array\(|tensor\()?{LITERAL})", re.M
)
_VALUE = re.compile(
    rf"[\w.]+\(\s*{LITERAL}\d+_(?:[^()]|\([^()]*\))*\)|{LITERAL}\d+_(?:[ ,，、]*{LITERAL}\d+_)*|\bc\([^()]*\)"
)
_STRAY_ITEM = re.compile(rf"(?:{LITERAL}\d+_[ ,，、]*){{2}}[,，、] *+(?!{LITERAL})\S+ *($|[,，、])")  # `{a}, {b}, c`
_MOST_OTHER_LINES = 300


class Program(NamedTuple):
    body: list[ast.stmt]
    literals: dict[str, Any]


def is_code(top: str) -> bool:
    """Whether the text opens with a list, or a line gives one a name or passes it to a call."""
    top = _plain(top).strip()
    if re.search(r"[\]}]\t|\t[\[{].*\t", top) and "=" not in top:
        return False  # lists in the cells of a spreadsheet
    if re.match(r"[\[{【［]|(?:\w+\.)*(?:c|rbind|factor|array|tensor|matrix)\(|\(.*,", top):
        return not re.match(r"\[[A-Za-z][^\],\n]*\][^\n]*\d|\[[^\]\n]*\],\[", top) or "'" in top
    return bool(_NAMED_LIST.search(top))


def refusal(key: str, text: str, line: int) -> InputError:
    return InputError(f"reading.{key}", line=line, text=line_of(text, line))


def line_of(text: str, line: int) -> str:
    return text.split("\n", line)[:line][-1].strip()[:120]


def parsed_program(text: str, source: Source) -> Program:
    """A line that is not Python gives its lists their names. Without a list, it is prose or output, and is left out."""
    if _R_OUTPUT.match(text.lstrip("\n")):
        text = "[" + _R_OUTPUT.sub("", text.partition("Levels:")[0]).replace("\n", " ") + "]"
    code, literals = _without_literals(_plain(without_scalar_types(text)), source)
    if not re.sub(rf"{LITERAL}\d+_|[\s,;]", "", code):
        return Program([], literals)  # lists alone, perhaps one a line
    limits.check("code", len(code) - code.count("\n"))
    lines = _HEADING.sub(_headed, textwrap.dedent(code)).split("\n")
    for _ in range(_MOST_OTHER_LINES):
        source.advance(0)
        try:
            with warnings.catch_warnings(action="ignore"):
                return Program(ast.parse("\n".join(lines)).body, literals)
        except MemoryError:
            raise RecursionError from None
        except SyntaxError as error:
            if "nested" in error.msg:
                raise RecursionError from None
            block = re.search(r"indented block.* on line (\d+)", error.msg)
            at = int(block[1]) - 1 if block else min(error.lineno or 1, len(lines)) - 1
            indented = isinstance(error, IndentationError) and not block
            mended = lines[at].lstrip() if indented else _in_words(lines[at])
            if mended == lines[at]:
                raise refusal("unclosed" if "never closed" in error.msg else "syntax", text, at + 1) from None
            lines[at] = mended
    raise refusal("syntax", text, at + 1)


def _plain(text: str) -> str:
    """Without prompts and Markdown, and with brackets around values such as `actual: cat, dog, cat`."""
    text = re.sub(r"\*\*([\w :：]+)\*\*", r"\1", _PROMPT.sub("", text)).replace("`", "")
    text = re.sub("[\xa0\u3000\0]", " ", text).replace("∅", "{}")
    text = _SEMICOLON.sub(", ", text)
    rewritten = _BARE.sub(_bracketed, text)
    return rewritten if rewritten.count("[") > 1 or "\n" not in text.strip() else text  # one such line may be a title


def _bracketed(line: re.Match[str]) -> str:
    name, mark, values = line[1], line[2], line[3].strip().rstrip(";.。")
    items = re.split(r"\s*[,，、]\s*|\s*\n\s*" if re.search("[,，、]", values) else r"\s+", values.rstrip(","))
    is_expression = "=" in mark and re.search(r"\w [-+*/<>] | if | and ", values)
    is_named = (role(name) in SIDES or count_kind(name)) and len(name.split()) <= 3
    if len(items) < 2 or is_expression or not is_named or any(map(count_kind, re.findall(r"\w+", values[:99]))):
        return line[0]
    items = [item if re.fullmatch(r"-?[\w. ]*\w\.?|['\"‘“].*|\.\.\.|…|", item) else repr(item) for item in items]
    return f"{name} = [{', '.join(items)}]" + "\n" * line[0].count("\n")


def _without_literals(text: str, source: Source) -> tuple[str, dict[str, Any]]:
    """The code with a name in place of each plain list, and those lists. The lines after one keep their numbers."""
    parts, literals = list[str](), dict[str, Any]()
    at, breaks = 0, 0
    while piece := _PIECE.search(text, at):
        kept, end = {"arrow": "=", "idle": ""}.get(piece.lastgroup or "", piece[0]), piece.end()
        if piece.lastgroup == "line":
            kept, breaks = "\n" * (breaks + 1), 0
        elif piece.lastgroup == "open":
            try:
                literals[name := f"{LITERAL}{len(literals)}_"], end = literal_at(text, piece.start(), source.advance)
                kept = f" {name}" if text[piece.start() - 1 : piece.start()].isalpha() else name
                breaks += text.count("\n", piece.start(), end)
            except NotPlain:
                limits.check("code", len(parts))
        parts += [text[at : piece.start()], kept]
        at = end
    return "".join([*parts, text[at:]]), literals


def _headed(match: re.Match[str]) -> str:
    names = [line.removeprefix("print(").strip("):：= ") for line in match[1].split("\n")]
    names = [name for name in names if role(name) in SIDES and len(name.split()) <= 4]
    return "\n" * match[1].count("\n") + f"{names[0]}： " if len(names) == 1 else match[1]


def _in_words(line: str) -> str:
    """`True labels: [0 1], and predictions: [0 0].` as statements. Unchanged if it does more than name lists."""
    indent, (*before, after) = line[: len(line) - len(line.lstrip())], _VALUE.split(line)
    if not before:
        is_code = re.search(r"\w[\[(.]\S.*(?:=|\)$)|^\s*[\w.]+ *[-+*/]?= *\S*[\[(]|_(?:score|report)\(", line)
        names = re.findall(r"\b\w+_\w+|\b\w+(?=[\[.]\w|\s*=)", line)
        return line if is_code and any(role(name) in SIDES for name in names) else f"{indent}pass"
    goes_on = any(re.match(r"\s*(?:[-+*/@<%\['(]|>(?!>>)|\.\w|\d)", words) for words in [*before[1:], after])
    if goes_on or any(re.search(r"[-+*/@\[(]\s*$|\w\(", words) for words in before) or _STRAY_ITEM.search(line):
        return line
    statements = []
    for words, value in zip(before, _VALUE.findall(line), strict=True):
        parts = re.findall(r"[^\W\d]\w*", re.split(r"[,，;；.。]|\band\b", words.rstrip(" :：=＝"))[-1])
        name = next((part for part in reversed(parts) if "_" in part), " ".join(parts[-4:]))
        items = re.sub(rf"(?<=_)[ ,，、]*(?={LITERAL})", ", ", value)
        statements.append(f"_[{name!r}] = {items}" if name else items)  # a name in words is no identifier
    return "; ".join(statements)
