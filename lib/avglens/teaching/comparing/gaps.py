"""Which labels or samples make two averages differ.

Micro is a mean too, in which a column or a row weighs as much as its denominator. So two averages are the same scores
under two sets of weights, and their gap is the sum of (difference in weight) × (score − the second average).
"""

from typing import NamedTuple

from avglens.metrics import Derivation, Group
from avglens.metrics.formulas import Exact


class Pull(NamedTuple):
    group: Group
    size: int  # how many alike rows the group stands for
    weight: float  # its part of the whole weight, in the first average
    other_weight: float
    amount: float  # its part of the gap


def pulls(mean: Derivation, other: Derivation) -> list[Pull]:
    """Their amounts add up to `mean` − `other`. `other` is micro, or a mean over the same groups."""
    found = []
    for group, size in mean.bands:
        if group.score is not None:
            weight, other_weight = weight_in(mean, group), _weight_in_other(other, mean, group)
            amount = (weight - other_weight) * (float(group.score) - other.value)
            found.append(Pull(group, size, weight, other_weight, amount))
    return found


def weight_in(mean: Derivation, group: Group) -> float:
    """The group's part of the whole weight."""
    return _divide(mean.weight_of(group), mean.total_weight) if mean.total_weight else 0.0


def _weight_in_other(other: Derivation, mean: Derivation, group: Group) -> float:
    if other.is_mean:
        return weight_in(other, other.group(group.at))
    # A row's own counts leave out its sample weight; the pool's do not.
    cells = group.denominator * (group.weight if mean.grouping == "sample" else 1)
    return _divide(cells, other.group(0).denominator) if cells else 0.0


def _divide(part: Exact, whole: Exact) -> float:
    """As `float(part / whole)`, without reducing a fraction."""
    return part.numerator * whole.denominator / (part.denominator * whole.numerator)
