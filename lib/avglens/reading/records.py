"""JSON, JSON Lines and pasted literals as a table."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import msgspec
import numpy as np

from avglens.errors import InputError
from avglens.reading import limits
from avglens.reading.arguments import CALL, argument_of
from avglens.reading.choices import Reading, Some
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


def table_of(value: Any, reading: Reading) -> Table:
    """A tuple is several lists without names."""
    if isinstance(value, tuple):
        if len(value) == 2 and not reading.side:
            return Table([_column(str(n), _opened(part)) for n, part in enumerate(value, 1)], False, reading)
        value = list(value)
    if isinstance(value, dict):
        return _from_mapping(
            _without_arguments({name: _opened(part) for name, part in value.items()}, reading), reading
        )
    if not isinstance(value, list) or not value:
        raise InputError("reading.empty", name=reading.name)
    if isinstance(_opened(value[0]), dict):
        return _from_records(value, len(value), reading)
    return Table([_column("1", value)], False, reading)


def text_of(value: Any) -> str:
    if isinstance(value, str):
        return value
    return "" if value is None else msgspec.json.encode(value).decode()


def _without_arguments(fields: dict[str, Any], reading: Reading) -> dict[str, Any]:
    """Where the call itself is pasted, only what it passes counts."""
    call = fields.pop(CALL, None)
    found = {
        name: keyword
        for name, part in fields.items()
        if isinstance(part, list) and part and len(fields) > 1 and (keyword := argument_of(name, fields, reading))
    }
    if call is None:
        call = {keyword: fields[name] for name, keyword in found.items()}
    elif unused := [name for name in found if all(fields[name] is not passed for passed in call.values())]:
        reading.note("unused", columns=Some(unused))
    reading.arguments.update({keyword: _column(keyword, items) for keyword, items in call.items()})
    passed = [id(items) for items in call.values()]
    return {name: part for name, part in fields.items() if name not in found and id(part) not in passed}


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
        return Table([_column(name, part) for name, part in lists.items() if name not in parts], True, reading)
    if parts and len(fields) < 100:
        chosen = parts[0]
        if len(parts) > 1:
            chosen = reading.decide("sheet", {name: name for name in parts})
        return table_of(nested[chosen], reading)
    if any(name in lists for name in sides):
        return Table([_column(name, part) for name, part in lists.items()], True, reading)
    if sides:  # a column is a mapping from ids, as pandas writes by default
        columns = {name: part for name, part in nested.items() if isinstance(part, dict)}
        ids = dict.fromkeys(chain.from_iterable(columns.values()))
        records = ({"": key} | {name: _whole(part.get(key)) for name, part in columns.items()} for key in ids)
        return _from_records(records, len(ids), reading)
    if len(lists) == len(fields) == 1:
        return table_of(next(iter(lists.values())), reading)
    if lists and not reading.side and len(fields) < 100:
        return Table([_column(name, part) for name, part in lists.items()], True, reading)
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
