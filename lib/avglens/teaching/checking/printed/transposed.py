"""Turn a table with a line for each metric into one with a line for each label."""

import re
from itertools import pairwise

from avglens.errors import InputError
from avglens.teaching.checking.printed.lines import Line
from avglens.teaching.checking.printed.names import METRICS, column_kind, row_kind
from avglens.teaching.checking.printed.numbers import is_blank, is_number


def transposed(lines: list[Line]) -> list[Line]:
    """Empty unless the table is that way round. pandas wraps a wide one into blocks, each under its own names."""
    turned: list[Line] = []
    blocks: list[tuple[Line, dict[str, list[str]]]] = []
    above = None
    for line in lines:
        heading, cells = _metric_line(line)
        if heading and above:
            if not blocks or blocks[-1][0] is not above:
                blocks.append((above, {}))
            if heading in blocks[-1][1]:
                raise InputError("printed.refusal.several")
            blocks[-1][1][heading] = cells
        else:
            above = line
    blocks = [(names, block) for names, block in blocks if len({*map(column_kind, block)} & {*METRICS}) > 1]
    for names, block in blocks:
        count = len(next(iter(block.values())))
        for heading, cells in block.items():
            if len(cells) != count or block.keys() != blocks[0][1].keys():
                row, above_it = " ".join([heading, *cells]), " ".join(names.text.split())
                raise InputError("printed.refusal.broken", line=row[:80], columns=above_it[:200])
        columns = zip(_names(names, count, lines), *block.values(), strict=True)
        turned += [Line(" ".join(column), list(column)) for column in columns]
    if not turned:
        return []
    read = {id(names) for names, _ in blocks}
    unread = [line for line in lines if id(line) not in read and _metric_line(line)[0] not in blocks[0][1]]
    return [Line("", ["", *blocks[0][1]]), *turned, *(Line(line.text, [], aligned=False) for line in unread)]


def _metric_line(line: Line) -> tuple[str, list[str]]:
    """A known heading and the numbers after it."""
    for size in (1,) if line.aligned else (2, 1):
        heading, cells = " ".join(line.cells[:size]), line.cells[size:]
        cells = cells[:-1] if cells[-1:] == ["\\"] else cells
        known = column_kind(heading) not in ("", "name") and not is_number(heading.rpartition(" ")[2])
        if known and cells and all(is_number(cell) or is_blank(cell) or cell == "..." for cell in cells):
            return heading, cells
    return "", []


def _names(line: Line, count: int, lines: list[Line]) -> list[str]:
    """Spaces may stand inside a name as well as between two, so the names must come out as many as the numbers."""
    readings = [line.cells]
    if not line.aligned:
        text = line.text.rstrip("\\ ")
        below = next(after for before, after in pairwise(lines) if before is line).text
        ends = [0, *[word.end() for word in re.finditer(r"\S+", below.rstrip("\\ "))][-count:]]
        readings = [re.split(r"\s{2,}", text.strip()), _with_averages_joined(text.split())]
        if len(text) == ends[-1] and all(text[end : end + 1] in ("", " ") for end in ends[1:]):
            readings.insert(0, [text[start:end].strip() for start, end in pairwise(ends)])
    for names in readings:
        has_corner = len(names) == count + 1 and (line.aligned or re.match("metric|class|指标|类别", names[0], re.I))
        if len(names) == count or has_corner:
            return names[-count:]
    raise InputError("printed.refusal.names", line=" ".join(line.text.split())[:80], count=count)


def _with_averages_joined(words: list[str]) -> list[str]:
    names: list[str] = []
    for word in words:
        if names and row_kind(word) == "average" and row_kind(f"{names[-1]} {word}") != "label":
            names[-1] += f" {word}"
        else:
            names.append(word)
    return names
