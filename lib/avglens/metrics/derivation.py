"""One figure as data: groups of cells, a ratio for each, and their weighted mean."""

import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from avglens.errors import InputError
from avglens.lazy import lazy
from avglens.metrics.bars import Bar, BarTable, bar_table_of
from avglens.metrics.counts import Tally
from avglens.metrics.dataset import OUTCOME_OF_CODE
from avglens.metrics.figures import FigureId
from avglens.metrics.formulas import Exact, Formula, Outcomes

_FEW_ROWS = 200
_GROUPS_A_DENOMINATOR = 200
_GROUPING = {"macro": "label", "weighted": "label", "label": "label", "samples": "sample", "sample": "sample"}


class Group(NamedTuple):
    """The pool, a column or a row."""

    at: int  # the dataset's column or row; 0 for the pool
    counts: Outcomes
    numerator: Exact
    denominator: Exact
    score: Fraction | None  # for 0/0, the zero_division value; None is nan
    weight: Exact

    @property
    def undefined(self) -> bool:
        return self.denominator == 0


class Derivation:
    """How one figure comes from the cells. Fractions are worked out when first asked for."""

    # Makes an equal of the Report that this is from. The report itself would be a cycle, which keeps large data alive.
    new_report: Callable[[], Any]

    def __init__(
        self,
        figure: FigureId,
        at: int | None,
        formula: Formula,
        tally: Tally,
        fill: int | None,
        in_floats: Callable[[], float] | None,
        label_names: Sequence[str] = (),
    ) -> None:
        self.figure = figure
        self.id = str(figure)
        self.metric = figure.metric
        self.is_standalone = not figure.row
        # Subset accuracy is a mean over samples; the other standalone metrics pool their cells.
        self.row = figure.row or ("samples" if formula.all_or_nothing else "micro")
        self.at = at  # the column of a `label:` figure, or the row of a `sample:` figure
        self.formula = formula
        self.tally = tally
        self.label_names = label_names  # one for each of the tally's columns
        self.fill = fill
        self.is_count = formula.bottom is None
        # Every average row prints the pooled count, whatever it groups by.
        self.grouping = "pool" if self.is_count and at is None else _GROUPING.get(self.row, "pool")
        self.is_mean = self.grouping != "pool" and at is None
        self._in_floats = in_floats
        self._groups: dict[int, Group] = {}
        self._flips: dict[tuple[int, str, Exact], Fraction | None] = {}

    def __repr__(self) -> str:
        return f"<Derivation {self.id} = {self.value}>"

    @lazy
    def value(self) -> float:
        """As scikit-learn computes it."""
        if self._in_floats:
            return self._in_floats()
        if self.is_count:  # a page has dozens of these, and they need no fraction
            return float(self.formula.top.dot(self._counts(self.at or 0)))
        return math.nan if self.exact is None else float(self.exact)

    @lazy
    def exact(self) -> Fraction | None:
        return self._mean(self._totals) if self.is_mean else self.groups[0].score

    @property
    def members(self) -> Sequence[int]:
        """Each group's `at`."""
        if self.grouping == "pool":
            return (0,)
        if self.at is not None:
            return (self.at,)
        return self.tally.columns if self.grouping == "label" else range(self.tally.dataset.n_samples)

    @lazy
    def groups(self) -> list[Group]:
        """Every group. For many samples, prefer `group` or `bands`."""
        return [self.group(at) for at in self.members]

    def group(self, at: int) -> Group:
        if at not in self._groups:
            self._groups[at] = self.group_with(at, self._counts(at))
        return self._groups[at]

    def _counts(self, at: int) -> Outcomes:
        if self.grouping == "pool":
            return self.tally.pool
        return self.tally.labels[at] if self.grouping == "label" else self.tally.row(at)

    def group_with(self, at: int, counts: Outcomes) -> Group:
        weight: Exact = 1
        if self.grouping == "label" and self.row == "weighted":
            weight = counts.tp + counts.fn
        elif self.grouping == "sample" and self.row == "samples":
            weight = self.tally.weight(at)
        score = _scored_in_whole_numbers if self.tally.is_weighted and not self.is_count else _scored
        return Group(at, counts, *score(self.formula, counts, self.fill), weight)

    @lazy
    def bands(self) -> list[tuple[Group, int]]:
        """Groups and how many each stands for: past 200 samples, those with equal counts merge, adding weights."""
        if self.grouping == "sample" and len(self.members) > _FEW_ROWS:
            return [(self.group(row)._replace(weight=weight), size) for row, size, weight in self.tally.alike_rows]
        return [(group, 1) for group in self.groups]

    @lazy
    def bars(self) -> list[Bar]:
        """The sum of width × height is `exact`. A count has none."""
        return [] if self.is_count else [self.bar_table.bar(place) for place in range(len(self.bar_table.at))]

    @lazy
    def bar_table(self) -> BarTable:
        """`bars` for many labels. Not for a count."""
        return bar_table_of(self)

    @lazy
    def weights_vanish(self) -> bool:
        """Whether the weights add up to 0, so that the weighted average falls back to a plain mean."""
        return self.row == "weighted" and self.is_mean and self.bar_table.is_plain_mean and self.total_weight > 0

    @lazy
    def total_weight(self) -> Exact:
        """What the mean divides by. It is not taken from `_totals`, whose sum can have thousands of digits."""
        if not self.is_mean:
            return 1
        if self.grouping == "label":
            return self.bar_table.divisor
        return sum(group.weight for group, _ in self.bands if group.score is not None)

    def weight_of(self, group: Group) -> Exact:
        """The weight that the mean really gives the group."""
        return 0 if group.score is None else 1 if self.weights_vanish else group.weight

    def contribution(self, group: Group) -> Fraction:
        """What the group adds to the figure."""
        weight = self.weight_of(group)
        return group.score * weight / self.total_weight if weight and group.score else Fraction(0)

    def unit_share(self, group: Group) -> Fraction:
        """What each of the group's numerator cells adds, before that cell's sample weight."""
        weight = self.weight_of(group)
        if group.undefined or not weight:
            return Fraction(0)
        if self.formula.all_or_nothing:
            return self.contribution(group) / len(self.tally.columns)
        return Fraction(weight * max(self.formula.top), self.total_weight * group.denominator)

    def cell_weight(self, row: int) -> Exact:
        """Within a row the sample weight cancels."""
        return 1 if self.grouping == "sample" else self.tally.weight(row)

    def group_of(self, row: int, column: int) -> int | None:
        """The `at` of the group that holds a cell, if any does."""
        at = {"pool": 0, "label": column, "sample": row}[self.grouping]
        return at if column in self.tally.labels and self.at in (None, at) else None

    @lazy
    def shares(self) -> dict[tuple[int, int], Fraction]:
        """What each cell in the numerator adds: the TP cells, for precision, recall, F and Jaccard."""
        self._require_rows("shares")
        units: dict[int, Fraction] = {}
        shares = {}
        for outcome in self.formula.top.present:
            rows, columns = self.tally.dataset.cells(outcome)
            for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
                if (at := self.group_of(row, column)) is not None:
                    if at not in units:
                        units[at] = self.unit_share(self.group(at))
                    weight = self.cell_weight(row)
                    shares[row, column] = units[at] if weight == 1 else units[at] * weight
        return shares

    @lazy
    def fill_share(self) -> Fraction:
        """What the 0/0 groups add."""
        return sum((self.contribution(group) for group, _ in self.bands if group.undefined), Fraction(0))

    def if_flipped(self, row: int, col: int) -> Fraction | None:
        """The exact figure if that y_pred cell were flipped. Only its own group is worked out again."""
        dataset = self.tally.dataset
        self._require_rows("if_flipped")
        if not dataset.multilabel:
            raise InputError("input.flip_kind")
        rows, columns = dataset.true.shape
        if row not in range(rows) or col not in range(columns):
            raise InputError("input.flip_cell", row=row, column=col, rows=rows, columns=columns)
        if (at := self.group_of(row, col)) is None:
            return self.exact
        outcome = OUTCOME_OF_CODE[2 * dataset.true.item(row, col) + dataset.pred.item(row, col)]
        key = (at, outcome, self.cell_weight(row))
        if key not in self._flips:
            self._flips[key] = self.after_flip(*key)
        return self._flips[key]

    def _require_rows(self, name: str) -> None:
        if not self.tally.dataset.rows_known:
            raise InputError("input.figure_rows", figure=name)

    def after_flip(self, at: int, outcome: str, amount: Exact) -> Fraction | None:
        """The exact figure if so much of this outcome, in the group `at`, were predicted the other way."""
        return self.if_counted({at: self.group(at).counts.flipped(outcome, amount)})

    def if_counted(self, counts: Mapping[int, Outcomes | None]) -> Fraction | None:
        """The exact figure if these groups had these counts. A label may be new, and None takes one away."""
        before = [self.group(at) for at in counts if self.grouping != "label" or at in self.tally.labels]
        after = [self.group_with(at, new) for at, new in counts.items() if new is not None]
        change = zip(self._totals, _add_groups(before), _add_groups(after), strict=True)
        return self._mean(_Totals(*(total - old + new for total, old, new in change)))

    @lazy
    def _totals(self) -> "_Totals":
        return _add_groups([group for group, _ in self.bands])

    def _mean(self, totals: "_Totals") -> Fraction | None:
        if totals.weight:
            return Fraction(totals.weighted_scores) / totals.weight
        return Fraction(totals.weightless_scores) / totals.kept if totals.kept and self.row == "weighted" else None


