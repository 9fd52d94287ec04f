"""Find the slips that give a number, and weigh each against its rivals and against chance."""

import math
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from avglens.teaching.checking.explanation import Explanation
from avglens.teaching.checking.expression import FLOAT_NOISE
from avglens.teaching.checking.libraries import HAND, LibraryCall, calls_behind
from avglens.teaching.checking.slips import guesses_for
from avglens.teaching.checking.slips.case import CLASSIC, Case, Guess
from avglens.teaching.checking.typed import Typed

# Numbers copied from PyTorch or Keras are single precision: their digits past the seventh are noise.
_SINGLE_PRECISION = 2e-7
# The likelihood of all the causes that no slip describes: about that of all the slips together.
UNKNOWN = 10 * CLASSIC
SURE = 0.9
_WORTH_SAYING = 0.25
# What a stated source does to a slip's likelihood.
_FITS_SOURCE, _SOME_LIBRARY, _AGAINST_SOURCE = 20, 2, 0.2


class Found(NamedTuple):
    explanations: list[Explanation]  # one for each slip, likeliest first
    is_likely: bool  # whether the first is worth saying


def search(case: Case, credit: Callable[[Guess], float] = lambda guess: 1) -> Found:
    """`credit` scales a guess's likelihood by what else is known."""
    typed = case.typed
    noise = _SINGLE_PRECISION if (typed.places or 0) > 6 and not case.figure.is_count else FLOAT_NOISE
    fitting = [
        guess._replace(likelihood=guess.likelihood * credit(guess) * _source_factor(case, guess))
        for guess in guesses_for(case)
        if typed.fits(guess.method.value, noise) and case.is_changed_by(guess) and credit(guess)
    ]
    fitting.sort(key=lambda guess: (_is_by_hand(case) and guess.by_program, -guess.likelihood))
    by_code: dict[str, dict[object, Guess]] = {}
    for guess in fitting:
        # Two libraries' rules can give the same arithmetic on this data.
        form = guess.form, guess.method.arithmetic(), calls_behind(case, guess)
        by_code.setdefault(guess.code, {}).setdefault(form, guess)
    leading = [next(iter(forms.values())) for forms in by_code.values()]
    unknown = UNKNOWN * chance_of(typed, case.figure.value, case.figure.is_count)
    few_digits = typed.decimals is not None and typed.decimals <= 2 and not case.figure.is_count
    explanations = []
    for forms in by_code.values():
        first, *rest = (
            Explanation.of_guess(
                case, guess, (few_digits and credit(guess) <= 1) or _share(guess, leading, unknown) < SURE
            )
            for guess in forms.values()
        )
        explanations.append(_with_others(first, rest))
    return Found(explanations, bool(leading) and _share(leading[0], leading, unknown) >= _WORTH_SAYING)


def chance_of(typed: Typed, right: float, is_count: bool) -> float:
    """How often a wrong answer is this number. On small data, many wrong ways end in one simple fraction."""
    if math.isnan(typed.value):
        return 0
    if is_count:
        return 0.15 / (1 + abs(typed.value - right))
    half = Fraction(0.5 * 10.0**-typed.places if typed.places else 0) + Fraction(FLOAT_NOISE)
    simplest = _least_denominator(Fraction(abs(typed.value)) - half, Fraction(abs(typed.value)) + half)
    return max(2 * float(half), 0.3 / max(2, simplest) ** 2)


def _least_denominator(low: Fraction, high: Fraction) -> int:
    """Of the fractions between the two, by their continued fractions."""
    before, last = 1, 0
    while math.ceil(low) > high:
        whole = math.floor(low)
        before, last = last, whole * last + before
        low, high = 1 / (high - whole), 1 / (low - whole)
    return math.ceil(low) * last + before


def _source_factor(case: Case, guess: Guess) -> float:
    if _is_by_hand(case):
        return _AGAINST_SOURCE if guess.by_program else 1
    libraries = [call.key for call in calls_behind(case, guess)]
    if case.source:
        return _FITS_SOURCE if case.source in libraries else _AGAINST_SOURCE
    return _SOME_LIBRARY if libraries else 1


def _is_by_hand(case: Case) -> bool:
    return case.source == HAND or (case.typed.is_sum and not case.source)


def _share(guess: Guess, leading: list[Guess], unknown: float) -> float:
    """Of all that gives the number. Another name for the same arithmetic is no rival."""
    arithmetic = guess.method.arithmetic()
    rivals = sum(other.likelihood for other in leading if other.method.arithmetic() != arithmetic)
    return guess.likelihood / (guess.likelihood + rivals + unknown)


def _with_others(first: Explanation, rest: list[Explanation]) -> Explanation:
    """Each route is told once, and each library once, whichever form it makes."""
    routes: dict[str, Explanation] = {}
    calls: dict[str, LibraryCall] = {}
    for form in (first, *rest):
        routes.setdefault(str(form.route), form)
        for call in form.libraries:
            calls.setdefault(call.key, call)
    return replace(first, libraries=tuple(calls.values()), others=tuple(routes.values())[1:])
