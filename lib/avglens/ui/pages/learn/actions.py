"""Moving through the course, and recording what a student does in it."""

import contextlib

import msgspec

from avglens.errors import InputError
from avglens.teaching.lessons.course import course
from avglens.teaching.lessons.routes import ROUTES, lessons_of
from avglens.ui.actions.action import action
from avglens.ui.pages.learn.progress import CurrentStep, LearnProgress, LearnTab
from avglens.ui.state import links
from avglens.ui.state.board import Board
from avglens.ui.state.editor import Editor
from avglens.ui.state.history import BoardHistory
from avglens.ui.state.page_state import PageState

_LONGEST_KEPT = 1000  # well past what the checker reads


@action
def open_lesson(editor: Editor, lesson: int, step: int) -> None:
    """Step 0 is where the student left that lesson."""
    _go_to(editor, lesson, step)
    _read_from(editor, "lesson-heading")


@action
def choose_lesson(editor: Editor, name: str) -> None:
    for lesson in course():
        if lesson.name == name:
            _go_to(editor, lesson.number, 0)


@action
def choose_route(editor: Editor, route: str) -> None:
    """Any other name is the whole course."""
    tab = editor.tab_record(LearnTab)
    tab.route = ""
    if route in ROUTES:
        _go_to(editor, _first_unfinished(editor, route), 0)
        tab.route = route


def _go_to(editor: Editor, lesson: int, step: int) -> None:
    settle_step(editor)
    tab = editor.tab_record(LearnTab)
    tab.lesson, tab.step = lesson, step
    settle_step(editor)


def _read_from(editor: Editor, element_id: str) -> None:
    editor.effects.focus(element_id)
    _bring_into_view(editor, element_id)


def _bring_into_view(editor: Editor, element_id: str) -> None:
    """The picture, as far as that leaves these words in view."""
    editor.effects.scroll_to(".lesson-board :is(.plot-box, .later), .alone #lesson-matrix")
    editor.effects.scroll_to(f"#{element_id}")


def _first_unfinished(editor: Editor, route: str) -> int:
    lessons, progress = lessons_of(route), editor.progress(LearnProgress)
    return next(filter(progress.left_to_do, lessons), lessons[0]).number


@action
def predict(editor: Editor, step: str, option: str) -> None:
    """The first answer stands: by the second, the student has seen the right one."""
    settle_step(editor)
    current = CurrentStep(editor)
    if current.asking and step == current.step.key and option in current.step.options:
        current.progress.predictions[step] = option
        editor.history.show = current.own_figure
        _read_from(editor, "lesson-feedback")


@action
def answer_step(editor: Editor, step: str, fields: dict[str, str]) -> None:
    settle_step(editor)
    current = CurrentStep(editor)
    if current.asking and current.step.work_out and step == current.step.key:
        current.tab.typed = fields["answer"][:_LONGEST_KEPT]
        if current.verdict and current.verdict.status == "right":
            current.progress.goals.add(step)
        _read_from(editor, "lesson-feedback")


@action
def show_step_answer(editor: Editor, step: str) -> None:
    settle_step(editor)
    current = CurrentStep(editor)
    if step != current.step.key:
        return
    if solved := current.step.solved:
        editor.history.edit(current.start.changed(**{side: tuple(rows.split(",")) for side, rows in solved.items()}))
    current.tab.shown.add(step)
    current.tab.typed = None
    _read_from(editor, "lesson-feedback")


@action
def define_term(editor: Editor, term: str) -> None:
    tab = editor.tab_record(LearnTab)
    tab.term = "" if tab.term == term else term


@action
def toggle_lesson_hint(editor: Editor) -> None:
    tab = editor.tab_record(LearnTab)
    tab.hint = not tab.hint


@action
def restart_step(editor: Editor) -> None:
    settle_step(editor)
    editor.history.load(CurrentStep(editor).start, editor.history.show)


