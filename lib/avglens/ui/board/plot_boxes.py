"""Where plotly draws: a box that scales with the page, under a layer of cells that can be pointed at."""

from functools import lru_cache
from html import escape

from markupsafe import Markup

from avglens.metrics import Derivation
from avglens.plots.drawing import PlotlyDict
from avglens.plots.frame import Frame
from avglens.plots.picture import COMPLETE, Revealed, overlay, picture
from avglens.teaching.lighting import cell_classes
from avglens.teaching.naming import grouping_name
from avglens.ui.board.figure_view import open_lens
from avglens.ui.row_reuse import piece
from avglens.ui.visit import Visit


def lens_stage(visit: Visit) -> Markup:
    """The picture of whichever figure is pointed at or picked."""
    open_lens(visit)
    described = 'data-lens="picture" aria-labelledby="lens-heading" aria-describedby="lens-working"'
    return _stage(visit.frame.canvas, described, _hit_layer(visit.frame))


def picture_stage(visit: Visit, derivation: Derivation, frame: Frame, stage: Revealed = COMPLETE) -> Markup:
    """The picture of one figure."""
    description = f"{frame.names.title(derivation)}: {grouping_name(derivation)}"
    if not frame.geometry.dense:  # so few cells that one plot is quicker than several
        return chart_stage(visit, picture(derivation, frame, stage), description, derivation.id, frame)
    layers = [*frame.layers, overlay(derivation, frame, stage)]
    return _plot_stage(visit, {"canvas": frame.canvas, "layers": layers, "id": derivation.id}, description, frame)


def chart_stage(
    visit: Visit, figure: PlotlyDict, description: str, picture_of: str = "", frame: Frame | None = None
) -> Markup:
    """Any plotly figure whose layout has a width and a height. `description` is its text equivalent."""
    canvas = dict(figure["layout"])
    layer = {"data": figure["data"], "shapes": canvas.pop("shapes", [])}
    return _plot_stage(visit, {"canvas": canvas, "layers": [layer], "id": picture_of}, description, frame)


def _plot_stage(visit: Visit, plot: PlotlyDict, description: str, frame: Frame | None) -> Markup:
    visit.plots.append(plot)
    attributes = f'data-plot="{len(visit.plots) - 1}" aria-label="{escape(description)}"'
    return _stage(plot["canvas"], attributes, _hit_layer(frame) if frame else "")


def _stage(layout: PlotlyDict, attributes: str, hits: str) -> Markup:
    size = f"--w:{layout['width']};--h:{layout['height']}"
    plot = f'<div class="plot" role="img" {attributes} data-keep></div>'
    return Markup(f'<div class="stage" style="{size}">{plot}{hits}</div>')


def _hit_layer(frame: Frame) -> str:
    geometry, columns = frame.geometry, tuple(frame.columns)
    margins = (geometry.top, geometry.width - geometry.right, geometry.height - geometry.bottom, geometry.left)
    sizes = (geometry.height, geometry.width) * 2
    inset = " ".join([f"{margin / size:.3%}" for margin, size in zip(margins, sizes, strict=True)])
    rows = [_hit_row(row, columns, tuple(outcomes)) for row, outcomes in zip(frame.rows, frame.outcomes, strict=True)]
    return f'<div class="hits" style="inset:{inset}">{"".join(rows)}</div>'


@lru_cache(maxsize=2048)
def _hit_row(row: int, columns: tuple[int, ...], outcomes: tuple[str, ...]) -> str:
    cells = [f'<i class="cell {cell_classes(row, *cell)}"></i>' for cell in zip(columns, outcomes, strict=True)]
    return piece(f"<div>{''.join(cells)}</div>")
