"""The visitor's state as one page reads it."""

from typing import NamedTuple

from avglens.metrics import Derivation, FigureId, Report
from avglens.metrics.figures import AVERAGES
from avglens.metrics.formulas import COUNTS
from avglens.teaching.naming import Names
from avglens.teaching.stepping import COMPLETE, COVERED, Revealed, figures_behind
from avglens.ui.state.analysis import Analysis
from avglens.ui.state.board import Board
from avglens.ui.state.history import BoardHistory
from avglens.ui.state.links import DEFAULT_FIGURE
from avglens.ui.state.memory import Resources
from avglens.ui.state.style import Style
from avglens.ui.state.tab import MAIN_BOARD, BrowserState, R

# What Hide answers covers: a figure, or a name for numbers that are in no report. A label's or a sample's figure
# without a name, such as `label.f1`, is that of every one.
Answer = FigureId | str


class Scope(NamedTuple):
    """Which of the tab's state applies to a page."""

    board: str = MAIN_BOARD  # pages that name the same board share it; only the main one goes into links
    can_hide: bool = True  # whether Hide answers and Step through apply


class PageState:
    """Views are given this, and actions an Editor."""

    def __init__(self, browser: BrowserState, resources: Resources, scope: Scope) -> None:
        self.tab = browser.tab
        self.address = browser.address
        self.resources = resources
        self.memory = resources.memory
        self.scope = scope
        self._browser = browser
        self._analysis: Analysis | None = None

    @property
    def on_main_board(self) -> bool:
        return self.scope.board == MAIN_BOARD

    @property
    def history(self) -> BoardHistory:
        return self.tab.boards[self.scope.board]

    @property
    def board(self) -> Board:
        return self.history.board

    @property
    def analysis(self) -> Analysis:
        if self._analysis is None or self._analysis.board != self.board:
            self._analysis = Analysis(self.board, self.memory)
        return self._analysis

    @property
    def report(self) -> Report:
        return self.analysis.report

    @property
    def names(self) -> Names:
        return self.analysis.names

    @property
    def picked(self) -> Derivation:
        """An edit can take the picked figure away; it returns if the edit is undone."""
        return self.report[self.history.show if self.history.show in self.report else DEFAULT_FIGURE]

    @property
    def metric_for_labels(self) -> str:
        """Accuracy and Hamming loss are not figures of one label."""
        return "recall" if self.picked.is_standalone else self.picked.metric

    @property
    def style(self) -> Style:
        return self.tab.style if self.on_main_board else Style()

    @property
    def hiding(self) -> bool:
        return self.scope.can_hide and self.tab.hide

    @property
    def working_step(self) -> int | None:
        """How far the picked figure's working shows; None for all of it."""
        step = self.tab.step if self.scope.can_hide else None
        return 0 if self.hiding and step is None else step

    def covered(self, *answers: Answer) -> bool:
        """Whether any of them is. Whatever prints numbers asks this first, with all that it would give away."""
        return self.hiding and any(_revealed_as(answer).isdisjoint(self.tab.revealed) for answer in answers)

    def revealed_in_picture(self, derivation: Derivation) -> Revealed:
        """A picture that is not stepped through is whole or covered."""
        return COVERED if self.covered(*figures_behind(derivation)) else COMPLETE

    def tab_record(self, kind: type[R]) -> R:
        """A page's own state, which lasts as long as the tab."""
        return self._browser.tab_records.get(kind)

    def progress(self, kind: type[R]) -> R:
        """A record that the browser keeps for good. Its key and fields are stored data."""
        return self._browser.progress.get(kind)


def _revealed_as(answer: Answer) -> set[str]:
    """The entries of `TabState.revealed` that uncover it."""
    if isinstance(answer, str):
        return {answer}
    if answer.row in AVERAGES and answer.metric in COUNTS:  # every average's line prints the same total
        return {f"{average}.{answer.metric}" for average in AVERAGES}
    return {str(answer), str(FigureId(answer.row, answer.metric))}
