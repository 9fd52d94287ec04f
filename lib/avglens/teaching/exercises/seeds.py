"""What a seed says of its exercise. Links store seeds, so none may change its meaning."""

import re

from avglens.errors import InputError
from avglens.locales import listed

Seed = int | str

LEVELS = (1, 2, 3)
MAX_SEED = 10**18
# These topics share out all the whole numbers, so each of the others has a letter before its number.
NUMBERED = ("counts", "label", "micro", "macro", "weighted", "samples", "zero_division", "multiclass")
_LETTERS = {"matrix": "m", "table": "t", "sets": "s"}
_LETTERED = {letter: topic for topic, letter in _LETTERS.items()}
TOPICS = (*NUMBERED, *_LETTERS)


def read_seed(seed: Seed) -> Seed:
    text = str(seed).strip()
    match = re.fullmatch(rf"([{''.join(_LETTERED)}]?)(\d{{1,19}})", text.lower())
    if not match or int(match[2]) > MAX_SEED:
        raise InputError("exercise.error.seed", seed=repr(text[:30]), limit=MAX_SEED, letters=listed(_LETTERED))
    return f"{match[1]}{int(match[2])}" if match[1] else int(match[2])


def topic_and_level(seed: Seed) -> tuple[str, int]:
    if isinstance(seed, str):
        return _LETTERED[seed[0]], LEVELS[int(seed[1:]) % len(LEVELS)]
    return NUMBERED[seed % len(NUMBERED)], LEVELS[seed // len(NUMBERED) % len(LEVELS)]


def seed_of(topic: str, level: int, variant: int) -> Seed:
    number = variant * len(LEVELS) + LEVELS.index(level)
    return f"{_LETTERS[topic]}{number}" if topic in _LETTERS else number * len(NUMBERED) + NUMBERED.index(topic)
