"""Find a table's header, and read a line by it."""

import re
from typing import NamedTuple

from avglens.errors import InputError
from avglens.teaching.checking.printed.lines import Line, joined_headings
from avglens.teaching.checking.printed.names import METRICS, column_kind, row_kind
from avglens.teaching.checking.printed.numbers import is_blank, is_decimal, is_number

_MOST_COLUMNS = 60


class Cells(NamedTuple):
    """One row of the table, still as text."""

    name: str
    by_metric: dict[str, str]


class Header(NamedTuple):
    headings: list[str]
    kinds: list[str]

    @property
    def metrics(self) -> list[str]:
        return [kind for kind in self.kinds if kind in METRICS]

    @property
    def first_figure(self) -> int:
        return next(at for at, kind in enumerate(self.kinds) if kind not in ("", "name"))

    @property
    def figures(self) -> list[tuple[str, str]]:
        """The heading and kind of each column of numbers."""
        columns = list(zip(self.headings, self.kinds, strict=True))[self.first_figure :]
        return [(heading, kind) for heading, kind in columns if heading and kind != "name"]

    def read(self, line: Line) -> Cells | None:
        """None for a line that is not a row under this header."""
        corner = [""] if len(line.cells) == len(self.kinds) + 1 and self.first_figure == 0 else []
        if line.aligned and len(line.cells) == len(corner + self.kinds):
            row = _by_position(line.cells, corner + self.kinds)
        else:
            row = self._by_count([cell for cell in line.cells if cell])
        if row and row.name and all(is_number(cell) or is_blank(cell) for cell in row.by_metric.values()):
            return row if any(map(is_number, row.by_metric.values())) else None
        return None

    def _by_count(self, words: list[str]) -> Cells | None:
        """A name may end in a number, so the row's numbers are counted from its end."""
        kinds = [kind for _, kind in self.figures]
        run = next((at for at, word in enumerate(reversed(words)) if not _fills_cell(word)), len(words))
        name, numbers = " ".join(words[: len(words) - run]).rstrip(":="), words[len(words) - run :]
        if (kind := row_kind(name)) != "label" and run != len(kinds):
            if kind == "accuracy" and (short := _accuracy(name, numbers, kinds)):
                return short
            if kind == "average" and run == 1 and numbers[0].isdecimal():
                return Cells(name, {"support": numbers[0]})
            if run == len(kinds) - 1 and "support" in kinds and all(map(is_decimal, numbers)):
                return Cells(name, _by_metric([kind for kind in kinds if kind != "support"], numbers))
        if self.kinds[-1] == "name" and words and is_number(words[0]):
            name, numbers = " ".join(words[len(kinds) :]), words[: len(kinds)]
        else:
            name, numbers = " ".join(words[: -len(kinds)]).rstrip(":"), words[-len(kinds) :]
        if len(numbers) < len(kinds) or not all(map(_fills_cell, numbers)) or _holds_figures(name.split()):
            return None
        return Cells(name, _by_metric(kinds, numbers))


SCIKIT_LEARN_HEADER = Header(list(METRICS), list(METRICS))


def header_of(line: Line) -> Header | None:
    if not 0 < len(line.cells) <= _MOST_COLUMNS or (line.aligned and len(line.cells) == 1) or is_number(line.cells[-1]):
        return None
    header = _header(line.cells if line.aligned else joined_headings(line.cells))
    if not line.aligned:  # wide gaps, where they are kept, also hold an unknown heading's words together
        by_gaps = _header(re.split(r"\s{2,}", line.text.strip()))
        header = by_gaps if len(by_gaps.metrics) >= len(header.metrics) else header
    if len(header.metrics) < (1 if line.aligned else 2) or {*header.metrics} == {"support"}:
        return None
    if any(row_kind(heading) in ("micro", "macro") for heading in header.headings):
        return None  # the names over a transposed table
    if any(map(is_number, header.headings[header.first_figure :])):
        return None
    if not line.aligned and 2 * sum(not kind for _, kind in header.figures) > len(header.figures):
        return None  # a sentence about precision and recall
    return header


def require_one_of_each(header: Header) -> None:
    for metric in header.metrics:
        if header.metrics.count(metric) > 1:
            twins = [heading for heading, kind in header.figures if kind == metric]
            raise InputError("printed.refusal.twice", first=twins[0], second=twins[1])


def _header(headings: list[str]) -> Header:
    kinds = [column_kind(heading) for heading in headings]
    if "precision" not in kinds and "recall" in kinds and "准确率" in headings:
        kinds[headings.index("准确率")] = "precision"  # beside recall, it is a common name for precision
    for at, heading in enumerate(headings):
        if re.match("sens|ppv|pos", heading, re.I) and kinds.count(kinds[at]) > 1:
            kinds[at] = "other"  # some reports print a metric under its medical name as well
    return Header(headings, kinds)


def _by_position(cells: list[str], kinds: list[str]) -> Cells | None:
    first = next(at for at, kind in enumerate(kinds) if kind not in ("", "name"))
    named = [cell for cell, kind in zip(cells, kinds, strict=True) if kind == "name"]
    leading = cells[:first][::-1]
    words = [cell for cell in leading if not _fills_cell(cell)]
    name = next(filter(None, [*named, *words, *leading]), "")
    if row_kind(name) == "accuracy":
        numbers = [cell for cell, kind in zip(cells[first:], kinds[first:], strict=True) if kind != "name"]
        if all(map(_fills_cell, numbers)) and (short := _accuracy(name, numbers, kinds[first:])):
            return short
    return Cells(name, _by_metric(kinds, cells))


def _accuracy(name: str, cells: list[str], kinds: list[str]) -> Cells | None:
    """One score, with or without a support, in whichever columns the writer chose."""
    numbers = [cell for cell in cells if not is_blank(cell) and cell.lower() != "nan"]
    if len(numbers) == 1:
        return Cells(name, {"accuracy": numbers[0]})
    if len(numbers) == 2 and "support" in kinds and len(set(kinds) & set(METRICS)) > 2:
        score, support = numbers[::-1] if kinds[0] == "support" else numbers
        return Cells(name, {"accuracy": score, "support": support})
    return None


def _by_metric(kinds: list[str], cells: list[str]) -> dict[str, str]:
    return {kind: cell for kind, cell in zip(kinds, cells, strict=True) if kind in METRICS}


def _fills_cell(word: str) -> bool:
    return is_number(word.removeprefix("-")) or is_blank(word)  # a column that is not checked may be negative


def _holds_figures(words: list[str]) -> bool:
    """Whether what is left for a name has swallowed cells: a row has too many, or two rows have run together."""
    after_average = len(words) > 2 and is_number(words[-1]) and row_kind(" ".join(words[:2])) != "label"
    shape = "".join("d" if is_decimal(word) else "n" if is_number(word) else "w" for word in words)
    return after_average or "±" in words or bool(re.search("dd|[dn]{4}", shape))
