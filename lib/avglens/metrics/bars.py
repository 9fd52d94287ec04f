"""A figure as bars in a unit square: a score is a height, a weight is a width, and the filled area is the figure."""

from collections import defaultdict
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from avglens.metrics.formulas import Exact

if TYPE_CHECKING:
    from avglens.metrics.derivation import Derivation, Group


class Bar(NamedTuple):
    name: str  # the label's, or the score that its rows share
    width: Fraction
    height: Fraction
    at: int  # the label's column, or one of the rows
    size: int = 1  # how many rows it stands for


def bars_of(derivation: "Derivation") -> list[Bar]:
    if derivation.is_count:
        return []
    if derivation.grouping == "sample":
        return _row_score_bars(derivation)
    groups, weights = _label_weights(derivation)
    names, total = dict(zip(derivation.tally.columns, derivation.label_names, strict=True)), sum(weights) or 1
    return [
        Bar(names[group.at], Fraction(weight, total), group.score or Fraction(0), group.at)
        for group, weight in zip(groups, weights, strict=True)
    ]


def _label_weights(derivation: "Derivation") -> tuple[list["Group"], list[Exact]]:
    if derivation.grouping == "label":
        return derivation.groups, [derivation.weight_of(group) for group in derivation.groups]
    # A pooled ratio is the mean of the labels' own ratios, each weighed by its denominator.
    groups = [derivation.group_with(at, counts) for at, counts in derivation.tally.labels.items()]
    if derivation.group(0).undefined:
        return groups, [int(group.score is not None) for group in groups]
    return groups, [group.denominator for group in groups]


def _row_score_bars(derivation: "Derivation") -> list[Bar]:
    """The highest score first. Rows that are left out as nan have no bar."""
    by_score: dict[Fraction, list[tuple[Group, int]]] = defaultdict(list)
    for group, size in derivation.bands:
        if group.score is not None:
            by_score[group.score].append((group, size))
    bars = []
    for score, bands in sorted(by_score.items(), key=lambda entry: -entry[0]):
        width = Fraction(sum(group.weight for group, _ in bands), derivation.total_weight or 1)
        bars.append(Bar(str(score), width, score, bands[0][0].at, sum(size for _, size in bands)))
    return bars
