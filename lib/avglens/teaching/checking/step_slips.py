"""Name the slip in one wrong step, from the other steps and from what each known slip would put there."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from avglens.locales import Message
from avglens.metrics import Outcomes
from avglens.teaching.checking.arithmetic import Mean, Method, Route, Written
from avglens.teaching.checking.blanks import Blank
from avglens.teaching.checking.calculation import Calculation, mean_of
from avglens.teaching.checking.differences import divisor_slip
from avglens.teaching.checking.explanation import Explanation
from avglens.teaching.checking.expression import number
from avglens.teaching.checking.lining_up import is_written_as
from avglens.teaching.checking.names import FigureName
from avglens.teaching.checking.searching import SURE, UNKNOWN, chance_of
from avglens.teaching.checking.slips import guesses_for
from avglens.teaching.checking.slips.averaging import named_divisors
from avglens.teaching.checking.slips.case import OCCASIONAL, Case, Guess
from avglens.teaching.checking.terms import typed_mean
from avglens.teaching.checking.typed import Typed

# How far right steps narrow down the causes of a wrong one.
_NARROWED = 10


class Filled(NamedTuple):
    blank: Blank
    position: int  # of its group
    number: Typed
    is_right: bool


def step_slip(case: Case, step: Filled, filled: list[Filled]) -> Explanation | None:
    """For a count, a score or a weight. None where it looks like a plain miscount."""
    is_count = step.blank.kind in Outcomes._fields
    alike = [other for other in filled if other.blank.kind in (Outcomes._fields if is_count else [step.blank.kind])]
    ranked = []
    for guess in guesses_for(case, programs=False):
        if guess.code == "miscounted" or (is_count and guess.form == "figure") or not _gives(case, guess.method, step):
            continue
        if step.blank.kind == "weight" and not _keeps_scores(case, guess.method):
            continue
        explained = sum(not other.is_right and _gives(case, guess.method, other) for other in alike)
        is_consistent = all(_gives(case, guess.method, other) for other in alike if other.is_right)
        if explained > 1 or (guess.likelihood >= OCCASIONAL and (is_consistent or not is_count)):
            ranked.append(((explained, is_consistent), guess.likelihood, guess))
    if not ranked:
        return None
    evidence, likelihood, guess = max(ranked, key=lambda entry: entry[:2])
    arithmetic = guess.method.arithmetic()
    rivals = sum(each for same, each, other in ranked if same == evidence and other.method.arithmetic() != arithmetic)
    guess = _for_one_group(case, guess, step)
    counts = [other for other in filled if other.position == step.position and other.blank.kind in Outcomes._fields]
    counted_rightly = len(counts) == len(case.right.formula.counted) and all(other.is_right for other in counts)
    right = _value_at(case, case.right, step) or 0
    unknown = UNKNOWN * chance_of(step.number, right, step.blank.kind != "score") / _NARROWED ** (2 * counted_rightly)
    # A slip that gives several wrong steps is no accident, but another may give them too.
    doubt = rivals + (0 if evidence[0] > 1 else unknown)
    is_sure = likelihood / (likelihood + doubt) >= SURE or _is_spelt_out(case, guess, step)
    explanation = Explanation.of_guess(case, guess, not is_sure, from_working=True)
    return replace(explanation, route=Route.of(Written(step.number.value)))


def credit_from(case: Case, filled: list[Filled]) -> Callable[[Guess], float]:
    """For the result after steps that are all right: a slip has to leave those steps as they are."""
    scored = {step.position for step in filled if step.blank.kind == "score"}

    def credit(guess: Guess) -> float:
        mean = mean_of(guess.method)
        if not filled or mean is None or guess.code == "rounded_early":
            return 1
        if len(mean.scores) == len(case.right.counts):
            known = [step for step in filled if _value_at(case, guess.method, step) is not None]
            if not all(_gives(case, guess.method, step) for step in known):
                return 0
        elif not np.isin(mean.scores, case.right.scores).all():
            return 1 / _NARROWED if scored else 1
        return _NARROWED if len(scored) == len(case.right.counts) else 1

    return credit


def second_slip(case: Case, own: Mean) -> Explanation | None:
    """For a result that does not follow from the reader's own scores, unless they are divided by something else."""
    total = replace(own, divisor=1).value
    typed = case.typed.working and typed_mean(case.typed.working)
    divisors = [number(divisor) for divisor in (*named_divisors(case).values(), 1)]
    for divisor in [typed.divisor] if typed else divisors:
        if divisor.value and total and case.typed.fits(total / divisor.value):
            return Explanation.of_slip(case, divisor_slip(case, divisor), Route.of(Written(case.typed.value)))
    return None


def _keeps_scores(case: Case, method: Method) -> bool:
    mean = mean_of(method)
    return mean is not None and np.array_equal(mean.scores, case.right.scores, equal_nan=True)


def _gives(case: Case, method: Method, step: Filled) -> bool:
    value, mean = _value_at(case, method, step), mean_of(method)
    if value is None or mean is None:
        return False
    as_share = step.blank.kind == "weight" and mean.weights.any() and step.number.fits(value / mean.weights.sum())
    return bool(step.number.fits(value) or as_share)


def _value_at(case: Case, method: Method, step: Filled) -> float | None:
    """What the method has in that step; None if it has no such step."""
    mean, kind = mean_of(method), step.blank.kind
    if mean is None or len(mean.scores) != len(case.right.counts):
        return None
    if kind not in Outcomes._fields:
        return float((mean.scores if kind == "score" else mean.weights)[step.position])
    return (
        float(method.counts[step.position, Outcomes._fields.index(kind)]) if isinstance(method, Calculation) else None
    )


def _for_one_group(case: Case, guess: Guess, step: Filled) -> Guess:
    """A score that is another metric's is named for its own label or sample."""
    name = guess.reason.values.get("name")
    if not isinstance(name, FigureName) or step.blank.kind != "score" or guess.regroups:
        return guess
    own = FigureName(case.report, step.blank.grouping, name.metric, step.blank.at)
    return guess._replace(reason=Message(guess.reason.key, name=own))


def _is_spelt_out(case: Case, guess: Guess, step: Filled) -> bool:
    """Whether the step is typed as that slip's own arithmetic, such as `(1 + 1/3) / 2`."""
    working = step.number.working
    if working is None or not step.number.is_sum:
        return False
    if isinstance(guess.method, Calculation):
        return is_written_as(guess.method.only([step.position]), working)
    mean = typed_mean(working)
    return guess.code == "mean_of_p_and_r" and mean is not None and len(mean.terms) == mean.divisor.exact == 2
