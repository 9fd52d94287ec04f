"""Judge one typed figure: first by the working that it shows, then by its value."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from avglens.errors import InputError
from avglens.locales import Message, listed
from avglens.metrics import Derivation, Report
from avglens.teaching.checking.arithmetic import Route, Written, written
from avglens.teaching.checking.calculation import calculation_of
from avglens.teaching.checking.explanation import Explanation, Slip
from avglens.teaching.checking.expression import FLOAT_NOISE
from avglens.teaching.checking.libraries import sources
from avglens.teaching.checking.lining_up import LinedUp, line_up
from avglens.teaching.checking.scores import scores_for
from avglens.teaching.checking.searching import search
from avglens.teaching.checking.slips.averaging import named_divisors
from avglens.teaching.checking.slips.case import Case, Guess, Place
from avglens.teaching.checking.terms import lacks_brackets
from avglens.teaching.checking.typed import Typed, read_number

Status = Literal["right", "wrong", "unreadable"]


@dataclass(frozen=True)
class Verdict:
    status: Status
    route: Route  # the right one
    message: Message | InputError = field(repr=False)
    explanations: list[Explanation] = field(default_factory=list)  # one for each slip that fits, likeliest first
    told: int = 0  # how many of them are worth saying: those that the working shows, the likeliest, or none
    is_prompt: bool = False  # whether it only asks for the answer in another form, which is not a miss
    in_sklearn: bool = True  # whether scikit-learn has the figure

    @property
    def text(self) -> str:
        """What to tell the reader first. It never gives the answer away."""
        return str(self.message)

    @property
    def is_sure(self) -> bool:
        """Whether it names a slip that is not likely to be chance."""
        return bool(self.told) and not self.explanations[0].may_be_chance

    @property
    def places(self) -> list[Place]:
        """The cells to look at again."""
        return [each.place for each in self.explanations[: self.told] if each.place]

    @property
    def folded(self) -> list[Explanation]:
        """Every other slip or form of a slip that fits."""
        return [*self.explanations[self.told :], *(other for each in self.explanations for other in each.others)]


def check(
    report: Report, figure: str, typed: str | float, *, scores: Any = None, source: str = "", programs: bool = True
) -> Verdict:
    """Judge a hand calculation of one figure at the precision typed.

    `scores` are those that the predictions were made from. `source` is where the number came from: "hand", or a
    library such as "keras". With `programs=False`, slips that only a program makes are not offered.

    >>> from avglens import explain
    >>> verdict = check(explain([0, 0, 1, 2], [0, 1, 1, 1]), "macro.f1", "0.4706")
    >>> verdict.status, verdict.explanations[0].code
    ('wrong', 'f1_of_averages')
    """
    derivation = report[figure]
    if source and source not in sources():
        raise InputError("check.source", source=repr(source), sources=listed(sources()))
    by_column = None if scores is None else scores_for(report.dataset, scores)
    try:
        number = read_number(str(typed), derivation.value, derivation.is_count)
    except InputError as error:
        return Verdict("unreadable", Route.of(calculation_of(derivation)), error, is_prompt=True)
    return judge(Case(report, derivation, number, by_column, source, programs))


def mark(report: Report, derivation: Derivation, typed: str) -> Status:
    """Without the search for slips. Whatever a verdict would only prompt about is unreadable here."""
    try:
        case = Case(report, derivation, read_number(typed, derivation.value, derivation.is_count))
    except InputError:
        return "unreadable"
    lined_up = line_up(case) if case.typed.is_sum else None
    return "right" if _is_right(case, lined_up) else "unreadable" if _prompt(case, lined_up) else "wrong"


def judge(case: Case, credit: Callable[[Guess], float] = lambda guess: 1) -> Verdict:
    """`credit` is for `search`."""
    typed = case.typed

    def verdict(status: Status, key: str, explanations: list[Explanation], told: int, prompt: bool = False) -> Verdict:
        route, message = Route.of(case.right, typed.decimals), Message(f"check.verdict.{key}")
        return Verdict(status, route, message, explanations, told, prompt, case.in_sklearn)

    lined_up = line_up(case)
    if _is_right(case, lined_up):
        return verdict("right", _how_right(case, lined_up), [], 0)
    if key := _prompt(case, lined_up):
        return verdict("wrong", key, [], 0, prompt=True)
    if lined_up and (seen := lined_up.explanations):
        key = "may_be" if seen[0].may_be_chance else "seen" if lined_up.told == 1 else "seen_several"
        return verdict("wrong", key, seen, lined_up.told)
    if seen := _arithmetic_slip(case):
        return verdict("wrong", "seen", seen, 1)
    explanations, is_likely = search(case, credit)
    if not is_likely:
        return verdict("wrong", "cannot_tell" if explanations else "unexplained", explanations, 0)
    return verdict("wrong", "may_be" if explanations[0].may_be_chance else "explained", explanations, 1)


def _is_right(case: Case, lined_up: LinedUp | None) -> bool:
    typed, right = case.typed, case.figure.value
    working = Typed.of(typed.working) if typed.working else typed
    if Typed(typed.value, None).fits(right):
        return True
    # A sum with a slip in it can still round to the right number.
    if lined_up and lined_up.is_clear and typed.is_sum and typed.fits(working.value):
        return False
    working_is_right = working.fits(right) or (lined_up is not None and not lined_up.explanations)
    return typed.fits(right) or (not case.figure.is_count and working_is_right and typed.fits(working.value))


def _how_right(case: Case, lined_up: LinedUp | None) -> str:
    typed, right = case.typed, case.figure.value
    if lined_up and lined_up.explanations and typed.working and not typed.fits(typed.working.value):
        return "right" if Typed.of(typed.working).fits(right) else "right_result"
    return "right" if typed._replace(slack=0).fits(right) else "right_rounded"


def _prompt(case: Case, lined_up: LinedUp | None) -> str:
    typed = case.typed
    if case.figure.is_count:
        return ""
    if typed.decimals == 1 and abs(typed.value - case.figure.value) <= 0.05 + FLOAT_NOISE:
        return "few_digits"
    if lined_up and [explanation.form for explanation in lined_up.explanations] == ["one_decimal"]:
        return "few_digits"
    if lacks_brackets(typed.working, case.figure.value, case.figure.is_mean):
        return "brackets"
    return "percent" if 1 < typed.value <= 100 and _reads_as_percent(case) else ""


def _reads_as_percent(case: Case) -> bool:
    """A sum of scores with too small a divisor is above 1 too."""
    figure, typed = case.figure, case.typed
    if abs(typed.value - 100 * figure.value) <= 0.5:
        return True
    if typed.working and not typed.fits(100 * typed.working.value):
        return False
    if not figure.is_mean:
        return True
    total = figure.value * case.total_weight
    return not any(typed.fits(total / divisor) for divisor in (1, *named_divisors(case).values()))


def _arithmetic_slip(case: Case) -> list[Explanation]:
    """In a chain whose sum is right and whose last part is not."""
    typed, working = case.typed, case.typed.working
    if working is None or typed.fits(working.value) or not Typed.of(working).fits(case.figure.value):
        return []
    slip = Slip("arithmetic", "arithmetic", {"typed": written(typed.value, 12)})
    return [Explanation.of_slip(case, slip, Route.of(Written(typed.value)))]
