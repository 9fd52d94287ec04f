"""Check's actions."""

from typing import Literal

from avglens.errors import InputError
from avglens.metrics import STANDALONE, parse_figure
from avglens.teaching.checking.libraries import sources
from avglens.teaching.checking.printed import MAX_LENGTH
from avglens.teaching.stepping import figures_behind
from avglens.teaching.worksheets import MEDIA_TYPES, FileFormat, solution_document
from avglens.ui.actions.action import action
from avglens.ui.pages.check.blank_report import BlankReport
from avglens.ui.pages.check.forms import RESULT, Checking, CheckMode, Form, data_digest, form_name, question
from avglens.ui.pages.check.printed import example_report
from avglens.ui.pages.check.solution import figures_in_solution, is_solution_covered
from avglens.ui.state.editor import Editor


@action
def check_way(editor: Editor, mode: CheckMode) -> None:
    editor.tab_record(Checking).mode = mode


@action
def check_choose(editor: Editor, part: Literal["row", "metric"], chosen: str) -> None:
    """The other half of the figure's id stays, where the two go together."""
    picked = editor.picked.figure
    if chosen in STANDALONE:
        wanted = parse_figure(chosen)
    elif part == "row":
        wanted = parse_figure(f"{chosen}.{picked.metric}")
    else:
        wanted = picked.with_metric(chosen)
    editor.select(next(figure for figure in (wanted, wanted.with_metric("f1"), picked) if figure in editor.report))


@action
def check_source(editor: Editor, source: str) -> None:
    editor.tab_record(Checking).source = source if source in sources() else ""


@action
def check_draft(editor: Editor, name: str, field: str, text: str) -> None:
    editor.tab_record(Checking).form_to_fill(name).drafts[field] = _bounded(text)


@action
def check_submit(editor: Editor, name: str, fields: dict[str, str]) -> None:
    checking = editor.tab_record(Checking)
    form = checking.form_to_fill(name)
    typed = form.submitted | form.drafts | fields
    form.submitted = {field: _bounded(text) for field, text in typed.items() if text.strip()}
    form.drafts, form.data = {}, data_digest(editor)
    if name == "printed":
        checking.printed_row = None
    elif name == "report":
        _pick_first_miss(editor, form)
    else:
        editor.effects.scroll_to("#check-verdict")


@action
def check_clear(editor: Editor, name: str) -> None:
    checking = editor.tab_record(Checking)
    checking.forms.pop(name, None)
    checking.asked = ""


@action
def check_to_steps(editor: Editor, typed: str) -> None:
    """The answer comes along as the last step."""
    check_draft(editor, form_name(editor, "steps"), RESULT, typed)
    check_way(editor, "steps")
    editor.effects.focus("check-form")


@action
def check_show_answer(editor: Editor, on: bool) -> None:
    editor.tab_record(Checking).asked = question(editor) if on else ""
    if on:
        editor.uncover(*figures_behind(editor.picked))
    editor.effects.focus("check-working" if on else "check-form")


@action
def check_turn(editor: Editor, to: int) -> None:
    editor.tab_record(Checking).label_page = to


@action
def check_reveal_solution(editor: Editor) -> None:
    editor.uncover(*figures_in_solution(editor))
    editor.effects.focus("check-solution")


@action
def check_go_to(editor: Editor, element_id: str) -> None:
    editor.effects.focus(element_id)


@action
def check_download_solution(editor: Editor, form: FileFormat) -> None:
    if is_solution_covered(editor):
        raise InputError("explore.gives_away")
    editor.effects.download(f"solution.{form}", solution_document(editor.report, form), MEDIA_TYPES[form])


@action
def check_printed_row(editor: Editor, row: int) -> None:
    editor.tab_record(Checking).printed_row = row


@action
def check_printed_example(editor: Editor) -> None:
    check_submit(editor, "printed", {"text": example_report()})
    editor.effects.focus("printed-text")


def _bounded(text: str) -> str:
    """One past the longest that any reader takes, so that text which is too long is still refused."""
    return text[: MAX_LENGTH + 1]


def _pick_first_miss(editor: Editor, form: Form) -> None:
    filled = BlankReport(editor, form).filled
    misses = [blank for blank in filled if blank.status != "right"]
    candidates = misses or filled
    if candidates and editor.picked.id not in [blank.figure for blank in candidates]:
        editor.select(candidates[0].figure)
    for blank in misses:
        if blank.figure == editor.picked.id and blank.page is not None:
            editor.tab_record(Checking).label_page = blank.page
