"""From a seed to an exercise's data.

Links store only the seed, so nothing here may change what a seed gives: not the tables, the order of the draws, nor
the wrong answers. That is why the draws use SHA-256, the arithmetic is exact and the checker's slips are not consulted.
"""

import hashlib
import itertools
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np

from avglens.metrics import SCORES, CountTable, Dataset, Derivation, Matrix, Report
from avglens.metrics.formulas import f_from_scores
from avglens.teaching.exercises.seeds import Seed, topic_and_level

T = TypeVar("T")

_GRID_SIZES = {1: (3, 3), 2: (4, 3), 3: (5, 4)}
_VECTOR_SIZES = {1: (6, 3), 2: (8, 3), 3: (10, 4)}
_COUNTED_LABELS = {"matrix": {1: 2, 2: 3, 3: 3}, "table": {1: 2, 2: 3, 3: 4}}
# By level. Micro and weighted recall are always equal, so neither is asked for.
_FIGURES = {
    "counts": ("label.tp label.support", "label.fp label.fn", "micro.fp micro.fn micro.support"),
    "label": ("label.precision label.recall", "label.precision label.recall label.f1", "label.f1"),
    "micro": ("micro.precision", "micro.precision micro.f1", "micro.f1"),
    "macro": ("macro.precision macro.recall", "macro.precision macro.recall macro.f1", "macro.f1"),
    "weighted": ("weighted.precision", "weighted.precision weighted.f1", "weighted.f1"),
    "samples": ("samples.precision samples.recall", "samples.precision samples.recall samples.f1", "samples.f1"),
    "zero_division": ("macro.precision", "macro.recall samples.precision", "macro.precision samples.recall"),
    "multiclass": ("macro.precision macro.recall", "macro.f1 weighted.precision", "macro.f1 weighted.f1"),
    "matrix": ("label.precision label.recall", "label.f1 macro.precision macro.recall", "macro.f1 weighted.f1"),
    "table": ("micro.precision macro.precision macro.recall", "micro.f1 weighted.precision", "macro.f1 weighted.f1"),
    "sets": ("label.precision label.recall", "micro.f1 macro.recall samples.precision", "macro.f1 samples.f1"),
}
_STORIES = {"multiclass": ("animals", "fruit"), "matrix": ("animals", "fruit"), "table": ("news", "reviews")}
_FILLS = {1: ("0",), 2: ("0", "1"), 3: ("1", "nan")}
_SWAPPED = {"precision": "recall", "recall": "precision", "f1": "f1"}
_HUNDREDTH = Fraction(1, 100)


class Draw(NamedTuple):
    topic: str
    level: int
    story: str
    dataset: Dataset
    figure: str  # a label goes by its column, since its name depends on the language
    zero_division: float


class _StableRandom:
    def __init__(self, seed: Seed) -> None:
        blocks = (hashlib.sha256(f"avglens {seed} {block}".encode()).digest() for block in itertools.count())
        self._bytes = itertools.chain.from_iterable(blocks)

    def below(self, limit: int) -> int:
        return next(self._bytes) % limit

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]


@lru_cache(maxsize=256)
def draw(seed: Seed) -> Draw:
    topic, level = topic_and_level(seed)
    rng = _StableRandom(seed)
    multiclass, about_zeros = topic == "multiclass", topic == "zero_division"
    story = rng.pick(_STORIES.get(topic, ("photos", "films", "dishes")))
    rows, columns = (_VECTOR_SIZES if multiclass else _GRID_SIZES)[level]
    rows += topic == "counts"  # three rows cannot hold a TP that differs from every other count
    if topic in _COUNTED_LABELS:
        columns = _COUNTED_LABELS[topic][level]
    figure = rng.pick(_FIGURES[topic][level - 1].split()).replace("label", f"label:{rng.below(columns)}")
    fill = float(rng.pick(_FILLS[level])) if about_zeros else 0.0
    while True:
        if topic in _COUNTED_LABELS:
            counts = _matrix(rng, columns, level) if topic == "matrix" else _table(rng, columns)
            dataset = Dataset.of_counts(counts, range(columns))
        elif sides := _vectors(rng, rows, columns) if multiclass else _grids(rng, rows, columns, figure, about_zeros):
            dataset = Dataset(np.array(sides[0]), np.array(sides[1]), tuple(range(columns)))
        else:
            continue
        if _is_unmistakable(Report(dataset, zero_division=fill), figure, about_zeros):
            return Draw(topic, level, story, dataset, figure, fill)


