"""Bytes and text into a table, whatever their format."""

import io
import math
import re
import zipfile
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import msgspec
import numpy as np
import pyarrow as pa
from charset_normalizer import from_bytes

from avglens.errors import InputError
from avglens.reading import limits
from avglens.reading.calls import chosen
from avglens.reading.choices import ASK, Reading
from avglens.reading.code import is_code, read_code
from avglens.reading.delimited import delimited_table
from avglens.reading.headers import headed, names_in, title_rows
from avglens.reading.records import json_table, table_of, text_of
from avglens.reading.table import HEAD, Column, Table, columns_of, numbered

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "gb18030"]
# Almost any bytes are valid in these, so they are offered but never guessed.
_OTHER_ENCODINGS = ["cp1252", "big5", "cp932", "cp949", "cp1250", "cp1251", "mac_roman"]
_REPORT = re.compile(r"^\W*precision\W+recall\W+f1.score\W+support\W*$|(?:macro|weighted) avg\W+\d", re.MULTILINE)
_UNSUPPORTED = (
    b"\x80\x02",
    b"\x80\x03",
    b"\x80\x04",
    b"\x80\x05",
    b"\xd0\xcf\x11",
    b"\x1f\x8b",
    b"PAR1",
    b"%PDF",
    b"\x89",
)


def file_table(content: bytes, reading: Reading) -> Table:
    """The content decides, since names such as `predictions.txt` and `results.xls` often mislead."""
    if content.startswith(b"\x93NUMPY"):
        return _npy_table(content, reading)
    if content.startswith(b"PK\x03\x04"):
        return _xlsx_table(content, reading)
    if content.startswith(_UNSUPPORTED):
        raise InputError("reading.format", name=reading.name)
    return text_table(_as_utf8(content, reading), reading)


def _as_utf8(content: bytes, reading: Reading) -> bytes:
    options = {name: name.replace("_", "-") for name in ENCODINGS + _OTHER_ENCODINGS}
    given = reading.given("encoding") and reading.decide("encoding", options)
    # Labels are not prose: the library's usual limit on "mess" would rule out a short Chinese file.
    matches = from_bytes(content, cp_isolation=[given] if given else _guessable(content), threshold=0.5)
    match = min(matches, key=lambda match: list(options).index(match.encoding), default=None)
    encoding = reading.decide("encoding", options, match.encoding if match else ASK)
    if match is None:
        raise InputError("reading.format", name=reading.name)
    if encoding == "utf_8":
        return content
    reading.note("encoding", encoding=options[encoding])
    return str(match).encode()


def _guessable(content: bytes) -> list[str]:
    """Short files are valid by chance in UTF-16, and Western accents in GBK, where they swallow the next letter."""
    if b"\0" in content[:20_000] or content.startswith((b"\xff\xfe", b"\xfe\xff")):
        return ENCODINGS
    runs = {len(run) for run in re.findall(rb"[\x80-\xff]+", content[: 2**20])}
    return ["utf_8"] if 1 in runs and max(runs) < 4 else ["utf_8", "gb18030"]


def _check_list_lengths(content: bytes) -> None:
    """Counting marks is a hundred times faster than parsing. It may count too few items, never too many."""
    for statement in content.split(b"=", 100):
        if len(statement) < limits.LIMITS["rows"] or b"#" in statement:
            continue
        inside = statement.partition(b"[")[2].lstrip()
        if inside.startswith(b"["):
            limits.check(
                "rows", inside.count(b"]", 0, end.start()) if (end := re.search(rb"\][\s,]*+\]", inside)) else 0
            )
        elif b";" not in (flat := inside.partition(b"]")[0]) and b"(" not in flat and b"{" not in flat:
            quotes = max(flat.count(b"'"), flat.count(b'"')) // 2
            filled = np.frombuffer(flat.replace(b",", b" "), np.uint8) > ord(" ")
            lines = flat.count(b"\n") * (b"," not in flat)  # MATLAB's rows, where each line is one sample
            limits.check("rows", quotes or lines or int((filled[1:] > filled[:-1]).sum()))


