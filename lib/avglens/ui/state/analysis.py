"""What follows from a board: its report, its names and its picture's frame."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from avglens.lazy import lazy
from avglens.metrics import MORE_SCORES, Derivation, Report
from avglens.plots.frame import Frame
from avglens.teaching.naming import Names
from avglens.ui.state.board import Board
from avglens.ui.state.memory import LargeData, MemoryStore

T = TypeVar("T")
WINDOW_ROWS = 10
WINDOW_COLUMNS = 10


class Window(NamedTuple):
    """The part of large data that is in the picture."""

    rows: tuple[int, ...]
    columns: tuple[int, ...]


def is_heavy(board: Board, memory: MemoryStore) -> bool:
    """Whether work on this board can take longer than an edit should wait."""
    large = memory.find(board.held, LargeData)
    return large is not None and large.is_heavy


class Analysis:
    def __init__(self, board: Board, memory: MemoryStore) -> None:
        self.board = board
        self._memory = memory

    @lazy
    def report(self) -> Report:
        board = self.board
        return self._memory.get(board.held, LargeData).report(board) if board.held else board.report(board.dataset())

    @lazy
    def names(self) -> Names:
        return Names(self.report)

    @property
    def is_heavy(self) -> bool:
        return is_heavy(self.board, self._memory)

    def frame(self, window: Window | None) -> Frame:
        """The whole board; of large data, the window or else its top left corner."""
        if window:
            return Frame(self.names, window.rows, window.columns)
        dataset = self.report.dataset
        rows, columns = range(dataset.n_samples if dataset.rows_known else 0), range(len(dataset.classes))
        if self.board.held:
            rows, columns = rows[:WINDOW_ROWS], columns[:WINDOW_COLUMNS]
        return Frame(self.names, rows, columns)

    def cached(self, function: Callable[..., T], *arguments: object) -> T:
        """`function(*arguments)`; for large data, remembered until the arguments change."""
        held = self.board.held
        return self._memory.get(held, LargeData).cached(function, *arguments) if held else function(*arguments)

    def is_more_metric(self, derivation: Derivation) -> bool:
        """Whether the figure is one that classification_report does not print."""
        if derivation.id == "accuracy":
            return not self.report.prints_accuracy
        return derivation.metric in (*MORE_SCORES, "hamming_loss")
