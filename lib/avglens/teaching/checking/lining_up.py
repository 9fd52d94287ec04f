"""Line a typed sum up with the right working, and with each slip's, to see where it parts."""

from typing import NamedTuple

from avglens.errors import InputError
from avglens.teaching.checking.arithmetic import Method, Route, Written
from avglens.teaching.checking.calculation import MAX_GROUPS, Calculation, mean_of
from avglens.teaching.checking.differences import LIKELY, Differences, differences, ratio_differences
from avglens.teaching.checking.explanation import Explanation
from avglens.teaching.checking.expression import Expression, parse
from avglens.teaching.checking.slips import guesses_for
from avglens.teaching.checking.slips.case import COMMON, OCCASIONAL, RARE, Case, Guess
from avglens.teaching.checking.terms import TypedMean, typed_mean
from avglens.teaching.checking.typed import Typed

# An account costs about 1 for each slip that it needs. See differences.py for the others.
_DROPS_OR_FILLS, _OTHER_METHOD = 0.9, 1.3
_TWO_SLIPS = 2.9
# Most people keep the report's order, while a term can fit another group by luck.
_REORDERED = 0.9
_CLEAR_LEAD = 0.6
_MOST_SLIPS = 3
# The terms themselves show these better than a guess at the whole sum does.
_SEEN_IN_TERMS = ("rounded_early", "miscounted")
# A fraction with a smaller bottom is too simple to show which cells it counts.
_TELLING_BOTTOM = 6


class Account(NamedTuple):
    """How a typed sum came about: by the right method or a guess's, with these differences."""

    guess: Guess | None
    differences: Differences
    may_be_chance: bool = False
    rival: Differences = Differences()  # from the right method, where that could have given the sum too

    @property
    def cost(self) -> float:
        found = self.differences
        return found.cost + _REORDERED * (not found.in_order) + (_cost_of(self.guess) if self.guess else 0)


class LinedUp(NamedTuple):
    explanations: list[Explanation]  # none if the working is right
    told: int  # how many of them hold at once; the rest are rivals
    is_clear: bool  # whether it is wrong even if its value rounds to the right one


def line_up(case: Case) -> LinedUp | None:
    """None where the typed arithmetic does not show the way taken."""
    working = case.typed.working
    if working is None or case.figure.is_count:
        return None
    account = _as_mean(case, working) if case.figure.is_mean else _as_ratio(case, working)
    if account is None:
        return None
    guess, found, may_be_chance, rival = account
    route = Route.of(Written(working.value, working.text), case.typed.decimals)
    told = [Explanation.of_guess(case, guess, may_be_chance, from_working=True)] if guess else []
    told += [Explanation.of_slip(case, slip, route) for slip in found.slips]
    is_clear = found.is_whole and any(each.code != "rounded_early" for each in told) and not may_be_chance
    rivals = [Explanation.of_slip(case, slip, route) for slip in rival.slips]
    # What differs from a doubtful method is doubtful too.
    return LinedUp([*told, *rivals], 1 if may_be_chance else len(told), is_clear)


def is_written_as(method: Method, working: Expression) -> bool:
    """Whether both are one division, with the same top and the same bottom."""
    if not (typed := working.as_ratio):
        return False
    if isinstance(method, Calculation):
        return len(method.counts) == 1 and all(a.fits(b.item()) for a, b in zip(typed, method.ratios, strict=True))
    try:
        own = parse(method.arithmetic().replace("×", "*")).as_ratio if isinstance(method, Written) else None
    except InputError:  # it holds a nan or an arrow
        return False
    return own is not None and all(abs(a.exact - b.exact) <= a.slack + b.slack for a, b in zip(typed, own, strict=True))


