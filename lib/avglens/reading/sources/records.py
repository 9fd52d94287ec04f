"""JSON and JSON Lines, and the lists and dicts of pasted code, as tables."""

import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, count
from typing import Any

import numpy as np

from avglens.errors import InputError
from avglens.reading import limits
from avglens.reading.column import Column, Lists, batches, column_of, text_of
from avglens.reading.names import SIDES, count_kind, role
from avglens.reading.plan import Plan, Source
from avglens.reading.sources.sheet import settle_parts
from avglens.reading.table import Table, numbered

KEYWORD_OF = {name: name for name in ("labels", "target_names", "sample_weight", "classes")}
KEYWORD_OF |= {"sample_weights": "sample_weight", "class_names": "target_names", "label_names": "target_names"}
THRESHOLDS = ("threshold", "thresh", "thr", "cutoff", "cut_off", "阈值")
_MOST_FIELDS = 100  # a mapping with more is keyed by ids


def parsed_json(content: bytes, source: Source) -> Any:
    """The document, or an iterator over the records of JSON Lines. None if the text is not JSON."""
    if not (start := re.match(rb"(?:\s*(?:#|//).*\n)*+\s*(?=[\[{])", content)):
        return None
    content = content[start.end() :]
    limits.check("brackets", content.count(b"[") + content.count(b"{"))
    if re.match(rb'\{ *"[^\n]*\}[ \t]*\n\s*\{', content):
        return _lines(content, start[0].count(b"\n") + 1, source)
    records = count(1)

    def counted(record: dict[str, Any]) -> dict[str, Any]:
        if next(records) % 10_000 == 0:
            source.advance(0)
        return record

    try:
        return json.loads(content, strict=False, object_hook=counted)
    except ValueError:
        return None  # Python's spelling, or a fault that the reader of code will place


def _lines(content: bytes, first: int, source: Source) -> Iterator[Any]:
    decode = json.JSONDecoder(strict=False).decode
    for number, line in enumerate(io.BytesIO(content), first):
        try:
            if not line.isspace():
                yield decode(line.decode())
        except ValueError:
            raise InputError("reading.json_line", name=source.name, line=number) from None


def tables_of(value: Any, source: Source, plan: Plan) -> tuple[list[Table], Plan]:
    """A tuple is several values without names."""
    if isinstance(value, dict):
        return _from_mapping(value, source, plan)
    if isinstance(value, Iterator) or not value or isinstance(value[0], dict):
        return [_from_records(value, source)], plan
    parts = value if isinstance(value, tuple) and len(value) == 2 and not source.side else [value]
    return [Table(numbered(map(column_of, parts)), source, named=False)], plan


def _from_mapping(fields: dict[str, Any], source: Source, plan: Plan) -> tuple[list[Table], Plan]:
    lists = {name: part for name, part in fields.items() if isinstance(part, list) and part}
    mappings = {name: part for name, part in fields.items() if isinstance(part, dict) and part}
    if {"columns", "data"} <= lists.keys() and all(isinstance(row, list) for row in lists["data"]):  # pandas' "split"
        names = list(map(text_of, lists["columns"]))
        rows = zip(lists.get("index") or range(len(lists["data"])), lists["data"], strict=False)
        return [_from_records(({"": at} | dict(zip(names, row, strict=False)) for at, row in rows), source)], plan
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
        inner = dict.fromkeys(chain.from_iterable(mappings.values()))
        if len(mappings) > 1 and not flat and not any(role(key) in SIDES or count_kind(key) for key in inner):
            by_id = ({"": key} | {name: part.get(key) for name, part in mappings.items()} for key in inner)
            if sided or len(inner) > len(fields):  # a column maps ids to cells, as pandas writes by default
                return [_from_records(by_id, source)], plan
        has_counts = all(map(count_kind, fields)) or set(map(count_kind, fields)) >= {"tp", "fp", "fn"}
        if sided or has_counts or (flat and len(fields) <= (1 if source.side else 4)):
            return [table_of_variables({name: fields[name] for name in fields if name not in records}, source)], plan
    entries = ({"id": key} | (part if isinstance(part, dict) else {"label": part}) for key, part in fields.items())
    return [_from_records(entries, source)], plan


