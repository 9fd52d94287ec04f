"""A report with a box in place of each number."""

from typing import NamedTuple

from avglens.errors import InputError
from avglens.locales import say
from avglens.metrics import SCORES, Derivation, FigureId
from avglens.teaching.checking.typed import read_number
from avglens.teaching.naming import line_name
from avglens.ui.board.pager import Pager
from avglens.ui.board.tables import metric_heading
from avglens.ui.pages.check.forms import Checking, Form, answers_for_data, figure_key
from avglens.ui.state.board import MAX_LABELS
from avglens.ui.state.page_state import PageState

REPORT_METRICS = (*SCORES, "support")


class ReportBlank(NamedTuple):
    figure: str
    field: str
    title: str
    status: str  # a Verdict's, or "" where nothing was submitted


class BlankReport:
    """The report's rows, with a page of its labels."""

    def __init__(self, state: PageState, form: Form) -> None:
        self._state, self._typed = state, answers_for_data(state, form)
        report = state.report
        self.heads = list(map(metric_heading, REPORT_METRICS))
        self.pager = Pager(len(report.options.names), MAX_LABELS, state.tab_record(Checking).label_page)
        self.labels = [(name, self._row("label", name)) for name in report.options.names[self.pager.shown]]
        self.summary = [(line_name(line.row), self._row(line.row)) for line in report.summary_lines]
        self.filled = [blank for _, row in (*self.labels, *self.summary) for blank in row if blank and blank.status]
        self.right = sum(blank.status == "right" for blank in self.filled)
        self.readable = sum(blank.status != "unreadable" for blank in self.filled)

    def _row(self, row: str, name: str | None = None) -> list[ReportBlank | None]:
        if row != "accuracy":
            return [self._blank(FigureId(row, metric, name)) for metric in REPORT_METRICS]
        accuracy = self._blank(FigureId("", "accuracy")) or self._blank(FigureId("micro", "f1"))
        return [None, None, accuracy, self._blank(FigureId("micro", "support"))]

    def _blank(self, figure: FigureId) -> ReportBlank | None:
        if figure not in self._state.report:
            return None
        derivation = self._state.report[figure]
        field, title = figure_key(derivation), self._state.names.title(derivation)
        if derivation.metric == "support" and derivation.at is None:  # or four blanks would be "total support"
            title = say("check_page.report.support", average=say(f"common.average.{derivation.row}"))
        status = _status(derivation, self._typed[field]) if field in self._typed else ""
        return ReportBlank(derivation.id, field, title, status)


def _status(derivation: Derivation, text: str) -> str:
    """Without the search for slips, which only the picked blank needs."""
    try:
        return "right" if read_number(text, near=derivation.value).fits(derivation.value) else "wrong"
    except InputError:
        return "unreadable"
