"""The view of a figure: its heading, picture, working and lit cells. The page swaps views as the pointer moves."""

from html import escape
from typing import Any, NamedTuple

import msgspec

from avglens.locales import language, say
from avglens.metrics import Derivation
from avglens.plots.picture import COMPLETE, COVERED, Revealed, overlay
from avglens.teaching.naming import Names, grouping_name
from avglens.teaching.notation import HTML
from avglens.teaching.working import Working, WorkingStep
from avglens.ui.state.analysis import Subject, Window
from avglens.ui.state.board import Board
from avglens.ui.visit import Visit


class Sight(msgspec.Struct, frozen=True, omit_defaults=True):
    """All that previews depend on."""

    board: Board
    language: str
    hide: bool = False
    window: Window | None = None


class _Progress(NamedTuple):
    steps: int  # how many show their sentence
    lines: int | None  # how many lines the last of them shows; None for all
    stage: Revealed


def open_lens(visit: Visit) -> None:
    """Put the picked figure's view into the reply."""
    subject, state = visit.subject, visit.state
    hide, beat = (state.hide, state.beat) if visit.page.coverable else (False, None)
    beat = 0 if hide and beat is None else beat
    visit.lens = {
        "sight": msgspec.json.encode(Sight(subject.board, language(), hide, subject.window)).decode(),
        "canvas": subject.frame.canvas,
        "layers": subject.frame.layers,
        "view": view(visit.picked, subject, beat),
    }


def view(derivation: Derivation, subject: Subject, beat: int | None = None) -> dict[str, Any]:
    rows, columns = subject.window or ((), ())
    working = Working(derivation, subject.names, HTML, in_view=rows if derivation.grouping == "sample" else columns)
    progress = _progress(working, beat)
    title = subject.names.title(derivation)
    return {
        "id": derivation.id,
        "heading": f"<b>{escape(title)}</b> <span>{grouping_name(derivation)}</span>",
        "working": _steps_html(working, progress),
        "overlay": overlay(derivation, subject.frame, progress.stage),
        "lit": _lit(working),
    }


def working_html(derivation: Derivation, names: Names, beat: int | None = None) -> str:
    working = Working(derivation, names, HTML)
    return _steps_html(working, _progress(working, beat))


def beats_of(derivation: Derivation, names: Names) -> int:
    """The number of the beat at which everything shows. Beat 0 is the question alone."""
    working = Working(derivation, names, HTML)
    return _first_step_beats(working) + len(working.steps) - 1


def _first_step_beats(working: Working) -> int:
    return len(working.shown) if working.derivation.is_mean else 1


def _progress(working: Working, beat: int | None) -> _Progress:
    """A mean's groups come one to a beat; each later step takes one."""
    steps, first = working.steps, _first_step_beats(working)
    if beat is None or beat >= first + len(steps) - 1:
        return _Progress(len(steps), None, COMPLETE)
    if beat < first:
        return _Progress(1, beat, COVERED._replace(groups={group.at for group in working.shown[:beat] if group}))
    kinds = {step.kind for step in steps[: beat - first + 1]}
    return _Progress(beat - first + 1, None, Revealed(None if "ratio" in kinds else (), "mean" in kinds, shares=False))


def _steps_html(working: Working, progress: _Progress) -> str:
    items = [
        _step_html(number, step, progress.lines if number == progress.steps else None)
        for number, step in enumerate(working.steps[: progress.steps], 1)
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
    cells = working.lights_everywhere(*counted) if derivation.at is None else working.lights(derivation.at, *counted)
    if derivation.grouping == "pool":
        kinds = ("support",) if derivation.metric == "support" else counted
        return ",".join([cells, *[f".label-{kind}" for kind in kinds]])
    if derivation.at is not None:
        return cells
    return f"{cells},.{derivation.grouping}-{derivation.metric}{',.label-support' * (derivation.row == 'weighted')}"
