"""How much of a working shows while it is stepped through. Step 0 is the question alone."""

from collections.abc import Container
from typing import NamedTuple

from avglens.teaching.working import Working


class Revealed(NamedTuple):
    """What the picture shows."""

    groups: Container[int] | None = None  # those whose ratio shows; None for all
    weights: bool = True
    shares: bool = True


COMPLETE = Revealed()
COVERED = Revealed((), weights=False, shares=False)


class Reached(NamedTuple):
    paragraphs: int  # how many of the working's numbered parts show their sentence
    lines: int | None  # how many lines the last of them shows; None for all
    picture: Revealed


def last_step(working: Working) -> int:
    """The step at which everything shows."""
    return _steps_in_first_part(working) + len(working.steps) - 1


def reached(working: Working, step: int | None) -> Reached:
    """A mean's groups come one to a step; each later part of the working takes one."""
    first = _steps_in_first_part(working)
    if step is None or step >= last_step(working):
        return Reached(len(working.steps), None, COMPLETE)
    if step < first:
        return Reached(1, step, COVERED._replace(groups={group.at for group in working.shown[:step] if group}))
    paragraphs = step - first + 1
    kinds = {part.kind for part in working.steps[:paragraphs]}
    return Reached(paragraphs, None, Revealed(None if "ratio" in kinds else (), "mean" in kinds, shares=False))


def _steps_in_first_part(working: Working) -> int:
    return len(working.shown) if working.derivation.is_mean else 1