class _Totals(NamedTuple):
    weighted_scores: Exact
    weight: Exact
    weightless_scores: Exact  # of the groups that weigh 0: all that a plain mean has left
    kept: Exact


def _add_groups(groups: Sequence[Group]) -> _Totals:
    """In parts: with float weights, a denominator common to all grows by 20 digits a group, in every term."""
    if len(groups) <= _GROUPS_A_DENOMINATOR:
        return _add_over_one_denominator(groups)
    starts = range(0, len(groups), _GROUPS_A_DENOMINATOR)
    parts = [_add_over_one_denominator(groups[start : start + _GROUPS_A_DENOMINATOR]) for start in starts]
    return _Totals(*map(sum, zip(*parts, strict=True)))


def _add_over_one_denominator(groups: Sequence[Group]) -> _Totals:
    kept = [(group.score, group.weight) for group in groups if group.score is not None]
    # One reduction at the end is several times faster than adding fractions.
    common = math.lcm(*{score.denominator for score, _ in kept})
    scaled = [(score.numerator * (common // score.denominator), weight) for score, weight in kept]
    weightless = sum(score for score, weight in scaled if not weight)
    return _Totals(
        Fraction(sum(score * weight for score, weight in scaled), common),
        sum(weight for _, weight in kept),
        weightless and Fraction(weightless, common),
        len(kept),
    )


@lru_cache(maxsize=4096)
def _scored(formula: Formula, counts: Outcomes, fill: int | None) -> tuple[Exact, Exact, Fraction | None]:
    numerator, denominator = formula.ratio(counts)
    if denominator:
        return numerator, denominator, Fraction(numerator, denominator)
    return numerator, denominator, None if fill is None else Fraction(fill)


def _scored_in_whole_numbers(
    formula: Formula, counts: Outcomes, fill: int | None
) -> tuple[Exact, Exact, Fraction | None]:
    """For counts that may be fractions, which are slow to add. Their common denominator cancels in the score."""
    scale = math.lcm(*[count.denominator for count in counts])
    whole = Outcomes(*[count.numerator * (scale // count.denominator) for count in counts])
    numerator, denominator, score = _scored(formula, whole, fill)
    if scale == 1:
        return numerator, denominator, score
    return Fraction(numerator, scale), Fraction(denominator, scale), score
