"""The figures that Check offers: two menus to choose one, and a blank report."""

import math
from typing import NamedTuple

from avglens.errors import InputError
from avglens.locales import say
from avglens.metrics import SCORES, Derivation, Outcomes
from avglens.teaching.checking.typed import read_number
from avglens.teaching.naming import line_name
from avglens.ui.pages.check.state import figure_key
from avglens.ui.state.board import MAX_LABELS
from avglens.ui.visit import Visit

STANDALONE = ("accuracy", "hamming_loss")
REPORT_METRICS = (*SCORES, "support")
MOST_IN_MENU = 200

Menu = dict[str, str]  # each option's text, by its value


def row_menus(visit: Visit) -> dict[str, Menu]:
    """By heading. Of large data, only the first labels and whatever is picked."""
    report, names, picked = visit.report, visit.names, visit.picked
    labels = [*report.options.names[:MOST_IN_MENU], *([names.group(picked, picked.at or 0)] * (picked.row == "label"))]
    rows = [*range(len(visit.board.true) * report.dataset.multilabel), *([picked.at or 0] * (picked.row == "sample"))]
    menus = {
        "averages": {average: say(f"common.average.{average}") for average in report.averages},
        "labels": {f"label:{name}": name for name in labels},
        "samples": {f"sample:{row}": names.row(row) for row in rows},
        "other": {figure: names.title(report[figure]) for figure in STANDALONE if figure in report},
    }
    return {heading: menu for heading, menu in menus.items() if menu}


def metric_menu(visit: Visit) -> Menu:
    picked = visit.picked
    if picked.id in STANDALONE:
        return {}
    counts = Outcomes._fields[: 4 if visit.report.dataset.rows_known else 3]
    metrics = [*REPORT_METRICS, "fbeta", "jaccard", *(() if picked.is_mean else counts), picked.metric]
    return {metric: say(f"common.metric.{metric}") for metric in metrics}


class ReportBlank(NamedTuple):
    figure: str
    field: str
    title: str
    status: str  # a Verdict's, or "" where nothing was submitted


class BlankReport:
    """The report's rows, with a page of its labels."""

    def __init__(self, visit: Visit, typed: dict[str, str], page: int) -> None:
        self._visit, self._typed = visit, typed
        report = visit.report
        self.total = len(report.options.names)
        self.last_page = math.ceil(self.total / MAX_LABELS) - 1
        self.page = max(0, min(page, self.last_page))
        self.first = self.page * MAX_LABELS
        names = report.options.names[self.first : self.first + MAX_LABELS]
        self.labels = [(name, self._row(f"label:{name}")) for name in names]
        self.summary = [(line_name(line), self._row(line.row)) for line in report.summary_lines]
        self.filled = [blank for _, row in (*self.labels, *self.summary) for blank in row if blank and blank.status]

    def _row(self, row: str) -> list[ReportBlank | None]:
        if row != "accuracy":
            return [self._blank(f"{row}.{metric}") for metric in REPORT_METRICS]
        return [None, None, self._blank("accuracy") or self._blank("micro.f1"), self._blank("micro.support")]

    def _blank(self, figure: str) -> ReportBlank | None:
        if figure not in self._visit.report:
            return None
        derivation = self._visit.report[figure]
        field, title = figure_key(derivation), self._visit.names.title(derivation)
        if derivation.metric == "support" and derivation.at is None:  # or four blanks would be "total support"
            title = say("check_page.report.support", average=say(f"common.average.{derivation.row}"))
        return ReportBlank(
            figure, field, title, _status(derivation, self._typed[field]) if field in self._typed else ""
        )


def _status(derivation: Derivation, text: str) -> str:
    """Without the search for slips, which only the picked blank needs."""
    try:
        return "right" if read_number(text, near=derivation.value).fits(derivation.value) else "wrong"
    except InputError:
        return "unreadable"
