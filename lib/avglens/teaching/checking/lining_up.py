"""Line a typed sum up with the right working, and with each slip's, to see where it parts."""

from collections.abc import Iterator
from typing import NamedTuple

from avglens.teaching.checking.arithmetic import Method, Route, Written
from avglens.teaching.checking.calculation import MAX_GROUPS, Calculation, mean_of
from avglens.teaching.checking.differences import Differences, differences, ratio_slip
from avglens.teaching.checking.explanation import Explanation
from avglens.teaching.checking.expression import Expression
from avglens.teaching.checking.slips import guesses_for
from avglens.teaching.checking.slips.case import COMMON, OCCASIONAL, RARE, Case, Guess
from avglens.teaching.checking.terms import TypedMean, typed_mean
from avglens.teaching.checking.typed import Typed, read_number

# An account costs about 1 for each slip that it needs. See differences.py for the others.
_DROPS_OR_FILLS, _OTHER_METHOD = 0.9, 1.3
_TWO_SLIPS = 2.9
_MOST_SLIPS = 3
# The terms themselves show these better than a guess at the whole sum does.
_SEEN_IN_TERMS = ("rounded_early", "miscounted")


class Account(NamedTuple):
    """How a typed sum came about: by the right method or a guess's, with these differences."""

    guess: Guess | None
    differences: Differences

    @property
    def cost(self) -> float:
        if self.guess is None:
            return self.differences.cost
        about_zeros = self.guess.code in ("zero_division", "true_classes_only", "absent_classes")
        return (
            self.differences.cost + (_DROPS_OR_FILLS if about_zeros else _OTHER_METHOD) - self.guess.likelihood / 1000
        )


class LinedUp(NamedTuple):
    explanations: list[Explanation]  # none if the working is right
    told: int  # how many of them hold at once; the rest are rivals
    is_clear: bool  # whether it is wrong even if its value rounds to the right one


def line_up(case: Case) -> LinedUp | None:
    """None where the typed arithmetic does not show the way taken."""
    working = case.typed.working
    if working is None or case.figure.is_count:
        return None
    accounts = [account for account in _accounts(case, working) if _is_credible(account)]
    if not accounts:
        return None
    guess, found = min(accounts, key=lambda account: account.cost)
    route = Route.of(Written(working.value, working.text), case.typed.decimals)
    explanations = [Explanation.of_slip(case, slip, route) for slip in found.slips]
    if guess:
        # Beside a term that is off, or in a bare fraction that a miscount gives too, another method may fit by luck.
        doubtful = any(slip.code == "miscounted" for slip in found.slips) or found.is_doubtful
        explanations.insert(0, Explanation.of_guess(case, guess, doubtful, from_working=True))
    is_clear = len(explanations) == 1 and found.is_whole and explanations[0].code != "rounded_early"
    told = len(explanations)
    if found.is_doubtful:
        explanations += [Explanation.of_slip(case, slip, route) for slip in accounts[0].differences.slips]
    return LinedUp(explanations, told, is_clear)


def is_written_as(method: Method, working: Expression) -> bool:
    """Whether both are one division, with the same top and the same bottom."""
    is_one_ratio = isinstance(method, Written) or (isinstance(method, Calculation) and len(method.counts) == 1)
    if not is_one_ratio or not (typed := working.as_ratio) or "→" in (text := method.arithmetic()):
        return False
    own = read_number(text).working
    if not own or not own.as_ratio:
        return False
    return all(abs(a.exact - b.exact) <= a.slack + b.slack for a, b in zip(typed, own.as_ratio, strict=True))


def _accounts(case: Case, working: Expression) -> Iterator[Account]:
    figure, value = case.figure, Typed.of(working)
    mean = typed_mean(working) if figure.is_mean and len(figure.members) <= MAX_GROUPS else None
    own = differences(case, case.right, mean) if mean else None if figure.is_mean else ratio_slip(case, working)
    if own:
        yield Account(None, own)
    if (own and not own.slips) or (figure.is_mean and not case.typed.is_sum):
        return
    could_be_miscount = own is not None and not case.typed.is_sum and own.cost < _OTHER_METHOD
    for guess in guesses_for(case, programs=False):
        if guess.code in _SEEN_IN_TERMS or not case.is_changed_by(guess):
            continue
        if value.fits(guess.method.value) and is_written_as(guess.method, working):
            if not could_be_miscount and (case.typed.is_sum or own or guess.likelihood >= COMMON):
                yield Account(guess, Differences())
            elif own and guess.likelihood >= 2 * OCCASIONAL:
                yield Account(guess, Differences(cost=-1, is_doubtful=True))
        if mean and (found := _differences_from(case, guess, mean)):
            yield Account(guess, found)


def _differences_from(case: Case, guess: Guess, typed: TypedMean) -> Differences | None:
    mean = mean_of(guess.method)
    if mean is None or guess.form == "divisor" or guess.likelihood < RARE or not 1 < len(mean.scores) <= MAX_GROUPS:
        return None
    found = differences(case, guess.method, typed)
    # Only the figure's own groups have names.
    has_own_groups = not guess.regroups and len(mean.scores) == len(case.right.counts)
    return (
        found
        if has_own_groups or all(slip.code == "wrong_weights" and not slip.place for slip in found.slips)
        else None
    )


def _is_credible(account: Account) -> bool:
    found = account.differences
    if found.share_right >= 2 / 3 and len(found.slips) + bool(account.guess) <= _MOST_SLIPS and not account.guess:
        return True
    return found.share_right > 0 and account.cost <= _TWO_SLIPS
