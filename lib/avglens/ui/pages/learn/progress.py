"""Where a student is in the course, and what they have done."""

from itertools import pairwise
from typing import ClassVar

import msgspec

from avglens.lazy import lazy
from avglens.locales import say
from avglens.teaching.checking import Verdict, check
from avglens.teaching.checking.libraries import HAND
from avglens.teaching.lessons.advice import Advice, advise
from avglens.teaching.lessons.course import Lesson, LessonStep, course
from avglens.teaching.lessons.facts import Condition, Facts
from avglens.teaching.lessons.routes import lessons_of
from avglens.teaching.naming import Names
from avglens.ui.state.board import Board, Grid
from avglens.ui.state.history import BoardHistory
from avglens.ui.state.links import read_board
from avglens.ui.state.page_state import PageState


class LearnProgress(msgspec.Struct, omit_defaults=True):
    """Stored data, keyed by the names in course.toml."""

    key: ClassVar[str] = "LearnProgress"
    lesson: int = 1
    steps: dict[str, int] = {}  # the step at which each lesson was left
    predictions: dict[str, str] = {}
    goals: set[str] = set()  # and the numbers that were worked out
    edits: dict[str, dict[str, Grid | str]] = {}
    advice: dict[str, str] = {}

    def is_done(self, step: LessonStep) -> bool:
        return step.key in self.goals or step.key in self.predictions

    def left_to_do(self, lesson: Lesson) -> list[int]:
        return [number for number, step in enumerate(lesson.steps, 1) if step.is_task and not self.is_done(step)]


class LearnTab(msgspec.Struct, omit_defaults=True):
    """Each tab has its own place, so that two can show different lessons. 0 is wherever the student left off."""

    key: ClassVar[str] = "LearnTab"
    lesson: int = 0
    step: int = 0
    board_of: str = ""  # the key of the step whose board is on show
    left: dict[str, BoardHistory] = {}  # of this lesson's other steps, so that Undo outlasts Back and Next
    term: str = ""
    hint: bool = False
    route: str = ""
    typed: str | None = None  # the last answer to this step
    shown: set[str] = set()  # steps whose answer was shown. They are not done, so another tab asks them again.


class CurrentStep:
    """The step that the tab is at. `facts`, `conditions` and `met` read the board, so settle_step comes first."""

    def __init__(self, state: PageState) -> None:
        self._state = state
        self.tab, self.progress = state.tab_record(LearnTab), state.progress(LearnProgress)
        self.lesson = course()[_within(self.tab.lesson or self.progress.lesson, len(course())) - 1]
        self.number = _within(self.tab.step or self.progress.steps.get(self.lesson.name, 1), len(self.lesson.steps))
        self.step = self.lesson.steps[self.number - 1]

    @lazy
    def start(self) -> Board:
        return read_board(self.step.parameters(self.progress.advice.get("kind", "multilabel")))[0]

    @lazy
    def facts(self) -> Facts:
        board = self._state.board
        second = Names(board.report(board.dataset("pred2"))) if board.pred2 else None
        return Facts(self._state.names, second)

    @property
    def prediction(self) -> str:
        chosen = self.progress.predictions.get(self.step.key, "")
        return chosen if chosen in self.step.options else ""

    @property
    def asking(self) -> bool:
        if self.step.key in self.tab.shown:
            return False
        if self.step.work_out:
            return not self.progress.is_done(self.step)
        return bool(self.step.options) and not self.prediction

    @lazy
    def verdict(self) -> Verdict | None:
        if self.tab.typed is None:
            return None
        return check(self._state.report, self.own_figure, self.tab.typed, source=HAND, programs=False)

    @property
    def following(self) -> tuple[int, int] | None:
        """The next lesson and step on the route."""
        if self.number < len(self.lesson.steps):
            return self.lesson.number, self.number + 1
        pairs = pairwise(lessons_of(self.tab.route))
        return next(((after.number, 1) for lesson, after in pairs if lesson is self.lesson), None)

    @property
    def skipped(self) -> list[int]:
        """The lesson's other steps that are neither done nor shown."""
        left, steps = self.progress.left_to_do(self.lesson), self.lesson.steps
        return [number for number in left if number != self.number and steps[number - 1].key not in self.tab.shown]

    @property
    def advice(self) -> Advice | None:
        return advise(self.progress.advice, len(self.start.names) - 1) if self.step.advice else None

    @property
    def own_figure(self) -> str:
        return self.facts.derivation(self.advice.figure if self.advice else self.step.show).id

    @lazy
    def conditions(self) -> list[Condition]:
        conditions = [self.facts.check(condition) for condition in self.step.goal]
        if most := self.step.flips:
            before, after = ("".join(one.true + one.pred + one.pred2) for one in (self.start, self._state.board))
            flips = sum(old != new for old, new in zip(before, after, strict=True))
            key = "learn.check.too_many" if flips > most else "learn.check.flips"
            conditions.append(Condition(flips == 1 if most == 1 else flips <= most, say(key, count=most, flips=flips)))
        return conditions

    @property
    def met(self) -> bool:
        return bool(self.step.goal) and all(condition.holds for condition in self.conditions)


def _within(number: int, last: int) -> int:
    return max(1, min(number, last))
