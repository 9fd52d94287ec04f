"""What every format is turned into: columns of cells, kept in Arrow, whose loops release the GIL."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, zip_longest
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from avglens.lazy import lazy
from avglens.metrics.dataset import Array
from avglens.reading import limits
from avglens.reading.choices import Preview, Reading

T = TypeVar("T")

HEAD = 300  # rows that are looked at to tell what a column is
BOOLEANS = {"false": 0, "true": 1, "no": 0, "yes": 1}
_PADDING = " \t\r\n\xa0\u3000\u200b\ufeff"
_NUMBER = r"^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$"
_PREVIEW_ROWS, _PREVIEW_COLUMNS, _PREVIEW_TEXT = 8, 40, 80


class Encoded(NamedTuple):
    codes: Array
    values: Any  # an Arrow array of the distinct cells, in order of appearance


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: Any  # an Arrow array of text, or of numbers from an npy file. A list is kept as its text.

    def __len__(self) -> int:
        return len(self.cells)

    @lazy
    def head(self) -> list[str]:
        return list(trimmed(self.cells[:HEAD]).to_pylist())

    @lazy
    def encoded(self) -> Encoded:
        raw = pa.chunked_array(self.cells.dictionary_encode()).combine_chunks()
        clean = trimmed(raw.dictionary).dictionary_encode()
        codes = clean.indices.to_numpy().astype(np.min_scalar_type(len(clean.dictionary)))
        return Encoded(codes.take(raw.indices.to_numpy()), clean.dictionary)

    @lazy
    def head_numbers(self) -> Array:
        """The filled cells at the top, as numbers."""
        return Column("", texts([cell for cell in self.head if cell])).numbers()

    @property
    def numeric(self) -> bool:
        return bool(len(self.head_numbers)) and np.isnan(self.head_numbers).mean() < 0.5

    @property
    def fractional(self) -> bool:
        return self.numeric and bool((self.head_numbers % 1 > 0).any())

    @property
    def gridlike(self) -> bool:
        """0s and 1s, or scores."""
        return self.fractional or (self.numeric and not (np.abs(self.head_numbers) > 1).any())

    def numbers(self) -> Array:
        """nan where a cell is no number."""
        if not pa.types.is_string(self.cells.type):
            return np.asarray(self.cells, float)
        try:
            numbers = np.asarray(self.cells.cast(pa.float64()))
        except pa.ArrowInvalid:
            numbers = _spelt_numbers(self.encoded.values).take(self.encoded.codes)
        return np.where(np.isfinite(numbers), numbers, np.nan)

    def equals(self, text: str) -> Array:
        if self.head and len(set(self.head)) * 2 < len(self.head):  # labels, whose encoding is needed anyway
            codes, values = self.encoded
            code = values.index(text).as_py()
            return np.asarray(codes == code) if code >= 0 else np.zeros(len(codes), bool)
        return np.asarray(pc.equal(trimmed(self.cells), text))

    def take(self, rows: Array) -> "Column":
        return Column(self.name, self.cells.take(rows))


@dataclass(frozen=True, eq=False)
class Table:
    """Pasted variables may differ in length; the columns of a file never do."""

    columns: list[Column]
    named: bool  # False where the columns are merely numbered from 1
    reading: Reading
    settled: bool = False  # the columns are known to be the truth and the predictions, in that order

    def __len__(self) -> int:
        return max(map(len, self.columns), default=0)

    def all_equal(self, row: Iterable[str]) -> Array:
        """Which rows read exactly so."""
        same = np.ones(len(self), bool)
        for column, text in zip(self.columns, row, strict=False):
            if same.any():
                same &= column.equals(text)
        return same

    def without(self, rows: Array) -> "Table":
        kept = np.flatnonzero(~rows) if rows.any() else None
        return self if kept is None else replace(self, columns=[column.take(kept) for column in self.columns])

    def preview(self) -> Preview:
        shown = self.columns[:_PREVIEW_COLUMNS]
        rows = zip_longest(*(column.head[:_PREVIEW_ROWS] for column in shown), fillvalue="")
        cells = [[_as_typed(cell[: 2 * _PREVIEW_TEXT])[:_PREVIEW_TEXT] for cell in row] for row in rows]
        return Preview(self.reading.name, [column.name for column in shown], cells)


def _as_typed(cell: str) -> str:
    """A pasted list keeps its numbers as text, in quotes that the user never wrote."""
    return re.sub(r'"(-?[\d.]+)"', r"\1", cell) if cell.startswith("[") else cell


def texts(cells: Sequence[str]) -> Any:
    return pa.array(cells, pa.string())


def trimmed(cells: Any) -> Any:
    return pc.utf8_trim(cells.cast(pa.string()), _PADDING)


def numbered(columns: Iterable[Any]) -> list[Column]:
    return [Column(str(number), cells) for number, cells in enumerate(columns, 1)]


def batches(items: Iterable[T], size: int = 2_000) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def columns_of(rows: Iterable[Sequence[str]]) -> list[Column]:
    """Short rows are filled with empty cells. Only one batch is ever held as Python objects."""
    chunks: list[list[Any]] = []
    count = 0
    for batch in batches(rows, 500):
        width = max(map(len, batch))
        limits.check_table(count + len(batch), max(width, len(chunks)))
        chunks += [[pa.repeat("", count)] for _ in range(width - len(chunks))]
        for column, cells in zip_longest(chunks, zip_longest(*batch, fillvalue="")):
            column.append(texts(cells or [""] * len(batch)))
        count += len(batch)
    return numbered(pa.concat_arrays(column) for column in chunks)


def _spelt_numbers(cells: Any) -> Array:
    """Also with a decimal comma, a typeset minus or a percent sign, or as true and false."""
    plain = pc.replace_substring(pc.replace_substring(pc.utf8_lower(cells), ",", "."), "−", "-")
    plain = pc.replace_substring_regex(plain, r"\s*%$", "e-2")
    for word, number in BOOLEANS.items():
        plain = pc.if_else(pc.equal(plain, word), str(number), plain)
    return np.asarray(pc.if_else(pc.match_substring_regex(plain, _NUMBER), plain, "nan").cast(pa.float64()))
