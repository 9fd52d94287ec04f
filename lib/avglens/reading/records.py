"""JSON, JSON Lines and pasted literals as a table."""

from collections.abc import Iterable, Iterator
from itertools import chain, permutations
from typing import Any

import msgspec
import numpy as np

from avglens.errors import InputError
from avglens.reading import limits
from avglens.reading.arguments import ARGUMENTS, argument_of
from avglens.reading.calls import Passed, scored
from avglens.reading.choices import Reading, Some
from avglens.reading.literals import Digits
from avglens.reading.names import count_kind, role
from avglens.reading.table import Column, Table, columns_of, texts

_BLOCK = 2**20
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{},'))
_WITH_ROLE = ("true", "pred", "label", "score")


def json_table(content: bytes, reading: Reading) -> Table:
    """Raises msgspec.DecodeError if this is not JSON. Rows are decoded one at a time."""
    _check_structure(content)
    try:
        document = _opened(msgspec.json.decode(content, type=msgspec.Raw))
    except msgspec.DecodeError:
        document = msgspec.json.Decoder(msgspec.Raw).decode_lines(content)
        if any(memoryview(line)[0] not in b"[{" for line in document):
            raise
        if not reading.side and len(document) == 2 and all(memoryview(line)[0] == ord("[") for line in document):
            document = tuple(document)
    return table_of(document, reading)


def table_of(value: Any, reading: Reading, call: dict[str, Passed] | None = None) -> Table:
    """A tuple is several lists without names."""
    if isinstance(value, tuple):
        if len(value) == 2 and not reading.side:
            return Table([_labels(str(n), _opened(part), reading) for n, part in enumerate(value, 1)], False, reading)
        value = list(value)
    if isinstance(value, dict):
        fields = _without_arguments({name: _opened(part) for name, part in value.items()}, call, reading)
        if not (sides := scored(call or {}, reading)):
            return _from_mapping(fields, reading)
        used = [id(side.value) for side in sides]
        if unused := [name for name, part in fields.items() if isinstance(part, list) and id(part) not in used]:
            reading.note("unused", columns=Some(unused))
        return Table([_labels(side.name, side.value, reading) for side in sides], True, reading, settled=True)
    if not isinstance(value, list) or not value:
        raise InputError("reading.empty", name=reading.name)
    if isinstance(_opened(value[0]), dict):
        return _from_records(value, len(value), reading)
    return Table([_labels("1", value, reading)], False, reading)


def text_of(value: Any) -> str:
    if isinstance(value, str):
        return value
    return "" if value is None else msgspec.json.encode(value, enc_hook=str).decode()


def _without_arguments(fields: dict[str, Any], call: dict[str, Passed] | None, reading: Reading) -> dict[str, Any]:
    """Where the call itself is pasted, only what it passes counts."""
    names = [name for name, part in fields.items() if isinstance(part, list) and part and len(fields) > 1]
    beside = ["y_true", "y_pred"] if call and not reading.side and len(names) > 2 else fields
    found = {name: keyword for name in names if (keyword := argument_of(name, beside, reading))}
    if len(names) == 2 and (title := _names_of_matrix({name: fields[name] for name in names})):
        found = {title: "target_names"}
    data = [id(one.value) for keyword, one in (call or {}).items() if keyword not in ARGUMENTS]
    found = {name: keyword for name, keyword in found.items() if id(fields[name]) not in data}
    given = {keyword: fields[name] for name, keyword in found.items()}
    passed = {keyword: one.value for keyword, one in (call or {}).items() if keyword in ARGUMENTS}
    lists = [items for keyword, items in (given | passed).items() if keyword in ("classes", "labels", "target_names")]
    reading.listed.extend([text_of(_whole(item)) for item in items] for items in lists)
    if call is None:
        passed = {keyword: items for keyword, items in given.items() if keyword in ARGUMENTS}
    used = [id(items) for items in passed.values()]
    if unused := [name for name, keyword in found.items() if keyword in ARGUMENTS and id(fields[name]) not in used]:
        reading.note("unused", columns=Some(unused))
    reading.arguments.update({keyword: _column(keyword, items) for keyword, items in passed.items()})
    return {name: part for name, part in fields.items() if name not in found and id(part) not in used}


def _names_of_matrix(lists: dict[str, list[Any]]) -> str:
    """Of two lists, the one that names the rows of the other, a square of counts; or ""."""
    for (title, names), (name, rows) in permutations(lists.items()):
        predicts = role(name) in ("pred", "score") and "mat" not in name.lower()
        if title in ("labels", "classes") and not predicts and len(names) == len(rows) <= limits.LIMITS["labels"]:
            square = all(isinstance(row := _opened(item), list) and len(row) == len(rows) for item in rows)
            if square and all(text_of(cell).isdecimal() for cell in _whole(rows[0])):
                return "" if isinstance(_opened(names[0]), list) else title
    return ""


