"""Functions that a control can call by name."""

import inspect
from collections.abc import Callable, Sequence
from types import GenericAlias, ModuleType
from typing import Any, Concatenate, Generic, ParamSpec

import msgspec

from avglens.errors import InputError
from avglens.ui.state.editor import Editor
from avglens.ui.state.positions import Cell, Column, Count, Figure, Row, Seen, figure_now, position_now

P = ParamSpec("P")


class Action(Generic[P]):
    def __init__(self, function: Callable[Concatenate[Editor, P], None]) -> None:
        self._function = function
        _, *parameters = inspect.signature(function).parameters.values()
        self._types = tuple(parameter.annotation for parameter in parameters)

    def __call__(self, editor: Editor, *arguments: P.args, **keywords: P.kwargs) -> None:
        self._function(editor, *arguments, **keywords)

    def perform(self, editor: Editor, arguments: Sequence[object], seen: Seen | None) -> None:
        """With arguments from a page that showed the rows and labels `seen`. If their target is gone, do nothing."""
        function: Callable[..., None] = self._function
        as_annotated: Any = GenericAlias(tuple, self._types)
        values = list(msgspec.convert(arguments, as_annotated, strict=False))
        now = editor.history.seen
        for at, kind in enumerate(self._types):
            if kind in (Row, Column, Cell, Count) and seen and seen.keys.data != now.keys.data:
                raise InputError("board.replaced")
            if kind in _FINDERS:
                values[at] = _FINDERS[kind](values[at], seen or now, now)
                if values[at] is None or (kind is Figure and values[at] not in editor.report):
                    return
        function(editor, *values)


def action(function: Callable[Concatenate[Editor, P], None]) -> Action[P]:
    return Action(function)


def actions_in(*modules: ModuleType) -> dict[str, Action[...]]:
    return {name: value for module in modules for name, value in vars(module).items() if isinstance(value, Action)}


def _find_row(row: int, seen: Seen, now: Seen) -> int | None:
    return position_now(row, seen.keys.rows, now.keys.rows)


def _find_column(column: int, seen: Seen, now: Seen) -> int | None:
    return position_now(column, seen.keys.columns, now.keys.columns)


def _find_cell(cell: str, seen: Seen, now: Seen) -> str | None:
    side, seen_row, seen_column = cell.split(":")
    row, column = _find_row(int(seen_row), seen, now), _find_column(int(seen_column), seen, now)
    return None if row is None or column is None else f"{side}:{row}:{column}"


def _find_count(cell: str, seen: Seen, now: Seen) -> str | None:
    side, rows, seen_row, seen_column = cell.split(":")
    row = _find_column(int(seen_row), seen, now)
    column = int(seen_column) if rows == "label" else _find_column(int(seen_column), seen, now)
    return None if row is None or column is None else f"{side}:{rows}:{row}:{column}"


def _find_figure(figure: str, seen: Seen, now: Seen) -> str | None:
    return figure if seen == now or seen.keys.data != now.keys.data else figure_now(figure, seen, now)


_FINDERS: dict[object, Callable[[Any, Seen, Seen], object]] = {
    Row: _find_row,
    Column: _find_column,
    Cell: _find_cell,
    Count: _find_count,
    Figure: _find_figure,
}
