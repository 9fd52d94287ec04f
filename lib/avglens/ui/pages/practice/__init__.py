"""Practice: one seeded exercise at a time, on a board of its own."""

from dataclasses import replace
from typing import Any, ClassVar

import msgspec

from avglens.teaching.exercises import LEVELS, TOPICS, Exercise, next_topic, seed_for
from avglens.teaching.worksheets import Item
from avglens.ui.page import Page, action
from avglens.ui.pages.practice import worksheet as paper
from avglens.ui.pages.practice.tally import PracticeTally
from avglens.ui.pages.practice.worksheet import WorksheetForm
from avglens.ui.state import links
from avglens.ui.state.board import board_of
from avglens.ui.state.tab import Desk
from avglens.ui.visit import Visit

DESK = "practice"
_LONGEST_KEPT = 1000  # well past what the checker reads


class Attempt(msgspec.Struct, omit_defaults=True):
    seed: int
    typed: str | None = None
    hints: int = 0
    solved: bool = False  # whether the solution shows


class PracticeTab(msgspec.Struct, omit_defaults=True):
    key: ClassVar[str] = "PracticeTab"
    topic: str = ""  # "" favours the weakest
    level: int = LEVELS[0]
    attempt: Attempt | None = None


@action
def answer_exercise(visit: Visit, seed: str, fields: dict[str, str]) -> None:
    attempt = _attempt(visit)
    if attempt.solved or seed != str(attempt.seed):
        return
    exercise = Exercise(seed)
    attempt.typed = fields["answer"][:_LONGEST_KEPT]
    verdict = exercise.check(attempt.typed)
    visit.announce(" ".join([verdict.text, *(slip.text for slip in verdict.explanations[:1])]))
    if verdict.status != "unreadable":
        visit.kept(PracticeTally).count(exercise, verdict.status == "right")
    if verdict.status == "right":
        attempt.solved = True
        visit.focus("practice-next")


@action
def take_hint(visit: Visit) -> None:
    attempt = _attempt(visit)
    hints = _hints(Exercise(attempt.seed))
    attempt.hints = min(attempt.hints + 1, len(hints))
    visit.announce(hints[attempt.hints - 1])
    if attempt.hints == len(hints):
        visit.focus("practice-hints")


@action
def show_solution(visit: Visit) -> None:
    attempt = _attempt(visit)
    attempt.solved = True
    visit.kept(PracticeTally).count(Exercise(attempt.seed), was_right=False)
    visit.focus("practice-result")


@action
def next_exercise(visit: Visit) -> None:
    _deal(visit)
    visit.focus("practice-question")


@action
def choose_topic(visit: Visit, topic: str) -> None:
    visit.local(PracticeTab).topic = topic if topic in TOPICS else ""
    _deal(visit)


@action
def choose_level(visit: Visit, level: int) -> None:
    if level in LEVELS:
        visit.local(PracticeTab).level = level
        _deal(visit)


def _deal(visit: Visit) -> Attempt:
    tab = visit.local(PracticeTab)
    tab.attempt = Attempt(seed_for(tab.topic or next_topic(visit.kept(PracticeTally).topics), tab.level))
    return tab.attempt


def _attempt(visit: Visit) -> Attempt:
    return visit.local(PracticeTab).attempt or _deal(visit)


def _hints(exercise: Exercise) -> list[str]:
    """Without the last, which is the answer."""
    return exercise.hints[:-1]


def _lay_out(visit: Visit, exercise: Exercise) -> None:
    """Anew for each reply, since the names follow the language."""
    dataset = replace(exercise.report.dataset, classes=tuple(exercise.label_names))
    board = board_of(dataset, zero_division=f"{exercise.zero_division:g}")
    asked = exercise.report[exercise.figure]
    figure = asked.id if asked.at is None else f"label:{board.names[asked.at]}.{asked.metric}"
    visit.state.desks[DESK] = Desk(board, figure)


def _context(visit: Visit) -> dict[str, Any]:
    choices = {"topics": TOPICS, "levels": LEVELS, "on_paper": visit.local(WorksheetForm).open}
    if choices["on_paper"]:
        return choices | paper.worksheet_context(visit)
    attempt = _attempt(visit)
    exercise = Exercise(attempt.seed)
    _lay_out(visit, exercise)
    language = [("lang", visit.state.lang)] if visit.state.lang else []
    return choices | {
        "tab": visit.local(PracticeTab),
        "tally": visit.kept(PracticeTally),
        "attempt": attempt,
        "exercise": exercise,
        "hints": _hints(exercise),
        "answer": Item(exercise).answer,
        "judged": None if attempt.typed is None else exercise.check(attempt.typed),
        "board_query": links.query([*links.write_board(visit.board, visit.desk.show), *language]),
    }


def _read_link(visit: Visit, parameters: links.Parameters) -> None:
    tab, form = visit.local(PracticeTab), visit.local(WorksheetForm)
    form.open = links.flag(parameters, "worksheet")
    if form.open:
        paper.read_worksheet_link(visit, parameters)
        return
    tab.topic = links.choice(parameters, "topic", TOPICS, tab.topic)
    tab.level = paper.read_level(parameters, tab.level)
    if exercise := links.value(parameters, "seed", Exercise, None):
        if not tab.attempt or tab.attempt.seed != exercise.seed:
            tab.attempt = Attempt(exercise.seed)
        tab.level, tab.topic = exercise.level, tab.topic and exercise.topic
        if links.flag(parameters, "solution"):  # a key's link: neither right nor a miss
            tab.attempt.solved = True
            visit.kept(PracticeTally).spend(exercise.seed)
    elif parameters.keys() & {"topic", "level"}:
        _deal(visit)


def _write_link(visit: Visit) -> links.Pairs:
    """Never `solution`: whoever is sent the address should get the question."""
    form = visit.local(WorksheetForm)
    return paper.worksheet_link(form) if form.open else [("seed", str(_attempt(visit).seed))]


PAGE = Page("practice", _context, _read_link, _write_link, desk=DESK, coverable=False)
