"""Where plotly draws: a box that scales with the page, under a layer of cells that can be pointed at."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape

import msgspec
from markupsafe import Markup

from avglens.locales import say
from avglens.metrics import Derivation, Outcomes
from avglens.plots.area import Area
from avglens.plots.drawing import Layer, PlotlyDict
from avglens.plots.frame import Frame
from avglens.plots.picture import overlay, picture, subtitle
from avglens.teaching.lighting import cell_classes
from avglens.teaching.stepping import COMPLETE, Revealed
from avglens.ui.board.figure_view import revealed_of_picked
from avglens.ui.page import PageView
from avglens.ui.row_reuse import reusable_row
from avglens.ui.state.board import MAX_ROWS

_LABEL = ("c", *Outcomes._fields)


def figure_view_box(view: PageView) -> Markup:
    """For the picture of whichever figure is pointed at or picked."""
    state, frame = view.state, view.frame
    attributes = 'data-live="picture" aria-labelledby="figure-heading" aria-describedby="figure-working"'
    if isinstance(frame, Frame):
        return _box(frame.canvas, frame.layers, attributes, _hit_layer(frame))
    revealed = revealed_of_picked(state, view.labels_in_view)
    return _box(frame.canvas, frame.layers, attributes, _bar_hits(state.picked, frame, revealed, view))


def picture_box(derivation: Derivation, frame: Frame | Area, revealed: Revealed = COMPLETE) -> Markup:
    """The picture of one figure."""
    description = f"{frame.names.title(derivation)}: {subtitle(derivation, frame)}"
    hits = _hit_layer(frame) if isinstance(frame, Frame) else _bar_hits(derivation, frame, revealed, None)
    attributes = _marked(derivation.id, description)
    if not frame.geometry.dense:  # so few cells that one plot is quicker than several
        return _box(*_as_one_layer(picture(derivation, frame, revealed)), attributes, hits)
    return _box(frame.canvas, [*frame.layers, overlay(derivation, frame, revealed)], attributes, hits)


def chart_box(figure: PlotlyDict, description: str, frame: Frame | None = None) -> Markup:
    """Any plotly figure whose layout has a width and a height. `description` is its text equivalent."""
    return _box(*_as_one_layer(figure), _marked("", description), _hit_layer(frame) if frame else "")


def _as_one_layer(figure: PlotlyDict) -> tuple[PlotlyDict, list[Layer]]:
    canvas = dict(figure["layout"])
    return canvas, [{"data": figure["data"], "shapes": canvas.pop("shapes", [])}]


def _marked(figure: str, description: str) -> str:
    return f'data-plot="{escape(figure)}" aria-label="{escape(description)}"'


def _box(canvas: PlotlyDict, layers: Sequence[Layer], attributes: str, hits: str) -> Markup:
    """The last layer lies uppermost. Each is a row, so that only those that change are sent."""
    size = f"--w:{canvas['width']};--h:{canvas['height']}"
    plot = f'<div class="plot" role="img" {attributes} data-keep></div>'
    rows = "".join([reusable_row(f"<data value={_json_attribute(layer)}></data>") for layer in layers])
    source = f'<div class="plot-layers" hidden data-canvas={_json_attribute(canvas)}>{rows}</div>'
    return Markup(f'<div class="plot-box" style="{size}">{plot}{source}{hits}</div>')


def _json_attribute(value: object) -> str:
    """In single quotes, so that JSON's many double ones need no escaping."""
    return "'" + escape(msgspec.json.encode(value).decode(), quote=False).replace("'", "&#39;") + "'"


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


def _bar_hits(derivation: Derivation, area: Area, revealed: Revealed, view: PageView | None) -> str:
    """A bar has the classes of its label's cells, or of its rows, so that it lights and is lit with them."""
    square, hits, in_view = area.geometry, [], view.labels_in_view if view else ()
    for bar in area.bars.of(derivation, revealed):
        if derivation.grouping == "sample":
            rows = _rows_of(derivation, bar.members) if revealed.groups is None and revealed.weights else bar.members
            classes, twins, click = [f"r{row}" for row in rows], [f".r{row}" for row in rows], ""
        else:
            is_one = len(bar.members) == 1
            columns = bar.members if is_one else [at for at in in_view if at in bar.members]
            classes, twins = [f"{kind}{at}" for at in columns for kind in _LABEL], [f".c{at}" for at in columns]
            click = view.label_click(columns[0]) if view and is_one else ""
        tip = escape(say("picture.tip", name=bar.name, score=bar.score) if bar.name and bar.score else bar.name)
        hits.append(
            f'<i class="cell bar {" ".join(classes)}" data-twins="{",".join(twins)}" title="{tip}" {click}'
            f' style="width:{bar.width:.3%}"></i>'
        )
    inset = (square.top / square.height, square.after / square.width, square.under / square.height)
    sides = " ".join(f"{side:.3%}" for side in (*inset, square.left / square.width))
    return f'<div class="hits bars" style="inset:{sides}">{"".join(hits)}</div>'


def _rows_of(derivation: Derivation, members: Sequence[int]) -> list[int]:
    """Those that share a bar, where they are few enough to be on the page."""
    if len(derivation.members) > MAX_ROWS:
        return []
    scores = {derivation.group(row).score for row in members}
    return [group.at for group in derivation.groups if group.score in scores]
