"""Downloading what is on show as pictures for slides."""

import re
from typing import Literal

import msgspec

from avglens.errors import InputError
from avglens.metrics import STANDALONE
from avglens.metrics.formulas import RATIOS
from avglens.plots.area import Area
from avglens.plots.frame import Frame
from avglens.plots.slides import side_by_side, step_slide
from avglens.teaching.notation import PLAIN
from avglens.teaching.stepping import last_step
from avglens.ui.actions.action import action
from avglens.ui.state.editor import Editor


class Wanted(msgspec.Struct):
    what: Literal["step", "steps", "averages"]
    form: Literal["png", "svg"]


@action
def download_pictures(editor: Editor, wanted: Wanted) -> None:
    frame = editor.analysis.frame(editor.style, editor.hiding)
    if isinstance(frame, Frame):
        frame = Frame(editor.names, frame.rows, frame.columns, portable=True)
    if wanted.what == "averages":
        _download_averages(editor, frame, wanted.form)
        return
    if wanted.what == "steps" and editor.hiding:
        raise InputError("explore.gives_away")
    working = editor.style.working(editor.picked, editor.names, PLAIN)
    last, name = last_step(working), re.sub(r"\W+", "-", editor.picked.id)[:60]
    for step in range(last + 1) if wanted.what == "steps" else [_step_on_show(editor, last)]:
        numbered = name if step is None else f"{name}-{step + 1:02}-of-{last + 1:02}"
        editor.effects.download_image(numbered, step_slide(working, frame, step), wanted.form)


def _step_on_show(editor: Editor, last: int) -> int | None:
    step = editor.working_step
    return None if step is None else min(step, last)


def _download_averages(editor: Editor, frame: Frame | Area, form: Literal["png", "svg"]) -> None:
    report, picked = editor.report, editor.picked
    metric = picked.metric if picked.metric in RATIOS else "f1"
    figures = [report[f"{average}.{metric}"] for average in report.averages]
    if picked.is_standalone and editor.analysis.is_more_metric(picked):
        metric, figures = picked.metric, [report[figure] for figure in STANDALONE if figure in report]
    slide = side_by_side([(figure, editor.revealed_in_picture(figure)) for figure in figures], frame)
    editor.effects.download_image(f"{metric}-averages", slide, form)
