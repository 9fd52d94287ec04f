"""Every sentence a user reads. The key `area.name` is `name` in `<language>/<area>.toml`."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
LANGUAGES = {"en": "English", "zh": "中文"}

_language = ContextVar("language", default="en")
language = _language.get


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


def known_language(tags: Iterable[str]) -> str:
    """The first of these language tags that avglens speaks, as its code; "" if there is none."""
    return next((code for tag in tags if (code := tag[:2].lower()) in LANGUAGES), "")


def say(key: str, /, **values: object) -> str:
    """The message as plain text. With `count=1`, a sibling key ending in `_one` wins where the language has it."""
    code = language()
    message = _message(code, key, "count" in values and values["count"] == 1)
    return message.format_map(values)


class Message:
    """A message that is put into words only when read, so that a kept result follows the reader's language."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def __str__(self) -> str:
        return say(self.key, **self.values)


def listed(items: Iterable[object]) -> str:
    """`a, b and c`."""
    *first, last = [str(item) for item in items] or [""]
    return say("common.and", first=say("common.comma").join(first), last=last) if first else last


def first_few(names: Sequence[str], most: int) -> list[str]:
    """With … in place of the rest."""
    return list(names) if len(names) <= most else [*names[:most], "…"]


@cache
def catalogue(code: str, area: str) -> dict[str, str]:
    return dict(_flatten(area, tomllib.loads((FOLDER / code / f"{area}.toml").read_text(encoding="utf-8"))))


@cache
def _message(code: str, key: str, singular: bool) -> str:
    messages = catalogue(code, key.partition(".")[0])
    return messages.get(f"{key}_one", messages[key]) if singular else messages[key]


def _flatten(prefix: str, table: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name, entry in table.items():
        if isinstance(entry, dict):
            yield from _flatten(f"{prefix}.{name}", entry)
        else:
            yield f"{prefix}.{name}", entry