def _matrix(rng: _StableRandom, size: int, level: int) -> Matrix:
    """Above the first level, its rows can run either way."""
    cells = [[1 + rng.below(6) for _ in range(size)] for _ in range(size)]
    for at in range(size):
        cells[at][at] = 4 + rng.below(17)
    return Matrix.of(np.array(cells), "pred" if level > 1 and rng.below(2) else "true")


def _table(rng: _StableRandom, labels: int) -> CountTable:
    return CountTable.of(np.array([[2 + rng.below(19), 1 + rng.below(8), 1 + rng.below(8)] for _ in range(labels)]))


def _vectors(rng: _StableRandom, rows: int, columns: int) -> list[list[int]] | None:
    true = sorted([*range(columns), *(rng.below(columns) for _ in range(rows - columns))])
    pred = [label if rng.below(2) else rng.below(columns) for label in true]
    return [true, pred] if len(set(pred)) == columns else None


def _grids(
    rng: _StableRandom, rows: int, columns: int, figure: str, about_zeros: bool
) -> list[list[list[bool]]] | None:
    """No row or column is empty, but for the one that an exercise about 0/0 needs."""
    true = [[rng.below(5) < 3 for _ in range(columns)] for _ in range(rows)]
    pred = [[cell != (rng.below(3) == 0) for cell in row] for row in true]
    if not all(any(line) for grid in (true, pred) for line in (*grid, *zip(*grid, strict=True))):
        return None
    if about_zeros:
        grid, by_row = pred if figure.endswith("precision") else true, figure.startswith("samples")
        emptied = rng.below(rows if by_row else columns)
        for row, column in itertools.product(range(rows), range(columns)):
            grid[row][column] &= (row if by_row else column) != emptied
    return [true, pred]


def _is_unmistakable(report: Report, figure: str, about_zeros: bool) -> bool:
    """Whether only the right method gives the right two decimals."""
    asked = report[figure]
    if not (answer := asked.exact):
        return False
    if asked.is_count:
        counts = asked.groups[0].counts
        others = [
            report[asked.figure.with_metric(count)].exact
            for count in ("tp", "fp", "fn", "support")
            if count != asked.metric
        ]
        return answer not in (*others, counts.tp + counts.fp)
    if answer == 1 or (answer * 100).denominator == 2:
        return False
    if asked.is_mean:  # someone who keeps two decimals throughout must still be right
        rounded = sum(_two_decimals(group.score or 0) * asked.weight_of(group) for group in asked.groups)
        if abs(Fraction(rounded, asked.total_weight) - _two_decimals(answer)) >= _HUNDREDTH / 2:
            return False
    return all(
        wrong is None or abs(wrong - answer) > _HUNDREDTH for wrong in _wrong_answers(report, asked, about_zeros)
    )


def _wrong_answers(report: Report, asked: Derivation, about_zeros: bool) -> Iterator[Fraction | None]:
    """The other averages and metrics, and what the likeliest slips give."""
    dataset = report.dataset
    scores = {metric: report[asked.figure.with_metric(metric)].exact or Fraction(0) for metric in SCORES}
    yield from (score for metric, score in scores.items() if metric != asked.metric)
    yield from (report[f"{average}.{asked.metric}"].exact for average in report.averages if average != asked.row)
    pool = report.tally.pool
    if dataset.knows_tn:
        yield report["accuracy"].exact
        yield Fraction(pool.tp + pool.tn, sum(pool))
    if asked.metric == "f1":
        precision, recall = scores["precision"], scores["recall"]
        yield (precision + recall) / 2
        if asked.is_mean:
            yield f_from_scores(precision, recall)
    if asked.row == "label":
        yield from (report[f"label:{at}.{asked.metric}"].exact for at in report.tally.columns if at != asked.at)
    if asked.row == "weighted":
        yield _weighted_by_predictions(asked)
        # With y_true and y_pred swapped, precision and recall change places too.
        swapped = report[asked.figure.with_metric(_SWAPPED[asked.metric])]
        yield _weighted_by_predictions(swapped)
    if about_zeros:
        fills = (fill for fill in (0, 1, None) if fill != asked.fill)
        yield from (Report(dataset, zero_division="nan" if fill is None else fill)[asked.id].exact for fill in fills)


def _weighted_by_predictions(mean: Derivation) -> Fraction:
    weights = [group.counts.tp + group.counts.fp for group in mean.groups]
    total = sum((group.score or 0) * weight for group, weight in zip(mean.groups, weights, strict=True))
    return Fraction(total, sum(weights))


def _two_decimals(score: Fraction | int) -> Fraction:
    return (score * 200 + 1) // 2 * _HUNDREDTH
