"""Summaries of a result too large to read cell by cell. In floats, since they are only drawn."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from avglens.metrics import Derivation, Report
from avglens.metrics.dataset import OUTCOME_OF_CODE, Array
from avglens.metrics.floats import divide, formula_terms

RowOrder = Literal["worst", "best", "given"]

_MOST_SCORES = 12
_BINS = 10


class ScoreBand(NamedTuple):
    name: str
    samples: int


def label_contributions(derivation: Derivation) -> dict[int, float]:
    """What each column's cells add to an average. With the fill share of a samples average, they add up to it."""
    tally, formula = derivation.tally, derivation.formula
    if derivation.grouping == "label":
        return {group.at: float(derivation.contribution(group)) for group in derivation.groups}
    if derivation.grouping == "pool":
        denominator = derivation.groups[0].denominator or 1
        return {column: float(formula.top.dot(counts) / denominator) for column, counts in tally.labels.items()}
    dataset = tally.dataset
    _, denominators = formula_terms(formula, tally.row_sums.counts(len(tally.columns)))
    weights = np.ones(dataset.n_samples) if tally.weights is None else tally.weights
    shares = divide(weights / float(derivation.total_weight or 1), denominators, 0)
    codes, sums = dataset.codes(np.arange(dataset.n_samples), tally.columns), np.zeros(len(tally.columns))
    for outcome in formula.top.present:
        cells = codes == OUTCOME_OF_CODE.index(outcome)
        sums += float(getattr(formula.top, outcome)) * np.einsum("i,ij->j", shares, cells)
    return dict(zip(tally.columns, sums.tolist(), strict=True))


def score_bands(derivation: Derivation) -> list[ScoreBand]:
    """How many samples have each score, lowest first; by tenths where the scores are many. 0/0 comes last."""
    sizes: Counter[object] = Counter()
    for group, size in derivation.bands:
        sizes[None if group.undefined else group.score] += size
    undefined = [ScoreBand("0/0", sizes.pop(None))] if None in sizes else []
    scores = sorted({group.score for group, _ in derivation.bands if group.score is not None and not group.undefined})
    names = {score: str(score) for score in scores}
    if len(scores) > _MOST_SCORES:
        tenths = {score: int(score * _BINS) for score in scores if 0 < score < 1}
        names |= {score: f"{tenth / _BINS:g}–{(tenth + 1) / _BINS:g}" for score, tenth in tenths.items()}
    bands: Counter[str] = Counter()
    for score in scores:
        bands[names[score]] += sizes[score]
    return [*(ScoreBand(*band) for band in bands.items()), *undefined]


def ranked_rows(report: Report, derivation: Derivation, columns: Sequence[int], order: RowOrder) -> Array:
    """Worst: the lowest score for a samples average, then the most mistakes in these columns that the figure counts."""
    rows = np.arange(report.dataset.n_samples)
    if order == "given":
        return rows
    codes = report.dataset.codes(
        rows, [derivation.at] if derivation.row == "label" and derivation.at is not None else columns
    )
    hit = "tn" if derivation.formula.top.present == ("tn",) else "tp"
    counts = {kind: (codes == OUTCOME_OF_CODE.index(kind)).sum(axis=1, dtype=np.int8) for kind in (hit, "fp", "fn")}
    kinds = [kind for kind in ("fp", "fn") if kind in derivation.formula.counted] or ["fp", "fn"]
    mistakes, hits = sum(counts[kind] for kind in kinds), counts[hit]
    keys = [-hits, -mistakes] if order == "worst" else [mistakes, -hits]
    if derivation.row == "samples" and not derivation.is_count and not derivation.formula.all_or_nothing:
        scores = report.floats.scores("sample", derivation.metric)
        keys.append(scores if order == "worst" else -scores)
    ranking: Array = np.lexsort(keys)
    return ranking
