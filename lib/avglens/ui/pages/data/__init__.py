"""Your data: paste or upload labels, see how they were read, and take them to the other pages."""

import json
from dataclasses import replace
from typing import Any, Literal

from avglens.errors import InputError
from avglens.teaching.trained import Trained
from avglens.ui.page import Page, action
from avglens.ui.pages.data.intake import (
    File,
    Intake,
    Metric,
    Way,
    begin,
    current_work,
    keep_files,
    keep_texts,
    read_again,
)
from avglens.ui.pages.data.samples import SAMPLES
from avglens.ui.pages.data.view import choices_of, context, data_at
from avglens.ui.pages.data.work import Result
from avglens.ui.visit import Visit

_OUTCOME = "data-outcome"


@action
def data_way(visit: Visit, way: Way) -> None:
    visit.local(Intake).way = way


@action
def data_paste(visit: Visit, fields: dict[str, str]) -> None:
    way, first = visit.local(Intake).way, fields.get("first", "")
    second = fields.get("second", "") if way == "two" else ""
    if not first.strip() or (way == "two" and not second.strip()):
        raise InputError("data.empty_two" if way == "two" else "data.empty")
    keep_texts(visit, first, second)
    begin(visit, "text", **({"layout": way} if way in ("confusion", "counts") else {}))
    visit.focus(_OUTCOME)


@action
def data_sample(visit: Visit, way: Way, name: str) -> None:
    intake = visit.local(Intake)
    intake.way, intake.edition = way, intake.edition + 1
    data_paste(visit, dict(zip(("first", "second"), SAMPLES[way][name], strict=True)))


@action
def data_edit(visit: Visit) -> None:
    intake = visit.local(Intake)
    intake.editing = True
    visit.focus(f"data-first-{intake.edition}")


@action
def data_upload(visit: Visit, slot: Literal[0, 1], uploads: list[File]) -> None:
    intake = visit.local(Intake)
    if len(uploads) > 2:
        for _, token in uploads:
            visit.release(token)
        raise InputError("data.too_many")
    files = list(intake.files)
    files[slot] = uploads[0]
    # Beside a file whose slot may not say what it holds, the order is settled anew.
    in_doubt = bool(files[1 - slot]) and (not intake.ordered or bool(intake.corrections.get("swap")))
    intake.ordered = len(uploads) == 1 and not in_doubt
    keep_files(visit, *(files if len(uploads) == 1 else uploads))
    begin(visit, "files" if intake.files[0] else "")
    visit.focus(_OUTCOME)


@action
def data_remove(visit: Visit, slot: Literal[0, 1]) -> None:
    intake = visit.local(Intake)
    keep_files(visit, *(None if at == slot else file for at, file in enumerate(intake.files)))
    begin(visit, "files" if intake.files[0] else "")
    visit.focus(f"data-file-{slot}")


@action
def data_train(visit: Visit, example: Trained) -> None:
    begin(visit, example)
    visit.focus(_OUTCOME)


@action
def data_cancel(visit: Visit) -> None:
    keep_files(visit, None, None)
    begin(visit, "")
    visit.focus(_OUTCOME)


@action
def data_poll(visit: Visit) -> None:
    """Rendering the page again is all that is needed."""


@action
def data_correct(visit: Visit, keyword: str, text: str) -> None:
    """`text` is an option's value as JSON, or a typed number. What was decided after it is decided afresh."""
    intake, work = visit.local(Intake), current_work(visit)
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
    read_again(visit)
    if choices[keyword].value is None or not isinstance((again := current_work(visit)) and again.outcome, Result):
        visit.focus(_OUTCOME)


@action
def data_reset(visit: Visit) -> None:
    visit.local(Intake).corrections = {}
    read_again(visit)
    visit.focus(_OUTCOME)


@action
def data_slide(visit: Visit, step: int) -> None:
    visit.local(Intake).step = step


@action
def data_metric(visit: Visit, metric: Metric) -> None:
    visit.local(Intake).metric = metric


@action
def data_use(visit: Visit, page: Literal["explore", "compare", "check"], show: str) -> None:
    work = current_work(visit)
    if not (work and isinstance(work.outcome, Result)):
        return
    data = data_at(work.outcome, visit.local(Intake))
    report, options = data.explain(), dict[str, Any]()
    dataset = report.dataset
    if "target_names" in data.arguments:
        dataset = replace(dataset, classes=tuple(report.column_names))
    if "labels" in data.arguments:
        options["labels"] = report.options.columns
    if report.options.weights is not None:
        options["sample_weight"] = tuple(report.options.weights.tolist())
    options["zero_division"] = "nan" if report.options.fill is None else str(report.options.fill)
    visit.adopt(dataset, show, **options)
    visit.go_to(page)


PAGE = Page("data", context, coverable=False)
