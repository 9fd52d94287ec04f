"""Actions that change the board."""

import random
from collections.abc import Callable
from itertools import count
from typing import Literal

from avglens.errors import InputError
from avglens.locales import language, say
from avglens.teaching.examples import FIRST
from avglens.ui.page import action
from avglens.ui.state import memory as holdings
from avglens.ui.state.board import Board, Grid, Kind, ZeroDivision, one_hot
from avglens.ui.state.links import example_boards, number
from avglens.ui.visit import Visit


@action
def set_cell(visit: Visit, cell: str, on: bool) -> None:
    """Sets, not flips: a click then means what the visitor saw, however many others are still on their way."""
    side, row, column = cell.split(":")
    board, at, place = visit.board, int(row), int(column)
    if side in board.sides and at in range(len(board.true)) and place in range(len(board.names)):
        grid = getattr(board, side)
        bits = f"{grid[at][:place]}{int(on)}{grid[at][place + 1 :]}"
        visit.edit(**{side: _spliced(grid, at, one_hot(place, len(bits)) if board.kind == "multiclass" else bits)})


@action
def add_row(visit: Visit) -> None:
    board = visit.board
    columns = len(board.names)
    blank = one_hot(0, columns) if board.kind == "multiclass" else "0" * columns
    visit.edit(
        **_each_grid(board, lambda grid: (*grid, blank)),
        rows=(*board.rows, _next_row_name(board.rows)),
        sample_weight=board.sample_weight and (*board.sample_weight, 1),
    )
    visit.scroll_to(f'[data-cell$=":{len(board.true)}:0"]')


@action
def remove_row(visit: Visit, row: int) -> None:
    board = visit.board
    visit.edit(
        **_each_grid(board, lambda grid: _spliced(grid, row)),
        rows=_spliced(board.rows, row),
        sample_weight=board.sample_weight and (*board.sample_weight[:row], *board.sample_weight[row + 1 :]),
    )


@action
def add_label(visit: Visit) -> None:
    board = visit.board
    numbered = all(name.isdecimal() for name in board.names)
    names = (str(at) if numbered else say(f"board.new_{board.kind}", number=at + 1) for at in count(len(board.names)))
    visit.edit(
        **_each_grid(board, lambda grid: tuple(f"{row}0" for row in grid)),
        names=(*board.names, next(name for name in names if name not in board.names)),
        labels=board.labels and (*board.labels, len(board.names)),
    )
    visit.scroll_to(f'[data-cell$=":0:{len(board.names)}"]')


@action
def remove_label(visit: Visit, column: int) -> None:
    board = visit.board
    if board.kind == "multiclass" and any(row[column] == "1" for side in board.sides for row in getattr(board, side)):
        raise InputError("board.class_in_use", name=board.names[column])
    visit.edit(
        **_each_grid(board, lambda grid: tuple(row[:column] + row[column + 1 :] for row in grid)),
        names=_spliced(board.names, column),
        labels=tuple(other - (other > column) for other in board.labels or () if other != column) or None,
    )


@action
def rename_label(visit: Visit, column: int, name: str) -> None:
    row, _, metric = visit.desk.show.rpartition(".")
    old = visit.board.names[column]
    visit.edit(names=_spliced(visit.board.names, column, name.strip()))
    if row == f"label:{old}":
        visit.desk.show = f"label:{name.strip()}.{metric}"


@action
def rename_row(visit: Visit, row: int, name: str) -> None:
    visit.edit(rows=_spliced(visit.board.rows, row, name.strip()))


@action
def set_weight(visit: Visit, row: int, text: str) -> None:
    weights = list(visit.board.sample_weight or [1] * len(visit.board.true))
    weights[row] = _typed_number(text or "1")
    visit.edit(sample_weight=None if set(weights) == {1} else tuple(weights))


@action
def include_label(visit: Visit, column: int, included: bool) -> None:
    dataset = visit.report.dataset
    columns = [other for other in visit.report.options.columns if other != column]
    chosen = tuple(sorted([*columns, column]) if included else columns)
    visit.edit(labels=None if chosen == dataset.default_columns else chosen)


@action
def set_zero_division(visit: Visit, fill: ZeroDivision) -> None:
    visit.edit(zero_division=fill)


@action
def set_number(visit: Visit, option: Literal["digits", "beta"], text: str) -> None:
    typed = _typed_number(text)
    visit.edit(**{option: float(typed) if option == "beta" else round(typed)})


@action
def show_more(visit: Visit, more: bool) -> None:
    """At beta 1, F-beta would only repeat F1."""
    visit.edit(more=more, beta=2.0 if more and visit.board.beta == 1 else visit.board.beta)
    if not more and visit.subject.is_further(visit.picked):
        visit.desk.show = "macro.f1"


@action
def randomise(visit: Visit) -> None:
    """A model that is right more often than not, as real ones are."""
    board = visit.board
    columns = len(board.names)
    if board.kind == "multiclass":
        true = tuple(one_hot(random.randrange(columns), columns) for _ in board.true)
        pred = tuple(row if random.random() < 0.5 else one_hot(random.randrange(columns), columns) for row in true)
    else:
        true = tuple("".join(random.choices("01", k=columns)) for _ in board.true)
        pred = tuple("".join(bit if random.random() < 0.4 else random.choice("01") for bit in row) for row in true)
    visit.edit(true=true, pred=pred)


@action
def swap(visit: Visit) -> None:
    visit.edit(true=visit.board.pred, pred=visit.board.true)


@action
def as_grid(visit: Visit) -> None:
    visit.edit(kind="multilabel")


@action
def set_kind(visit: Visit, kind: Kind) -> None:
    """Back to the visitor's latest board of that kind, or to its example."""
    if kind != visit.board.kind:
        candidates = [*visit.desk.earlier(), example_boards(language())[FIRST[kind]]]
        at_hand = (one for one in candidates if not one[0].held or holdings.has(one[0].held))
        visit.load(*next((board, show) for board, show in at_hand if board.kind == kind))


@action
def load_example(visit: Visit, name: str) -> None:
    if name:
        visit.load(*example_boards(language())[name])


@action
def undo(visit: Visit) -> None:
    visit.desk.undo()
    visit.cover()


@action
def redo(visit: Visit) -> None:
    visit.desk.redo()
    visit.cover()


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
        round(typed)  # refuses nan and inf
    except (ValueError, OverflowError):
        raise InputError("board.not_number", text=text[:40]) from None
    return typed
