"""The lessons and their steps, read from course.toml. docs/lessons.md describes the fields."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

from avglens.locales import say

BoardPanel = Literal["report", "counts", "row_counts", "duel", "cells", "picture", "pictures", "bars", "working"]


class LessonStep(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Something to read, a prediction (`options`), a `goal`, a number to `work_out` or the questions of `advice`."""

    lesson: str
    name: str
    board: dict[str, str]  # a link's parameters
    parts: tuple[BoardPanel, ...]
    show: str = "micro.f1"
    lines: tuple[str, ...] = ("label", "accuracy", "micro", "macro", "weighted", "samples")
    metrics: tuple[str, ...] = ("precision", "recall", "f1", "support")
    edit: tuple[Literal["true", "pred", "pred2", "zero_division"], ...] = ()
    claims: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    answer: str = ""
    given: tuple[str, ...] = ("cells",)
    goal: tuple[str, ...] = ()
    flips: int | None = None
    solved: dict[str, str] = {}  # grids that meet the goal
    first: Literal["", "picture", "numbers"] = ""  # on a phone, where the words are not about the grids
    work_out: bool = False  # whether the student types the figure that is `show`
    marks: tuple[Literal["tp", "fp", "fn", "tn"], ...] = ()  # the cells of a matrix that are coloured for `show`
    advice: dict[str, dict[str, str]] = {}  # the board for each kind of data

    @property
    def key(self) -> str:
        return f"{self.lesson}.{self.name}"

    @property
    def is_task(self) -> bool:
        return bool(self.options or self.goal or self.work_out)

    def parameters(self, kind: str = "") -> dict[str, list[str]]:
        """The board as a link's parameters, named in the reader's language."""
        board = self.advice.get(kind, self.board)
        data = {name: [value] for name, value in board.items()}
        names = say(f"lessons.{self.lesson}.labels").split(",")
        if "true" not in board:
            return data | {"name": names}
        rows = board["true"].split(",")
        return data | {
            "name": names if board.get("kind") == "multiclass" else names[: len(rows[0])],
            "row": [say(f"lessons.{self.lesson}.row", number=number) for number in range(1, len(rows) + 1)],
        }


class Lesson(msgspec.Struct, frozen=True):
    number: int
    name: str
    steps: tuple[LessonStep, ...]


@cache
def course() -> tuple[Lesson, ...]:
    """A lesson's own fields are the defaults of its steps."""
    lessons = []
    data = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    for number, (lesson, defaults) in enumerate(data.items(), 1):
        own = defaults.pop("steps")
        steps = [defaults | fields | {"lesson": lesson, "name": name} for name, fields in own.items()]
        lessons.append(Lesson(number, lesson, msgspec.convert(steps, tuple[LessonStep, ...])))
    return tuple(lessons)
