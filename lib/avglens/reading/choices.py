"""Every decision that could be wrong: made by a keyword, by the evidence, or by asking."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from avglens.errors import InputError
from avglens.locales import listed, say

Progress = Callable[[float], object]

PER_FILE = ("encoding", "sheet", "delimiter", "skip_rows", "header", "last_row", "id_column")
KEYWORDS = (
    *PER_FILE,
    *(f"{side}_{keyword}" for side in ("true", "pred") for keyword in (*PER_FILE, "column")),
    *("swap", "layout", "blank_rows", "list_separator", "lists", "empty_cells", "spelling", "disjoint"),
    *(
        "join",
        "unmatched",
        "scores",
        "scale",
        "threshold",
        "positive",
        "orientation",
        "arguments",
        "padding",
        "digit_strings",
    ),
    *("sequences", "call", "call_order", "column_order", "compound_id", "weights", "missing"),
)
ASK: Any = object()
_EXAMPLES = 8


class Sentence:
    """Put into words only when read, so that it follows the reader's language."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key, self.values = f"reading.{key}", values

    def __str__(self) -> str:
        return say(self.key, **self.values)


class Some:
    """The first few of some names, as a list in the reader's language."""

    def __init__(self, names: Iterable[object]) -> None:
        self.names = [str(name)[:60] for name, _ in zip(names, range(_EXAMPLES + 1), strict=False)]

    def __str__(self) -> str:
        return listed(self.names) if len(self.names) <= _EXAMPLES else say("common.comma").join([*self.names[:-1], "…"])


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
    """One control. No options means any number. In a Question, `value` is None."""

    keyword: str
    value: Any
    _title: Sentence
    _options: Mapping[Any, object]

    @property
    def title(self) -> str:
        return str(self._title)

    @property
    def options(self) -> list[Option]:
        return [Option(value, str(text)) for value, text in self._options.items()]


class Unread(InputError):
    """A refusal, with what had been seen and decided by then: another choice may be the way out."""

    def __init__(self, key: str, reading: "Reading", /, **values: object) -> None:
        super().__init__(key, **values)
        self.choices, self.previews = list(reading.choices.values()), reading.previews


class Question(Unread):
    """The input can be read in several ways. Read it again with `choice.keyword` set to an option's value."""

    def __init__(self, choice: Choice, cause: Sentence, reading: "Reading") -> None:
        answers = ", ".join(f"{choice.keyword}={option!r}" for option in list(choice._options)[:12])
        super().__init__("reading.question", reading, cause=cause, answers=answers)
        self.choice = choice

    @property
    def cause(self) -> str:
        """The question without the hint for Python users."""
        return str(self.values["cause"])


class Reading:
    """One read: the keywords given, and the choices, notes and previews gathered on the way."""

    def __init__(self, keywords: dict[str, Any], progress: Progress | None) -> None:
        for keyword in keywords.keys() - KEYWORDS:
            raise InputError("reading.keyword", keyword=keyword)
        self.keywords = {keyword: value for keyword, value in keywords.items() if value is not None}
        self.choices: dict[str, Choice] = {}
        self.notes: list[Sentence] = []
        self.previews: list[Preview] = []
        self.arguments: dict[str, Any] = {}  # a Column for each keyword of classification_report that was found
        self.listed: list[list[str]] = []  # lists of class names that came with the labels
        self.quoted: set[tuple[str, str]] = set()  # the side and name of each list whose items are in quotes
        self.as_text = False  # whether classes that look like numbers sort as text
        self.ordered = True  # whether the truth is known to come first
        self.name: object = ""
        self.side = ""  # "true" or "pred" where there are two inputs
        self._progress, self._share = progress, 0.0

    def of(self, name: object, side: str) -> "Reading":
        """The same read, as one of its inputs sees it."""
        part = copy(self)
        part.name, part.side = name, side
        return part

    def advance(self, share: float) -> None:
        """Report how much of this input has been read."""
        if self._progress and share > self._share:
            self._share = share
            self._progress(0.9 * ((self.side == "pred") + min(share, 1)) / (2 if self.side else 1))

    def note(self, key: str, /, **values: object) -> None:
        self.notes.append(Sentence(f"note.{key}", name=self.name, **values))

    def given(self, topic: str, otherwise: Any = None) -> Any:
        return self.keywords.get(self._keyword(topic), self.keywords.get(topic, otherwise))

    def decide(self, topic: str, options: Iterable[Any], default: Any = ASK, /, **facts: object) -> Any:
        """`options` are values that the catalogue words, or a mapping from values to their text."""
        if not isinstance(options, Mapping):
            options = {value: Sentence(f"{topic}.{str(value).lower()}") for value in options}
        keyword, value = self._keyword(topic), self.given(topic, default)
        title = Sentence(f"{topic}.title")
        if keyword != topic:
            title = Sentence("in_file", title=title, name=self.name)
        if value is ASK or (options and value not in list(options)):
            cause = Sentence("not_an_option", title=title, value=repr(value))
            if value is ASK:
                cause = Sentence(f"{topic}.ask", name=self.name, **facts)
            raise Question(Choice(keyword, None, title, options), cause, self)
        self.choices[keyword] = Choice(keyword, value, title, options)
        return value

    def confirm(self, topic: str, value: str, cause: Sentence) -> None:
        """Stop at a likely mistake, unless the one other reading has been chosen."""
        choice = Choice(topic, None, Sentence(f"{topic}.title"), {value: Sentence(f"{topic}.{value}")})
        if self.given(topic) != value:
            raise Question(choice, cause, self)
        self.choices[topic] = replace(choice, value=value)

    def _keyword(self, topic: str) -> str:
        return f"{self.side}_{topic}" if self.side and topic in PER_FILE else topic
