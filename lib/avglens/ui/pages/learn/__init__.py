"""Learn: short lessons on a board of their own."""

from typing import Any

from markupsafe import Markup

from avglens.locales import listed, say
from avglens.teaching.lessons.advice import questions
from avglens.teaching.lessons.course import course
from avglens.teaching.lessons.facts import sides_of
from avglens.ui.page import Page, action
from avglens.ui.pages.learn.parts import Parts
from avglens.ui.pages.learn.prose import prose
from avglens.ui.pages.learn.seat import DESK, LearnTab, Seat
from avglens.ui.state import links
from avglens.ui.visit import Visit


@action
def open_lesson(visit: Visit, lesson: int, step: int) -> None:
    """Step 0 is where the student left that lesson."""
    tab = Seat(visit).tab
    tab.lesson, tab.step = lesson, step
    Seat(visit)
    visit.focus("lesson-heading")


@action
def predict(visit: Visit, step: str, option: str) -> None:
    """The first answer stands: by the second, the student has seen the right one."""
    seat = Seat(visit)
    if seat.asking and step == seat.step.key and option in seat.step.options:
        seat.progress.predictions[step] = option
        seat.show_own_figure()
        visit.focus("lesson-feedback")


@action
def define_term(visit: Visit, term: str) -> None:
    tab = visit.local(LearnTab)
    tab.term = "" if tab.term == term else term


@action
def toggle_lesson_hint(visit: Visit) -> None:
    tab = visit.local(LearnTab)
    tab.hint = not tab.hint


@action
def restart_step(visit: Visit) -> None:
    start = Seat(visit).start
    visit.desk.load(start, visit.desk.show)


@action
def restart_lesson(visit: Visit) -> None:
    seat = Seat(visit)
    for step in seat.lesson.steps:
        seat.progress.predictions.pop(step.key, None)
        seat.progress.edits.pop(step.key, None)
        seat.progress.goals.discard(step.key)
    seat.tab.step, seat.tab.on_desk = 1, ""
    visit.focus("lesson-heading")


@action
def answer_adviser(visit: Visit, question: str, option: str) -> None:
    """An empty option asks the question again."""
    seat = Seat(visit)
    seat.progress.advice[question], seat.tab.on_desk = option, ""
    visit.focus("adviser-now")


def _context(visit: Visit) -> dict[str, Any]:
    seat = Seat(visit)
    step = seat.step

    def words(name: str) -> str:
        return seat.facts.say(f"lessons.{step.key}.{name}", target=[sides_of(goal)[2] for goal in step.goal])

    def paragraphs(name: str) -> Markup:
        return prose(words(name), seat.tab.term)

    if step.goal and visit.desk.past:
        visit.announce(say("learn.met") if seat.met else listed(check.text for check in seat.checks))
    return {
        "seat": seat,
        "course": course(),
        "shown": Parts(seat),
        "words": words,
        "paragraphs": paragraphs,
        "questions": questions(seat.progress.advice),
    }


def _read_link(visit: Visit, parameters: links.Parameters) -> None:
    tab = visit.local(LearnTab)
    if lesson := _counted(parameters, "lesson", len(course())):
        tab.lesson, tab.step = lesson, 0
        tab.step = _counted(parameters, "step", len(course()[lesson - 1].steps))


def _counted(parameters: links.Parameters, name: str, last: int) -> int:
    """A number from 1 to `last`, or 0 where the link has none."""
    return int(links.choice(parameters, name, map(str, range(1, last + 1)), "") or 0)


def _write_link(visit: Visit) -> links.Pairs:
    tab = visit.local(LearnTab)
    return [("lesson", str(tab.lesson)), ("step", str(tab.step))]


PAGE = Page("learn", _context, _read_link, _write_link, desk=DESK, coverable=False)
