"""Which exercises a worksheet holds, and what is printed of each."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

from avglens.errors import InputError
from avglens.locales import say
from avglens.metrics import Matrix
from avglens.teaching.exercises import TOPICS, Exercise, seed_for
from avglens.teaching.naming import Names

MAX_TOPICS = 8  # what fits on a page
MAX_VARIANTS = 60
MAX_SET = 999_999
# Stored links and printed keys depend on these two, so they stay even if the limits above change.
FIRST_HASHED_SET = 10_000
_SEEDS_A_SET = 100

_LARGEST_DENOMINATOR = 999


class Table(NamedTuple):
    sides: tuple[str, ...]  # headings that share the columns equally
    columns: list[str]
    rows: list[tuple[str, list[str]]]


class Item:
    """An exercise as it is printed."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.names = Names(exercise.report)
        self.derivation = self.names.report[exercise.figure]

    @property
    def answer(self) -> str:
        """`3`, `1/2 = 0.50` or `5/12 ≈ 0.42`. Counts can give a fraction too long to be of use: `≈ 0.69`."""
        exact, printed = self.derivation.exact, self.names.report.printed(self.derivation.id)
        if exact is None or exact.denominator == 1:
            return printed
        if self.exercise.dataset.counts and exact.denominator > _LARGEST_DENOMINATOR:
            return f"≈ {printed}"
        return f"{exact} {'≈' if 100 % exact.denominator else '='} {printed}"

    @property
    def table(self) -> Table:
        dataset, labels = self.exercise.dataset, list(self.names.columns)
        if counts := dataset.counts:
            cells = [[str(int(count)) for count in row] for row in counts.written(len(labels))]
            if not isinstance(counts, Matrix):
                return Table((), ["TP", "FP", "FN"], list(zip(labels, cells, strict=True)))
            down, across = ("true", "pred") if counts.rows == "true" else ("pred", "true")
            heads = [[say(f"exercise.class.{side}", name=name) for name in labels] for side in (down, across)]
            return Table((), heads[1], list(zip(heads[0], cells, strict=True)))
        sides = {"y_true": dataset.true.tolist(), "y_pred": dataset.pred.tolist()}
        if self.exercise.topic == "sets":
            sets = [[_as_set(labels, row) for row in pair] for pair in zip(*sides.values(), strict=True)]
            return Table((), list(sides), list(zip(self.names.rows, sets, strict=True)))
        if dataset.multilabel:
            bits = [[str(int(bit)) for bit in true + pred] for true, pred in zip(*sides.values(), strict=True)]
            return Table(tuple(sides), labels * 2, list(zip(self.names.rows, bits, strict=True)))
        numbers = [str(row + 1) for row in range(dataset.n_samples)]
        return Table((), numbers, [(side, [labels[at] for at in classes]) for side, classes in sides.items()])


def _as_set(labels: list[str], row: list[bool]) -> str:
    return "{" + say("common.comma").join(compress(labels, row)) + "}"


@dataclass(frozen=True)
class Worksheet:
    """An exercise depends only on its set, level, variant and topic. A student's sheet prints all but the set."""

    topics: Sequence[str]
    level: int
    variants: int
    set_number: int

    def __post_init__(self) -> None:
        if not self.topics:
            raise InputError("worksheet.error.topics")
        if len(self.topics) > MAX_TOPICS:
            raise InputError("worksheet.error.many_topics", most=MAX_TOPICS)
        if not 1 <= self.variants <= MAX_VARIANTS:
            raise InputError("worksheet.error.variants", most=MAX_VARIANTS)
        if not 1 <= self.set_number <= MAX_SET:
            raise InputError("worksheet.error.set", most=MAX_SET)

    def items(self, variant: int) -> list[Item]:
        """Variants count from 1."""
        seeds = {seed_for(topic, self.level, self._draw(variant, topic)) for topic in self.topics}
        return sorted((Item(Exercise(seed)) for seed in seeds), key=lambda item: TOPICS.index(item.exercise.topic))

    def _draw(self, variant: int, topic: str) -> int:
        """Hashed, so that a seed shown in class leads neither to the set nor to its other exercises."""
        if self.set_number < FIRST_HASHED_SET:
            return self.set_number * _SEEDS_A_SET + variant
        digest = hashlib.sha256(f"avglens {self.set_number} {self.level} {variant} {topic}".encode()).digest()
        return int.from_bytes(digest[:3], "big")
