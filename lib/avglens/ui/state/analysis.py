"""What follows from a board: its report, its names and its picture's frame."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from avglens.lazy import lazy
from avglens.metrics import MORE_SCORES, Derivation, Report
from avglens.plots.area import ALONE, LARGE, Area
from avglens.plots.frame import Frame
from avglens.teaching.naming import Names
from avglens.ui.state.board import Board
from avglens.ui.state.memory import LargeData, MemoryStore
from avglens.ui.state.style import Style

T = TypeVar("T")


def is_heavy(board: Board, memory: MemoryStore) -> bool:
    """Whether work on this board can take longer than an edit should wait."""
    large = memory.find(board.held, LargeData)
    return large is not None and large.is_heavy


@lru_cache(maxsize=32)
def report_of(board: Board) -> Report:
    """Of a board that holds its own data. One for all the tables of a page, and for the previews that follow."""
    return board.report(board.dataset())


class Analysis:
    def __init__(self, board: Board, memory: MemoryStore) -> None:
        self.board = board
        self._memory = memory

    @lazy
    def report(self) -> Report:
        board = self.board
        return self._memory.get(board.held, LargeData).report(board) if board.held else report_of(board)

    @lazy
    def names(self) -> Names:
        return Names(self.report)

    @property
    def is_heavy(self) -> bool:
        return is_heavy(self.board, self._memory)

    def shows_area(self, style: Style) -> bool:
        return not self.board.true or style.picture == "area"

    def frame(self, style: Style, hiding: bool) -> Frame | Area:
        if self.shows_area(style):
            return Area(self.names, LARGE if self.board.held else ALONE, own_groups_only=hiding)
        return Frame(self.names, range(len(self.board.true)), range(len(self.board.names)))

    def cached(self, function: Callable[..., T], *arguments: object) -> T:
        """`function(*arguments)`; for large data, remembered until the arguments change."""
        held = self.board.held
        return self._memory.get(held, LargeData).cached(function, *arguments) if held else function(*arguments)

    def is_more_metric(self, derivation: Derivation) -> bool:
        """Whether the figure is one that classification_report does not print."""
        if derivation.id == "accuracy":
            return not self.report.prints_accuracy and self.board.kind != "counts"
        return derivation.metric in (*MORE_SCORES, "hamming_loss")