def _holds_sides(fields: dict[str, Any]) -> bool:
    """As each of {"train": {...}, "test": {...}} does. A record that is keyed by its id holds shorter lists."""
    lengths = [len(part) for name, part in fields.items() if isinstance(part, list) and role(name) in SIDES]
    return len(lengths) > 1 and min(lengths) == max(lengths) > 3


def _from_records(records: Iterable[Any], source: Source) -> Table:
    fields: dict[str, list[Any]] = {}
    size = 0
    for batch in batches(records, 5_000):
        source.advance(size / (size + 200_000))
        if others := [row for row, record in enumerate(batch, size + 1) if not isinstance(record, dict)]:
            raise InputError("reading.not_record", name=source.name, row=others[0])
        found = dict(_fields(batch, ""))
        limits.check_table(size + len(batch) + 1, len(fields | found))
        for name in fields | found:
            if name not in fields:
                fields[name] = [None] * size
            fields[name] += found.get(name) or [None] * len(batch)
        size += len(batch)
    if not fields:
        raise InputError("reading.empty", name=source.name)
    return Table({name: column_of(fields.pop(name)) for name in list(fields)}, source)


def _fields(records: list[dict[str, Any]], prefix: str) -> Iterator[tuple[str, list[Any]]]:
    """The values of each field. Those of a nested record are named `outer.inner`."""
    names = dict.fromkeys(chain.from_iterable(records))
    limits.check_table(len(records), len(names))
    for name in names:
        values = [record.get(name) for record in records]
        if dict in set(map(type, values)):
            yield from _fields([value if isinstance(value, dict) else {} for value in values], f"{prefix}{name}.")
        else:
            yield prefix + name, values


def table_of_variables(variables: Mapping[str, Any], source: Source) -> Table:
    """Named lists are data, or keywords of the report. A lone number is data only as a count, or beside one."""
    lists = {name: value for name, value in variables.items() if isinstance(value, list | np.ndarray) and len(value)}
    if not any(role(name) in SIDES and not count_kind(name) for name in lists.keys() - KEYWORD_OF):
        lone = {name: value for name, value in variables.items() if type(value) in (int, float, str)}
        numbers = {name: [value] for name, value in lone.items() if type(value) is int or count_kind(name)}
        numbers = {name: value for name, value in numbers.items() if name not in KEYWORD_OF}
        lists |= numbers if any(map(count_kind, numbers)) else {}
    if not (columns := {name: column_of(value) for name, value in lists.items()}):
        raise InputError("reading.empty", name=source.name)
    data = [column for name, column in columns.items() if name not in KEYWORD_OF]
    sides = {role(name) in ("pred", "score") for name in columns if name not in KEYWORD_OF and role(name) in SIDES}
    complete = len(sides) >= (1 if source.side else 2) or any(map(count_kind, columns))
    keywords = [name for name in columns if name in KEYWORD_OF and len(columns) > 1]
    keywords = [name for name in keywords if complete or role(name) != "label" or _lists_classes(columns[name], data)]
    arguments: dict[str, Any] = {KEYWORD_OF[name]: columns[name] for name in keywords}
    for name, value in variables.items():
        if name.lower() in THRESHOLDS and isinstance(value, int | float):
            arguments["threshold"] = value
    return Table(columns, source, variables=True, arguments=arguments).without_columns(*keywords)


def _lists_classes(labels: Column, data: list[Column]) -> bool:
    """Whether `labels` names the rows of a matrix or the classes of longer lists, and is not the truth itself."""
    if len(data) == 1 and isinstance(rows := data[0], Lists):
        return labels.unique and rows.width == len(rows) == len(labels) and not rows.items.gridlike
    return labels.unique and bool(data) and all(len(column) != len(labels) for column in data)
