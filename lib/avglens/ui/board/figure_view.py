"""The view of a figure: its heading, picture, working and lit cells. The page swaps views as the pointer moves."""

from html import escape

import msgspec
from markupsafe import Markup

from avglens.locales import language, say
from avglens.metrics import Derivation
from avglens.plots.drawing import Layer, PlotlyDict
from avglens.plots.frame import Frame
from avglens.plots.picture import overlay
from avglens.teaching.naming import Names, grouping_name
from avglens.teaching.notation import HTML
from avglens.teaching.stepping import Reached, reached
from avglens.teaching.working import Working, WorkingStep
from avglens.ui.state.analysis import Window
from avglens.ui.state.board import Board
from avglens.ui.state.page_state import PageState


class FigureView(msgspec.Struct):
    id: str
    heading: str
    working: str
    overlay: Layer
    lit: str  # a CSS selector


class ViewInputs(msgspec.Struct, frozen=True, omit_defaults=True):
    """All that the view of a figure depends on."""

    board: Board
    language: str
    hide: bool = False
    window: Window | None = None


class PickedFigure(msgspec.Struct):
    view: FigureView
    inputs: str  # ViewInputs as JSON, with which the browser asks for the views of other figures
    canvas: PlotlyDict
    layers: list[Layer]  # what lies under every figure's overlay


def picked_figure(state: PageState, frame: Frame, window: Window | None) -> PickedFigure:
    step = state.tab.step if state.scope.can_hide else None
    if state.hiding and step is None:
        step = 0
    inputs = msgspec.json.encode(ViewInputs(state.board, language(), state.hiding, window)).decode()
    return PickedFigure(figure_view(state.picked, frame, window, step), inputs, frame.canvas, frame.layers)


def figure_view(derivation: Derivation, frame: Frame, window: Window | None, step: int | None) -> FigureView:
    working = working_in(window, derivation, frame.names)
    shown = reached(working, step)
    return FigureView(
        id=derivation.id,
        heading=f"<b>{escape(frame.names.title(derivation))}</b> <span>{grouping_name(derivation)}</span>",
        working=_steps_html(working, shown),
        overlay=overlay(derivation, frame, shown.picture),
        lit=_lit(working),
    )


def working_in(window: Window | None, derivation: Derivation, names: Names) -> Working:
    """Of large data, it starts with the groups that are in the picture."""
    rows, columns = window or ((), ())
    return Working(derivation, names, HTML, in_view=rows if derivation.grouping == "sample" else columns)


def working_html(derivation: Derivation, names: Names) -> Markup:
    working = Working(derivation, names, HTML)
    return Markup(_steps_html(working, reached(working, None)))


def _steps_html(working: Working, shown: Reached) -> str:
    items = [
        _step_html(number, step, shown.lines if number == shown.paragraphs else None)
        for number, step in enumerate(working.steps[: shown.paragraphs], 1)
    ]
    return f'<ol class="steps">{"".join(items)}</ol>'


def _step_html(number: int, step: WorkingStep, lines: int | None) -> str:
    parts = [step.symbols, *step.lines[:lines]] if step.symbols and lines != 0 else step.lines[:lines]
    arithmetic = "".join([f"<div>{part}</div>" for part in parts])
    if lines is None:
        notes = "".join([f'<p class="note">{escape(note)}</p>' for note in step.notes])
    else:
        notes, arithmetic = "", f'{arithmetic}<div class="covered">{say("explore.covered")}</div>'
    marker = "=" if step.kind == "cells" else number
    sentence = f'<span class="marker">{marker}</span><p>{escape(step.sentence)}</p>'
    return f'<li>{sentence}<div class="maths">{arithmetic}{notes}</div></li>'


def _lit(working: Working) -> str:
    """The selector for the cells that count, and for the figures that a mean is made of."""
    derivation = working.derivation
    counted = derivation.formula.counted
    if derivation.at is not None:
        return working.lights(derivation.at, *counted)
    if derivation.grouping == "pool":
        kinds = ("support",) if derivation.metric == "support" else counted
        figures = [f".label-{kind}" for kind in kinds]
    else:
        figures = [f".{derivation.grouping}-{derivation.metric}"]
        if derivation.row == "weighted":
            figures.append(".label-support")
    return ",".join([working.lights_everywhere(*counted), *figures])
