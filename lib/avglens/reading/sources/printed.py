"""What programs print around a table and between its cells."""

import re
from itertools import pairwise

from avglens.errors import InputError
from avglens.reading.cells import columns_of
from avglens.reading.names import names_in
from avglens.reading.plan import Source
from avglens.reading.table import Table

_FOOTER = re.compile(r"\n(?:\[\d+ rows x \d+ columns\]|only showing top \d+ rows?|\(\d+ rows?\))\s*\Z")
_SERIES_FOOTER = re.compile(r"\n(?:Name: ([^\n]*?), )?(?:Length: \d+, )?dtype: \w+(?:\nCategories [^\n]*)?\s*\Z")
_RULE = re.compile(r"^(?=.*(?:--|==|──|══))[-+|:= ─-╿]++(?:\n|\Z)", re.M)
_CUT = re.compile(r"^[ \t]*(?:\.{2,3}|…)(?:[ \t]+(?:\.{2,3}|…))*[ \t]*$|  \.\.\.  ", re.M)
_CELL = {" ": re.compile(r'"[^"]*"|\[[^\[\]]*\]|\{[^{}]*\}|\S+'), "  ": re.compile(r"\S+(?: \S+)*")}
_EDGE = 2_000  # characters at either end that hold any decoration


def undecorated(text: str) -> str:
    """Without rules, frames and footers, and without the `#` that np.savetxt puts before a header."""
    if text.startswith("sep="):  # Excel's hint, which says no more than the rows do
        text = text.partition("\n")[2]
    if footer := _FOOTER.search(text, max(0, len(text) - _EDGE)):
        text = text[: footer.start() + 1]
    if comment := re.match(r"(?:#.*\n)*?(# ?)(.*)\n([^#\n].*)", text[:_EDGE]):
        names, cells = (re.split(r"[\s,;]+", line.strip()) for line in comment.group(2, 3))
        if len(names) == len(cells) and names_in(names) >= min(2, len(names)) and names[0]:
            text = text[: comment.start(1)] + text[comment.end(1) :]
    rule = _RULE.search(text, 0, _EDGE)
    if rule and text.count("\n", 0, rule.start()) < 5 and '"' not in text[: rule.start()]:
        text = re.sub("[│┃┆║]", "|", _RULE.sub("", text))
    return text


def series_table(text: str, source: Source) -> Table | None:
    """A pandas Series: an index, values and a footer."""
    footer = _SERIES_FOOTER.search(text, max(0, len(text) - _EDGE))
    if footer is None:
        return None
    _check_whole(text)
    if len(re.findall(r"^(?:Name: .*)?dtype: ", text, re.M)) > 1:
        raise InputError("reading.two_series")
    rows = [
        row
        for line in text[: footer.start()].split("\n")
        if len(row := re.split(r"\s\s+|\t", line.strip(), maxsplit=1)) == 2
    ]
    columns = columns_of(rows, source)
    return Table(dict(zip(("", footer[1] or "label"), columns, strict=False)), source)


def spaced_rows(text: str, gap: str) -> list[list[str]]:
    """Cells apart by any spaces; or, for a gap of two, by two or more or by how they are lined up."""
    _check_whole(text)
    lines = [line.rstrip() for line in text.split("\n")]
    if len(lines) > 2 and names_in(sides := lines[0].split()) == len(sides) == 2:  # a MultiIndex, side over labels
        labels = lines[1].split()
        if (
            len(labels) > 3
            and labels == 2 * (half := labels[: len(labels) // 2])
            and len(lines[2].split()) > len(labels)
        ):
            return [[f"{side}_{label}" for side in sides for label in half], *(line.split() for line in lines[2:])]
    aligned = _aligned([line for line in lines if line]) if gap == "  " else None
    if aligned:
        return aligned
    return [[cell.strip('"') for cell in _CELL[gap].findall(line)] for line in lines]


def _aligned(lines: list[str]) -> list[list[str]] | None:
    """pandas and R end each cell under the end of its column's name, and start with an index that has no name."""
    if len(lines) < 3 or len(set(map(len, lines[1:]))) > 1 or not any("  " in line for line in lines):
        return None
    header, body = lines[0].rjust(len(lines[1])), lines[1:]
    ends = [word.end() for word in re.finditer(r"\S+", header)]
    ends = [
        end for end in ends if all(line[end - 1 : end].strip() and not line[end : end + 1].strip() for line in body)
    ]
    if len(header) > len(body[0]) or not ends:
        return None
    rows = [[line[start:end].strip() for start, end in pairwise([0, *ends])] for line in [header, *body]]
    indexed = [row[0].split(maxsplit=1) for row in rows[1:]]
    if header.startswith(" ") and all(
        len(cells) == 2 and line[0] != " " for cells, line in zip(indexed, body, strict=True)
    ):
        rows = [["", *rows[0]], *([*cells, *row[1:]] for cells, row in zip(indexed, rows[1:], strict=True))]
    return None if any("  " in cell for row in rows for cell in row) else rows


def _check_whole(text: str) -> None:
    if cut := _CUT.search(text):
        raise InputError("reading.cut", line=text.count("\n", 0, cut.start()) + 1)
