"""The two menus that choose a figure to check."""

from typing import NamedTuple

from avglens.locales import say
from avglens.metrics import MORE_SCORES, SCORES, STANDALONE, Outcomes
from avglens.ui.state.page_state import PageState

Menu = dict[str, str]  # each option's text, by its value
_MOST_LABELS = 200


class FigureMenus(NamedTuple):
    rows: dict[str, Menu]  # by heading
    metrics: Menu
    labels_cut_at: int | None  # where large data has more labels than a menu holds


def figure_menus(state: PageState) -> FigureMenus:
    is_cut = len(state.report.options.names) > _MOST_LABELS
    return FigureMenus(_row_menus(state), _metric_menu(state), _MOST_LABELS if is_cut else None)


def _row_menus(state: PageState) -> dict[str, Menu]:
    """Of large data, only the first labels and whatever is picked."""
    report, names, picked = state.report, state.names, state.picked
    labels = list(report.options.names[:_MOST_LABELS])
    rows = list(range(len(state.board.true))) if report.dataset.multilabel else []
    if picked.at is not None and picked.row == "label":
        labels.append(names.columns[picked.at])
    elif picked.at is not None:
        rows.append(picked.at)
    menus = {
        "averages": {average: say(f"common.average.{average}") for average in report.averages},
        "labels": {f"label:{name}": name for name in labels},
        "samples": {f"sample:{row}": names.row(row) for row in rows},
        "other": {figure: names.title(report[figure]) for figure in STANDALONE if figure in report},
    }
    return {heading: menu for heading, menu in menus.items() if menu}


def _metric_menu(state: PageState) -> Menu:
    picked = state.picked
    if picked.is_standalone:
        return {}
    metrics = [*SCORES, "support", *MORE_SCORES, *(() if picked.is_mean else Outcomes._fields), picked.metric]
    return {metric: say(f"common.metric.{metric}") for metric in metrics if state.report.has_metric(metric)}
