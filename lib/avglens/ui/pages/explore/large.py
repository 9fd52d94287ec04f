"""Explore for data too large to edit: a sortable report, a window on the cells, and summaries."""

import math
from typing import Any, ClassVar, Literal, NamedTuple

import msgspec

from avglens.locales import listed, say
from avglens.metrics import Derivation, Report
from avglens.plots.bars import bar_chart
from avglens.plots.drawing import PlotlyDict
from avglens.teaching.breakdown import RowOrder, label_contributions, ranked_rows, score_bands
from avglens.teaching.comparing.gaps import pulls
from avglens.ui.board.tables import Tables, metric_heading
from avglens.ui.page import action
from avglens.ui.templating import on_click
from avglens.ui.visit import Visit

LABELS_A_PAGE = 10
ROWS_A_PAGE = 6
_PULLS_SHOWN = 10

SortKey = Literal["name", "precision", "recall", "f1", "fbeta", "jaccard", "support"]


class Browsing(msgspec.Struct):
    key: ClassVar[str] = "Browsing"
    held: str = ""
    sort: SortKey = "support"
    descending: bool = True
    label_page: int = 0
    order: RowOrder = "worst"
    ranked_for: str = "macro.f1"  # the picked figure, except that picking a sample must not move its row
    row_page: int = 0


class Chart(NamedTuple):
    title: str
    about: str
    bars: list[tuple[str, float, str]]

    @property
    def figure(self) -> PlotlyDict:
        return bar_chart(self.bars)

    @property
    def description(self) -> str:
        return listed(f"{name} {text}" for name, _, text in self.bars)


@action
def sort_labels(visit: Visit, key: SortKey) -> None:
    browsing = visit.local(Browsing)
    browsing.descending = not browsing.descending if key == browsing.sort else key == "support"
    browsing.sort, browsing.label_page, browsing.row_page = key, 0, 0


@action
def turn_page(visit: Visit, of: Literal["label", "row"], to: int) -> None:
    browsing = visit.local(Browsing)
    browsing.label_page, browsing.row_page = (to, 0) if of == "label" else (browsing.label_page, to)


@action
def order_rows(visit: Visit, order: RowOrder) -> None:
    browsing = visit.local(Browsing)
    browsing.order, browsing.row_page = order, 0


def large_context(visit: Visit) -> dict[str, Any]:
    report, browsing, picked = visit.report, visit.local(Browsing), visit.picked
    if browsing.held != visit.board.held:
        browsing.held, browsing.label_page, browsing.row_page = visit.board.held, 0, 0
    if (picked.row != "sample" and picked.id != browsing.ranked_for) or browsing.ranked_for not in report:
        browsing.ranked_for, browsing.row_page = picked.id, 0
    labels = _Pager(len(report.options.columns), LABELS_A_PAGE, browsing.label_page)
    places = _sorted_labels(report, browsing)[labels.shown]
    columns = tuple(report.options.columns[place] for place in places)
    rows = _Pager(report.dataset.n_samples * report.dataset.rows_known, ROWS_A_PAGE, browsing.row_page)
    ranking = visit.subject.once(ranked_rows, report, report[browsing.ranked_for], columns, browsing.order)
    visit.look_through((tuple(ranking[rows.shown].tolist()), columns))
    tables = Tables(visit)
    return {
        "tables": tables,
        "browsing": browsing,
        "labels": labels,
        "rows": rows,
        "label_names": [report.options.names[place] for place in places],
        "heads": [_sort_button(browsing, metric) for metric in ("name", *tables.metrics)],
        "charts": [] if visit.state.hide else _charts(visit, columns),
    }


class _Pager:
    def __init__(self, total: int, size: int, page: int) -> None:
        self.total = total
        self.last = max(0, math.ceil(total / size) - 1)
        self.page = max(0, min(page, self.last))
        self.shown = slice(self.page * size, min(total, (self.page + 1) * size))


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


def _charts(visit: Visit, columns: tuple[int, ...]) -> list[Chart]:
    report, picked, names = visit.report, visit.picked, visit.names
    metric = picked.metric if picked.id != picked.metric and not picked.is_count else "f1"
    splits_by_label = picked.at is None and not picked.formula.all_or_nothing
    average = picked if splits_by_label else report[f"macro.{metric}"]
    macro, micro = report[f"macro.{metric}"], report[f"micro.{metric}"]
    charts = [_contributions(visit, average, visit.subject.once(label_contributions, average), columns)]
    if not math.isnan(gap := macro.value - micro.value):
        strongest = sorted(visit.subject.once(pulls, macro, micro), key=lambda pull: -abs(pull.amount))
        bars = [(names.columns[pull.group.at], pull.amount) for pull in strongest[:_PULLS_SHOWN]]
        bars = _with_the_rest(sorted(bars, key=lambda bar: bar[1]), len(strongest), gap)
        about = say(
            "large.pulls_about", macro=report.printed(macro.id), micro=report.printed(micro.id), gap=f"{gap:+.4f}"
        )
        charts.append(Chart(say("large.pulls"), about, [(name, size, f"{size:+.4f}") for name, size in bars]))
    if "samples" in report.averages:
        bands = visit.subject.once(score_bands, report[f"samples.{metric}"])
        title = say("large.scores", metric=say(f"common.metric.{metric}"))
        charts.append(Chart(title, say("large.scores_about"), [(name, size, f"{size:,}") for name, size in bands]))
    return charts


def _contributions(visit: Visit, average: Derivation, adds: dict[int, float], columns: tuple[int, ...]) -> Chart:
    bars = [(visit.names.columns[column], adds.get(column, 0)) for column in columns]
    bars = _with_the_rest(bars, len(adds), sum(adds.values()))
    if average.grouping != "label" and average.fill_share:
        bars.append(("0/0", float(average.fill_share)))
    style = ",.0f" if average.is_count else ".4f"
    title = say("large.adds", figure=visit.names.title(average))
    about = say("large.adds_about", value=visit.report.printed(average.id))
    return Chart(title, about, [(name, size, f"{size:{style}}") for name, size in bars])


def _with_the_rest(bars: list[tuple[str, float]], labels: int, total: float) -> list[tuple[str, float]]:
    if labels == len(bars):
        return bars
    return [*bars, (say("working.others", count=f"{labels - len(bars):,}"), total - sum(size for _, size in bars))]
