"""`avglens.plot`: a picture that needs none of the app's styles."""

from typing import Any, get_args

import plotly.graph_objects as go

from avglens.errors import InputError
from avglens.metrics import Report
from avglens.metrics.report import require_report
from avglens.plots.area import Area, Square
from avglens.plots.frame import Frame
from avglens.plots.slides import alone
from avglens.teaching.naming import Names
from avglens.ui.assets import light_colours
from avglens.ui.state.board import MAX_LABELS, MAX_ROWS
from avglens.ui.state.style import PictureKind

_SQUARE = Square(590, 260)


def plot(report: Report, figure: str = "macro.f1", picture: PictureKind = "area") -> go.Figure:
    """That figure as a plotly figure, with its title, result and legend. `picture` is "area" or "cells"."""
    require_report(report)
    slide = _plain(alone(report[figure], _frame(report, picture)))
    # Its coordinates are places on the canvas, which hovering and zooming would show as if they were data.
    layout = slide["layout"] | {"template": "none", "hovermode": False, "dragmode": False}
    drawn = go.Figure(slide["data"], layout).update_xaxes(fixedrange=True).update_yaxes(fixedrange=True)
    return drawn.update_traces(cliponaxis=False, selector={"mode": "text"})  # a narrow column shrinks all but text


def _frame(report: Report, picture: str) -> Frame | Area:
    dataset = report.dataset
    if picture not in get_args(PictureKind):
        raise InputError("display.picture", value=repr(picture))
    if picture == "area":
        return Area(Names(report), _SQUARE)
    if not dataset.rows_known:
        raise InputError("display.no_cells")
    if dataset.n_samples > MAX_ROWS or len(dataset.classes) > MAX_LABELS:
        raise InputError("display.many_cells", rows=MAX_ROWS, labels=MAX_LABELS)
    return Frame(Names(report), range(dataset.n_samples), range(len(dataset.classes)), portable=True)


def _plain(part: Any, key: str = "") -> Any:
    """With colours in place of their names, and dollar signs that a page with MathJax leaves alone."""
    if isinstance(part, dict):
        return {name: _plain(value, name) for name, value in part.items()}
    if isinstance(part, list | tuple):
        return [_plain(item, key) for item in part]
    if key.endswith("color"):
        return "rgba(0,0,0,0)" if part == "transparent" else light_colours()[part]
    return part.replace("$", "&#36;") if key == "text" else part
