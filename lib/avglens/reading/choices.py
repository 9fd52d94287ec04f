"""What a reader is shown of a read: its controls, its first rows, and why it stopped."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from avglens.errors import InputError
from avglens.locales import Message, listed, say

Progress = Callable[[float], object]


class Some:
    """The first few of some names, as a list in the reader's language."""

    def __init__(self, names: Iterable[object], most: int = 8) -> None:
        first = [str(name)[:60] for name in islice(names, most + 1)]
        self.names, self.more = first[:most], len(first) > most

    def __str__(self) -> str:
        return say("common.comma").join([*self.names, "…"]) if self.more else listed(self.names)


class Option(NamedTuple):
    value: Any
    text: str


class Preview(NamedTuple):
    """The first rows of one input, as text."""

    source: object
    columns: list[str]
    rows: list[list[str]]

    @property
    def name(self) -> str:
        return str(self.source)


@dataclass(frozen=True)
class Choice:
    """One control. No options means any number. While it is open, `value` is None."""

    keyword: str
    value: Any
    _title: Message
    _options: Mapping[Any, object]

    @property
    def title(self) -> str:
        return str(self._title)

    @property
    def options(self) -> list[Option]:
        return [Option(value, str(text)) for value, text in self._options.items()]


class Unread(InputError):
    """A refusal, with what had been seen and decided by then: another choice may be the way out."""

    def __init__(self, key: str, choices: Iterable[Choice], previews: Iterable[Preview], /, **values: object) -> None:
        super().__init__(key, **values)
        self.choices, self.previews = list(choices), list(previews)


class OneSide(Unread):
    """The input is sound, but holds only the truth or only the predictions."""


class Question(Unread):
    """The input can be read in several ways. Read it again with `choice.keyword` set to an option's value."""

    def __init__(self, choice: Choice, cause: Message, choices: Iterable[Choice], previews: Iterable[Preview]) -> None:
        answers = ", ".join(f"{choice.keyword}={option!r}" for option in list(choice._options)[:12])
        super().__init__("reading.question", choices, previews, cause=cause, answers=answers)
        self.choice = choice

    @property
    def cause(self) -> str:
        """The question without the hint for Python users."""
        return str(self.values["cause"])
