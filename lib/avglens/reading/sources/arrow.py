"""Long CSV files and Parquet. Their cells stay in Arrow, whose loops release the GIL."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from avglens.errors import InputError
from avglens.lazy import lazy
from avglens.metrics.dataset import Array
from avglens.reading import limits
from avglens.reading.cells import Lists, column_of_array
from avglens.reading.column import PADDING, Column, Encoded
from avglens.reading.plan import Source
from avglens.reading.table import Table, named

_BLOCK = 2**20
_PROBE = 200


class _Values(Sequence[str]):
    """Text that becomes Python strings only as far as it is read."""

    def __init__(self, array: Any) -> None:
        self.array = array

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, at: Any) -> Any:
        return self.array[at].to_pylist() if isinstance(at, slice) else self.array[at].as_py()

    def __iter__(self) -> Iterator[str]:
        for start in range(0, len(self), 2_000):
            yield from self[start : start + 2_000]


class ArrowTexts(Column):
    def __init__(self, cells: Any, quoted: bool = False) -> None:
        self._cells, self.quoted = cells, quoted

    def __len__(self) -> int:
        return len(self._cells)

    def take(self, rows: slice | Array) -> Column:
        return ArrowTexts(self._cells[rows] if isinstance(rows, slice) else self._cells.take(rows), self.quoted)

    def _encode(self) -> Encoded:
        raw = pa.chunked_array(self._cells.dictionary_encode()).combine_chunks()
        codes, values = raw.indices.to_numpy(), pc.utf8_trim(raw.dictionary, PADDING)
        if not values.equals(raw.dictionary):
            clean = values.dictionary_encode()
            codes, values = clean.indices.to_numpy().take(codes), clean.dictionary
        return Encoded(codes.astype(np.min_scalar_type(len(values))), _Values(values))

    @property
    def nbytes(self) -> int:
        return int(self._cells.nbytes)

    @lazy
    def _repetitive(self) -> bool:
        """Whether it is quicker to work on the distinct cells than on all. Either way gives the same facts."""
        return 2 * len(self._cells[:_PROBE].unique()) < _PROBE

    def _stored_numbers(self) -> Array | None:
        if self._repetitive:
            return None
        try:
            self._as_numbers(self._cells[:_PROBE])  # a cast that fails is slow to say so
            numbers = self._as_numbers(self._cells)
        except pa.ArrowInvalid:
            return None
        return np.where(np.isinf(numbers), np.nan, numbers) if np.isinf(numbers).any() else numbers

    def _as_numbers(self, cells: Any) -> Array:
        if any("," in cell for cell in cells[:_PROBE].to_pylist()):
            cells = pc.replace_substring(cells, ",", ".")
        return np.asarray(cells.cast(pa.float64()))

    @lazy
    def numeric(self) -> bool:
        """Where a part is text, the rest need not be looked at."""
        if len(self) > _PROBE and not self._repetitive:
            top = self.take(slice(_PROBE))
            if np.isnan(top.numbers()).sum() > _PROBE / 2 and top.distinct > _PROBE * 0.9:
                return False
        return super().numeric

    def equals(self, text: str) -> Array:
        if self._repetitive:
            codes, values = self.encoded
            return np.asarray(codes == pc.index(_array_of(values), text).as_py())
        if not text and self._stored is not None:
            return np.zeros(len(self), bool)
        return np.asarray(pc.equal(pc.utf8_trim(self._cells, PADDING), text))

    def positions_of(self, other: Column) -> Array:
        return np.asarray(pc.index_in(_array_of(other.values), _array_of(self.values)).fill_null(-1))


def _array_of(values: Sequence[str]) -> Any:
    return values.array if isinstance(values, _Values) else pa.array(values, pa.string())


def csv_columns(text: str, delimiter: str, quoted: bool, skip: int, width: int, source: Source) -> list[Column] | None:
    """None unless every row has `width` cells."""
    content, names, block = text.encode(), [str(number) for number in range(width)], _BLOCK * (1 + width // 500)
    parts, size = [], 0
    try:
        for part in csv.open_csv(
            pa.BufferReader(content),
            csv.ReadOptions(column_names=names, skip_rows=skip, block_size=block, use_threads=False),
            csv.ParseOptions(delimiter=delimiter, quote_char=quoted and '"', newlines_in_values=quoted),
            csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        ):
            limits.check_table(size := size + len(part), width)
            parts.append(part)
            source.advance(len(parts) * block / len(content))
    except pa.ArrowInvalid:
        return None
    return [ArrowTexts(cells) for cells in pa.Table.from_batches(parts).columns]


def parquet_table(content: bytes, source: Source) -> Table:
    from pyarrow import parquet

    try:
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
        columns = [_column(cells.combine_chunks(), source) for cells in table.columns]
    except (pa.ArrowException, OSError, UnicodeError):
        raise InputError("reading.damaged", name=source.name) from None
    names = ["" if name == "__index_level_0__" else name for name in table.column_names]
    return Table(named(names, columns), source)


def _column(cells: Any, source: Source) -> Column:
    kind = cells.type
    if pa.types.is_dictionary(kind):
        return _column(cells.dictionary_decode(), source)
    if pa.types.is_list(kind) or pa.types.is_large_list(kind) or pa.types.is_fixed_size_list(kind):
        return Lists(_column(cells.flatten(), source), np.asarray(pc.list_value_length(cells).fill_null(0), np.intp))
    if (pa.types.is_integer(kind) or pa.types.is_floating(kind)) and not cells.null_count:
        return column_of_array(cells.to_numpy(), source)
    if pa.types.is_nested(kind) or "binary" in str(kind):  # such as pictures, which are no labels
        return ArrowTexts(pa.repeat("", len(cells)))
    return ArrowTexts(cells.cast(pa.string()).fill_null(""), quoted="string" in str(kind))
