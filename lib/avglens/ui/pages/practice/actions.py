"""Dealing and answering exercises."""

from dataclasses import replace

from avglens.teaching.exercises import LEVELS, TOPICS, Exercise, next_topic, seed_for
from avglens.ui.actions.action import action
from avglens.ui.pages.practice import worksheet
from avglens.ui.pages.practice.attempt import Attempt, PracticeTab, hints_of
from avglens.ui.pages.practice.tally import PracticeTally
from avglens.ui.pages.practice.worksheet import WorksheetForm
from avglens.ui.state import links
from avglens.ui.state.board import board_of
from avglens.ui.state.editor import Editor
from avglens.ui.state.history import BoardHistory
from avglens.ui.state.page_state import PageState

_FIRST_TOPIC = "label"  # a newcomer does not start on 0/0
_LONGEST_KEPT = 1000  # well past what the checker reads


@action
def answer_exercise(editor: Editor, seed: str, fields: dict[str, str]) -> None:
    if not (attempt := _open_attempt(editor, seed)):
        return
    exercise = Exercise(seed)
    attempt.typed = fields["answer"][:_LONGEST_KEPT]
    verdict = exercise.check(attempt.typed)
    editor.effects.announce(" ".join([verdict.text, *(slip.text for slip in verdict.explanations[: verdict.told])]))
    if not verdict.is_prompt:
        editor.progress(PracticeTally).count(exercise, verdict.status == "right")
    if verdict.status == "right":
        attempt.solved = True
        editor.effects.focus("practice-next")
    editor.effects.scroll_to("#practice-verdict")


@action
def take_hint(editor: Editor, seed: str) -> None:
    if not (attempt := _open_attempt(editor, seed)):
        return
    hints = hints_of(Exercise(attempt.seed))
    attempt.hints = min(attempt.hints + 1, len(hints))
    editor.effects.announce(hints[attempt.hints - 1])
    if attempt.hints == len(hints):
        editor.effects.focus("practice-hints")
    editor.effects.scroll_to("#practice-hints li:last-child")


@action
def show_solution(editor: Editor, seed: str) -> None:
    if not (attempt := _open_attempt(editor, seed)):
        return
    attempt.solved = True
    editor.progress(PracticeTally).count(Exercise(attempt.seed), was_right=False)
    editor.effects.focus("practice-result")


@action
def ask_to_reset_tally(editor: Editor, on: bool) -> None:
    editor.tab_record(PracticeTab).resetting = on
    editor.effects.focus("practice-keep" if on else "practice-reset")


@action
def reset_tally(editor: Editor) -> None:
    """Exercises that were answered stay spent, since their answers are known."""
    editor.progress(PracticeTally).topics = {}
    editor.tab_record(PracticeTab).resetting = False
    editor.effects.focus("practice-tally")


@action
def next_exercise(editor: Editor) -> None:
    _deal(editor)
    editor.effects.focus("practice-question")
    editor.effects.scroll_to("#practice-heading")


@action
def choose_topic(editor: Editor, topic: str) -> None:
    editor.tab_record(PracticeTab).topic = topic if topic in TOPICS else ""
    _deal(editor)


@action
def choose_level(editor: Editor, level: int) -> None:
    if level in LEVELS:
        editor.tab_record(PracticeTab).level = level
        _deal(editor)


def _deal(editor: Editor) -> Attempt:
    tab = editor.tab_record(PracticeTab)
    tally = editor.progress(PracticeTally).topics
    topic = tab.topic or (next_topic(tally) if tally or tab.attempt else _FIRST_TOPIC)
    tab.attempt = Attempt(seed_for(topic, tab.level))
    return tab.attempt


def _attempt(editor: Editor) -> Attempt:
    return editor.tab_record(PracticeTab).attempt or _deal(editor)


def _open_attempt(editor: Editor, seed: str) -> Attempt | None:
    """None for a click that comes after its exercise was solved or has gone."""
    attempt = _attempt(editor)
    return attempt if seed == str(attempt.seed) and not attempt.solved else None


def show_exercise(editor: Editor) -> None:
    """Its board is made anew for each reply, since the names follow the language."""
    if editor.tab_record(WorksheetForm).open:
        return
    exercise = Exercise(_attempt(editor).seed)
    dataset = replace(exercise.report.dataset, classes=tuple(exercise.label_names))
    board = board_of(dataset, zero_division=f"{exercise.zero_division:g}")
    asked = exercise.report[exercise.figure]
    figure = asked.figure if asked.at is None else asked.figure._replace(name=board.names[asked.at])
    editor.tab.boards[editor.scope.board] = BoardHistory(board, str(figure))


def read_link(editor: Editor, parameters: links.Parameters) -> None:
    tab, form = editor.tab_record(PracticeTab), editor.tab_record(WorksheetForm)
    form.open = links.flag(parameters, "worksheet")
    if form.open:
        worksheet.read_worksheet_link(editor, parameters)
        return
    tab.topic = links.choice(parameters, "topic", TOPICS, tab.topic)
    tab.level = worksheet.read_level(parameters, tab.level)
    if exercise := links.value(parameters, "seed", Exercise, None):
        if not tab.attempt or tab.attempt.seed != exercise.seed:
            tab.attempt = Attempt(exercise.seed)
        tab.level, tab.topic = exercise.level, tab.topic and exercise.topic
        if links.flag(parameters, "solution"):  # a key's link: neither right nor a miss
            tab.attempt.solved = True
            editor.progress(PracticeTally).spend(exercise.seed)
    elif parameters.keys() & {"topic", "level"}:
        _deal(editor)


def write_link(state: PageState) -> links.Pairs:
    """Never `solution`: whoever is sent the address should get the question."""
    form, attempt = state.tab_record(WorksheetForm), state.tab_record(PracticeTab).attempt
    return [("seed", str(attempt.seed))] if attempt and not form.open else worksheet.worksheet_link(form)
