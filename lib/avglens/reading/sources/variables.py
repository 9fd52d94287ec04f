"""Named lists as a table: which are data, and which are keywords of the report."""

from collections.abc import Mapping
from typing import Any

from avglens.errors import InputError
from avglens.reading.cells import Lists, column_of
from avglens.reading.column import Column
from avglens.reading.names import SIDES, count_kind, role
from avglens.reading.plan import Source
from avglens.reading.table import Table

KEYWORD_OF = {name: name for name in ("labels", "target_names", "sample_weight", "classes")}
KEYWORD_OF |= {"sample_weights": "sample_weight", "class_names": "target_names", "label_names": "target_names"}
THRESHOLDS = ("threshold", "thresh", "thr", "cutoff", "cut_off", "阈值")


def table_of_variables(variables: Mapping[str, Any], source: Source) -> Table:
    columns = columns_among(variables, source)
    if not columns:
        raise InputError("reading.empty", name=source.name)
    keywords = {name: KEYWORD_OF[name] for name in columns if name in KEYWORD_OF and len(columns) > 1}
    data = {name: column for name, column in columns.items() if name not in keywords}
    for name in keywords.keys() & {"labels", "classes"}:
        if not _lists_classes(columns[name], data, source):
            del keywords[name]
    arguments: dict[str, Any] = {keyword: columns[name] for name, keyword in keywords.items()}
    for name, value in variables.items():
        if name.lower() in THRESHOLDS and isinstance(value, int | float):
            arguments["threshold"] = value
    return Table(columns, source, variables=True, arguments=arguments).without_columns(*keywords)


def columns_among(variables: Mapping[str, Any], source: Source) -> dict[str, Column]:
    """A lone number is data only as a count, and only where no list holds the labels."""
    lists = {name: value for name, value in variables.items() if isinstance(value, list | Column) and len(value)}
    if not any(role(name) in SIDES and not count_kind(name) for name in lists.keys() - KEYWORD_OF):
        lists |= {name: [value] for name, value in variables.items() if count_kind(name) and type(value) is int}
    return {name: value if isinstance(value, Column) else column_of(value, source) for name, value in lists.items()}


def _lists_classes(labels: Column, data: dict[str, Column], source: Source) -> bool:
    """`labels` is the truth itself, unless other lists hold both sides, or it names a matrix or counts."""
    sides = {role(name).replace("score", "pred").replace("label", "true") for name in data} & {"true", "pred"}
    if len(sides) >= (1 if source.side else 2) or any(map(count_kind, data)):
        return True
    if isinstance(labels, Lists) or not labels.unique:
        return False
    if len(data) == 1 and isinstance(rows := next(iter(data.values())), Lists):
        return rows.width == len(rows) == len(labels) and not rows.items.gridlike
    return len(data) > 1 and all(len(column) != len(labels) for column in data.values())