def _as_ratio(case: Case, working: Expression) -> Account | None:
    own = ratio_differences(case, working)
    if own and not own.slips:
        return Account(None, own)
    guess = _written_as(case, _guesses(case), working)
    if guess and isinstance(guess.method, Written) and case.typed.is_sum:
        return Account(guess, Differences())
    could_be_miscount = own is not None and own.cost <= LIKELY
    is_simple = guess is not None and working.parts[-1].value < _TELLING_BOTTOM and not case.typed.is_sum
    if guess and own and (guess.likelihood >= 2 * OCCASIONAL or not could_be_miscount):
        doubtful = could_be_miscount or is_simple
        return Account(guess, Differences(), doubtful, own if doubtful else Differences())
    if own:
        return Account(None, own)
    return Account(guess, Differences(), not case.typed.is_sum) if guess and not is_simple else None


def _as_mean(case: Case, working: Expression) -> Account | None:
    if not case.typed.is_sum:
        return None
    typed = typed_mean(working) if len(case.figure.members) <= MAX_GROUPS else None
    own = differences(case, case.right, typed, _MOST_SLIPS) if typed else None
    if own and own.share_right and not own.slips:
        return Account(None, own)
    accounts = [Account(None, own)] if own and _is_credible(own) else []
    guesses = _guesses(case)
    guess = _written_as(case, [guess for guess in guesses if guess.likelihood >= COMMON], working)
    # Scores can add up to a count by chance, but they are not counts.
    if guess and (isinstance(guess.method, Written) or not typed or _are_counts(case, typed.terms)):
        accounts.append(Account(guess, Differences()))
    for guess in guesses:
        budget = min((account.cost for account in accounts), default=_TWO_SLIPS) - _cost_of(guess)
        if typed and budget > 0 and (found := _differences_from(case, guess, typed)) and found.cost < budget:
            # Beside a term that is off, another method may fit the other terms by luck.
            is_off = any(slip.code == "miscounted" or slip.form == "weight" for slip in found.slips)
            accounts.append(Account(guess, found, is_off))
    best = min(accounts, key=lambda account: account.cost, default=None)
    if (
        best
        and best.guess
        and own
        and _cost_of(best.guess) > LIKELY
        and Account(None, own).cost - best.cost < _CLEAR_LEAD
    ):
        return best._replace(may_be_chance=True, rival=own)
    return best


def _are_counts(case: Case, terms: tuple[Expression, ...]) -> bool:
    if any(part.divides for term in terms for part in term.parts):
        return False
    return case.figure.tally.is_weighted or not any(term.decimals for term in terms)


def _guesses(case: Case) -> list[Guess]:
    """The likeliest first."""
    guesses = [guess for guess in guesses_for(case, programs=False) if guess.code not in _SEEN_IN_TERMS]
    return sorted(guesses, key=lambda guess: -guess.likelihood)


def _written_as(case: Case, guesses: list[Guess], working: Expression) -> Guess | None:
    value = Typed.of(working)
    fitting = (guess for guess in guesses if value.fits(guess.method.value) and case.is_changed_by(guess))
    return next((guess for guess in fitting if is_written_as(guess.method, working)), None)


def _differences_from(case: Case, guess: Guess, typed: TypedMean) -> Differences | None:
    mean = mean_of(guess.method)
    if mean is None or guess.form == "divisor" or guess.likelihood < RARE or not 1 < len(mean.scores) <= MAX_GROUPS:
        return None
    found = differences(case, guess.method, typed, 1) if case.is_changed_by(guess) else None
    if found is None or not found.share_right or len(found.slips) > 1:
        return None
    if guess.form == "filled" and guess.reason.values["fill"] == "0" and not found.is_whole:  # no such 0 is written
        return None
    # Only the figure's own groups have names.
    has_own_groups = not guess.regroups and len(mean.scores) == len(case.right.counts)
    return found if has_own_groups or all(slip.form in ("divisor", "no_divisor") for slip in found.slips) else None


def _cost_of(guess: Guess) -> float:
    about_zeros = guess.code in ("zero_division", "true_classes_only", "absent_classes")
    return _DROPS_OR_FILLS if about_zeros else _OTHER_METHOD


def _is_credible(found: Differences) -> bool:
    if found.share_right >= 2 / 3 and len(found.slips) <= _MOST_SLIPS:
        return True
    return found.share_right > 0 and found.cost <= _TWO_SLIPS
