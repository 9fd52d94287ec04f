"""Long CSV files and Parquet. Their cells stay in Arrow, whose loops release the GIL."""

from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from avglens.lazy import lazy
from avglens.metrics.dataset import Array
from avglens.reading import limits
from avglens.reading.column import PADDING, Column, Lists, column_of
from avglens.reading.plan import Source
from avglens.reading.table import Table, named


class ArrowColumn(Column):
    def take(self, rows: slice | Array) -> Self:
        return type(self)(self.data[rows] if isinstance(rows, slice) else self.data.take(rows), quoted=self.quoted)

    def cells(self, rows: slice = slice(None)) -> list[str]:
        return list(pc.utf8_trim(self.data[rows], PADDING).to_pylist())

    @lazy
    def encoded(self) -> tuple[Array, Column]:
        raw = pa.chunked_array(self.data.dictionary_encode()).combine_chunks()
        codes, distinct = raw.indices.to_numpy(), pc.utf8_trim(raw.dictionary, PADDING)
        if not distinct.equals(raw.dictionary):
            trimmed = distinct.dictionary_encode()
            codes, distinct = trimmed.indices.to_numpy().take(codes), trimmed.dictionary
        return codes.astype(np.min_scalar_type(len(distinct))), ArrowColumn(distinct)

    @lazy
    def _repetitive(self) -> bool:
        """Whether it is quicker to work on the distinct cells than on all. Either way gives the same facts."""
        return len(self.data[:200].unique()) < 100

    @lazy
    def varied(self) -> bool:
        """Where a part is, the rest need not be counted."""
        most = limits.LIMITS["labels"]
        return (not self._repetitive and len(self.take(slice(2 * most)).distinct) > most) or super().varied

    @lazy
    def _stored(self) -> Array | None:
        top = "".join(self.cells(slice(200)))
        if not top or top.strip("0123456789.,-+eE") or (self._repetitive and top.strip("01")):
            return None  # a cast that fails is slow to say so
        cells = pc.replace_substring(self.data, ",", ".") if "," in top else self.data
        try:
            return np.asarray(column_of(np.asarray(cells.cast(pa.int8() if self._repetitive else pa.float64()))).data)
        except pa.ArrowInvalid:
            return None

    def equals(self, text: str) -> Array:
        if self._repetitive or self._stored is not None:
            return super().equals(text)
        return np.asarray(pc.equal(pc.utf8_trim(self.data, PADDING), text))

    def positions_of(self, other: Column) -> Array:
        if not isinstance(other, ArrowColumn):
            return super().positions_of(other)
        return np.asarray(pc.index_in(other.distinct.data, self.distinct.data).fill_null(-1))


def csv_columns(content: bytes, mark: str, quoted: bool, skip: int, width: int, source: Source) -> list[Column] | None:
    """None unless every row has `width` cells."""
    names, block = [str(number) for number in range(width)], 2**20 * (1 + width // 500)
    parts, size = [], 0
    try:
        for part in csv.open_csv(
            pa.BufferReader(content),
            csv.ReadOptions(column_names=names, skip_rows=skip, block_size=block, use_threads=False),
            csv.ParseOptions(delimiter=mark, quote_char=quoted and '"', newlines_in_values=quoted),
            csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        ):
            limits.check_table(size := size + len(part), width)
            parts.append(part)
            source.advance(len(parts) * block / len(content))
    except pa.ArrowInvalid:
        return None
    return [ArrowColumn(cells) for cells in pa.Table.from_batches(parts).columns]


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
    return ArrowColumn(cells.cast(pa.string()).fill_null(""), quoted="string" in str(kind))
