"""The actions of Your data."""

import json
from typing import Literal

from avglens.errors import InputError
from avglens.reading import is_saved_board
from avglens.teaching.trained import Trained
from avglens.ui.actions.action import action
from avglens.ui.actions.numbers import typed_number
from avglens.ui.pages.data.choices import choices_of, input_to_correct
from avglens.ui.pages.data.intake import (
    ChartMetric,
    Intake,
    PasteLayout,
    files_on_show,
    is_on_board,
    outcome_of,
    result_of,
)
from avglens.ui.pages.data.reads import begin, move_threshold, put_on_board
from avglens.ui.pages.data.samples import SAMPLES
from avglens.ui.state.editor import Editor
from avglens.ui.state.saved_boards import open_saved_board
from avglens.ui.state.source import File, Source

_OUTCOME = "data-outcome"
_LONGEST_IN_STATE = 4_000


@action
def data_way(editor: Editor, layout: PasteLayout) -> None:
    editor.tab_record(Intake).layout = layout


@action
def data_paste(editor: Editor, fields: dict[str, str]) -> None:
    """`first_token` and `second_token` are those under which the tab can send each text again."""
    intake = editor.tab_record(Intake)
    tokens = fields.get("first_token", ""), fields.get("second_token", "")
    texts = fields.get("first", ""), fields.get("second", "") if intake.layout == "two" else ""
    if not texts[0].strip() or (intake.layout == "two" and not texts[1].strip()):
        raise InputError("data.empty_two" if intake.layout == "two" else "data.empty")
    if not texts[1] and is_saved_board(content := texts[0].encode(errors="replace")):
        _open_saved(editor, content, ("", tokens[0]))
        return
    implied = {"layout": str(intake.layout)} if intake.layout in ("confusion", "counts") else {}
    if (characters := sum(map(len, texts))) > _LONGEST_IN_STATE:
        contents = [text.encode(errors="replace") for text in texts if text]
        held = [editor.hold(content, len(content), token) for content, token in zip(contents, tokens, strict=False)]
        source = Source("text", long_texts=tuple(held), characters=characters, implied=implied)
    else:
        source = Source("text", texts=texts, implied=implied)
    intake.typed, intake.editing = source, False
    _read(editor, source)


@action
def data_sample(editor: Editor, layout: PasteLayout, name: str) -> None:
    intake = editor.tab_record(Intake)
    intake.layout, intake.edition = layout, intake.edition + 1
    first, second = SAMPLES[layout][name]
    data_paste(editor, {"first": first, "second": second})


@action
def data_edit(editor: Editor) -> None:
    intake = editor.tab_record(Intake)
    intake.editing = True
    editor.effects.focus(f"data-first-{intake.edition}")


@action
def data_upload(editor: Editor, slot: Literal[0, 1], uploads: list[File]) -> None:
    editor.tab_record(Intake).holds |= {token for _, token in uploads}
    if len(uploads) > 2:
        raise InputError("data.too_many")
    if len(uploads) == 2:
        _read(editor, Source("files", files=(uploads[0], uploads[1]), ordered=False))
    elif is_saved_board(content := editor.uploaded(uploads[0][1])):
        _open_saved(editor, content, uploads[0])
    else:
        shown = files_on_show(editor)
        other = shown.files[1 - slot]
        # Beside a file whose slot may not say what it holds, the order is settled anew.
        in_doubt = other is not None and (not shown.ordered or bool(shown.corrections.get("swap")))
        files = (other, uploads[0]) if slot else (uploads[0], other)
        _read(editor, Source("files", files=files, ordered=not in_doubt))


@action
def data_remove(editor: Editor, slot: Literal[0, 1]) -> None:
    intake, shown = editor.tab_record(Intake), files_on_show(editor)
    other = shown.files[1 - slot]
    if other:
        begin(editor, Source("files", files=(other, None) if slot else (None, other)))
    else:
        intake.pending = None
        if intake.loaded and shown.tokens & intake.loaded.source.tokens:
            intake.loaded = None
    editor.effects.focus(f"data-file-{slot}")


@action
def data_train(editor: Editor, example: Trained) -> None:
    _read(editor, Source(example))


@action
def data_cancel(editor: Editor) -> None:
    intake = editor.tab_record(Intake)
    if intake.pending:
        intake.pending = None
    elif not result_of(editor, intake.loaded):
        intake.loaded = None
    editor.effects.focus(_OUTCOME)


@action
def data_correct(editor: Editor, keyword: str, text: str) -> None:
    """`text` is an option's value as JSON, or a typed number. What was decided after it is decided afresh."""
    given = input_to_correct(editor)
    choices = {choice.keyword: choice for choice in choices_of(outcome_of(editor, given))}
    if not given or keyword not in choices:
        return
    options = {json.dumps(option.value): option.value for option in choices[keyword].options}
    if options and text not in options:
        return
    earlier = list(choices)[: list(choices).index(keyword)]
    corrections = {name: value for name, value in given.source.corrections.items() if name in earlier}
    begin(editor, given.source.corrected(corrections | {keyword: options[text] if options else typed_number(text)}))
    if choices[keyword].value is None or editor.tab_record(Intake).pending:
        editor.effects.focus(_OUTCOME)


@action
def data_change(editor: Editor) -> None:
    editor.effects.focus("data-choices")


@action
def data_reset(editor: Editor) -> None:
    if given := input_to_correct(editor):
        _read(editor, given.source.corrected({}))


@action
def data_slide(editor: Editor, step: int) -> None:
    loaded = editor.tab_record(Intake).loaded
    result = result_of(editor, loaded)
    if loaded and result and is_on_board(editor, loaded) and step in range(len(result.thresholds)):
        move_threshold(editor, loaded, result, result.thresholds[step])


@action
def data_metric(editor: Editor, metric: ChartMetric) -> None:
    editor.tab_record(Intake).metric = metric


@action
def data_load_again(editor: Editor) -> None:
    loaded = editor.tab_record(Intake).loaded
    if loaded and (result := result_of(editor, loaded)):
        put_on_board(editor, loaded, result)
    editor.effects.focus(_OUTCOME)


@action
def data_use(editor: Editor, page: Literal["explore", "compare", "check"], figure: str) -> None:
    editor.select(figure)
    editor.effects.go_to(page)


def _read(editor: Editor, source: Source) -> None:
    begin(editor, source)
    editor.effects.focus(_OUTCOME)


def _open_saved(editor: Editor, content: bytes, file: File) -> None:
    open_saved_board(editor, content, file)
    editor.effects.go_to("explore")
