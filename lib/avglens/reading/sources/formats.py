"""Which reader an input goes to. The content decides, since names such as `results.xls` often mislead."""

import codecs
import io
import re
import zipfile

from avglens.errors import InputError
from avglens.locales import Message, language
from avglens.reading import limits
from avglens.reading.data import Data
from avglens.reading.plan import Plan, Source
from avglens.reading.sources.arrays import npy_table, npz_table
from avglens.reading.sources.board import is_saved_board, read_board
from avglens.reading.sources.code import code_tables
from avglens.reading.sources.delimited import TOP, delimited_table, header_delimiter
from avglens.reading.sources.homework import counts_table, log_table, with_colons
from avglens.reading.sources.matrix import bracketed_rows, printed_matrix
from avglens.reading.sources.records import parsed_json, tables_of
from avglens.reading.sources.statements import is_code
from avglens.reading.table import Table

_MARKS = {codecs.BOM_UTF32_LE: "utf_32", codecs.BOM_UTF32_BE: "utf_32"}
_MARKS |= {codecs.BOM_UTF16_LE: "utf_16", codecs.BOM_UTF16_BE: "utf_16"}
_LIKELIEST = {"en": ["cp1252", "gb18030", "big5"], "zh": ["gb18030", "big5", "cp1252"]}
_OTHER_ENCODINGS = ["cp932", "cp949", "cp1250", "cp1251", "mac_roman", "utf_8"]
_OTHER_ENCODINGS += ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# pickle, xls, gzip, PDF, PNG and HDF5, JPEG, Feather
_OTHER_FORMATS = re.compile(rb"\x80[\x02-\x05]|\xd0\xcf\x11|\x1f\x8b|%PDF|\x89(?:PNG|HDF)|\xff\xd8\xff|ARROW1")
_ARFF_OR_LIBSVM = re.compile(r"^@(?:relation|attribute) |\A\S+(?: \d+:[-\d.e]+){2,} *$", re.M | re.I)
_REPORT = re.compile(r"precision\W+recall\W+f1.score\W+support|^[^\w\n]{0,40}(?:macro|weighted) avg\W+\d", re.M | re.I)


def tables_in(content: str | bytes, source: Source, plan: Plan) -> tuple[list[Table] | Data, Plan]:
    """One table, or two where the input has a part for each side. A saved board is data already."""
    if isinstance(content, str):
        return _text_tables(_with_plain_lines(content.encode(errors="replace")), source, plan)
    if content.startswith(b"\x93NUMPY"):
        return [npy_table(content, source)], plan
    if content.startswith(b"PAR1"):
        if not source.use_arrow:
            raise InputError("reading.parquet", name=source.name)
        from avglens.reading.sources.arrow import parquet_table

        return [parquet_table(content, source)], plan
    if content.startswith(b"PK\x03\x04"):
        return _zipped_tables(content, source, plan)
    if _OTHER_FORMATS.match(content):
        raise InputError("reading.format", name=source.name)
    content, plan = _as_utf8(content, source, plan)
    content = _with_plain_lines(content)  # here, so that the file as it was can be freed
    with plan.refusing():
        return _text_tables(content, source, plan)


def _zipped_tables(content: bytes, source: Source, plan: Plan) -> tuple[list[Table], Plan]:
    with source.unpacking():
        archive = zipfile.ZipFile(io.BytesIO(content))
    limits.check("bytes", sum(member.file_size for member in archive.infolist()))
    if "xl/workbook.xml" in archive.namelist():
        from avglens.reading.sources.workbook import workbook_tables

        return workbook_tables(content, source, plan)
    if all(name.endswith(".npy") for name in archive.namelist()):
        return [npz_table(archive, source)], plan
    raise InputError("reading.format", name=source.name)


