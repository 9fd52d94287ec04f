"""Which exercise comes next."""

import random
from collections.abc import Mapping
from typing import Annotated, NamedTuple

import msgspec

from avglens.errors import InputError
from avglens.locales import listed
from avglens.teaching.exercises.seeds import LEVELS, TOPICS, Seed, seed_of

_Count = Annotated[int, msgspec.Meta(ge=0)]
_VARIANTS = 40_000  # keeps seeds to six digits, short enough to read out


class Record(NamedTuple):
    """One topic's line in a tally."""

    right: _Count = 0
    wrong: _Count = 0

    def after(self, was_right: bool) -> "Record":
        return Record(self.right + was_right, self.wrong + (not was_right))

    @property
    def weakness(self) -> float:
        """The chance of a wrong answer next time, starting at one half."""
        return (self.wrong + 1) / (self.right + self.wrong + 2)


def next_topic(tally: Mapping[str, Record], rng: random.Random | None = None) -> str:
    """Any topic can come up, the weakest most often."""
    weights = [tally.get(topic, Record()).weakness ** 3 for topic in TOPICS]
    return (rng or random).choices(TOPICS, weights)[0]


def seed_for(topic: str, level: int, variant: int | None = None) -> Seed:
    """The seed of an exercise on this topic and level: the given variant, or any."""
    if topic not in TOPICS or level not in LEVELS:
        raise InputError("exercise.error.choice", topics=listed(TOPICS))
    return seed_of(topic, level, random.randrange(_VARIANTS) if variant is None else variant)
