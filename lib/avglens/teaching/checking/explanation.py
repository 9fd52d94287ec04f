"""One slip, as it is told to the reader."""

from dataclasses import dataclass, field
from typing import NamedTuple

from avglens.locales import Message, say
from avglens.teaching.checking.arithmetic import Route
from avglens.teaching.checking.libraries import LibraryCall, calls_behind
from avglens.teaching.checking.slips.case import Case, Guess, Place
from avglens.teaching.lessons.course import course

# The lesson that teaches a slip's code. Any other slip gets the lesson of the figure's own row.
_LESSONS = {
    "f1_of_averages": "f1",
    "swapped_arguments": "label",
    "transposed_grid": "samples",
    "absent_classes": "zero",
    "true_classes_only": "macro",
    "zero_division": "zero",
    "predicted_as_support": "label",
    "mean_of_p_and_r": "label",
    "true_negatives": "cells",
    "miscounted": "cells",
}
_NO_LESSON = (
    "rounded_early",
    "arithmetic",
    "batch_mean",
    "ignored_label",
    "other_cut",
    "classes_as_binary",
    "entities",
)
# Forms with a plainer title than their code's.
_TITLES = {"divisor": "divisor", "no_divisor": "divisor", "by_predicted": "by_predicted"} | {
    "term": "term",
    "some_term": "term",
    "weight": "weight",
    "swapped_matrix": "swapped_matrix",
}


class Slip(NamedTuple):
    """What the typed working itself shows to be wrong."""

    code: str
    form: str
    values: dict[str, object]
    place: Place | None = None


@dataclass(frozen=True)
class Explanation:
    code: str
    form: str  # which way of making that slip
    route: Route
    may_be_chance: bool
    _reason: Message = field(repr=False)
    lesson: str = ""  # a lesson's name in course.toml
    from_working: bool = False  # whether the typed sum or steps show it; otherwise only the number fits
    place: Place | None = None  # the cells to look at again
    libraries: tuple[LibraryCall, ...] = ()  # those that behave so
    others: tuple["Explanation", ...] = ()  # less likely forms of the same slip that fit too

    @classmethod
    def of_guess(cls, case: Case, guess: Guess, may_be_chance: bool, from_working: bool = False) -> "Explanation":
        route = Route.of(guess.method, case.typed.decimals)
        reason = Message("check.shows" if from_working and not may_be_chance else "check.gives", slip=guess.reason)
        libraries = () if from_working else calls_behind(case, guess)
        lesson = _lesson(case, guess.code, guess.form)
        return cls(guess.code, guess.form, route, may_be_chance, reason, lesson, from_working, guess.place, libraries)

    @classmethod
    def of_slip(cls, case: Case, slip: Slip, route: Route) -> "Explanation":
        reason = Message(f"check.seen.{slip.form}", **slip.values)
        return cls(slip.code, slip.form, route, False, reason, _lesson(case, slip.code, slip.form), True, slip.place)

    @property
    def title(self) -> str:
        return say(f"check.title.{_TITLES.get(self.form, self.code)}")

    @property
    def reason(self) -> str:
        return str(self._reason)

    @property
    def method(self) -> Message | None:
        """How the slip is made, without what was typed. None where the reason and route quote the typed sum."""
        method = self._reason.values.get("slip")
        return method if isinstance(method, Message) else None

    @property
    def lesson_number(self) -> int:
        """As `/learn?lesson=` takes it; 0 where no lesson teaches this."""
        return next((lesson.number for lesson in course() if lesson.name == self.lesson), 0)

    @property
    def names_figure(self) -> bool:
        """Whether the reason says which of the report's figures has the value that was typed."""
        return self.form == "figure"

    @property
    def text(self) -> str:
        """The reason, and the warning where the match may be chance."""
        return say("check.with_chance", reason=self.reason) if self.may_be_chance else self.reason


def _lesson(case: Case, code: str, form: str) -> str:
    if form == "swapped_matrix":
        return "matrix"
    if code in _NO_LESSON:
        return ""
    figure = case.figure
    own = "shapes" if figure.is_standalone else "label" if figure.is_count else case.row
    return _LESSONS.get(code, "samples" if own == "sample" else own)