@action
def restart_lesson(editor: Editor) -> None:
    current = CurrentStep(editor)
    for step in current.lesson.steps:
        current.progress.predictions.pop(step.key, None)
        current.progress.edits.pop(step.key, None)
        current.progress.goals.discard(step.key)
        current.tab.shown.discard(step.key)
        if step.advice:
            current.progress.advice.clear()
    current.tab.step, current.tab.board_of, current.tab.left = 1, "", {}
    editor.effects.focus("lesson-heading")


@action
def answer_adviser(editor: Editor, question: str, option: str) -> None:
    """An empty option asks the question again."""
    current = CurrentStep(editor)
    current.progress.advice[question], current.tab.board_of = option, ""
    editor.effects.focus("adviser-now")


def settle_step(editor: Editor) -> None:
    """Put the step's board on show, and record the student's place, edits and goal."""
    current = CurrentStep(editor)
    current.tab.lesson = current.progress.lesson = current.lesson.number
    current.tab.step = current.progress.steps[current.lesson.name] = current.number
    if current.lesson not in lessons_of(current.tab.route):
        current.tab.route = ""
    _settle_board(editor, current)
    if editor.history.show not in editor.report:  # a new step, or a label's name in another language
        editor.history.show = current.own_figure
    if current.step.goal and not current.met:
        current.tab.shown.discard(current.step.key)
    if current.met and current.step.key not in current.tab.shown:
        current.progress.goals.add(current.step.key)


def _settle_board(editor: Editor, current: CurrentStep) -> None:
    """Only what the step lets a student edit can differ from its board, so its sentences stay true."""
    step, tab, edits = current.step, current.tab, current.progress.edits
    fields = msgspec.structs.asdict(editor.board) if tab.board_of == step.key else edits.get(step.key, {})
    board = current.start
    with contextlib.suppress(InputError):  # edits saved for a board that a later release changed
        board = current.start.changed(**{name: fields[name] for name in step.edit if name in fields})
    if tab.board_of != step.key:
        _change_history(editor, current, board)
        tab.board_of, tab.term, tab.hint, tab.typed = step.key, "", False, None
    history = editor.history
    history.replace(board)
    if board == current.start or step.key in tab.shown:
        edits.pop(step.key, None)
    else:
        edits[step.key] = {name: getattr(board, name) for name in step.edit}
    if not step.edit:
        history.before = None


def _change_history(editor: Editor, current: CurrentStep, board: Board) -> None:
    """Each step has its own. Edits whose history has gone, as in a new tab, are undone all at once."""
    tab = current.tab
    if tab.board_of and editor.history.past:
        tab.left[tab.board_of] = editor.history
    tab.left = {step.key: tab.left[step.key] for step in current.lesson.steps if step.key in tab.left}
    history = tab.left.pop(current.step.key, None) or BoardHistory(current.start, "")
    if not history.past:
        history.edit(board)
    history.show, history.before = "", None
    editor.tab.boards[editor.scope.board] = history


def read_link(editor: Editor, parameters: links.Parameters) -> None:
    tab = editor.tab_record(LearnTab)
    if parameters.keys() & {"route", "lesson"}:
        tab.route = links.choice(parameters, "route", ROUTES, "")
    if "route" in parameters and tab.route:
        tab.lesson, tab.step = _first_unfinished(editor, tab.route), 0
    if lesson := _counted(parameters, "lesson", len(course())):
        tab.lesson, tab.step = lesson, 0  # which stands if the link's step is refused
        tab.step = _counted(parameters, "step", len(course()[lesson - 1].steps))
        _bring_into_view(editor, "lesson-heading")


def write_link(state: PageState) -> links.Pairs:
    tab = state.tab_record(LearnTab)
    route = [("route", tab.route)] if tab.route else []
    return [*route, ("lesson", str(tab.lesson)), ("step", str(tab.step))]


def _counted(parameters: links.Parameters, name: str, last: int) -> int:
    """A number from 1 to `last`, or 0 where the link has none."""
    return int(links.choice(parameters, name, map(str, range(1, last + 1)), "") or 0)
