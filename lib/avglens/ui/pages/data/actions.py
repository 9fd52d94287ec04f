"""The actions of Your data."""

import json
from dataclasses import replace
from typing import Any, Literal

from avglens.errors import InputError
from avglens.teaching.trained import Trained
from avglens.ui.actions.action import action
from avglens.ui.pages.data.intake import (
    File,
    Intake,
    Metric,
    PasteLayout,
    begin,
    keep_files,
    keep_texts,
    read_again,
    resumed_work,
)
from avglens.ui.pages.data.samples import SAMPLES
from avglens.ui.pages.data.view import choices_of, data_at
from avglens.ui.pages.data.work import Result
from avglens.ui.state.editor import Editor

_OUTCOME = "data-outcome"


@action
def data_way(editor: Editor, way: PasteLayout) -> None:
    editor.tab_record(Intake).way = way


@action
def data_paste(editor: Editor, fields: dict[str, str]) -> None:
    way, first = editor.tab_record(Intake).way, fields.get("first", "")
    second = fields.get("second", "") if way == "two" else ""
    if not first.strip() or (way == "two" and not second.strip()):
        raise InputError("data.empty_two" if way == "two" else "data.empty")
    keep_texts(editor, first, second)
    begin(editor, "text", **({"layout": way} if way in ("confusion", "counts") else {}))
    editor.effects.focus(_OUTCOME)


@action
def data_sample(editor: Editor, way: PasteLayout, name: str) -> None:
    intake = editor.tab_record(Intake)
    intake.way, intake.edition = way, intake.edition + 1
    data_paste(editor, dict(zip(("first", "second"), SAMPLES[way][name], strict=True)))


@action
def data_edit(editor: Editor) -> None:
    intake = editor.tab_record(Intake)
    intake.editing = True
    editor.effects.focus(f"data-first-{intake.edition}")


@action
def data_upload(editor: Editor, slot: Literal[0, 1], uploads: list[File]) -> None:
    intake = editor.tab_record(Intake)
    if len(uploads) > 2:
        for _, token in uploads:
            editor.release(token)
        raise InputError("data.too_many")
    files = list(intake.files)
    files[slot] = uploads[0]
    # Beside a file whose slot may not say what it holds, the order is settled anew.
    in_doubt = bool(files[1 - slot]) and (not intake.ordered or bool(intake.corrections.get("swap")))
    intake.ordered = len(uploads) == 1 and not in_doubt
    keep_files(editor, *(files if len(uploads) == 1 else uploads))
    begin(editor, "files" if intake.files[0] else "")
    editor.effects.focus(_OUTCOME)


@action
def data_remove(editor: Editor, slot: Literal[0, 1]) -> None:
    intake = editor.tab_record(Intake)
    keep_files(editor, *(None if at == slot else file for at, file in enumerate(intake.files)))
    begin(editor, "files" if intake.files[0] else "")
    editor.effects.focus(f"data-file-{slot}")


@action
def data_train(editor: Editor, example: Trained) -> None:
    begin(editor, example)
    editor.effects.focus(_OUTCOME)


@action
def data_cancel(editor: Editor) -> None:
    keep_files(editor, None, None)
    begin(editor, "")
    editor.effects.focus(_OUTCOME)


@action
def data_correct(editor: Editor, keyword: str, text: str) -> None:
    """`text` is an option's value as JSON, or a typed number. What was decided after it is decided afresh."""
    intake, work = editor.tab_record(Intake), resumed_work(editor)
    choices = {choice.keyword: choice for choice in choices_of(work.outcome if work else None)}
    if keyword not in choices:
        return
    options = {json.dumps(option.value): option.value for option in choices[keyword].options}
    try:
        value = options[text] if options else float(text)
    except (KeyError, ValueError):
        raise InputError("board.not_number", text=text[:60]) from None
    earlier = list(choices)[: list(choices).index(keyword)]
    intake.corrections = {name: given for name, given in intake.corrections.items() if name in earlier}
    intake.corrections[keyword] = value
    read_again(editor)
    if choices[keyword].value is None or not isinstance((again := resumed_work(editor)) and again.outcome, Result):
        editor.effects.focus(_OUTCOME)


@action
def data_reset(editor: Editor) -> None:
    editor.tab_record(Intake).corrections = {}
    read_again(editor)
    editor.effects.focus(_OUTCOME)


@action
def data_slide(editor: Editor, step: int) -> None:
    editor.tab_record(Intake).step = step


@action
def data_metric(editor: Editor, metric: Metric) -> None:
    editor.tab_record(Intake).metric = metric


@action
def data_use(editor: Editor, page: Literal["explore", "compare", "check"], show: str) -> None:
    work = resumed_work(editor)
    if not (work and isinstance(work.outcome, Result)):
        return
    data = data_at(work.outcome, editor.tab_record(Intake))
    report, options = data.explain(), dict[str, Any]()
    dataset = report.dataset
    if "target_names" in data.arguments:
        dataset = replace(dataset, classes=tuple(report.column_names))
    if "labels" in data.arguments:
        options["labels"] = report.options.columns
    if report.options.weights is not None:
        options["sample_weight"] = tuple(report.options.weights.tolist())
    options["zero_division"] = "nan" if report.options.fill is None else str(report.options.fill)
    editor.load_dataset(dataset, show, **options)
    editor.effects.go_to(page)
