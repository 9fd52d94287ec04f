"""A typed sum read as a mean, and its terms paired with the groups of a method."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from avglens.metrics.dataset import Array
from avglens.teaching.checking.expression import FLOAT_NOISE, Expression, number, product_of, sum_of
from avglens.teaching.checking.typed import Typed

ONE = number(1)
_ROUNDED = 0.005  # how far two decimals move a score


class TypedMean(NamedTuple):
    """`(a + b) / 4`, `1/4 × (a + b)`, or a bare sum, whose divisor is 1."""

    terms: tuple[Expression, ...]
    divisor: Expression

    @property
    def inner_divisors(self) -> set[float]:
        """What every term divides by, as 9 in `3/9 × a + 6/9 × b`."""
        each = [set(_divisors(term)) for term in self.terms if term.exact]
        return set.intersection(*each) if len(each) > 1 else set()


class Pairing(NamedTuple):
    """By position among the method's groups."""

    right: int  # how many terms are what their group adds
    off: list[tuple[Expression, int]]  # the other terms, each with the group that it must stand for
    missing: list[int]
    extra: list[Expression]
    in_order: bool  # False where each group has a term, and a right one stands in another group's place


def typed_mean(expression: Expression) -> TypedMean | None:
    if expression.kind == "sum":
        return TypedMean(expression.parts, ONE)
    sums = [part for part in expression.parts if part.kind == "sum" and not part.divides]
    if len(sums) != 1:
        return None
    rest = [part for part in expression.parts if part is not sums[0] and part.exact != 1]
    if not all(part.exact for part in rest):
        return None
    return TypedMean(sums[0].parts, product_of([part._replace(divides=not part.divides) for part in rest] or [ONE]))


def lacks_brackets(working: Expression | None, right: float, is_mean: bool) -> bool:
    """As in `1/2 + 1/3 / 2` for a mean, or `2 / 2 + 1` for a ratio."""
    if working is None or working.kind != "sum":
        return False
    *earlier, last = working.parts
    if is_mean and _divides_twice(last) and not any(map(_divides_twice, earlier)):
        return True
    readings = (_with_brackets(working, at) for at in ([len(earlier)] if is_mean else range(len(working.parts))))
    return any(Typed.of(reading).fits(right) for reading in readings if reading)


def _divides_twice(term: Expression) -> bool:
    return [part.divides for part in term.parts] == [False, True, True]


def _with_brackets(expression: Expression, at: int) -> Expression | None:
    """`a + b/c + d` as `(a + b) / (c + d)`, by the division that ends the term `at`."""
    terms = expression.parts
    if not (ratio := terms[at].as_ratio):
        return None
    top, bottom = sum_of([*terms[:at], ratio[0]]), sum_of([ratio[1], *terms[at + 1 :]])
    return product_of([top, bottom._replace(divides=True)]) if bottom.exact else None


def splits(term: Expression) -> list[tuple[Expression, Expression]]:
    """The ways to read a product as a weight and a score: the weight comes first or last."""
    parts = term.parts if term.kind == "product" else ()
    starts = [at for at, part in enumerate(parts) if at and not part.divides]
    if not starts:
        return []
    first, last = starts[0], starts[-1]
    return [
        (product_of(parts[:first]), product_of(parts[first:])),
        (product_of(parts[last:]), product_of(parts[:last])),
    ]


def pair_up(terms: tuple[Expression, ...], scores: Array, weights: Array, scale: float) -> Pairing:
    """Each term should be weight × score / scale. The order typed settles what the values leave open."""
    # A term may be a weight times a rounded score, already multiplied out.
    is_multiplied_out = np.array([[term.kind == "number" and term.slack > 0] for term in terms])
    fits = _fit(terms, scores * weights / scale, is_multiplied_out * (weights != 1) * _ROUNDED * weights / scale)
    if (weights != 1).any():
        for row, term in enumerate(terms):
            if typed := [weight for weight, _ in splits(term)]:
                fits[row] &= (_fit(typed, weights) | _fit(typed, weights / scale)).any(axis=0) | (weights == 1)
    term_of = {at: at for at in range(len(terms)) if len(terms) == len(scores) and fits[at, at]}
    unpaired = [
        term for row, term in enumerate(terms) if row not in term_of.values() and not _pair(row, fits, term_of, set())
    ]
    free = [at for at in range(len(scores)) if at not in term_of]
    # People leave out terms that are 0, so those groups are the last to be paired.
    meant = sorted(sorted(free, key=lambda at: not scores[at] * weights[at])[: len(unpaired)])
    missing = [at for at in free if at not in meant]
    off = list(zip(unpaired, meant, strict=False))
    in_order = len(terms) != len(scores) or all(at == row for at, row in term_of.items())
    return Pairing(len(terms) - len(unpaired), off, missing, unpaired[len(meant) :], in_order)


def _pair(row: int, fits: Array, term_of: dict[int, int], tried: set[int]) -> bool:
    """Give a term a group that it fits: a free one, or else one whose term can move to another."""
    groups = [at for at in np.flatnonzero(fits[row]).tolist() if at not in tried]
    tried.update(groups)
    for at in sorted(groups, key=lambda at: at in term_of):
        if at not in term_of or _pair(term_of[at], fits, term_of, tried):
            term_of[at] = row
            return True
    return False


def _fit(typed: tuple[Expression, ...] | list[Expression], numbers: Array, more_slack: Array | float = 0) -> Array:
    """A row for each expression, and a column for each number."""
    values, slacks = np.array([(each.value, float(each.slack)) for each in typed]).T[..., None]
    fits: Array = np.abs(values - numbers) <= slacks + more_slack + FLOAT_NOISE * np.maximum(1, numbers)
    return fits


def _divisors(expression: Expression) -> Iterator[float]:
    for part in expression.parts if expression.kind == "product" else ():
        yield from [part.value] if part.divides else _divisors(part)
