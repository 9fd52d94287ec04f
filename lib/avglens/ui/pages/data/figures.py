"""The averages of the loaded data, and the slider that moves its threshold."""

from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from avglens.locales import say
from avglens.metrics import SCORES, FigureId
from avglens.plots.thresholds import threshold_chart
from avglens.ui.board.plot_boxes import chart_box
from avglens.ui.pages.data.result import Result
from avglens.ui.state.page_state import PageState

_FEWEST_DIGITS = 4
# Up to here the slider's figures come from the engine, whose last digit is scikit-learn's even at a rounding tie.
_RECOUNTED_CELLS = 200_000


class Peak(NamedTuple):
    average: str
    step: int
    threshold: str


class Slider(NamedTuple):
    step: int
    last: int
    threshold: str
    chart: Markup | None  # None while the answers are hidden
    peaks: list[Peak]


def is_recounted(result: Result) -> bool:
    return not result.thresholds or result.data.dataset.true.size <= _RECOUNTED_CELLS


def headline(state: PageState, result: Result, step: int | None) -> dict[str, dict[FigureId, str]]:
    """By average, each figure of the main board as it is printed."""
    digits = max(_FEWEST_DIGITS, state.board.digits)

    def printed(figure: FigureId) -> str:
        if state.covered(figure):
            return "?"
        if step is not None and not is_recounted(result):
            return f"{result.curves[str(figure)][step]:.{digits}f}"
        return f"{state.report[figure].value:.{digits}f}"

    figures = {average: [FigureId(average, metric) for metric in SCORES] for average in result.report.averages}
    return {average: {figure: printed(figure) for figure in row} for average, row in figures.items()}


def slider(state: PageState, result: Result, step: int, metric: str) -> Slider:
    thresholds, chart, peaks = result.thresholds, None, []
    if not state.hiding:
        lines = {say(f"common.average.{name}"): result.curves[f"{name}.{metric}"] for name in result.report.averages}
        figure = threshold_chart(thresholds, {name: line.tolist() for name, line in lines.items()}, step)
        chart = chart_box(figure, say("data.chart", metric=say(f"common.metric.{metric}")))
        if metric == "f1":
            best = {name: int(np.nan_to_num(line, nan=-1).argmax()) for name, line in lines.items()}
            peaks = [Peak(name, at, f"{thresholds[at]:g}") for name, at in best.items()]
    return Slider(step, len(thresholds) - 1, f"{thresholds[step]:.12g}", chart, peaks)
