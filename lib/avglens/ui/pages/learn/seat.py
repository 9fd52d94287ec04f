"""Where a student is in the course, what they have done, and the board of that step."""

import contextlib
from typing import ClassVar

import msgspec

from avglens.errors import InputError
from avglens.lazy import lazy
from avglens.locales import say
from avglens.teaching.lessons.advice import Advice, advise
from avglens.teaching.lessons.course import Lesson, LessonStep, course
from avglens.teaching.lessons.facts import Condition, Facts
from avglens.teaching.naming import Names
from avglens.ui.state.board import Board, Grid
from avglens.ui.state.links import read_board
from avglens.ui.state.tab import Desk
from avglens.ui.visit import Visit

DESK = "learn"


class LearnProgress(msgspec.Struct, omit_defaults=True):
    """Stored data, keyed by the names in course.toml."""

    key: ClassVar[str] = "LearnProgress"
    lesson: int = 1
    steps: dict[str, int] = {}  # the step at which each lesson was left
    predictions: dict[str, str] = {}
    goals: set[str] = set()
    edits: dict[str, dict[str, Grid | str]] = {}
    advice: dict[str, str] = {}


class LearnTab(msgspec.Struct, omit_defaults=True):
    """Each tab has its own place, so that two can show different lessons."""

    key: ClassVar[str] = "LearnTab"
    lesson: int = 0
    step: int = 0
    on_desk: str = ""
    term: str = ""
    hint: bool = False


class Seat:
    """Making one puts the step's board on the desk and records what the student has done to it."""

    def __init__(self, visit: Visit) -> None:
        self.visit, self.tab, self.progress = visit, visit.local(LearnTab), visit.kept(LearnProgress)
        self.lesson = course()[_within(self.tab.lesson or self.progress.lesson, len(course())) - 1]
        self.number = _within(self.tab.step or self.progress.steps.get(self.lesson.name, 1), len(self.lesson.steps))
        self.step = self.lesson.steps[self.number - 1]
        self.tab.lesson = self.progress.lesson = self.lesson.number
        self.tab.step = self.progress.steps[self.lesson.name] = self.number
        self.start = read_board(self.step.parameters(self.progress.advice.get("kind", "multilabel")))[0]
        self._lay_desk()
        if self.met:
            self.progress.goals.add(self.step.key)

    @lazy
    def facts(self) -> Facts:
        board = self.visit.board
        second = Names(board.report(board.dataset("pred2"))) if board.pred2 else None
        return Facts(self.visit.names, second)

    @property
    def prediction(self) -> str:
        chosen = self.progress.predictions.get(self.step.key, "")
        return chosen if chosen in self.step.options else ""

    @property
    def asking(self) -> bool:
        return bool(self.step.options) and not self.prediction

    @property
    def advice(self) -> Advice | None:
        return advise(self.progress.advice, len(self.start.names) - 1) if self.step.advice else None

    @lazy
    def checks(self) -> list[Condition]:
        checks = [self.facts.check(condition) for condition in self.step.goal]
        if most := self.step.flips:
            before, after = ("".join(board.true + board.pred + board.pred2) for board in (self.start, self.visit.board))
            flips = sum(map(str.__ne__, before, after))
            key = "learn.check.too_many" if flips > most else "learn.check.flips"
            checks.append(Condition(0 < flips <= most, say(key, count=most, flips=flips)))
        return checks

    @property
    def met(self) -> bool:
        return bool(self.step.goal) and all(check.holds for check in self.checks)

    def is_done(self, step: LessonStep) -> bool:
        return step.key in self.progress.goals or step.key in self.progress.predictions

    def left_to_do(self, lesson: Lesson) -> list[int]:
        return [number for number, step in enumerate(lesson.steps, 1) if step.is_task and not self.is_done(step)]

    def show_own_figure(self) -> None:
        self.visit.desk.show = self.facts.derivation(self.advice.figure if self.advice else self.step.show).id

    def _lay_desk(self) -> None:
        """Only what the step lets a student edit can differ from its board, so its sentences stay true."""
        desks, step, edits = self.visit.state.desks, self.step, self.progress.edits
        arriving = self.tab.on_desk != step.key or DESK not in desks
        if arriving:
            desks[DESK] = Desk(self.start, "")
            self.tab.on_desk, self.tab.term, self.tab.hint = step.key, "", False
        desk = desks[DESK]
        fields = edits.get(step.key, {}) if arriving else msgspec.structs.asdict(desk.board)
        desk.board = self._edited({name: fields[name] for name in step.edit if name in fields})
        if desk.board == self.start:
            edits.pop(step.key, None)
        else:
            edits[step.key] = {name: getattr(desk.board, name) for name in step.edit}
        if not step.edit:
            desk.before = None
        if desk.show not in self.visit.report:  # a new step, or a label's name in another language
            self.show_own_figure()

    def _edited(self, fields: dict[str, Grid | str]) -> Board:
        with contextlib.suppress(InputError):  # edits saved for a board that a later release changed
            return self.start.changed(**fields)
        return self.start


def _within(number: int, last: int) -> int:
    return max(1, min(number, last))
