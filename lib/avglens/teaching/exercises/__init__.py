"""Endless seeded exercises, small enough for pencil and paper."""

from avglens.teaching.exercises.choosing import Record, next_topic, seed_for
from avglens.teaching.exercises.exercise import Exercise
from avglens.teaching.exercises.generating import LEVELS, TOPICS

__all__ = ["LEVELS", "TOPICS", "Exercise", "Record", "next_topic", "seed_for"]
