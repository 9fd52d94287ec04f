"""Judge one typed figure, and name the slips that would give it."""

from dataclasses import dataclass, field, replace
from typing import Literal

from avglens.errors import InputError
from avglens.locales import Message, say
from avglens.metrics import Report
from avglens.teaching.checking.arithmetic import Route
from avglens.teaching.checking.calculation import calculation_of
from avglens.teaching.checking.slips import SLIPS
from avglens.teaching.checking.slips.case import Case
from avglens.teaching.checking.typed import FLOAT_NOISE, Typed, read_number

# Numbers copied from PyTorch or Keras are single precision: their digits past the seventh are noise.
_SINGLE_PRECISION = 2e-7
_CHANCE = 0.05


@dataclass(frozen=True)
class Explanation:
    code: str
    route: Route
    may_be_chance: bool
    _reason: Message = field(repr=False)
    others: tuple["Explanation", ...] = ()  # less likely forms of the same slip that fit too

    @property
    def title(self) -> str:
        return say(f"check.title.{self.code}")

    @property
    def reason(self) -> str:
        return str(self._reason)

    @property
    def names_figure(self) -> bool:
        """Whether the reason says which of the report's figures has the value that was typed."""
        return self._reason.key == "check.slip.figure"

    @property
    def text(self) -> str:
        """The reason, and the warning where the match may be chance."""
        return say("check.with_chance", reason=self.reason) if self.may_be_chance else self.reason


@dataclass(frozen=True)
class Verdict:
    status: Literal["right", "wrong", "unreadable"]
    route: Route  # the right one
    _message: Message | InputError = field(repr=False)
    explanations: list[Explanation] = field(default_factory=list)  # one for each slip that fits, likeliest first

    @property
    def text(self) -> str:
        """What to tell the reader first. It never gives the answer away."""
        return str(self._message)


def check(report: Report, figure: str, typed: str | float) -> Verdict:
    """Judge a hand calculation of one figure at the precision typed.

    >>> from avglens import explain
    >>> verdict = check(explain([0, 0, 1, 2], [0, 1, 1, 1]), "macro.f1", "0.4706")
    >>> verdict.status, verdict.explanations[0].code
    ('wrong', 'f1_of_averages')
    """
    derivation = report[figure]
    try:
        number = read_number(str(typed), near=derivation.value)
    except InputError as error:
        return Verdict("unreadable", Route.of(calculation_of(derivation)), error)
    case = Case(report, derivation, number)
    route = Route.of(case.right, number.decimals)
    if number.fits(derivation.value):
        return Verdict("right", route, Message("check.verdict.right"))
    explanations = _explanations(case)
    return Verdict("wrong", route, Message(f"check.verdict.{_kind_of_miss(case, bool(explanations))}"), explanations)


def _explanations(case: Case) -> list[Explanation]:
    typed, right = case.typed, case.figure.value
    noise = _SINGLE_PRECISION if (typed.places or 0) > 6 and not case.figure.is_count else FLOAT_NOISE
    guesses = [(slip.__name__, guess) for slip in SLIPS for guess in slip(case)]
    found: dict[str, dict[str, Explanation]] = {}
    tried = 0
    for code, guess in sorted(guesses, key=lambda pair: -pair[1].likelihood):
        tried += guess.among
        # A slip that changes nothing on this data explains nothing.
        if typed.fits(guess.method.value, noise) and not Typed(right, None).fits(guess.method.value):
            route = Route.of(guess.method, typed.decimals)
            explanation = Explanation(code, route, _may_be_chance(case, tried), guess.reason)
            found.setdefault(code, {}).setdefault(str(route), explanation)
    return [replace(first, others=tuple(rest)) for first, *rest in (forms.values() for forms in found.values())]


def _may_be_chance(case: Case, tried: int) -> bool:
    """On two decimals always; on more, where so many guesses came first that one was likely to fit."""
    decimals = case.typed.decimals
    return decimals is not None and not case.figure.is_count and (decimals <= 2 or tried / 10**decimals > _CHANCE)


def _kind_of_miss(case: Case, explained: bool) -> str:
    typed, right = case.typed, case.figure.value
    if not case.figure.is_count:
        if typed.decimals == 1 and abs(typed.value - right) <= 0.05 + FLOAT_NOISE:
            return "few_digits"
        if typed.value > 1 and abs(typed.value - 100 * right) <= 0.5:
            return "percent"
    return "explained" if explained else "unexplained"
