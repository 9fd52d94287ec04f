"""Endless seeded exercises, small enough for pencil and paper."""

from avglens.teaching.exercises.choosing import Record, next_topic, seed_for
from avglens.teaching.exercises.exercise import Exercise
from avglens.teaching.exercises.seeds import LEVELS, TOPICS, Seed

__all__ = ["LEVELS", "TOPICS", "Exercise", "Record", "Seed", "next_topic", "seed_for"]
