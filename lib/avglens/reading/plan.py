"""How the input is read, as one frozen value. `Plan.settle` alone decides whether to ask."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from typing import Any, Literal, NamedTuple

from avglens.errors import InputError
from avglens.locales import Message
from avglens.reading.choices import Choice, Preview, Progress, Question, Unread
from avglens.reading.limits import LIMITS


class Source(NamedTuple):
    """One input."""

    name: object
    side: str  # "true" for the first of two inputs and "pred" for the second; "" where there is one
    pasted: bool
    advance: Progress  # takes the share of this input that has been read, and raises if the read is cancelled
    use_arrow: bool = False

    @contextmanager
    def unpacking(self, errors: tuple[type[Exception], ...] = (Exception,)) -> Iterator[None]:
        """A broken file fails anywhere in the library that reads it, with errors of any kind."""
        try:
            yield
        except InputError:
            raise
        except errors:
            raise InputError("reading.damaged", name=self.name) from None


@dataclass(frozen=True)
class InputPlan:
    """The keywords that each input has for itself."""

    encoding: str = "utf_8"
    sheet: str = ""
    delimiter: str = "none"
    skip_rows: int = 0
    header: bool = True
    last_row: Literal["drop", "keep"] = "keep"
    id_column: str = "none"


@dataclass(frozen=True)
class Keywords:
    """The keywords of the whole read. A default holds where the input gives no reason to choose."""

    layout: Literal["samples", "pairs", "confusion", "counts"] = "samples"
    orientation: Literal["true_rows", "pred_rows"] = "true_rows"
    axes: Literal["position", "names"] = "names"
    blank_counts: Literal["zero"] = "zero"
    extra_column: int = 0
    total: int = 0
    merged_cells: Literal["each", "first"] = "first"
    swap: bool = False
    true_column: str = ""
    pred_column: str = ""
    call: int = 1
    call_order: Literal["names", "written"] = "written"
    blank_rows: Literal["skip", "keep"] = "keep"
    weights: bool = False
    compound_id: bool = False
    digit_strings: Literal["grid", "classes"] = "classes"
    list_separator: str = "none"
    sequences: bool = False
    lists: Literal["grid", "labels"] = "labels"
    join: Literal["id", "order"] = "order"
    repeated_ids: Literal["first", "last", "all"] = "first"
    unmatched: Literal["empty", "drop", "truth"] = "empty"
    padding: Literal["drop", "keep"] = "keep"
    missing: Literal["empty", "class"] = "class"
    empty_cells: Literal["drop", "empty"] = "empty"
    spelling: Literal["merge", "keep"] = "keep"
    disjoint: Literal["keep"] = "keep"
    column_order: Literal["sorted", "listed", "from_0", "from_1"] = "sorted"
    scores: Literal["argmax", "threshold"] = "threshold"
    scale: Literal["probability", "logit", "percent", "log"] = "probability"
    threshold: float = 0.5
    positive: str = ""
    arguments: Literal["apply", "ignore"] = "ignore"


_PER_INPUT = [field.name for field in fields(InputPlan)]
KEYWORDS = {field.name for field in fields(Keywords)} | {
    prefix + name for name in _PER_INPUT for prefix in ("", "true_", "pred_")
}


@dataclass(frozen=True, kw_only=True)
class Plan(Keywords):
    """Beside the keywords in force: those that the caller gave, and the account that the reader is shown."""

    given: Mapping[str, Any]
    first: InputPlan = InputPlan()
    second: InputPlan = InputPlan()
    choices: tuple[Choice, ...] = ()
    notes: tuple[Message, ...] = ()
    previews: tuple[Preview, ...] = ()

    def of(self, source: Source) -> InputPlan:
        return self.second if source.side == "pred" else self.first

    def answer(self, topic: str, source: Source | None = None) -> Any:
        """What the caller gave, or None."""
        return self.given.get(_keyword(topic, source), self.given.get(topic))

    def settle(
        self,
        topic: str,
        options: Iterable[Any],
        fits: Sequence[Any] = (),
        source: Source | None = None,
        /,
        ask: str = "ask",
        **facts: object,
    ) -> "Plan":
        """Take the caller's answer, or else the one option that fits the evidence, or else ask.

        `options` maps values to their text, or lists values that the catalogue words. `facts` fill in those sentences.
        """
        facts = {"name": source and source.name} | facts
        if not isinstance(options, Mapping):
            options = {value: Message(f"reading.{topic}.{str(value).lower()}", **facts) for value in options}
        keyword, title = _keyword(topic, source), Message(f"reading.{topic}.title")
        if keyword != topic:
            title = Message("reading.in_file", title=title, name=facts["name"])
        value = self.answer(topic, source)
        if value is None and len(fits) == 1:
            value = fits[0]
        if value is None or (options and value not in list(options)):
            cause = Message(f"reading.{topic}.{ask}", **facts)
            if value is not None:
                cause = Message("reading.not_an_option", title=title, value=repr(value))
            likeliest_first = {value: options[value] for value in [*fits, *options]}
            raise Question(Choice(keyword, None, title, likeliest_first), cause, self.choices, self.previews)
        change: dict[str, Any] = {topic: value}
        if source and topic in _PER_INPUT:
            change = {"second" if source.side == "pred" else "first": replace(self.of(source), **change)}
        others = [choice for choice in self.choices if choice.keyword != keyword]
        return replace(self, choices=(*others, Choice(keyword, value, title, options)), **change)

    def noting(self, key: str, /, **values: object) -> "Plan":
        return replace(self, notes=(*self.notes, Message(f"reading.note.{key}", **values)))

    @contextmanager
    def refusing(self) -> Iterator[None]:
        """Give a refusal the choices made so far."""
        try:
            yield
        except Unread:
            raise
        except RecursionError:
            raise Unread("reading.limit.nesting", self.choices, self.previews, limit=LIMITS["nesting"]) from None
        except InputError as error:
            raise Unread(error.key, self.choices, self.previews, **error.values) from None


def _keyword(topic: str, source: Source | None) -> str:
    return f"{source.side}_{topic}" if source and source.side and topic in _PER_INPUT else topic
