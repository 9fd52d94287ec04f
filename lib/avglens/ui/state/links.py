"""Boards as a link's parameters, format 1. Links are stored data: docs/links.md is the contract."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar
from urllib.parse import parse_qs, urlencode

from avglens.errors import InputError
from avglens.locales import LANGUAGES, language, listed, speaking
from avglens.metrics import Outcomes, parse_figure
from avglens.saved import OPTIONS, Counts
from avglens.teaching.examples import FIRST, example_data, example_parameters
from avglens.ui.state.board import COUNTS_SIDES, DEFAULT_OPTIONS, MAX_LABELS, MAX_ROWS, SIDES, Board, one_hot

T = TypeVar("T")
Parameters = dict[str, list[str]]
Pairs = list[tuple[str, str]]

DEFAULT_FIGURE = "macro.f1"
_MATRICES = ("matrix", "matrix2")
_TABLE_COLUMNS = tuple(kind + model for model in ("", "2") for kind in Outcomes._fields)
DATA_PARAMETERS = frozenset((*SIDES, *_MATRICES, *_TABLE_COLUMNS))
BOARD_PARAMETERS = DATA_PARAMETERS | frozenset(("kind", "name", "row", "show", "example", *OPTIONS))
_NO_COUNTS: Counts = ()
_FILLS = {"0": "0", "0.0": "0", "warn": "0", "1": "1", "1.0": "1", "nan": "nan"}


def parse(query: str) -> Parameters:
    """Also under scikit-learn's names: y_true, y_pred, and target_names as one list."""
    parameters: Parameters = {}
    for name, given in parse_qs(query.removeprefix("?"), keep_blank_values=True).items():
        if name == "target_names":
            name, given = "name", [item.strip() for items in given for item in items.split(",")]
        parameters.setdefault(name.removeprefix("y_"), []).extend(given)
    return parameters


def value(parameters: Parameters, name: str, parse: Callable[[str], T], default: T) -> T:
    """One parameter, or an error that names it."""
    given = parameters.get(name, [])
    if len(set(given)) > 1:
        raise InputError("link.repeated", parameter=name)
    try:
        return parse(given[0]) if given else default
    except (ValueError, LookupError):
        raise InputError("link.value", parameter=name, value=given[0][:60]) from None


def choice(parameters: Parameters, name: str, allowed: Iterable[str], default: str) -> str:
    chosen, allowed = value(parameters, name, str, default), list(allowed)
    if chosen != default and chosen not in allowed:
        raise InputError("link.choice", parameter=name, value=chosen[:60], allowed=listed(allowed))
    return chosen


def flag(parameters: Parameters, name: str) -> bool:
    return choice(parameters, name, ("0", "1"), "0") == "1"


def whole_number(parameters: Parameters, name: str, least: int, most: int) -> int | None:
    def parse_within(text: str) -> int:
        if not least <= int(text) <= most:
            raise ValueError(text)
        return int(text)

    return value(parameters, name, parse_within, None)


def read_board(parameters: Parameters) -> tuple[Board, str]:
    """The board and the picked figure."""
    kind = choice(parameters, "kind", FIRST, "")
    given = [names for names in (SIDES, _MATRICES, _TABLE_COLUMNS) if parameters.keys() & names]
    if not given:
        example = choice(parameters, "example", example_data(), FIRST[kind or "multilabel"])
        return read_board(_example_in_links_language(example, parameters) | parameters)
    if len(given) > 1 or (given[0] is SIDES and kind in ("matrix", "counts")):
        raise InputError("link.two_kinds")
    fields, column = _read_grids(parameters, kind) if given[0] is SIDES else _read_counts(parameters)
    fields |= {
        "labels": value(parameters, "labels", lambda text: tuple(column[item] for item in _items(text)), None),
        "sample_weight": value(parameters, "sample_weight", _numbers, None),
        "zero_division": value(parameters, "zero_division", lambda text: _FILLS[text.lower()], "0"),
        "beta": value(parameters, "beta", float, 1.0),
        "digits": value(parameters, "digits", int, 2),
        "more": flag(parameters, "more"),
    }
    return Board(**fields), value(parameters, "show", str, DEFAULT_FIGURE)


def _read_grids(parameters: Parameters, kind: str) -> tuple[dict[str, Any], dict[str, int]]:
    """A board's fields, and the column of each label as the link may write it."""
    for side in ("true", "pred"):
        if side not in parameters:
            raise InputError("link.missing", parameter=side)
    grids: Parameters = {side: value(parameters, side, _items, [""]) for side in SIDES if side in parameters}
    if len(grids["true"]) > MAX_ROWS:
        raise InputError("board.row_count", most=MAX_ROWS)
    names, labels = parameters.get("name", []), value(parameters, "labels", _items, None)
    if not kind:  # one character a sample cannot be a grid
        kind = "multiclass" if all(len(row) == 1 for row in grids["true"]) else "multilabel"
    if kind == "multiclass":
        names, column = _classes([*(item for items in grids.values() for item in items), *(labels or ())], names)
        grids = {side: [one_hot(column[item], len(names)) for item in items] for side, items in grids.items()}
    else:
        names, column = _labels(names, len(grids["true"][0]))
    rows = tuple(parameters.get("row", [""] * len(grids["true"])))
    fields = {side: tuple(grid) for side, grid in grids.items()}
    return {**fields, "kind": kind, "names": tuple(names), "rows": rows}, column


