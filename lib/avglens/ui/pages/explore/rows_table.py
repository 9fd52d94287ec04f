"""One page of the wrong rows of large data."""

from typing import NamedTuple

import numpy as np

from avglens.locales import first_few, say
from avglens.metrics import Derivation
from avglens.teaching.wrong_rows import wrong_rows
from avglens.ui.board.pager import Pager
from avglens.ui.pages.explore.browsing import Browsing
from avglens.ui.state.page_state import PageState

ROWS_A_PAGE = 8
_LABELS_A_CELL = 6


class WrongRow(NamedTuple):
    name: str
    labels: list[list[str]]  # under each of the table's heads
    cost: str


class RowsTable:
    def __init__(self, state: PageState, figure: Derivation, browsing: Browsing) -> None:
        self._state = state
        report, column = state.report, browsing.rows_of
        found = state.analysis.cached(wrong_rows, report, figure, column, state.board.labels is not None)
        self.pages = Pager(len(found.rows), ROWS_A_PAGE, browsing.row_page)
        self.title = (
            say("large.wrong_rows") if column is None else say("large.wrong_rows_of", name=state.names.label(column))
        )
        self.about = say("large.cost_about", figure=state.names.title(figure))
        self.heads = ("fn", "fp", "tp") if report.dataset.multilabel else ("true", "pred")
        shown = zip(found.rows[self.pages.shown].tolist(), found.costs[self.pages.shown].tolist(), strict=True)
        self.rows = [WrongRow(state.names.row(row), self._labels(row, column), _cost(cost)) for row, cost in shown]

    def _labels(self, row: int, first: int | None) -> list[list[str]]:
        report, names = self._state.report, self._state.names.columns
        true, pred = report.dataset.true[row], report.dataset.pred[row]
        if not report.dataset.multilabel:
            return [[names[true]], [names[pred]]]
        labels = []
        for cells in (true & ~pred, pred & ~true, true & pred):
            columns = sorted(np.flatnonzero(cells).tolist(), key=lambda column: column != first)
            labels.append(first_few([names[at] for at in columns if at in report.tally.labels], _LABELS_A_CELL))
        return labels


def _cost(cost: float) -> str:
    """Three significant digits."""
    if abs(cost) < 1e-13:
        return "0"
    return np.format_float_positional(cost, precision=3, fractional=False, trim="-").replace("-", "−")
