"""The exercise that a tab is at."""

from typing import ClassVar

import msgspec

from avglens.teaching.exercises import LEVELS, Exercise, Seed


class Attempt(msgspec.Struct, omit_defaults=True):
    seed: Seed
    typed: str | None = None
    hints: int = 0
    solved: bool = False  # whether the solution shows


class PracticeTab(msgspec.Struct, omit_defaults=True):
    key: ClassVar[str] = "PracticeTab"
    topic: str = ""  # "" favours the weakest
    level: int = LEVELS[0]
    attempt: Attempt | None = None
    resetting: bool = False  # whether the tally asks before it is cleared


def hints_of(exercise: Exercise) -> list[str]:
    """Without the last, which is the answer."""
    return exercise.hints[:-1]
