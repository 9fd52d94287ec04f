"""What every source is turned into."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, zip_longest
from typing import Any, NamedTuple

import numpy as np

from avglens.lazy import lazy
from avglens.metrics.dataset import Array
from avglens.reading import limits
from avglens.reading.choices import Preview
from avglens.reading.column import Column, batches, texts
from avglens.reading.names import is_index
from avglens.reading.plan import Source

ARGUMENTS = ("labels", "target_names", "sample_weight", "zero_division", "digits")  # of a report
BLANKS = ("", "-", ".")  # in a matrix


class Matrix(NamedTuple):
    """A confusion matrix as it was written."""

    down: list[str]  # empty where the rows have no names and there are too many columns
    across: list[str]
    cells: list[list[str]]
    orientation: str = ""  # "true_rows" or "pred_rows", where its axes are named


@dataclass(frozen=True, eq=False)
class Table:
    """Pasted variables may differ in length; the columns of a file never do."""

    columns: Mapping[str, Column]
    source: Source
    named: bool = True  # False where the columns are merely numbered from 1
    variables: bool = False  # True where the columns are lists with names, as in code
    may_have_header: bool = False  # rows of cells, whose first is yet to be judged
    ends_open: bool = False  # a file whose last line has no line break, as when it is cut off
    ends_short: bool = False  # its last row lacks cells
    matrix: Matrix | None = None
    scored: tuple[str, ...] = ()  # the two columns that a pasted call passes
    arguments: Mapping[str, Any] = field(default_factory=dict)  # keywords of a report, and lists of class names

    def __len__(self) -> int:
        return self._rows

    @lazy
    def _rows(self) -> int:
        return max(map(len, self.columns.values()), default=0)

    @property
    def even(self) -> bool:
        return len(set(map(len, self.columns.values()))) == 1

    def is_index(self, name: str) -> bool:
        """A label may be called `index`."""
        return is_index(name) and not (name and len(self) > 10 and self.columns[name].gridlike)

    def row(self, at: int) -> list[str]:
        return [column.cell(at) for column in self.columns.values()]

    def rows_equal(self, row: Sequence[str]) -> Array:
        same = np.ones(len(self), bool)
        pairs = zip(self.columns.values(), row, strict=True)
        # Columns of labels come first: they are quick to search, and mostly settle it.
        for column, text in sorted(pairs, key=lambda pair: len(set(pair[0].cells(slice(30))))):
            if same.any():
                same &= column.equals(text)
        return same

    def take(self, rows: slice | Array) -> "Table":
        return replace(self, columns={name: column.take(rows) for name, column in self.columns.items()})

    def without_rows(self, rows: Array) -> "Table":
        return self.take(np.flatnonzero(~rows)) if rows.any() else self

    def without_columns(self, *names: str) -> "Table":
        return replace(self, columns={name: column for name, column in self.columns.items() if name not in names})

    def preview(self) -> Preview:
        shown = dict(islice(self.columns.items(), 40))
        rows = zip_longest(*(column.cells(slice(8)) for column in shown.values()), fillvalue="")
        return Preview(self.source.name, list(shown), [[cell[:80] for cell in row] for row in rows])


def columns_of(rows: Iterable[Sequence[str]], source: Source) -> list[Column]:
    """Short rows are filled with empty cells. Equal cells share one string."""
    columns: list[list[str]] = []
    size, shared = 0, dict[str, str]()
    for batch in batches(rows, 1_000):
        source.advance(size / (size + 200_000))
        limits.check_table(size + len(batch), width := max(len(columns), *map(len, batch)))
        columns += [[""] * size for _ in range(width - len(columns))]
        for column, cells in zip_longest(columns, zip_longest(*batch, fillvalue=""), fillvalue=[""] * len(batch)):
            column.extend(map(shared.setdefault, cells, cells))
        size += len(batch)
    return list(map(texts, columns))


def numbered(columns: Iterable[Column]) -> dict[str, Column]:
    return {str(number): column for number, column in enumerate(columns, 1)}


def named(names: Sequence[str], columns: Iterable[Column]) -> dict[str, Column]:
    """A name that is repeated, or missing after the first column, gets a number."""
    times = Counter(names)
    seen, result = Counter[str](), {}
    for at, (name, column) in enumerate(zip(names, columns, strict=True), 1):
        seen[name] += 1
        repeated = times[name] > 1 if name else at > 1
        title = f"{name} ({seen[name] if name else at})" if repeated else name
        result[title if title not in result else f"{title} ({at})"] = column
    return result
