"""Explore for data too large to edit: a sortable report, a window on the cells, and summaries."""

import math
from typing import NamedTuple

from markupsafe import Markup

from avglens.locales import listed, say
from avglens.metrics import Derivation, Report
from avglens.plots.bars import bar_chart
from avglens.teaching.breakdown import label_contributions, ranked_rows, score_bands
from avglens.teaching.comparing.gaps import pulls
from avglens.teaching.naming import sentences
from avglens.ui.board.pager import Pager
from avglens.ui.board.plot_boxes import chart_box
from avglens.ui.board.tables import metric_heading
from avglens.ui.controls import on_click
from avglens.ui.pages.explore.browsing import Browsing
from avglens.ui.state.analysis import Window
from avglens.ui.state.page_state import PageState

LABELS_A_PAGE = 10
ROWS_A_PAGE = 6
_PULLS_SHOWN = 10


class Chart(NamedTuple):
    title: str
    about: str
    bars: list[tuple[str, float, str]]

    def box(self) -> Markup:
        return chart_box(bar_chart(self.bars), listed(f"{name} {text}" for name, _, text in self.bars))


class LargeView:
    def __init__(self, state: PageState, metrics: tuple[str, ...]) -> None:
        report, dataset = state.report, state.report.dataset
        self.browsing = browsing = state.tab_record(Browsing)
        self.labels = Pager(len(report.options.columns), LABELS_A_PAGE, browsing.label_page)
        self.rows = Pager(dataset.n_samples if dataset.rows_known else 0, ROWS_A_PAGE, browsing.row_page)
        places = _sorted_labels(report, browsing)[self.labels.shown]
        columns = tuple(report.options.columns[place] for place in places)
        ranking = state.analysis.cached(ranked_rows, report, report[browsing.ranked_for], columns, browsing.order)
        self.window = Window(tuple(ranking[self.rows.shown].tolist()), columns)
        self.label_names = [report.options.names[place] for place in places]
        self.heads = [_sort_button(browsing, metric) for metric in ("name", *metrics)]
        self.charts = [] if state.hiding else _charts(state, columns)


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


def _charts(state: PageState, columns: tuple[int, ...]) -> list[Chart]:
    report, picked, names = state.report, state.picked, state.names
    metric = "f1" if picked.is_standalone or picked.is_count else picked.metric
    splits_by_label = picked.at is None and not picked.formula.all_or_nothing
    average = picked if splits_by_label else report[f"macro.{metric}"]
    macro, micro = report[f"macro.{metric}"], report[f"micro.{metric}"]
    charts = []
    if not math.isnan(average.value):
        charts.append(_contributions(state, average, state.analysis.cached(label_contributions, average), columns))
    if not math.isnan(gap := macro.value - micro.value):
        strongest = sorted(state.analysis.cached(pulls, macro, micro), key=lambda pull: -abs(pull.amount))
        bars = [(names.columns[pull.group.at], pull.amount) for pull in strongest[:_PULLS_SHOWN]]
        bars = _with_the_rest(sorted(bars, key=lambda bar: bar[1]), len(strongest), gap)
        about = say(
            "large.pulls_about", macro=report.printed(macro.id), micro=report.printed(micro.id), gap=f"{gap:+.4f}"
        )
        charts.append(Chart(say("large.pulls"), about, [(name, size, f"{size:+.4f}") for name, size in bars]))
    if "samples" in report.averages:
        charts.append(_scores(state, report[f"samples.{metric}"]))
    return charts


def _scores(state: PageState, samples: Derivation) -> Chart:
    bands = state.analysis.cached(score_bands, samples)
    about = say("large.scores_about" if samples.tally.weights is None else "large.scores_weighted")
    if bands[-1].name == "0/0":
        key = "large.scores_dropped" if samples.fill is None else "large.scores_filled"
        about = sentences(about, say(key, fill=samples.fill))
    title = say("large.scores", metric=say(f"common.metric.{samples.metric}"))
    return Chart(title, about, [(name, size, f"{size:,}") for name, size in bands])


def _contributions(state: PageState, average: Derivation, adds: dict[int, float], columns: tuple[int, ...]) -> Chart:
    bars = [(state.names.columns[column], adds.get(column, 0)) for column in columns]
    bars = _with_the_rest(bars, len(adds), sum(adds.values()))
    if average.grouping != "label" and average.fill_share:
        bars.append(("0/0", float(average.fill_share)))
    style = ",.0f" if average.is_count else ".4f"
    title = say("large.adds", figure=state.names.title(average))
    about = say("large.adds_about", value=state.report.printed(average.id))
    return Chart(title, about, [(name, size, f"{size:{style}}") for name, size in bars])


def _with_the_rest(bars: list[tuple[str, float]], labels: int, total: float) -> list[tuple[str, float]]:
    if labels == len(bars):
        return bars
    return [*bars, (say("working.others", count=f"{labels - len(bars):,}"), total - sum(size for _, size in bars))]