def _as_utf8(content: bytes, source: Source, plan: Plan) -> tuple[bytes, Plan]:
    """By the byte-order mark, or else as it is. Any other encoding is the reader's to name."""
    names = {name: name.replace("_", "-") for name in [*_LIKELIEST[language()], *_OTHER_ENCODINGS]}
    marked = next((name for mark, name in _MARKS.items() if content.startswith(mark)), "utf_8")
    encoding = given if (given := plan.answer("encoding", source)) in list(names) else marked
    if _is_text(content, encoding):
        plan = plan.settle("encoding", names, [marked], source)
        if encoding == "utf_8":
            return content, plan
        return content.decode(encoding).encode(), plan.noting("encoding", name=source.name, encoding=names[encoding])
    options: dict[str, tuple[str, Message]] = {}  # the likeliest encoding that gives each sample
    for name in names:
        if _is_text(content, name):
            text = content.decode(name)
            at = match.start() if (match := re.search(r"[^\0-\x7f]", text)) else 0
            sample = " ".join(text[max(0, at - 15) : at + 35].split())
            options.setdefault(sample, (name, Message("reading.encoding.option", encoding=names[name], text=sample)))
    if options:
        plan.settle("encoding", dict(options.values()), (), source)
    raise InputError("reading.format" if content else "reading.empty", name=source.name)


def _is_text(content: bytes, encoding: str) -> bool:
    """UTF-8 is tried in pieces: it need never be one string, which takes up to four times the room."""
    pieces = (content[start : start + TOP] for start in range(0, len(content), TOP))
    try:
        texts = codecs.iterdecode(pieces, encoding) if encoding == "utf_8" else [content.decode(encoding)]
        has_nul = ["\0" in text for text in texts if text]
    except UnicodeError:
        return False
    return bool(has_nul) and not any(has_nul)


def _with_plain_lines(content: bytes) -> bytes:
    """Without byte-order marks at the start, and with one kind of line break. It is copied at most once."""
    if b"\r" not in content and not content.startswith(codecs.BOM_UTF8):
        return content
    given, plain = io.BytesIO(content), io.BytesIO()
    while piece := given.read(TOP) + given.readline():
        piece = piece if plain.tell() else re.sub(rb"\A(?:\xef\xbb\xbf)+", b"", piece)
        plain.write(piece.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n"))
    return plain.getvalue()


def _text_tables(content: bytes, source: Source, plan: Plan) -> tuple[list[Table] | Data, Plan]:
    """`content` stays in UTF-8, since a long file would otherwise be held twice."""
    if fence := re.match(rb"\s*```\w*\n", content):  # copied from a chat or a README
        content = content[fence.end() :].rstrip().removesuffix(b"```")
    if is_saved_board(content := content.removesuffix(b"\x1a")):
        return read_board(content, source, plan), plan
    if (document := parsed_json(content, source)) is not None:
        return tables_of(document, source, plan)
    content = with_colons(content)
    top = content[:TOP].decode(errors="ignore")
    four_counts = len(re.findall(r"\b[TF][PN] ?[=:] ?\d", top[:400])) == 4 and len(top) < 400  # in a matrix's cells
    if four_counts or not header_delimiter(top):  # under a row of column names, cells may say anything
        start, is_short = top[:20_000], len(content) <= TOP
        if re.search(r"sparse (?:matrix|array) of |^ +\(\d+, \d+\)\t", start, re.M):
            raise InputError("reading.sparse")
        if is_short and not source.side and (rows := bracketed_rows(top)):
            return code_tables(rows, source, plan)
        if _ARFF_OR_LIBSVM.search(start):
            raise InputError("reading.format", name=source.name)
        if table := (is_short and printed_matrix(top, source, plan)) or log_table(start, content, source):
            return [table], plan
        if is_code(start):
            return code_tables(content.decode(), source, plan)
        if _REPORT.search(start):
            raise InputError("reading.report")
        if is_short and (table := counts_table(top, source)):
            return [table], plan
    table, plan = delimited_table(content, source, plan)
    return [table], plan
