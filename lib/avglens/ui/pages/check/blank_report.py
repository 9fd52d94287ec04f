"""A report with a box in place of each number."""

from typing import NamedTuple

from avglens.locales import say
from avglens.metrics import SCORES, FigureId
from avglens.teaching.checking.verdict import mark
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
    page: int | None = None  # None for the rows that every page has


class BlankReport:
    """The report's rows, with a page of its labels. The marks of every page are counted."""

    def __init__(self, state: PageState, form: Form) -> None:
        self._state, self._typed = state, answers_for_data(state, form)
        report = state.report
        self.heads = list(map(metric_heading, REPORT_METRICS))
        self.pager = Pager(len(report.options.names), MAX_LABELS, state.tab_record(Checking).label_page)
        self.labels = [(name, self._row("label", name)) for name in report.options.names[self.pager.shown]]
        self.summary = [(line_name(line.row), self._row(line.row)) for line in report.summary_lines]
        blanks = (*self._labels_typed_in(), *(blank for _, row in self.summary for blank in row))
        self.filled = [blank for blank in blanks if blank and blank.status]
        self.right = sum(blank.status == "right" for blank in self.filled)
        self.readable = sum(blank.status != "unreadable" for blank in self.filled)

    def _labels_typed_in(self) -> list[ReportBlank]:
        options, lines = self._state.report.options, {field.partition("-")[0] for field in self._typed}
        return [
            blank._replace(page=position // MAX_LABELS)
            for position, (column, name) in enumerate(zip(options.columns, options.names, strict=True))
            if f"label{column}" in lines
            for blank in self._row("label", name)
            if blank
        ]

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
        status = mark(self._state.report, derivation, self._typed[field]) if field in self._typed else ""
        return ReportBlank(derivation.id, field, title, status)
