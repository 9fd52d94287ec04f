"""What a board implies: its report, its names and its picture's frame."""

from collections.abc import Callable
from typing import TypeVar

from avglens.lazy import lazy
from avglens.metrics import Derivation, Report
from avglens.plots.frame import Frame
from avglens.teaching.naming import Names
from avglens.ui.state import memory as holdings
from avglens.ui.state.board import Board

T = TypeVar("T")
Window = tuple[tuple[int, ...], tuple[int, ...]]  # the rows and the columns in the picture
WINDOW_ROWS = 10
WINDOW_COLUMNS = 10


class Subject:
    def __init__(self, board: Board, window: Window | None = None) -> None:
        self.board = board
        self.window = window

    @lazy
    def report(self) -> Report:
        board = self.board
        return holdings.held(board.held, holdings.Large).report(board) if board.held else board.report(board.dataset())

    @lazy
    def names(self) -> Names:
        return Names(self.report)

    @lazy
    def frame(self) -> Frame:
        """The whole board; of large data, the window or else its top left corner."""
        if self.window:
            return Frame(self.names, *self.window)
        rows, columns = range(self.report.dataset.n_samples), range(len(self.report.dataset.classes))
        if self.board.held:
            rows, columns = rows[: WINDOW_ROWS * self.report.dataset.rows_known], columns[:WINDOW_COLUMNS]
        return Frame(self.names, rows, columns)

    def once(self, work: Callable[..., T], *arguments: object) -> T:
        """`work(*arguments)`; for large data, remembered until the arguments change."""
        held = self.board.held
        return holdings.held(held, holdings.Large).latest(work, *arguments) if held else work(*arguments)

    def is_further(self, derivation: Derivation) -> bool:
        """Whether the figure is one that classification_report does not print."""
        if derivation.id == "accuracy":
            return not self.report.prints_accuracy
        return derivation.metric in ("fbeta", "jaccard", "hamming_loss")
