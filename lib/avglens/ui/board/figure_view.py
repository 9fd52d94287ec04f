"""The view of a figure: its heading, picture, working and lit cells. The page swaps views as the pointer moves."""

from html import escape

import msgspec
from markupsafe import Markup

from avglens.locales import language, say
from avglens.metrics import Derivation
from avglens.plots.area import Area
from avglens.plots.drawing import Layer
from avglens.plots.frame import Frame
from avglens.plots.picture import overlay, subtitle
from avglens.teaching.naming import Names
from avglens.teaching.notation import HTML
from avglens.teaching.stepping import COMPLETE, Reached, Revealed, reached
from avglens.teaching.working import Working, WorkingStep
from avglens.ui.state.board import Board
from avglens.ui.state.page_state import PageState
from avglens.ui.state.style import Style


class FigureView(msgspec.Struct):
    id: str
    heading: str
    working: str
    overlay: Layer
    lit: str  # a CSS selector
    roles: dict[str, str]  # by outcome, the selector for the cells of a matrix or table that count as that


class ViewInputs(msgspec.Struct, frozen=True, omit_defaults=True):
    """All that the view of a figure depends on."""

    board: Board
    language: str
    hide: bool = False
    style: Style = Style()
    labels_in_view: tuple[int, ...] = ()


class PickedFigure(msgspec.Struct):
    view: FigureView
    inputs: str  # ViewInputs as JSON, with which the browser asks for the views of other figures


def picked_figure(state: PageState, frame: Frame | Area, labels_in_view: tuple[int, ...]) -> PickedFigure:
    inputs = ViewInputs(state.board, language(), state.hiding, state.style, labels_in_view)
    view = figure_view(picked_working(state, labels_in_view), frame, state.working_step)
    return PickedFigure(view, msgspec.json.encode(inputs).decode())


def picked_working(state: PageState, labels_in_view: tuple[int, ...] = ()) -> Working:
    return working_of(state.picked, state.names, state.style, labels_in_view)


def revealed_of_picked(state: PageState, labels_in_view: tuple[int, ...]) -> Revealed:
    step = state.working_step
    return COMPLETE if step is None else reached(picked_working(state, labels_in_view), step).picture


def figure_view(working: Working, frame: Frame | Area, step: int | None) -> FigureView:
    derivation, shown = working.derivation, reached(working, step)
    value = frame.names.report.printed(derivation.id) if shown.picture.has_result(derivation) else ""
    title = f"<b>{escape(frame.names.title(derivation))}</b> <strong>{value}</strong>"
    has_counts_on_show = not (derivation.tally.dataset.multilabel and derivation.tally.dataset.rows_known)
    return FigureView(
        id=derivation.id,
        heading=f"{title} <span>{subtitle(derivation, frame)}</span>",
        working=_steps_html(working, shown),
        overlay=overlay(derivation, frame, shown.picture),
        lit=_lit(working),
        roles=_roles(working) if has_counts_on_show else {},
    )


def working_of(derivation: Derivation, names: Names, style: Style, labels_in_view: tuple[int, ...]) -> Working:
    return style.working(derivation, names, HTML, labels_in_view if derivation.grouping == "label" else ())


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


def _roles(working: Working) -> dict[str, str]:
    derivation = working.derivation
    if derivation.grouping == "sample":
        return {}
    if derivation.at is None:
        return {kind: working.lights_everywhere(kind) for kind in derivation.formula.counted}
    return {kind: working.lights(derivation.at, kind) for kind in derivation.formula.counted}