def _from_mapping(fields: dict[str, Any], reading: Reading) -> Table:
    nested = {name: part for name, part in fields.items() if isinstance(part, list | dict) and part}
    lists = {name: part for name, part in nested.items() if isinstance(part, list)}
    if {"columns", "data"} <= lists.keys():  # pandas, orient="split"
        names = [text_of(_whole(name)) for name in lists["columns"]]
        rows = (dict(zip(names, row, strict=False)) for row in map(_whole, lists["data"]) if isinstance(row, list))
        return _from_records(rows, len(lists["data"]), reading)
    sides = [
        name
        for name in nested
        if len(fields) < 100 and (role(name) in _WITH_ROLE or count_kind(name) or name.lower() == "id")
    ]
    parts = [name for name, part in lists.items() if isinstance(_opened(part[0]), dict)]
    if not parts and len(nested) == 1 and not lists:
        parts = list(nested)
    if {"true", "pred"} <= {role(name) for name in lists if name not in parts}:
        return Table([_labels(name, part, reading) for name, part in lists.items() if name not in parts], True, reading)
    if parts and len(fields) < 100:
        chosen = parts[0]
        if len(parts) > 1:
            chosen = reading.decide("sheet", {name: name for name in parts})
        return table_of(nested[chosen], reading)
    if any(name in lists for name in sides):
        return Table([_labels(name, part, reading) for name, part in lists.items()], True, reading)
    if sides:  # a column is a mapping from ids, as pandas writes by default
        columns = {name: part for name, part in nested.items() if isinstance(part, dict)}
        ids = dict.fromkeys(chain.from_iterable(columns.values()))
        records = ({"": key} | {name: _whole(part.get(key)) for name, part in columns.items()} for key in ids)
        return _from_records(records, len(ids), reading)
    if len(lists) == len(fields) == 1:
        return table_of(next(iter(lists.values())), reading)
    if lists and not reading.side and len(fields) < 100:
        return Table([_labels(name, part, reading) for name, part in lists.items()], True, reading)
    entries = ((key, _whole(part)) for key, part in fields.items())
    records = ({"id": key} | (part if isinstance(part, dict) else {"label": part}) for key, part in entries)
    return _from_records(records, len(fields), reading)


def _from_records(records: Iterable[Any], count: int, reading: Reading) -> Table:
    names: dict[str, None] = {}

    def rows() -> Iterator[list[str]]:
        for number, record in enumerate(map(_whole, records), 1):
            if not isinstance(record, dict):
                raise InputError("reading.not_record", name=reading.name, row=number)
            cells = dict(_flattened(record, ""))
            if not cells.keys() <= names.keys():
                names.update(dict.fromkeys(cells))
            if number % 20_000 == 0:
                reading.advance(number / count)
            yield [cells.get(name, "") for name in names]

    columns = columns_of(rows())
    return Table([Column(name, column.cells) for name, column in zip(names, columns, strict=True)], True, reading)


def _flattened(record: dict[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, text_of(value)


def _labels(name: str, items: Any, reading: Reading) -> Column:
    """A column that may hold classes. Cells are all text, so whether they were written in quotes is kept apart."""
    first = items
    while isinstance(inner := _opened(first), list) and inner:
        first = inner[0]
    if isinstance(first, Digits) or (isinstance(first, msgspec.Raw) and isinstance(inner, str)):
        reading.quoted.add((reading.side, name))
    return _column(name, items)


def _column(name: str, items: Any) -> Column:
    columns = columns_of([text_of(_whole(item))] for item in items)
    return Column(name, columns[0].cells if columns else texts([]))


def _whole(value: Any) -> Any:
    if isinstance(value, msgspec.Raw):
        return msgspec.json.decode(value)
    if isinstance(value, list):
        return [_whole(item) for item in value]
    return {name: _whole(item) for name, item in value.items()} if isinstance(value, dict) else value


def _opened(value: Any) -> Any:
    """Decode one level only."""
    if not isinstance(value, msgspec.Raw):
        return value
    if len(value) > limits.LIMITS["rows"]:
        _check_structure(memoryview(value))
    kinds = {b"[": list[msgspec.Raw], b"{": dict[str, msgspec.Raw]}
    return msgspec.json.decode(value, type=kinds.get(bytes(memoryview(value)[:1]), Any))


def _check_structure(content: bytes | memoryview) -> None:
    """Measure the nesting and the outermost list before anything is built."""
    depth = quotes = items = documents = 0
    carried = b""
    for start in range(0, len(content), _BLOCK):
        block = (carried + content[start : start + _BLOCK]).replace(b"\\\\", b"").replace(b'\\"', b"")
        carried = b"\\" if block.endswith(b"\\") else b""
        marks = np.frombuffer(block.translate(None, _NOT_STRUCTURE), np.uint8)
        is_quote = marks == ord('"')
        marks = marks[(is_quote.cumsum() + quotes) % 2 == 0]
        quotes += int(is_quote.sum())
        steps = np.isin(marks, list(b"[{")).astype(int) - np.isin(marks, list(b"]}"))
        depths = steps.cumsum() + depth
        depth += int(steps.sum())
        documents += int(((depths == 0) & (steps < 0)).sum())
        items += int(((depths == 1) & (marks == ord(","))).sum())
        limits.check("nesting", depths.max(initial=0))
        limits.check("rows", documents if documents > 1 else items + 1)
