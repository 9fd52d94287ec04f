"""Actions that change the board."""

import random
from collections.abc import Callable
from itertools import count, islice
from typing import Any, Literal, TypeVar

from avglens.errors import InputError
from avglens.locales import language, say
from avglens.saved import Kind, ZeroDivision
from avglens.teaching.examples import FIRST
from avglens.ui.actions.action import action
from avglens.ui.actions.numbers import typed_number
from avglens.ui.state import count_edits
from avglens.ui.state.board import Board, Grid, one_hot
from avglens.ui.state.editor import Editor
from avglens.ui.state.links import example_boards
from avglens.ui.state.positions import Cell, Column, Row, new_key

T = TypeVar("T")


@action
def set_cell(editor: Editor, cell: Cell, on: bool) -> None:
    """Sets, not flips: a click then means what the visitor saw, however many others are still on their way."""
    side, row, column = cell.split(":")
    board, at, place = editor.board, int(row), int(column)
    if side in board.sides:
        grid = getattr(board, side)
        bits = f"{grid[at][:place]}{int(on)}{grid[at][place + 1 :]}"
        editor.edit(**{side: _spliced(grid, at, one_hot(place, len(bits)) if board.kind == "multiclass" else bits)})


@action
def add_row(editor: Editor) -> None:
    board, keys = editor.board, editor.history.keys
    columns = len(board.names)
    blank = one_hot(0, columns) if board.kind == "multiclass" else "0" * columns
    editor.edit(
        keys.with_rows((*keys.rows, new_key())),
        **_each_grid(board, lambda grid: (*grid, blank)),
        rows=(*board.rows, _next_row_name(board.rows)),
        sample_weight=board.sample_weight and (*board.sample_weight, 1),
    )
    editor.effects.scroll_to(f'[data-cell$=":{len(board.true)}:0"]')


@action
def remove_row(editor: Editor, row: Row) -> None:
    board, keys = editor.board, editor.history.keys
    editor.edit(
        keys.with_rows(_spliced(keys.rows, row)),
        **_each_grid(board, lambda grid: _spliced(grid, row)),
        rows=_spliced(board.rows, row),
        sample_weight=board.sample_weight and _spliced(board.sample_weight, row),
    )


@action
def add_label(editor: Editor) -> None:
    board, keys = editor.board, editor.history.keys
    editor.edit(
        keys.with_columns((*keys.columns, new_key())),
        **_each_grid(board, lambda grid: tuple(f"{row}0" for row in grid)),
        **count_edits.with_new_label(board),
        **new_labels(board, 1),
    )
    editor.effects.scroll_to(f'[data-cell$=":0:{len(board.names)}"], [data-count="{len(board.names)}:0"]')


@action
def remove_label(editor: Editor, column: Column) -> None:
    board, keys = editor.board, editor.history.keys
    if board.kind == "multiclass" and any(row[column] == "1" for side in board.sides for row in getattr(board, side)):
        raise InputError("board.class_in_use", name=board.names[column])
    editor.edit(
        keys.with_columns(_spliced(keys.columns, column)),
        **_each_grid(board, lambda grid: tuple(row[:column] + row[column + 1 :] for row in grid)),
        **count_edits.without_label(board, column),
        names=_spliced(board.names, column),
        labels=tuple(other - (other > column) for other in board.labels or () if other != column) or None,
    )


@action
def rename_label(editor: Editor, column: Column, name: str) -> None:
    editor.edit(names=_spliced(editor.board.names, column, name.strip()))


@action
def rename_row(editor: Editor, row: Row, name: str) -> None:
    editor.edit(rows=_spliced(editor.board.rows, row, name.strip()))


@action
def set_weight(editor: Editor, row: Row, text: str) -> None:
    weights = list(editor.board.sample_weight or [1] * len(editor.board.true))
    weights[row] = typed_number(text or "1")
    editor.edit(sample_weight=None if set(weights) == {1} else tuple(weights))


@action
def include_label(editor: Editor, column: Column, included: bool) -> None:
    dataset = editor.report.dataset
    columns = [other for other in editor.report.options.columns if other != column]
    chosen = tuple(sorted([*columns, column]) if included else columns)
    editor.edit(labels=None if chosen == dataset.default_columns else chosen)


@action
def set_zero_division(editor: Editor, fill: ZeroDivision) -> None:
    editor.edit(zero_division=fill)


@action
def set_number(editor: Editor, option: Literal["digits", "beta"], text: str) -> None:
    typed = typed_number(text)
    editor.edit(**{option: float(typed) if option == "beta" else typed})


@action
def show_more(editor: Editor, more: bool) -> None:
    """At beta 1, F-beta would only repeat F1."""
    editor.edit(more=more, beta=2.0 if more and editor.board.beta == 1 else editor.board.beta)
    if not more and editor.analysis.is_more_metric(editor.picked):
        editor.history.show = "macro.f1"


@action
def randomise(editor: Editor) -> None:
    """A model that is right more often than not, as real ones are."""
    board = editor.board
    columns = len(board.names)
    if board.counts:
        editor.edit(counts=count_edits.random_counts(board))
        return
    if board.kind == "multiclass":
        true = tuple(one_hot(random.randrange(columns), columns) for _ in board.true)
        pred = tuple(row if random.random() < 0.5 else one_hot(random.randrange(columns), columns) for row in true)
    else:
        true = tuple("".join(random.choices("01", k=columns)) for _ in board.true)
        pred = tuple("".join(bit if random.random() < 0.4 else random.choice("01") for bit in row) for row in true)
    editor.edit(true=true, pred=pred)


@action
def swap(editor: Editor) -> None:
    board = editor.board
    fields = count_edits.swapped(board) if board.counts else {"true": board.pred, "pred": board.true}
    editor.edit(**fields)


@action
def as_grid(editor: Editor) -> None:
    editor.edit(kind="multilabel")


@action
def set_kind(editor: Editor, kind: Kind) -> None:
    """Back to the visitor's latest board of that kind, or to its example."""
    if kind == editor.board.kind:
        return
    latest = editor.history.latest_of(kind)
    if latest and editor.can_show(latest.board):
        editor.load(latest.board, latest.show)
    else:
        editor.load(*example_boards(language())[FIRST[kind]])


@action
def load_example(editor: Editor, name: str) -> None:
    if name:
        editor.load(*example_boards(language())[name])


@action
def undo(editor: Editor) -> None:
    editor.history.undo()
    editor.cover_answers()


@action
def redo(editor: Editor) -> None:
    editor.history.redo()
    editor.cover_answers()


def new_labels(board: Board, how_many: int) -> dict[str, Any]:
    """The board's `names` and `labels` with so many more."""
    before, numbered = len(board.names), all(name.isdecimal() for name in board.names)
    names = (str(at) if numbered else say(f"board.new_{board.kind}", number=at + 1) for at in count(before))
    return {
        "names": (*board.names, *islice((name for name in names if name not in board.names), how_many)),
        "labels": board.labels and (*board.labels, *range(before, before + how_many)),
    }


def _each_grid(board: Board, change: Callable[[Grid], Grid]) -> dict[str, Grid]:
    return {side: change(getattr(board, side)) for side in board.sides}


def _spliced(items: tuple[T, ...], at: int, *replacement: T) -> tuple[T, ...]:
    return (*items[:at], *replacement, *items[at + 1 :])


def _next_row_name(rows: tuple[str, ...]) -> str:
    """After "photo 3" comes "photo 4"."""
    stem = rows[-1].rstrip("0123456789")
    return "" if stem == rows[-1] else f"{stem}{int(rows[-1][len(stem) :]) + 1}"
