"""Functions that a control can call by name."""

import inspect
from collections.abc import Callable, Sequence
from types import GenericAlias, ModuleType
from typing import Any, Concatenate, Generic, ParamSpec

import msgspec

from avglens.errors import InputError
from avglens.metrics import parse_figure
from avglens.ui.state.editor import Editor
from avglens.ui.state.positions import Cell, Column, Figure, Keys, Row, position_now

P = ParamSpec("P")


class Action(Generic[P]):
    def __init__(self, function: Callable[Concatenate[Editor, P], None]) -> None:
        self._function = function
        _, *parameters = inspect.signature(function).parameters.values()
        self._types = tuple(parameter.annotation for parameter in parameters)

    def __call__(self, editor: Editor, *arguments: P.args, **keywords: P.kwargs) -> None:
        self._function(editor, *arguments, **keywords)

    def perform(self, editor: Editor, arguments: Sequence[object], seen: Keys | None) -> None:
        """With arguments from a page that showed the rows and labels `seen`. If their target is gone, do nothing."""
        function: Callable[..., None] = self._function
        as_annotated: Any = GenericAlias(tuple, self._types)
        values = list(msgspec.convert(arguments, as_annotated, strict=False))
        now = editor.history.keys
        for at, kind in enumerate(self._types):
            if kind in (Row, Column, Cell) and seen and seen.data != now.data:
                raise InputError("board.replaced")
            if kind in _FINDERS:
                values[at] = _FINDERS[kind](values[at], seen or now, now)
                if values[at] is None:
                    return
        function(editor, *values)


def action(function: Callable[Concatenate[Editor, P], None]) -> Action[P]:
    return Action(function)


def actions_in(*modules: ModuleType) -> dict[str, Action[...]]:
    return {name: value for module in modules for name, value in vars(module).items() if isinstance(value, Action)}


def _find_row(row: int, seen: Keys, now: Keys) -> int | None:
    return position_now(row, seen.rows, now.rows)


def _find_column(column: int, seen: Keys, now: Keys) -> int | None:
    return position_now(column, seen.columns, now.columns)


def _find_cell(cell: str, seen: Keys, now: Keys) -> str | None:
    side, seen_row, seen_column = cell.split(":")
    row, column = _find_row(int(seen_row), seen, now), _find_column(int(seen_column), seen, now)
    return None if row is None or column is None else f"{side}:{row}:{column}"


def _find_figure(text: str, seen: Keys, now: Keys) -> str | None:
    figure = parse_figure(text)
    if figure.row != "sample" or seen.rows == now.rows or seen.data != now.data:
        return text
    row = _find_row(int(figure.name or 0), seen, now)
    return None if row is None else str(figure._replace(name=str(row)))


_FINDERS: dict[object, Callable[[Any, Keys, Keys], object]] = {
    Row: _find_row,
    Column: _find_column,
    Cell: _find_cell,
    Figure: _find_figure,
}
