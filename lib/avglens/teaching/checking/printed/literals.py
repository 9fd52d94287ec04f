"""A report as JSON or as a Python dict, as lines of cells. Each number keeps the digits it was printed with."""

import ast
import json
import re
from typing import Any

from avglens.errors import InputError
from avglens.teaching.checking.printed.lines import Line
from avglens.teaching.checking.printed.names import METRICS, column_kind

_KEY = re.compile(r"""["']([^"'\n]{1,30})["']\s*+[:,\]]""")
_MOST_CELLS = 500_000


def is_literal(text: str) -> bool:
    start = re.search(r"""\{\s*+(?:["'][^\n]{0,200}?["']|\d++)\s*+:""", text)
    return bool(start) and any(column_kind(key) in METRICS for key in _KEY.findall(text))


def literal_lines(text: str) -> list[Line]:
    """The text around the brackets comes last, as lines that are no part of the table."""
    opening = re.search(r"(?:\[\s*+)?\{", text)
    assert opening
    start, end = opening.start(), text.rfind("]" if opening[0][0] == "[" else "}") + 1
    try:
        tree = _parsed(text[start:end])
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # the last two are how ast refuses deep nesting
        raise InputError("printed.refusal.literal") from None
    return _lines(tree) + [_other(row) for row in f"{text[:start]}\n{text[end:]}".splitlines()]


def _parsed(source: str) -> Any:
    """Dicts and lists of strings."""
    try:
        return json.loads(source, parse_float=str, parse_int=str, parse_constant=str)
    except json.JSONDecodeError:
        source = " ".join(source.splitlines())
        return _from_python(ast.parse(source, mode="eval").body, source.encode())


def _from_python(node: ast.expr | None, source: bytes) -> Any:
    match node:
        case ast.Dict(keys, values):
            pairs = zip(keys, values, strict=True)
            return {str(_from_python(key, source)): _from_python(value, source) for key, value in pairs}
        case ast.List(items) | ast.Tuple(items):
            return [_from_python(item, source) for item in items]
        case ast.Call(ast.Attribute(ast.Name("np" | "numpy")) | ast.Name("float" | "tensor" | "array"), [value]):
            return _from_python(value, source)
        case ast.Constant(str(text)):
            return text
        case ast.Constant() | ast.Name() | ast.Attribute(attr="nan"):
            return source[node.col_offset : node.end_col_offset].decode().removeprefix("np.")
    raise ValueError


def _lines(tree: Any) -> list[Line]:
    if isinstance(tree, dict) and tree.keys() == {"columns", "index", "data"}:  # pandas' "split"
        names, rows, columns = (list(_entries(tree[key]).values()) for key in ("index", "data", "columns"))
        body = [_line(name, *_entries(row).values()) for name, row in zip(names, rows, strict=False)]
        return [_line("", *columns), *body]
    if isinstance(tree, dict) and tree.keys() == {"schema", "data"}:  # pandas' "table"
        tree = tree["data"]
    entries = _entries(tree)
    reports = [key for key, entry in entries.items() if any(map(_entries, _entries(entry).values()))]
    if len(reports) > 1:
        raise InputError("printed.refusal.several")
    if reports:  # the report is one entry of a larger record
        report = entries.pop(reports[0])
        return _lines(report) + [_other(f"{key}: {entry}") for key, entry in entries.items()]
    if any(column_kind(key) in METRICS[:3] and _entries(entry) for key, entry in entries.items()):
        entries = _by_row(entries)
    columns = list(dict.fromkeys(key for entry in entries.values() for key in _entries(entry)))
    if len(columns) * len(entries) > _MOST_CELLS:
        raise InputError("printed.refusal.literal")
    lines = [_line("", *columns)]
    for name, entry in entries.items():
        if isinstance(entry, dict):
            lines.append(_line(name, *(entry.get(key, "") for key in columns)))
        elif name.lower() == "accuracy":
            lines.append(_line(name, entry))
        else:  # such as an entity report's "overall_accuracy", which is over tokens
            lines.append(_other(f"{name}: {entry}"))
    return lines


def _by_row(by_metric: dict[str, Any]) -> dict[str, Any]:
    rows: dict[str, Any] = {}
    for metric, column in by_metric.items():
        for name, cell in _entries(column).items():
            rows.setdefault(name, {})[metric] = cell
    return rows | {key: entry for key, entry in by_metric.items() if not _entries(entry)}


def _entries(tree: Any) -> dict[str, Any]:
    if isinstance(tree, list):
        return {str(at): item for at, item in enumerate(tree)}
    return tree if isinstance(tree, dict) else {}


def _other(text: str) -> Line:
    return Line(text, [], aligned=False)


def _line(*values: Any) -> Line:
    cells = ["nan" if value is None else str(value) for value in values]
    return Line(" ".join(cells), cells)
