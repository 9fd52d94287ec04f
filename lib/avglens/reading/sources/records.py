"""JSON and JSON Lines, and the lists and dicts of pasted code, as tables."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from avglens.errors import InputError
from avglens.reading import limits
from avglens.reading.cells import column_of, text_of
from avglens.reading.names import SIDES, count_kind, role
from avglens.reading.plan import Plan, Source
from avglens.reading.sources.parts import settle_parts
from avglens.reading.sources.variables import table_of_variables
from avglens.reading.table import Table, numbered

_SPACE = re.compile(r"\s*")
_MOST_FIELDS = 100  # a mapping with more is keyed by ids


def parsed_json(text: str, source: Source) -> Any:
    """The document, or a tuple of them where one follows another. None if the text is not JSON."""
    if not (start := re.match(r"(?:\s*(?:#|//).*\n|\s*/\*.*\*/)*+\s*(?=[\[{])", text)):
        return None
    limits.check_brackets(text)
    objects = 0
    shared: dict[str, str] = {}

    def record_of(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        """Records share their names, which would otherwise outweigh the values."""
        nonlocal objects
        if (objects := objects + 1) % 10_000 == 0:
            source.advance(objects / (objects + 200_000))
        return {shared.setdefault(name, name): value for name, value in pairs}

    decoder, documents, at = json.JSONDecoder(object_pairs_hook=record_of, strict=False), [], start.end()
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        try:
            document, at = decoder.raw_decode(text, space.end())
        except ValueError:
            return None  # Python's spelling, or a fault that the reader of code will place
        if not isinstance(document, list | dict):
            return None
        documents.append(document)
        limits.check("rows", len(documents))
    return documents[0] if len(documents) == 1 else tuple(documents)


def tables_of(value: Any, source: Source, plan: Plan) -> tuple[list[Table], Plan]:
    """A tuple is several values without names."""
    if isinstance(value, dict):
        return _from_mapping(value, source, plan)
    if not value:
        raise InputError("reading.empty", name=source.name)
    if isinstance(value[0], dict):
        return [_from_records(value, source)], plan
    parts = value if isinstance(value, tuple) and len(value) == 2 and not source.side else [value]
    return [Table(numbered(column_of(part, source) for part in parts), source, named=False)], plan


def _from_mapping(fields: dict[str, Any], source: Source, plan: Plan) -> tuple[list[Table], Plan]:
    lists = {name: part for name, part in fields.items() if isinstance(part, list) and part}
    mappings = {name: part for name, part in fields.items() if isinstance(part, dict) and part}
    if {"columns", "data"} <= lists.keys() and all(isinstance(row, list) for row in lists["data"]):  # pandas' "split"
        names = list(map(text_of, lists["columns"]))
        rows = zip(lists.get("index") or range(len(lists["data"])), lists["data"], strict=False)
        return [_from_records([{"": at} | dict(zip(names, row, strict=False)) for at, row in rows], source)], plan
    if len(fields) < _MOST_FIELDS:
        records = [name for name, part in lists.items() if isinstance(part[0], dict)]
        flat = [name for name in lists if name not in records]
        sided = [name for name in [*flat, *mappings] if role(name) in SIDES or count_kind(name) or name.lower() == "id"]
        parts = records or [name for name, part in mappings.items() if len(mappings) == 1 or _holds_sides(part)]
        if parts and len(sided) < 2 and (records or not lists):
            chosen, plan = settle_parts(parts, [], source, plan)
            tables = []
            for name, part in chosen.items():
                found, plan = tables_of(fields[name], part, plan)
                tables += found
            return tables, plan
        tall = len(mappings) == len(fields) and min(map(len, mappings.values()), default=0) > len(fields)
        tall = tall and not any(role(key) in SIDES or count_kind(key) for key in next(iter(mappings.values())))
        if tall or (
            sided and all(name in mappings for name in sided)
        ):  # a column maps ids to cells, as pandas writes by default
            ids = dict.fromkeys(chain.from_iterable(mappings.values()))
            by_id = [{"": key} | {name: part.get(key) for name, part in mappings.items()} for key in ids]
            return [_from_records(by_id, source)], plan
        counts = all(count_kind(name) for name in fields)
        if sided or counts or (flat and (len(fields) == 1 or (not source.side and len(fields) <= 4))):
            return [table_of_variables({name: fields[name] for name in fields if name not in records}, source)], plan
    entries = [{"id": key} | (part if isinstance(part, dict) else {"label": part}) for key, part in fields.items()]
    return [_from_records(entries, source)], plan


def _holds_sides(fields: dict[str, Any]) -> bool:
    """As each of {"train": {...}, "test": {...}} does. A record that is keyed by its id holds shorter lists."""
    lengths = [len(part) for name, part in fields.items() if isinstance(part, list) and role(name) in SIDES]
    return len(lengths) > 1 and min(lengths) == max(lengths) > 3


def _from_records(records: Any, source: Source) -> Table:
    limits.check("rows", len(records))
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise InputError("reading.not_record", name=source.name, row=number)
    fields = dict(_fields(records, "", source))
    if not fields:
        raise InputError("reading.empty", name=source.name)
    return Table(fields, source)


def _fields(records: list[dict[str, Any]], prefix: str, source: Source) -> Iterator[tuple[str, Any]]:
    """A column for each field. Those of a nested record are named `outer.inner`."""
    names = dict.fromkeys(chain.from_iterable(records))
    limits.check_table(len(records) + 1, len(names))
    for name in names:
        values = [record.get(name) for record in records]
        if dict in set(map(type, values)):
            inner = [value if isinstance(value, dict) else {} for value in values]
            yield from _fields(inner, f"{prefix}{name}.", source)
        else:
            yield prefix + name, column_of(values, source)
