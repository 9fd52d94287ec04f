"""Explore for data too large to edit: a report that sorts and has pages, and the wrong rows."""

from markupsafe import Markup

from avglens.locales import say
from avglens.metrics import Report
from avglens.ui.board.findings import average_on_show
from avglens.ui.board.pager import Pager
from avglens.ui.board.tables import Tables, metric_heading
from avglens.ui.controls import on_click
from avglens.ui.pages.explore.browsing import Browsing
from avglens.ui.pages.explore.rows_table import RowsTable
from avglens.ui.state.page_state import PageState

LABELS_A_PAGE = 10


class LargeView(Tables):
    def __init__(self, state: PageState) -> None:
        super().__init__(state)
        report = state.report
        self.browsing = browsing = state.tab_record(Browsing)
        self.labels = Pager(len(report.options.columns), LABELS_A_PAGE, browsing.label_page)
        self.columns = tuple(report.options.columns[at] for at in _sorted_labels(report, browsing)[self.labels.shown])
        self.heads = [_sort_button(browsing, metric) for metric in ("name", *self.metrics)]
        self.offers_rows = report.dataset.rows_known and not state.hiding  # their costs give answers away

    def rows_table(self) -> RowsTable:
        picked = self.state.picked
        figure = average_on_show(self.state) if picked.is_count or picked.row == "sample" else picked
        return RowsTable(self.state, figure, self.browsing)

    def _heading(self, column: int) -> str:
        name = self.state.names.columns[column]
        if not self.offers_rows:
            return name
        button = Markup('<button class="sort" {} title="{}">{}</button>')
        return button.format(on_click("show_wrong_rows", column), say("large.wrong_rows_of", name=name), name)


def _sorted_labels(report: Report, browsing: Browsing) -> list[int]:
    """Places in the report, with nan last."""
    if browsing.sort == "name":
        return list(range(len(report.options.names)))[:: -1 if browsing.descending else 1]
    values = (
        report.tally.label_sums.true if browsing.sort == "support" else report.floats.scores("label", browsing.sort)
    )
    places: list[int] = (-values if browsing.descending else values).argsort(kind="stable").tolist()
    return places


def _sort_button(browsing: Browsing, key: str) -> str:
    arrow = (" ↓" if browsing.descending else " ↑") if key == browsing.sort else ""
    heading = say("large.label") if key == "name" else metric_heading(key)
    return f'<button class="sort" {on_click("sort_labels", key)}>{heading}{arrow}</button>'
