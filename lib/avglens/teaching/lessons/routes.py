"""Short ways through the course. Links hold their names."""

from typing import NamedTuple

from avglens.teaching.lessons.course import Lesson, course


class LessonRoute(NamedTuple):
    lessons: tuple[str, ...]
    topic: str = ""  # of the exercises that follow it; "" is any


ROUTES = {
    "matrix": LessonRoute(("table", "matrix", "bars"), "matrix"),
    "multilabel": LessonRoute(("cells", "label", "macro", "weighted", "micro", "samples"), "sets"),
    "choosing": LessonRoute(("bars", "rare", "choose")),
}


def lessons_of(route: str) -> tuple[Lesson, ...]:
    """With no route, the whole course."""
    if route not in ROUTES:
        return course()
    named = {lesson.name: lesson for lesson in course()}
    return tuple(named[name] for name in ROUTES[route].lessons)
