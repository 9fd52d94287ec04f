"""Actions that change a confusion matrix or a table of counts."""

from contextlib import suppress
from typing import Literal

from avglens.errors import InputError
from avglens.metrics import Dataset, Matrix, Outcomes
from avglens.metrics.counted import MatrixRows
from avglens.metrics.formulas import as_typed
from avglens.saved import kind_of
from avglens.teaching.confusion import confusion_cells
from avglens.ui.actions.action import action
from avglens.ui.actions.editing import new_labels
from avglens.ui.actions.numbers import plain_block, typed_number
from avglens.ui.state import count_edits
from avglens.ui.state.board import LABEL_LIMITS, Board, board_of, fits_board
from avglens.ui.state.count_edits import Block, Fields
from avglens.ui.state.editor import Editor
from avglens.ui.state.positions import Column, Count, new_key

_LONGEST_PASTE = 20_000


@action
def type_count(editor: Editor, cell: Count, text: str) -> None:
    """At each keystroke. What is not a count is reported only by `set_count`."""
    with suppress(InputError):
        _enter(editor, cell, text)


@action
def set_count(editor: Editor, cell: Count, text: str) -> None:
    _enter(editor, cell, text.strip() or "0")
    editor.history.stop_typing(cell, keep=True)


def _enter(editor: Editor, cell: str, text: str) -> None:
    try:
        editor.type_into(cell, **_with_block(editor.board, cell, [[typed_number(text)]]))
    except InputError:
        editor.history.stop_typing(cell, keep=False)
        raise


@action
def paste_counts(editor: Editor, cell: Count, text: str) -> None:
    """Numbers fill the cells from `cell` on. With their names, they are a whole new board."""
    board, keys = editor.board, editor.history.keys
    if len(text) > _LONGEST_PASTE:
        raise InputError("board.block_unread")
    if (block := plain_block(text)) is None:
        _load_named_counts(editor, cell.split(":")[0], text)
        return
    fields = _with_block(board, cell, block)
    added = len(fields["counts"]) - len(board.names)
    editor.edit(
        keys.with_columns((*keys.columns, *(new_key() for _ in range(added)))), **fields, **new_labels(board, added)
    )


@action
def set_matrix_rows(editor: Editor, rows: MatrixRows) -> None:
    """The numbers stay where they are, and so mean something else."""
    if editor.board.kind == "matrix":
        editor.edit(matrix_rows=rows)


@action
def turn_matrix(editor: Editor) -> None:
    if editor.board.kind == "matrix":
        editor.edit(**count_edits.turned(editor.board))


@action
def set_tn(editor: Editor, wanted: bool) -> None:
    if editor.board.kind == "counts":
        editor.edit(**count_edits.with_tn(editor.board, wanted))


@action
def move_sample(editor: Editor, true: Column, pred: Column, new_true: Column, new_pred: Column) -> None:
    board = editor.board
    if board.kind != "matrix":
        return
    rows = [list(row) for row in board.counts]
    for classes, change in (((true, pred), -1), ((new_true, new_pred), 1)):
        row, column = classes if board.matrix_rows == "true" else reversed(classes)
        rows[row][column] = round(rows[row][column] + change, 9)  # 1.1 − 1 is 0.1
    editor.edit(counts=tuple(map(tuple, rows)))


@action
def flip_count(editor: Editor, label: Column, outcome: Literal["tp", "fp", "fn", "tn"]) -> None:
    """One of the label's answers goes the other way."""
    if editor.board.kind == "counts":
        row = editor.board.counts[label]
        counts = Outcomes(*map(as_typed, row)).flipped(outcome, 1)[: len(row)]
        block = [[int(count) if count.denominator == 1 else float(count) for count in counts]]
        editor.edit(**count_edits.with_block(editor.board, "counts", label, 0, block))


@action
def as_matrix(editor: Editor) -> None:
    """Multiclass data of any size, as a matrix that can be edited and shared in a link."""
    board, report = editor.board, editor.report
    cells = confusion_cells(report, range(len(report.dataset.classes)))[:-1, :-1]
    dataset = Dataset.of_counts(Matrix.of(cells, "true"), report.column_names)
    editor.load(board_of(dataset, labels=board.labels, **_settings(board)), editor.picked.id)


def _with_block(board: Board, cell: str, block: Block) -> Fields:
    side, rows, seen_row, seen_column = cell.split(":")
    if side not in board.counts_sides:
        raise InputError("board.replaced")
    top, left = int(seen_row), int(seen_column)
    if rows not in ("label", board.matrix_rows):  # the matrix has been turned since
        top, left, block = left, top, count_edits.transposed(block)
    return count_edits.with_block(board, side, top, left, block)


def _load_named_counts(editor: Editor, side: str, text: str) -> None:
    from avglens.reading import Question, read_text  # a visitor who only types does not wait for these

    board = editor.board
    try:
        try:
            dataset = read_text(text).dataset
        except Question as question:  # the board says which way it runs, unless the text names its axes
            if question.choice.keyword != "orientation":
                raise
            dataset = read_text(text, orientation=f"{board.matrix_rows}_rows").dataset
    except InputError as error:
        editor.effects.show_error(error)
        raise InputError("board.block_unread") from None
    if dataset.rows_known or side != "counts":
        raise InputError("board.block_unread")
    if not fits_board(dataset):
        raise InputError(f"board.size_{kind_of(dataset)}", most=LABEL_LIMITS[kind_of(dataset)][1])
    editor.load(board_of(dataset, **_settings(board)), editor.picked.id)


def _settings(board: Board) -> Fields:
    """What carries over to other data."""
    return {name: getattr(board, name) for name in ("zero_division", "beta", "digits", "more", "private")}
