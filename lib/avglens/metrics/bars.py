"""A figure as bars in a unit square: a score is a height, a weight is a width, and the filled area is the figure."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from avglens.lazy import lazy
from avglens.metrics.dataset import Array
from avglens.metrics.formulas import Exact, Formula, Outcomes

if TYPE_CHECKING:
    from avglens.metrics.derivation import Derivation, Group


class Bar(NamedTuple):
    name: str  # the label's, or the score that its rows share
    width: Fraction
    height: Fraction
    at: int  # the label's column, or one of the rows
    size: int = 1  # how many rows it stands for


class Ratios(NamedTuple):
    """Many scores, not reduced. The arrays hold Python's own numbers, which stay exact at any size."""

    tops: Array
    bottoms: Array
    undefined: Array  # 0/0, which stands here as its fill over 1, or as 0 over 1 for nan

    @classmethod
    def of(cls, formula: Formula, counts: Outcomes, fill: int | None) -> "Ratios":
        """Each of the `counts` is an array."""
        tops, bottoms = map(np.asarray, formula.ratio(counts))
        undefined = bottoms == 0
        return cls(np.where(undefined, fill or 0, tops), np.where(undefined, 1, bottoms), undefined)


@dataclass(frozen=True, eq=False)
class BarTable:
    """All bars of a figure, in arrays. A fraction for each of ten thousand labels would be slow to make."""

    names: Sequence[str]
    at: Sequence[int]
    sizes: Sequence[int]
    scores: Ratios
    weights: Array  # in any unit
    divisor: Exact  # what the working divides by
    is_plain_mean: bool = False

    @lazy
    def _total(self) -> Any:
        return self.weights.sum() or 1

    @lazy
    def widths(self) -> Array:
        return np.asarray(self.weights / self._total, float)

    @lazy
    def heights(self) -> Array:
        return np.asarray(self.scores.tops / self.scores.bottoms, float)

    def bar(self, place: int) -> Bar:
        height = Fraction(self.scores.tops[place], self.scores.bottoms[place])
        width = Fraction(self.weights[place], self._total)
        return Bar(self.names[place], width, height, self.at[place], self.sizes[place])


def bar_table_of(derivation: "Derivation") -> BarTable:
    return _row_score_bars(derivation) if derivation.grouping == "sample" else _label_bars(derivation)


def _label_bars(derivation: "Derivation") -> BarTable:
    tally = derivation.tally
    start = 0 if derivation.at is None else tally.columns.index(derivation.at)
    own = slice(start, None if derivation.at is None else start + 1)
    counts = Outcomes(*tally.label_units.T[:, own])
    scores = Ratios.of(derivation.formula, counts, derivation.fill)
    kept = ~scores.undefined | (derivation.fill is not None)
    weights = np.zeros(len(kept), object)
    if derivation.grouping == "pool":  # the mean of the labels' own ratios, each weighed by its denominator
        weights = np.where(scores.undefined, 0, scores.bottoms)
    elif derivation.row == "weighted":
        weights = np.where(kept, np.asarray(counts.tp + counts.fn), 0)
    divisor = tally.from_units(weights.sum()) if weights.any() else 0
    if is_plain_mean := not divisor:
        weights = kept.astype(int).astype(object)
        divisor = 0 if derivation.grouping == "pool" else weights.sum()
    names, sizes = derivation.label_names[own], [1] * len(kept)
    return BarTable(names, tally.columns[own], sizes, scores, weights, divisor, is_plain_mean)


def _row_score_bars(derivation: "Derivation") -> BarTable:
    """The highest score first. Rows that are left out as nan have no bar."""
    by_score: dict[Fraction, list[tuple[Group, int]]] = defaultdict(list)
    for group, size in derivation.bands:
        if group.score is not None:
            by_score[group.score].append((group, size))
    scores = sorted(by_score, reverse=True)
    bands = [by_score[score] for score in scores]
    tops, bottoms = np.array([score.as_integer_ratio() for score in scores], object).reshape(-1, 2).T
    return BarTable(
        list(map(str, scores)),
        [own[0][0].at for own in bands],
        [sum(size for _, size in own) for own in bands],
        Ratios(tops, bottoms, np.zeros(len(scores), bool)),
        np.array([sum(group.weight for group, _ in own) for own in bands], object),
        derivation.total_weight,
    )
