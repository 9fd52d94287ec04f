"""Where plotly draws: a box that scales with the page, under a layer of cells that can be pointed at."""

from functools import lru_cache
from html import escape

import msgspec
from markupsafe import Markup

from avglens.metrics import Derivation
from avglens.plots.drawing import PlotlyDict
from avglens.plots.frame import Frame
from avglens.plots.picture import overlay, picture
from avglens.teaching.lighting import cell_classes
from avglens.teaching.naming import grouping_name
from avglens.teaching.stepping import COMPLETE, Revealed
from avglens.ui.row_reuse import reusable_row


def figure_view_box(frame: Frame) -> Markup:
    """For the picture of whichever figure is pointed at or picked."""
    attributes = 'data-live="picture" aria-labelledby="figure-heading" aria-describedby="figure-working"'
    return _box(frame.canvas, attributes, _hit_layer(frame))


def picture_box(derivation: Derivation, frame: Frame, revealed: Revealed = COMPLETE) -> Markup:
    """The picture of one figure."""
    description = f"{frame.names.title(derivation)}: {grouping_name(derivation)}"
    if not frame.geometry.dense:  # so few cells that one plot is quicker than several
        return chart_box(picture(derivation, frame, revealed), description, derivation.id, frame)
    layers = [*frame.layers, overlay(derivation, frame, revealed)]
    return _box_with({"canvas": frame.canvas, "layers": layers, "id": derivation.id}, description, frame)


def chart_box(figure: PlotlyDict, description: str, picture_of: str = "", frame: Frame | None = None) -> Markup:
    """Any plotly figure whose layout has a width and a height. `description` is its text equivalent."""
    canvas = dict(figure["layout"])
    layer = {"data": figure["data"], "shapes": canvas.pop("shapes", [])}
    return _box_with({"canvas": canvas, "layers": [layer], "id": picture_of}, description, frame)


def _box_with(plot: PlotlyDict, description: str, frame: Frame | None) -> Markup:
    # In single quotes, so that JSON's many double ones need no escaping.
    encoded = escape(msgspec.json.encode(plot).decode(), quote=False).replace("'", "&#39;")
    attributes = f"data-plot='{encoded}' aria-label=\"{escape(description)}\""
    return _box(plot["canvas"], attributes, _hit_layer(frame) if frame else "")


def _box(layout: PlotlyDict, attributes: str, hits: str) -> Markup:
    size = f"--w:{layout['width']};--h:{layout['height']}"
    plot = f'<div class="plot" role="img" {attributes} data-keep></div>'
    return Markup(f'<div class="plot-box" style="{size}">{plot}{hits}</div>')


def _hit_layer(frame: Frame) -> str:
    geometry, columns = frame.geometry, tuple(frame.columns)
    top, bottom = geometry.top / geometry.height, (geometry.height - geometry.bottom) / geometry.height
    left, right = geometry.left / geometry.width, (geometry.width - geometry.right) / geometry.width
    rows = [_hit_row(row, columns, tuple(outcomes)) for row, outcomes in zip(frame.rows, frame.outcomes, strict=True)]
    return f'<div class="hits" style="inset:{top:.3%} {right:.3%} {bottom:.3%} {left:.3%}">{"".join(rows)}</div>'


@lru_cache(maxsize=2048)
def _hit_row(row: int, columns: tuple[int, ...], outcomes: tuple[str, ...]) -> str:
    cells = [f'<i class="cell {cell_classes(row, *cell)}"></i>' for cell in zip(columns, outcomes, strict=True)]
    return reusable_row(f"<div>{''.join(cells)}</div>")
