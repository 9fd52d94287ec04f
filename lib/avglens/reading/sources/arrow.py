"""Long CSV files and Parquet. Their cells stay in Arrow, whose loops release the GIL."""

import math
from collections import defaultdict
from itertools import count
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from avglens.lazy import lazy
from avglens.metrics.dataset import Array
from avglens.metrics.encoding import narrowed
from avglens.reading import limits
from avglens.reading.column import PADDING, Column, Lists, column_of, number_of
from avglens.reading.plan import Source
from avglens.reading.table import Table, named

_CHARACTERS = pa.array(list(map(chr, range(128))))
_LONGEST_HASHED = 512  # bytes
_MULTIPLIERS = np.random.default_rng(0).integers(2**64, size=_LONGEST_HASHED // 4, dtype=np.uint64)


class ArrowColumn(Column):
    """`data` holds trimmed text. Its numbers are not kept, since they would take as much room again."""

    def take(self, rows: slice | Array) -> Self:
        if isinstance(rows, slice):
            return type(self)(self.data[rows], quoted=self.quoted)
        if (rows[1:] > rows[:-1]).all() and (rows >= 0).all():  # `take` would first copy all chunks into one
            kept = np.zeros(len(self), bool)
            kept[rows] = True
            return type(self)(self.data if kept.all() else self.data.filter(kept), quoted=self.quoted)
        return type(self)(self.data.take(rows), quoted=self.quoted)

    def cells(self, rows: slice = slice(None)) -> list[str]:
        return list(self.data[rows].to_pylist())

    @lazy
    def _dictionary(self) -> tuple[Array, Column]:
        if not self._repetitive and (hashes := _hashes(self.data)) is not None and _all_differ(hashes):
            return narrowed(np.arange(len(self)), len(self)), ArrowColumn(self.data)
        coded = pa.chunked_array(self.data.dictionary_encode()).combine_chunks()
        return narrowed(coded.indices.to_numpy(), len(coded.dictionary)), ArrowColumn(coded.dictionary)

    @lazy
    def _repetitive(self) -> bool:
        """Whether it is quicker to work on the distinct cells than on all. Either way gives the same facts."""
        return len(self.data[:200].unique()) < 100

    def _stored(self) -> Array | None:
        top = "".join(self.cells(slice(200)))
        if not top or top.strip("0123456789.,-+eE") or self._repetitive:
            return None  # a cast that fails is slow to say so
        cells = pc.replace_substring(self.data, ",", ".") if "," in top else self.data
        try:
            return np.asarray(column_of(np.asarray(cells.cast(pa.float64()))).data)
        except pa.ArrowInvalid:
            return None

    def equals(self, text: str) -> Array:
        if not math.isnan(number_of(text)) and self._stored_range:
            return super().equals(text)
        return np.asarray(pc.equal(self.data, text))

    def positions_of(self, other: Column) -> Array:
        if not isinstance(other, ArrowColumn):
            return super().positions_of(other)
        ones, others = (pa.chunked_array(column.distinct.data) for column in (self, other))
        if ones.equals(others):
            return np.arange(len(ones))
        if (own := _hashes(ones)) is None or not _all_differ(own) or (wanted := _hashes(others)) is None:
            return np.asarray(pc.index_in(others, ones).fill_null(-1))
        order, turn = own.argsort(), wanted.argsort()  # a search in order stays in the CPU's cache
        found = np.empty(len(others), np.intp)
        found[turn] = order.take(own[order].searchsorted(wanted[turn]), mode="clip")
        return np.where(np.asarray(pc.equal(ones.take(found), others)), found, -1)


def _all_differ(hashes: Array) -> bool:
    return bool(np.diff(np.sort(hashes)).all())


def _hashes(cells: Any) -> Array | None:
    """None for long texts. Arrow's own hash table would take three times the room of the cells."""
    hashes = np.empty(len(cells), np.uint64)
    for start in range(0, len(cells), 10_000):
        part = pa.chunked_array(cells[start : start + 10_000]).combine_chunks()
        width = pc.max(pc.binary_length(part)).as_py() // 4 + 1
        if width > len(_MULTIPLIERS):
            return None
        padded = pc.ascii_rpad(part, 4 * width, "\0").buffers()[2]
        words = np.frombuffer(padded, np.uint32, len(part) * width).reshape(-1, width)
        hashes[start : start + len(part)] = words @ _MULTIPLIERS[:width]
    return hashes


class _GrowingColumn:
    """While the same few cells come again and again, only a byte or two is kept for each."""

    def __init__(self) -> None:
        self.position: dict[str, int] | None = defaultdict(count().__next__)
        self.parts: list[Any] = []
        self.longest = 0

    def add(self, cells: Any) -> None:
        self.longest = max(self.longest, len(cells))
        if (position := self.position) is not None:
            keys, values = _coded(cells)
            if 4 * len(values) <= self.longest and len(position) <= limits.LIMITS["labels"]:
                trimmed = (value.strip(PADDING) for value in values.to_pylist())
                codes = np.fromiter(map(position.__getitem__, trimmed), np.intp)
                self.parts.append(narrowed(codes, len(position)).take(keys))
                return
            known = pa.array(list(position), pa.string())
            self.position, self.parts = None, [known.take(codes) for codes in self.parts]
        self.parts.append(_trimmed(cells))

    def finished(self) -> Column:
        parts, self.parts = self.parts, []
        if self.position:
            return Column(np.concatenate(parts), list(self.position))
        return ArrowColumn(pa.chunked_array(parts, pa.string()))


def _coded(cells: Any) -> tuple[Array, Any]:
    """Each cell's position among some values, and those. In a grid of 0s and 1s, the bytes themselves are that."""
    text, ends = _bytes(cells), np.frombuffer(cells.buffers()[1], np.int32, len(cells) + 1)
    if len(text) == len(cells) and (ends[1:] > ends[:-1]).all():
        low, high = int(text.min()), int(text.max())
        return text - low, _CHARACTERS[low : high + 1]
    coded = cells.dictionary_encode()
    return coded.indices.to_numpy(), coded.dictionary


def _trimmed(cells: Any) -> Any:
    is_visible_ascii = _bytes(cells).min(initial=127) > ord(" ")  # as signed numbers, other bytes are below 0
    return cells if is_visible_ascii else pc.utf8_trim(cells, PADDING)


def _bytes(cells: Any) -> Array:
    """The text of the cells, end to end."""
    return np.frombuffer(cells.buffers()[2] or b"", np.int8)


def csv_columns(content: bytes, mark: str, quoted: bool, skip: int, width: int, source: Source) -> list[Column] | None:
    """None unless every row has `width` cells."""
    names, block = [str(number) for number in range(width)], 2**20 * (1 + width // 500)
    columns, size = [_GrowingColumn() for _ in names], 0
    try:
        parts = csv.open_csv(
            pa.BufferReader(content),
            csv.ReadOptions(column_names=names, skip_rows=skip, block_size=block, use_threads=False),
            csv.ParseOptions(delimiter=mark, quote_char=quoted and '"', newlines_in_values=quoted),
            csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
        for number, part in enumerate(filter(len, parts), 1):
            limits.check_table(size := size + len(part), width)
            for column, cells in zip(columns, part.columns, strict=True):
                column.add(cells)
            source.advance(number * block / len(content))
    except pa.ArrowInvalid:
        return None
    return [column.finished() for column in columns]


def parquet_table(content: bytes, source: Source) -> Table:
    from pyarrow import parquet

    with source.unpacking((pa.ArrowException, OSError, ValueError, LookupError, TypeError)):
        file = parquet.ParquetFile(pa.BufferReader(content))
        limits.check_table(file.metadata.num_rows + 1, file.metadata.num_columns)
        groups = [file.metadata.row_group(at) for at in range(file.metadata.num_row_groups)]
        limits.check("bytes", sum(group.total_byte_size for group in groups))
        limits.check("cells", max(sum(g.column(at).num_values for g in groups) for at in range(len(file.schema))))
        parts, size = [], 0
        for part in file.iter_batches(1_024, use_threads=False):  # one long value may stand for many rows
            limits.check("bytes", size := size + part.nbytes)
            parts.append(part)
            source.advance(len(parts) * 1_024 / file.metadata.num_rows)
        table = pa.Table.from_batches(parts, file.schema_arrow).flatten()
        table.validate(full=True)
        columns = [_column(cells.combine_chunks()) for cells in table.columns]
        found = list(zip(table.column_names, columns, strict=True))
        for index in (file.schema_arrow.pandas_metadata or {}).get("index_columns", ())[:1]:  # it comes first
            if isinstance(index, dict):
                numbers = index["start"] + index["step"] * np.arange(len(table))
                found.insert(0, (str(index["name"] or ""), Column(numbers)))
            elif index == "__index_level_0__":
                found.insert(0, ("", found.pop(table.column_names.index(index))[1]))
    return Table(named([name for name, _ in found], [column for _, column in found]), source)


def _column(cells: Any) -> Column:
    kind = cells.type
    if pa.types.is_dictionary(kind):
        return _column(cells.dictionary_decode())
    if pa.types.is_list(kind) or pa.types.is_large_list(kind) or pa.types.is_fixed_size_list(kind):
        return Lists(_column(cells.flatten()), np.asarray(pc.list_value_length(cells).fill_null(0), np.intp))
    if (pa.types.is_integer(kind) or pa.types.is_floating(kind)) and not cells.null_count:
        return column_of(cells.to_numpy())
    if pa.types.is_nested(kind) or "binary" in str(kind):  # such as pictures, which are no labels
        return ArrowColumn(pa.repeat("", len(cells)))
    return ArrowColumn(_trimmed(cells.cast(pa.string()).fill_null("")), quoted="string" in str(kind))
