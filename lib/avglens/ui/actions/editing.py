"""Actions that change the board."""

import math
import random
from collections.abc import Callable
from itertools import count
from typing import Literal

from avglens.errors import InputError
from avglens.locales import language, say
from avglens.metrics import parse_figure
from avglens.teaching.examples import FIRST
from avglens.ui.actions.action import action
from avglens.ui.state.board import Board, Grid, Kind, ZeroDivision, one_hot
from avglens.ui.state.editor import Editor
from avglens.ui.state.links import example_boards, number


@action
def set_cell(editor: Editor, cell: str, on: bool) -> None:
    """Sets, not flips: a click then means what the visitor saw, however many others are still on their way."""
    side, row, column = cell.split(":")
    board, at, place = editor.board, int(row), int(column)
    if side in board.sides and at in range(len(board.true)) and place in range(len(board.names)):
        grid = getattr(board, side)
        bits = f"{grid[at][:place]}{int(on)}{grid[at][place + 1 :]}"
        editor.edit(**{side: _spliced(grid, at, one_hot(place, len(bits)) if board.kind == "multiclass" else bits)})


@action
def add_row(editor: Editor) -> None:
    board = editor.board
    columns = len(board.names)
    blank = one_hot(0, columns) if board.kind == "multiclass" else "0" * columns
    editor.edit(
        **_each_grid(board, lambda grid: (*grid, blank)),
        rows=(*board.rows, _next_row_name(board.rows)),
        sample_weight=board.sample_weight and (*board.sample_weight, 1),
    )
    editor.effects.scroll_to(f'[data-cell$=":{len(board.true)}:0"]')


@action
def remove_row(editor: Editor, row: int) -> None:
    board = editor.board
    editor.edit(
        **_each_grid(board, lambda grid: _spliced(grid, row)),
        rows=_spliced(board.rows, row),
        sample_weight=board.sample_weight and (*board.sample_weight[:row], *board.sample_weight[row + 1 :]),
    )


@action
def add_label(editor: Editor) -> None:
    board = editor.board
    numbered = all(name.isdecimal() for name in board.names)
    names = (str(at) if numbered else say(f"board.new_{board.kind}", number=at + 1) for at in count(len(board.names)))
    editor.edit(
        **_each_grid(board, lambda grid: tuple(f"{row}0" for row in grid)),
        names=(*board.names, next(name for name in names if name not in board.names)),
        labels=board.labels and (*board.labels, len(board.names)),
    )
    editor.effects.scroll_to(f'[data-cell$=":0:{len(board.names)}"]')


@action
def remove_label(editor: Editor, column: int) -> None:
    board = editor.board
    if board.kind == "multiclass" and any(row[column] == "1" for side in board.sides for row in getattr(board, side)):
        raise InputError("board.class_in_use", name=board.names[column])
    editor.edit(
        **_each_grid(board, lambda grid: tuple(row[:column] + row[column + 1 :] for row in grid)),
        names=_spliced(board.names, column),
        labels=tuple(other - (other > column) for other in board.labels or () if other != column) or None,
    )


@action
def rename_label(editor: Editor, column: int, name: str) -> None:
    picked, old = parse_figure(editor.history.show), editor.board.names[column]
    editor.edit(names=_spliced(editor.board.names, column, name.strip()))
    if (picked.row, picked.name) == ("label", old):
        editor.history.show = str(picked._replace(name=name.strip()))


@action
def rename_row(editor: Editor, row: int, name: str) -> None:
    editor.edit(rows=_spliced(editor.board.rows, row, name.strip()))


@action
def set_weight(editor: Editor, row: int, text: str) -> None:
    weights = list(editor.board.sample_weight or [1] * len(editor.board.true))
    weights[row] = _typed_number(text or "1")
    editor.edit(sample_weight=None if set(weights) == {1} else tuple(weights))


@action
def include_label(editor: Editor, column: int, included: bool) -> None:
    dataset = editor.report.dataset
    columns = [other for other in editor.report.options.columns if other != column]
    chosen = tuple(sorted([*columns, column]) if included else columns)
    editor.edit(labels=None if chosen == dataset.default_columns else chosen)


@action
def set_zero_division(editor: Editor, fill: ZeroDivision) -> None:
    editor.edit(zero_division=fill)


@action
def set_number(editor: Editor, option: Literal["digits", "beta"], text: str) -> None:
    typed = _typed_number(text)
    editor.edit(**{option: float(typed) if option == "beta" else round(typed)})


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
    if board.kind == "multiclass":
        true = tuple(one_hot(random.randrange(columns), columns) for _ in board.true)
        pred = tuple(row if random.random() < 0.5 else one_hot(random.randrange(columns), columns) for row in true)
    else:
        true = tuple("".join(random.choices("01", k=columns)) for _ in board.true)
        pred = tuple("".join(bit if random.random() < 0.4 else random.choice("01") for bit in row) for row in true)
    editor.edit(true=true, pred=pred)


@action
def swap(editor: Editor) -> None:
    editor.edit(true=editor.board.pred, pred=editor.board.true)


@action
def as_grid(editor: Editor) -> None:
    editor.edit(kind="multilabel")


@action
def set_kind(editor: Editor, kind: Kind) -> None:
    """Back to the visitor's latest board of that kind, or to its example."""
    if kind != editor.board.kind:
        candidates = [*editor.history.earlier(), example_boards(language())[FIRST[kind]]]
        at_hand = (one for one in candidates if not one[0].held or one[0].held in editor.memory)
        editor.load(*next((board, show) for board, show in at_hand if board.kind == kind))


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


def _each_grid(board: Board, change: Callable[[Grid], Grid]) -> dict[str, Grid]:
    return {side: change(getattr(board, side)) for side in board.sides}


def _spliced(items: tuple[str, ...], at: int, *replacement: str) -> tuple[str, ...]:
    return (*items[:at], *replacement, *items[at + 1 :])


def _next_row_name(rows: tuple[str, ...]) -> str:
    """After "photo 3" comes "photo 4"."""
    stem = rows[-1].rstrip("0123456789")
    return "" if stem == rows[-1] else f"{stem}{int(rows[-1][len(stem) :]) + 1}"


def _typed_number(text: str) -> int | float:
    try:
        typed = number(text)
    except ValueError:
        typed = math.nan
    if not math.isfinite(typed):
        raise InputError("board.not_number", text=text[:40])
    return typed
