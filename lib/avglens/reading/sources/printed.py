"""What programs print around a table and between its cells."""

import re
from itertools import pairwise

from avglens.errors import InputError
from avglens.reading.names import names_in
from avglens.reading.plan import Source
from avglens.reading.table import Table, columns_of

_FOOTER = re.compile(rb"\n(?:\[\d+ rows x \d+ columns\]|only showing top \d+ rows?|\(\d+ rows?\))\s*\Z")
_SERIES_FOOTER = re.compile(rb"\n(?:Name: ([^\n]*?), )?(?:Length: \d+, )?dtype: \w+(?:\nCategories [^\n]*)?\s*\Z")
_RULE = re.compile(r"^(?=.*(?:--|==|──|══))[-+|:= ─-╿]++(?:\n|\Z)", re.M)
_CUT = re.compile(r"^[ \t]*(?:\.{2,3}|…)(?:[ \t]+(?:\.{2,3}|…))*[ \t]*$|  \.\.\.  ", re.M)
_CELL = {" ": re.compile(r'"[^"]*"|\[[^\[\]]*\]|\{[^{}]*\}|\S+'), "  ": re.compile(r"\S+(?: \S+)*")}
_EDGE = 2_000  # bytes at either end that hold any decoration


def undecorated(content: bytes) -> bytes:
    """Without rules, frames and footers, and without the `#` that np.savetxt puts before a header."""
    if footer := _FOOTER.search(content, max(0, len(content) - _EDGE)):
        content = content[: footer.start() + 1]
    top = content[:_EDGE].decode(errors="ignore")
    if comment := re.match(r"((?:#.*\n)*?)# ?(.*)\n([^#\n].*)", top):
        names, cells = (re.split(r"[\s,;]+", line.strip()) for line in comment.group(2, 3))
        if len(names) == len(cells) and names_in(names) >= min(2, len(names)) and names[0]:
            content = comment[1].encode() + content[len(top[: comment.start(2)].encode()) :]
    if (rule := _RULE.search(top)) and top.count("\n", 0, rule.start()) < 5 and '"' not in top[: rule.start()]:
        content = re.sub("[│┃┆║]", "|", _RULE.sub("", content.decode().replace("**", ""))).encode()
    return content


def series_table(content: bytes, source: Source) -> Table | None:
    """A pandas Series: an index, values and a footer."""
    if not (footer := _SERIES_FOOTER.search(content, max(0, len(content) - _EDGE))):
        return None
    text = _whole(content[: footer.start()].decode())
    if re.search(r"\S  +\w+  +\w", text):  # an index of several levels
        raise InputError("reading.unknown_form", name=source.name)
    if re.search(r"^(?:Name: .*)?dtype: ", text, re.M):
        raise InputError("reading.two_series")
    rows = (re.split(r"\s\s+|\t", line.strip(), maxsplit=1) for line in text.split("\n"))
    columns = columns_of((row for row in rows if len(row) == 2), source)
    return Table(dict(zip(("", (footer[1] or b"label").decode()), columns, strict=False)), source)


def spaced_rows(text: str, gap: str) -> list[list[str]]:
    """Cells apart by any spaces; or, for a gap of two, by two or more or by how they are lined up."""
    lines = [line.rstrip() for line in _whole(text).split("\n")]
    if len(lines) > 2 and names_in(sides := lines[0].split()) == len(sides) == 2:  # a MultiIndex, side over labels
        half = (labels := lines[1].split())[: len(labels) // 2]
        if len(half) > 1 and labels == 2 * half and len(lines[2].split()) > len(labels):
            return [[f"{side}_{label}" for side in sides for label in half], *(line.split() for line in lines[2:])]
    aligned = gap == "  " and _aligned([line for line in lines if line])
    return aligned or [[cell.strip('"') for cell in _CELL[gap].findall(line)] for line in lines]


def _aligned(lines: list[str]) -> list[list[str]] | None:
    """pandas and R end each cell under the end of its column's name, and start with an index that has no name."""
    if len(lines) < 3 or len(set(map(len, lines[1:]))) > 1 or not any("  " in line for line in lines):
        return None
    header, body = lines[0].rjust(len(lines[1])), lines[1:]
    ends = [word.end() for word in re.finditer(r"\S+", header)]
    ends = [end for end in ends if all(re.fullmatch(r"\S ?", line[end - 1 : end + 1]) for line in body)]
    if len(header) > len(body[0]) or not ends:
        return None
    rows = [[line[start:end].strip() for start, end in pairwise([0, *ends])] for line in [header, *body]]
    if header.startswith(" ") and all(re.match(r"\S+ +\S", line[: ends[0]]) for line in body):
        rows = [["", *rows[0]], *([*row[0].split(maxsplit=1), *row[1:]] for row in rows[1:])]
    return None if any("  " in cell for row in rows for cell in row) else rows


def _whole(text: str) -> str:
    if cut := _CUT.search(text):
        raise InputError("reading.cut", line=text.count("\n", 0, cut.start()) + 1)
    return text
