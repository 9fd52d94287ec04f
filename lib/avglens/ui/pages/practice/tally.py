"""The student's record by topic. Only the first outcome of an exercise enters it."""

from typing import ClassVar

import msgspec

from avglens.teaching.exercises import TOPICS, Exercise, Record, Seed

_REMEMBERED = 1000  # every request carries them


class PracticeTally(msgspec.Struct, omit_defaults=True):
    key: ClassVar[str] = "PracticeTally"
    topics: dict[str, Record] = {}
    spent: list[Seed] = []  # the seeds that can no longer count, oldest first

    def record(self, topic: str) -> Record:
        return self.topics.get(topic, Record())

    def count(self, exercise: Exercise, was_right: bool) -> None:
        if exercise.seed not in self.spent:
            self.topics[exercise.topic] = self.record(exercise.topic).after(was_right)
            self.spend(exercise.seed)

    def spend(self, seed: Seed) -> None:
        if seed not in self.spent:
            self.spent = [*self.spent, seed][-_REMEMBERED:]

    @property
    def weakest(self) -> str:
        """Of the topics with a miss; "" if there is none."""
        missed = [topic for topic in TOPICS if self.record(topic).wrong]
        return max(missed, key=lambda topic: self.record(topic).weakness, default="")