def text_table(content: bytes, reading: Reading) -> Table:
    content = content.removeprefix(b"\xef\xbb\xbf").removesuffix(b"\x1a")
    if b"\r" in content:
        content = content.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if fence := re.match(rb"\s*```\w*\n", content):  # copied from a chat or a README
        content = content[fence.end() :].rstrip().removesuffix(b"```")
    head = content[:20_000].decode(errors="ignore")
    if "\0" in head:
        raise InputError("reading.format", name=reading.name)
    if re.search(r"sparse (?:matrix|array) of |^ +\(\d+, \d+\)\t", head, re.MULTILINE):
        raise InputError("reading.sparse")
    code = is_code(head)
    if _REPORT.search(head) and not (code and "=" in head):
        raise InputError("reading.report")
    if not code:
        return delimited_table(content, reading)
    if head.lstrip()[0] in "[{":
        try:
            return json_table(content, reading)
        except msgspec.DecodeError:
            pass  # Python's spelling, or a fault that the parser will place
    _check_list_lengths(content)
    value, calls = read_code(content.decode())
    return table_of(value, reading, chosen(calls, reading))


def _npy_table(content: bytes, reading: Reading) -> Table:
    stream, npy = io.BytesIO(content), np.lib.format
    try:
        read_header = npy.read_array_header_1_0 if npy.read_magic(stream) == (1, 0) else npy.read_array_header_2_0
        shape, by_column, dtype = read_header(stream)
    except Exception:  # numpy's header parser raises half a dozen kinds
        raise InputError("reading.damaged", name=reading.name) from None
    if dtype.kind not in "biufUS" or not shape or (len(shape) > 2 and shape[1:] != (2, 2)):
        raise InputError("reading.npy", name=reading.name)
    limits.check_grid(shape[0], math.prod(shape[1:]))
    if min(shape) < 1:
        raise InputError("reading.empty", name=reading.name)
    try:
        array = np.frombuffer(content, dtype, math.prod(shape), stream.tell())
        array = array.reshape(shape, order="F" if by_column else "C")
        if array.ndim == 3:
            return table_of(array.tolist(), reading)
        kind = np.uint8 if dtype.kind == "b" else np.float32 if dtype == np.float16 else dtype.newbyteorder("=")
        columns = [pa.array(column.astype(kind)) for column in array.reshape(len(array), -1).T]
        return Table(
            numbered(cells.cast(pa.string()) if dtype.kind == "S" else cells for cells in columns), False, reading
        )
    except (ValueError, pa.ArrowException):
        raise InputError("reading.damaged", name=reading.name) from None


def _xlsx_table(content: bytes, reading: Reading) -> Table:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            limits.check("bytes", sum(member.file_size for member in archive.infolist()))
            if "xl/workbook.xml" not in archive.namelist():
                raise InputError("reading.format", name=reading.name)
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        tops = {sheet.title: list(islice(_sheet_rows(sheet, reading), HEAD)) for sheet in book.worksheets}
        filled = [title for title, rows in tops.items() if any(map(any, rows))] or list(tops)
        likely = [title for title in filled if any(names_in(row) > 1 for row in tops[title][:10])] or filled
        title = filled[0]
        if len(filled) > 1:
            title = reading.decide("sheet", {name: name for name in filled}, likely[0] if len(likely) == 1 else ASK)
            reading.note("sheet", sheet=title)
        skip = title_rows(tops[title], reading)
        columns: list[Column] = columns_of(islice(_sheet_rows(book[title], reading), skip, None))
    except InputError:
        raise
    except Exception:  # a broken workbook fails anywhere in zipfile, XML or openpyxl
        raise InputError("reading.damaged", name=reading.name) from None
    return headed(columns, reading)


def _sheet_rows(sheet: Any, reading: Reading) -> Iterator[list[str]]:
    """Without the formatted but empty rows at the end."""
    sheet.reset_dimensions()  # the stored size is often wrong
    blanks: Iterable[list[str]]
    waiting = 0
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        limits.check_table(number, len(values))
        if any(value is not None for value in values):
            blanks, waiting = [[]] * waiting, 0
            yield from chain(blanks, [[text_of(value) for value in values]])
        else:
            waiting += 1
        if number % 5_000 == 0:
            reading.advance(number / (number + 100_000))