def _read_counts(parameters: Parameters) -> tuple[dict[str, Any], dict[str, int]]:
    fields: dict[str, Any]
    if parameters.keys() & _MATRICES:
        matrices = (value(parameters, name, _matrix, _NO_COUNTS) for name in _MATRICES)
        rows = choice(parameters, "matrix_rows", ("true", "pred"), "true")
        fields = {"kind": "matrix", "matrix_rows": rows} | dict(zip(COUNTS_SIDES, matrices, strict=True))
    else:
        fields = {"kind": "counts", "counts": _table(parameters, ""), "counts2": _table(parameters, "2")}
    names, column = _labels(parameters.get("name", []), len(fields["counts"]))
    return fields | {"names": tuple(names)}, column


def _table(parameters: Parameters, model: str) -> Counts:
    kinds = [kind + model for kind in Outcomes._fields]
    if not parameters.keys() & kinds:
        return ()
    for kind in kinds[:3]:
        if kind not in parameters:
            raise InputError("link.missing_count", parameter=kind)
    columns = [column for kind in kinds if (column := value(parameters, kind, _numbers, None))]
    if len({*map(len, columns)}) > 1:
        raise InputError("board.shape_counts")
    return tuple(zip(*columns, strict=True))


def _labels(names: list[str], count: int) -> tuple[list[str], dict[str, int]]:
    """The names, and the column of each label's number and name."""
    numbers = [str(column) for column in range(count)]
    if names and len(names) != count:
        raise InputError("link.names", count=len(names), columns=count)
    return names or numbers, {name: at for known in (names, numbers) for at, name in enumerate(known)}


def write_board(board: Board, show: str) -> Pairs:
    pairs = _write_counts(board) if board.counts else _write_grids(board)
    if board.kind == "multiclass" or board.names != tuple(map(str, range(len(board.names)))):
        pairs += [("name", name) for name in board.names]
    if any(board.rows):
        pairs += [("row", name) for name in board.rows]
    for option in OPTIONS:
        if (setting := getattr(board, option)) != DEFAULT_OPTIONS[option]:
            items = setting if isinstance(setting, tuple) else [int(setting) if option == "more" else setting]
            pairs.append((option, _joined(items)))
    return [*pairs, ("show", show)]


def _write_grids(board: Board) -> Pairs:
    if board.kind == "multilabel":
        return [(side, ",".join(getattr(board, side))) for side in board.sides]
    sides = [(side, _joined(row.index("1") for row in getattr(board, side))) for side in board.sides]
    return [("kind", board.kind), *sides]


def _write_counts(board: Board) -> Pairs:
    pairs: Pairs = []
    for model, counts in (("", board.counts), ("2", board.counts2)):
        if board.kind == "counts":
            columns = zip(Outcomes._fields, zip(*counts, strict=True), strict=False)
            pairs += [(kind + model, _joined(column)) for kind, column in columns]
        elif counts:
            pairs.append((f"matrix{model}", ";".join(map(_joined, counts))))
    return [*pairs, ("matrix_rows", "pred")] if board.matrix_rows == "pred" else pairs


def _joined(items: Iterable[object]) -> str:
    return ",".join(map(str, items))


def query(pairs: Pairs) -> str:
    return f"?{urlencode(pairs, safe=',:;')}" if pairs else ""


def number(text: str) -> int | float:
    parsed = float(text)
    return int(parsed) if parsed.is_integer() else parsed


@cache
def example_boards(code: str) -> dict[str, tuple[Board, str]]:
    with speaking(code):
        return {name: read_board(example_parameters(name)) for name in example_data()}


def example_named_for(board: Board) -> str:
    """The example that this board is, or ""."""
    return next((name for name, (example, _) in example_boards(language()).items() if example == board), "")


def translated_example(board: Board) -> Board | None:
    """With its names in the reader's language, if it is an example that is named in another."""
    content = attrgetter("true", "pred", "counts", "names", "rows")
    for code in LANGUAGES.keys() - {language()}:
        for name, (example, _) in example_boards(code).items():
            if content(board) == content(example):
                own, _ = example_boards(language())[name]
                return board.changed(names=own.names, rows=own.rows)
    return None


def _example_in_links_language(name: str, parameters: Parameters) -> Parameters:
    """The link may name a label as its writer saw it."""
    named = {parse_figure(parameters.get("show", [""])[0]).name, *parameters.get("labels", [""])[0].split(",")}
    for code in (language(), *LANGUAGES):
        with speaking(code):
            example = example_parameters(name)
        if named.intersection(example["name"]):
            return example
    return example_parameters(name)


def _items(text: str) -> list[str]:
    items = [item.strip() for item in text.split(",")]
    if not all(items):
        raise ValueError(text)
    return items


def _numbers(text: str) -> tuple[int | float, ...]:
    return tuple(map(number, _items(text)))


def _matrix(text: str) -> Counts:
    return tuple(map(_numbers, text.split(";")))


def _classes(items: list[str], names: list[str]) -> tuple[list[str], dict[str, int]]:
    """The class names, and each item's column: an item is a position in `names`, one of them, or a class of its own."""
    numeric = all(re.fullmatch(r"-?\d{1,18}", item) for item in items)
    spelt = {item: str(int(item)) if numeric else item for item in items}
    classes = sorted(set(spelt.values()), key=int if numeric else str)
    if max(len(classes), len(names)) > MAX_LABELS:
        raise InputError("board.label_count", most=MAX_LABELS)
    positions = [str(position) for position in range(len(names))]
    order = next(known for known in (positions, names, classes) if set(classes) <= set(known))
    if names and len(names) != len(order):
        raise InputError("link.names", count=len(names), columns=len(classes))
    return names or classes, {item: order.index(name) for item, name in spelt.items()}
