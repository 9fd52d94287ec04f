"""Whole pictures for slides: a title, the result, the working so far and a legend, around one plot or several."""

from collections.abc import Sequence
from typing import NamedTuple

from avglens.locales import say
from avglens.metrics import Derivation, Outcomes
from avglens.plots.area import Area
from avglens.plots.drawing import PlotlyDict, box, canvas, filled, inert, texts
from avglens.plots.frame import Frame, fitted
from avglens.plots.picture import picture, subtitle
from avglens.plots.placing import pixel_width
from avglens.teaching import exports
from avglens.teaching.stepping import COMPLETE, Revealed, reached
from avglens.teaching.working import Working

_MARGIN, _HEADING, _LEGEND, _LINE = 16, 56, 34, 21
_WORKING_WIDTH, _WORKING_LETTERS = 470, 58
_COLUMN_WIDTH = 700


class _Text(NamedTuple):
    x: float
    y: float
    words: str
    size: int = 15
    color: str = "--ink"
    weight: int = 400


def step_slide(working: Working, frame: Frame | Area, step: int | None) -> PlotlyDict:
    """`working` is in plain text. All the steps of one working have the same size."""
    derivation, shown = working.derivation, reached(working, step)
    left = 2 * _MARGIN + frame.geometry.width
    words = _heading(derivation, frame, shown.picture, _MARGIN, _MARGIN)
    lines = _working_lines(working, step)
    words += [_Text(left, _MARGIN + _HEADING + _LINE * (at + 0.5), *line) for at, line in enumerate(lines)]
    height = _HEADING + max(frame.geometry.height, _LINE * len(_working_lines(working, None)))
    plots = [(picture(derivation, frame, shown.picture), _MARGIN, _MARGIN + _HEADING)]
    return _slide(plots, words, derivation, frame, left + _WORKING_WIDTH, _MARGIN + height)


def side_by_side(figures: Sequence[tuple[Derivation, Revealed]], frame: Frame | Area) -> PlotlyDict:
    """Three in a row, or four two by two."""
    across = 2 if len(figures) == 4 else len(figures)
    width, height = max(frame.geometry.width, 380) + _MARGIN, frame.geometry.height + _HEADING + _MARGIN
    plots, words = [], []
    for place, (derivation, revealed) in enumerate(figures):
        left, top = _MARGIN + place % across * width, _MARGIN + place // across * height
        plots.append((picture(derivation, frame, revealed), left, top + _HEADING))
        words += _heading(derivation, frame, revealed, left, top)
    size = max(_MARGIN + across * width, 760), len(figures) // across * height
    return _slide(plots, words, figures[0][0], frame, *size)


def alone(derivation: Derivation, frame: Frame | Area) -> PlotlyDict:
    """Without the working, so that it fits a notebook's or an app's column."""
    words = _heading(derivation, frame, COMPLETE, _MARGIN, _MARGIN)
    width = max(frame.geometry.width + 2 * _MARGIN, _COLUMN_WIDTH)
    plots = [(picture(derivation, frame), _MARGIN, _MARGIN + _HEADING)]
    return _slide(plots, words, derivation, frame, width, _MARGIN + _HEADING + frame.geometry.height)


def _heading(derivation: Derivation, frame: Frame | Area, revealed: Revealed, left: int, top: int) -> list[_Text]:
    names = frame.names
    value = names.report.printed(derivation.id) if revealed.has_result(derivation) else "?"
    title = f"{fitted(exports.title(derivation, names), 50, 1)[0]} = {value}"
    return [
        _Text(left, top + 12, title, 22, weight=700),
        _Text(left, top + 37, subtitle(derivation, frame), 15, "--soft"),
    ]


def _working_lines(working: Working, step: int | None) -> list[tuple[str, int, str]]:
    """Each with its size and colour."""
    shown, lines = reached(working, step), []
    for number, part in enumerate(working.steps[: shown.paragraphs], 1):
        count = shown.lines if number == shown.paragraphs else None
        arithmetic = [part.symbols, *part.lines[:count]] if count != 0 else []
        lines += [(line, 15, "--soft") for line in _wrapped(f"{number}. {part.sentence}")]
        lines += [(line, 15, "--ink") for text in arithmetic if text for line in _wrapped(text)]
        lines.append(("", 15, "--ink"))
    return lines


def _wrapped(text: str) -> tuple[str, ...]:
    """Only at spaces, so that a fraction stays on one line."""
    return fitted(text, _WORKING_LETTERS, 99, breaks=" ")


def _legend(derivation: Derivation, frame: Frame | Area, y: float) -> tuple[list[_Text], list[PlotlyDict]]:
    if isinstance(frame, Area):  # a count's bars have no scores or weights
        return [] if derivation.is_count else [_Text(_MARGIN, y, say("picture.legend"), 13, "--soft")], []
    words, shapes, x = [], [], float(_MARGIN)
    for kind in Outcomes._fields:
        meaning = f"{kind.upper()} {say(f'explore.legend.{kind}')}"
        shapes.append(filled(box(x, y - 7, x + 14, y + 7, 3), f"--{kind}"))
        words.append(_Text(x + 18, y, meaning, 13, "--soft"))
        x += 28 + pixel_width(meaning, 13)
    return [*words, _Text(x, y, say("explore.faded"), 13, "--soft")], shapes


def _slide(
    plots: Sequence[tuple[PlotlyDict, int, int]],
    words: list[_Text],
    derivation: Derivation,
    frame: Frame | Area,
    width: int,
    top_of_legend: int,
) -> PlotlyDict:
    """Each plot keeps its own axes, at its place on the canvas."""
    height = top_of_legend + _LEGEND
    legend, shapes = _legend(derivation, frame, height - _LEGEND / 2)
    layout = canvas(width, height) | {"paper_bgcolor": "--panel", "barmode": "overlay"}
    data = [
        texts([(text.x, text.y, inert(text.words))], text.size, text.color, "right", weight=text.weight)
        for text in (*words, *legend)
        if text.words
    ]
    for number, (figure, left, top) in enumerate(plots, 2):
        own, x, y = figure["layout"], f"x{number}", f"y{number}"
        across = [left / width, (left + own["width"]) / width]
        up = [1 - (top + own["height"]) / height, 1 - top / height]
        layout[f"xaxis{number}"] = own["xaxis"] | {"domain": across, "anchor": y}
        layout[f"yaxis{number}"] = own["yaxis"] | {"domain": up, "anchor": x}
        data += [trace | {"xaxis": x, "yaxis": y} for trace in figure["data"]]
        shapes += [shape | {"xref": x, "yref": y} for shape in own["shapes"]]
    return {"data": data, "layout": layout | {"shapes": shapes}}
