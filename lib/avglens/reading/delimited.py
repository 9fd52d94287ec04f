"""Lines of cells: CSV, TSV, a copy from a spreadsheet, or what pandas prints."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

import pyarrow as pa
from pyarrow import csv as arrow_csv

from avglens.errors import InputError
from avglens.reading import limits
from avglens.reading.choices import ASK, Reading, Sentence
from avglens.reading.headers import headed, names_in, title_rows
from avglens.reading.names import role
from avglens.reading.table import HEAD, Column, Table, columns_of, numbered

DELIMITERS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar", "，": "wide_comma", "  ": "spaces", " ": "space"}
DELIMITERS |= {"none": "none"}
BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}")
_PEEK = 2**20
_SERIES_FOOTER = re.compile(rb"\n(?:Name: [^\n]*, )?(?:Length: \d+, )?dtype: \w+(?:\nCategories [^\n]*)?\s*\Z")
_FRAME_FOOTER = re.compile(rb"\n\[\d+ rows x \d+ columns\]\s*\Z")
_CUT = re.compile(r"^[ \t]*(?:\.{2,3}|…)(?:[ \t,]+(?:\.{2,3}|…))*[ \t]*$|^ .*  \.\.\.  ", re.MULTILINE)


def delimited_table(content: bytes, reading: Reading) -> Table:
    """`content` is UTF-8, with \\n line ends."""
    if content.startswith(b"sep="):  # Excel's hint, which says no more than the rows do
        content = content.partition(b"\n")[2]
    head = content[:_PEEK].decode(errors="ignore")
    lines = head.split("\n", HEAD)[:-1] if len(content) > _PEEK and "\n" in head else head.split("\n", HEAD)[:HEAD]
    if cut := _CUT.search("\n".join(lines)):
        raise InputError("reading.cut", line=head.count("\n", 0, cut.start()) + 1)
    tail = max(0, len(content) - 1000)
    series = _SERIES_FOOTER.search(content, tail)
    if footer := series or _FRAME_FOOTER.search(content, tail):
        content = content[: footer.start()]
        lines = lines[: content.count(b"\n") + 1]
    if b'"' not in content and content.count(b"\n") > limits.LIMITS["rows"]:  # with quotes, a cell may span lines
        limits.check("rows", content.count(b"\n") - 2 * content.count(b"\n\n") - HEAD)
    options = {mark: Sentence(f"mark.{name}") for mark, name in DELIMITERS.items()}
    try:
        delimiter = reading.decide("delimiter", options, "  " if series else _likeliest(lines))
        rows = [next(_split([line], delimiter), []) for line in lines]
        skip = title_rows(rows, reading)
        columns = _columns(content, delimiter, skip, rows[skip:], reading)
    except csv.Error as error:
        raise InputError("reading.quotes", name=reading.name, detail=str(error)) from None
    if series and len(columns) == 2:
        return Table([Column("", columns[0].cells), Column("label", columns[1].cells)], True, reading)
    return headed(columns, reading)


def _likeliest(lines: list[str]) -> object:
    """The delimiter that shows a header, else the first that gives every row the same width."""
    lines = [line for line in lines if line.strip()]
    masked = [BRACKETED.sub("_", line) for line in lines]
    if all(re.fullmatch(r"\s*-?(0,\d+|[01](,0+)?)\s*", line) for line in lines[1:]) and any(
        re.search(r",\d\d", line) for line in lines
    ):
        return "," if lines and "," in lines[0] and names_in(lines[0].split(",")) else "none"  # decimal commas
    scores: dict[str, tuple[int, bool]] = {}
    for mark in list(DELIMITERS)[:-1]:
        rows = [next(_split([line], mark), []) for line in masked]
        width = max(Counter(map(len, rows)).items(), key=lambda seen: (seen[1], seen[0]), default=(0, 0))[0]
        start = next((at for at, row in enumerate(rows) if len(row) == width), 0)
        even = all(len(row) == width for row in rows[start:]) and all(
            " " in line.strip() or role(line) in ("true", "pred") for line in lines[:start]
        )
        named = max((names_in(row) for row in rows[: start + 1] if len(row) > 1), default=0)
        if mark.startswith(" ") and any(even for _, even in scores.values()):
            break
        if mark == " " and named < 2 and len(rows) > 1 and width < 4:  # `big dog` is one label, and `17 dog` has an id
            tagged = even and _are_tagged_tokens(rows[start:])
            even = even and all(re.search(r"\d", row[0] + row[-1] * (len(row) > 2)) for row in rows[start + 1 :] if row)
            even, named = even and width > 1, 0
            if tagged and not even:
                return ASK
        if width > 1 and (named or even or mark == "\t"):
            scores[mark] = min(named, 2) if even or not mark.isspace() or mark == "\t" else named > 1, even
        elif mark == "\t" and any(len(row) > 1 and all(row) for row in rows):
            scores[mark] = 0, False
    return max(scores, key=scores.__getitem__, default="none")


def _are_tagged_tokens(rows: list[list[str]]) -> bool:
    """As in CoNLL: many first words, and few last ones."""
    return len(rows) > 10 and len({row[0] for row in rows}) >= 2 * len({row[-1] for row in rows})


def _split(lines: Iterable[str], delimiter: str, strict: bool = False, quoted: bool = True) -> Iterator[list[str]]:
    if delimiter in (" ", "  "):
        cell = re.compile(r'"[^"]*"|\[[^\[\]]*\]|\S+' if delimiter == " " else r"\S+(?: \S+)*")
        return ([part.strip('"') for part in cell.findall(line)] for line in lines)
    if delimiter == "none":
        return ([re.sub(r'^\s*"([^"]*)"\s*$', r"\1", line)] for line in lines)
    if delimiter == "\t" and not quoted:
        return (line.rstrip("\n").split("\t") if line != "\n" and line else [] for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _well_quoted(content: bytes) -> bool:
    """TSV is often written with no quoting at all, so that a quote in free text is just a character."""
    if content.startswith(b'"\t') or b'\n"\t' in content:  # a token in CoNLL
        return False
    try:
        deque(csv.reader(map(bytes.decode, io.BytesIO(content)), delimiter="\t", strict=True), maxlen=0)
    except csv.Error:
        return False
    return True


def _columns(content: bytes, delimiter: str, skip: int, sample: list[list[str]], reading: Reading) -> list[Column]:
    if reading.side and delimiter != "none" and b"\n" not in content.strip():  # one line of labels
        limits.check("rows", content.count(delimiter.encode()))
        return columns_of([cell] for cell in next(_split([content.decode().strip()], delimiter), []))
    stream = io.BytesIO(content)
    for _ in islice(stream, skip):
        pass
    width = len(sample[0]) if sample else 0
    limits.check_table(0, width if len(sample) > 3 else 0)
    quoted = delimiter != "\t" or (b'"' in content and _well_quoted(content))
    # Arrow would keep a quote that follows a space as part of the cell.
    if (
        delimiter in ("\t", ";", ",", "|")
        and width > 1
        and len(content) > _PEEK
        and f'{delimiter} "'.encode() not in content[:_PEEK]
    ):
        # Where some row has another width, go line by line, to fill it or to name it.
        with suppress(pa.ArrowInvalid):
            return _regular_columns(pa.py_buffer(content)[stream.tell() :], delimiter, quoted, width, reading)
    return columns_of(_rows(stream, len(content), delimiter, quoted, skip, reading))


def _regular_columns(content: pa.Buffer, delimiter: str, quoted: bool, width: int, reading: Reading) -> list[Column]:
    names, block = [str(number) for number in range(width)], _PEEK * (1 + width // 500)
    reader = arrow_csv.open_csv(
        pa.BufferReader(content),
        arrow_csv.ReadOptions(column_names=names, block_size=block, use_threads=False),
        arrow_csv.ParseOptions(delimiter=delimiter, quote_char=quoted and '"', newlines_in_values=True),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    )
    parts, count = [], 0
    for part in reader:
        limits.check_table(count := count + len(part), width)
        parts.append(part)
        reading.advance(len(parts) * block / len(content))
    return numbered(pa.Table.from_batches(parts).columns)


def _rows(
    stream: io.BytesIO, size: int, delimiter: str, quoted: bool, skip: int, reading: Reading
) -> Iterator[list[str]]:
    lines: Iterator[str] = map(bytes.decode, stream)
    if delimiter == "|":  # a Markdown table has a rule under its header
        lines = (line for line in lines if not re.fullmatch(r"[-|: ]*---[-|: ]*\s*", line))
    rows = (row for row in enumerate(_split(lines, delimiter, strict=True, quoted=quoted), skip + 1) if row[1])
    top = list(islice(rows, 3))
    widths = [len(row) for _, row in top]
    if len(top) > 1 and max(widths[1:]) == widths[0] + 1 and top[-1][1][-1].strip():
        top[0][1].insert(0, "")  # pandas and R print no name over the index
    width = len(top[0][1]) if top else 0
    for number, row in chain(top, rows):
        if any(cell.strip() for cell in row[width:]) or (delimiter == " " and 1 < len(row) < width):
            raise InputError("reading.ragged", name=reading.name, row=number, cells=len(row), width=width)
        if number % 20_000 == 0:
            reading.advance(stream.tell() / size)
        yield row[:width]
