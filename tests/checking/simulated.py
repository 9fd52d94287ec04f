"""Slips made on random boards with numpy alone, for the tests and for benchmarks/diagnosis.py."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from avglens import explain


class Trial(NamedTuple):
    report: object
    figure: str
    typed: str
    at: int | None = None  # the group that was miscounted
    scores: object = None


def board(rng, multilabel=None):
    """A classroom's size: 3 to 10 rows of a grid, or 6 to 20 samples of a list; 3 to 6 labels."""
    columns = int(rng.integers(3, 7))
    if rng.random() < 0.5 if multilabel is None else multilabel:
        true = rng.random((rng.integers(3, 11), columns)) < 0.5
        return true.astype(int), (true ^ (rng.random(true.shape) < 0.3)).astype(int)
    true = rng.integers(columns, size=rng.integers(6, 21))
    return true, np.where(rng.random(len(true)) < 0.5, true, rng.integers(columns, size=len(true)))


def grids(true, pred, classes=None):
    classes = np.union1d(true, pred) if classes is None else classes
    return (true > 0, pred > 0) if true.ndim == 2 else (true[:, None] == classes, pred[:, None] == classes)


def count(true, pred, average="macro"):
    """TP, FP and FN of each group."""
    axis = {"samples": 1, "micro": None}.get(average, 0)
    return np.atleast_2d(np.array([(cells).sum(axis) for cells in (true & pred, ~true & pred, true & ~pred)]).T)


def ratio(counts, metric):
    tp, fp, fn = counts.T
    return {"precision": (tp, tp + fp), "recall": (tp, tp + fn), "f1": (2 * tp, 2 * tp + fp + fn)}[metric]


def score(counts, metric, fill=0.0):
    top, bottom = ratio(counts, metric)
    return np.where(bottom, top / np.maximum(bottom, 1), fill)


def mean(counts, metric, average, scores=None):
    scores = score(counts, metric) if scores is None else scores
    kept = ~np.isnan(scores)
    weights = (counts[:, 0] + counts[:, 2] if average == "weighted" else np.ones(len(counts)))[kept]
    return scores[kept] @ weights / weights.sum() if weights.sum() else np.nan


class Sum:
    """A mean on a random board, to be typed in one of the ways that people write it."""

    def __init__(self, rng, decimals=None):
        self.rng = rng
        self.true, self.pred = board(rng)
        self.average = rng.choice(["macro", "weighted", "samples"][: self.true.ndim + 1])
        self.metric = rng.choice(["precision", "recall", "f1"])
        self.counts = count(*grids(self.true, self.pred), self.average)
        self.style = decimals or ["fractions", "fractions", "reduced", 2, 3][rng.integers(5)]
        self.divisor, self.at = None, None
        self.right, self.right_divisor = self._exact(), sum(self.weights)

    @property
    def weights(self):
        return (
            (self.counts[:, 0] + self.counts[:, 2]).tolist() if self.average == "weighted" else [1] * len(self.counts)
        )

    def miscount(self):
        self.at = int(self.rng.integers(len(self.counts)))
        before = score(self.counts, self.metric)[self.at]
        self.counts[self.at, self.rng.integers(3)] += self.rng.choice([1, -1])
        is_seen = before != score(self.counts, self.metric)[self.at] and self.weights[self.at]
        return self.counts.min() >= 0 and ratio(self.counts, self.metric)[1][self.at] and is_seen

    def misdivide(self):
        true = grids(self.true, self.pred)[0]
        self.divisor = int(self.rng.choice([*true.shape, true.sum(), sum(self.weights) + self.rng.choice([1, -1])]))
        return self.divisor > 0 and self.divisor not in (sum(self.weights), self.right_divisor)

    def trial(self, wrong=True):
        if not self.right or (self._exact() != self.right) != wrong:
            return None
        terms = [self._term(*pair) for pair in zip(*ratio(self.counts, self.metric), strict=True)]
        if self.average == "weighted":
            terms = [f"{weight}*{term}" for weight, term in zip(self.weights, terms, strict=True)]
        divisor = self.divisor or sum(self.weights)
        typed = f"({'+'.join(terms)})/{divisor}" if self.rng.random() < 0.8 else f"1/{divisor} × ({' + '.join(terms)})"
        return Trial(explain(self.true, self.pred), f"{self.average}.{self.metric}", typed, self.at)

    def _term(self, top, bottom):
        if not bottom:
            return "0"
        if self.style in ("fractions", "reduced"):
            return f"{top}/{bottom}" if self.style == "fractions" else str(Fraction(top, bottom))
        return (
            f"{top / bottom:.{self.style}f}".rstrip("0").rstrip(".")
            if top * 10 % bottom == 0
            else f"{top / bottom:.{self.style}f}"
        )

    def _exact(self):
        pairs = zip(self.weights, *(part.tolist() for part in ratio(self.counts, self.metric)), strict=True)
        return sum(Fraction(w * top, bottom or 1) for w, top, bottom in pairs) / (
            self.divisor or sum(self.weights) or 1
        )


def wrong_divisor(rng):
    return (typed := Sum(rng)).misdivide() and typed.trial()


def miscounted_term(rng):
    return (typed := Sum(rng)).miscount() and typed.trial()


def both_slips(rng):
    return (typed := Sum(rng)).miscount() and typed.misdivide() and typed.trial()


def rounded_terms(rng):
    return Sum(rng, decimals=int(rng.choice([2, 2, 3]))).trial(wrong=False)


def is_judged_rightly(make, trial, verdict):
    """A sum's slips must be told with no doubt and no other, and a miscount must be put in its own group."""
    told = verdict.explanations[: verdict.told]
    if make is rounded_terms:
        return verdict.status == "right"
    forms = {wrong_divisor: ["divisor"], miscounted_term: ["term"], both_slips: ["term", "divisor"]}[make]
    is_placed = trial.at is None or [place.at for place in verdict.places] == [trial.at]
    return [each.form.removeprefix("no_") for each in told] == forms and verdict.is_sure and is_placed


def trials(make, number, seed):
    rng = np.random.default_rng(seed)
    while number:
        if trial := make(rng):
            number -= 1
            yield trial


def by_hand(rng, decimals):
    """A bare number from one slip, with the codes that describe that slip."""
    true, pred = board(rng)
    cells = grids(true, pred)
    average = rng.choice(["macro", "weighted", "samples"][: true.ndim + 1])
    metric = rng.choice(["precision", "recall", "f1"])
    counts = count(*cells, average)
    p, r = (mean(counts, each, average) for each in ("precision", "recall"))
    other = rng.choice([each for each in ["micro", "macro", "weighted", "samples"][: true.ndim + 2] if each != average])
    miscounted = counts.copy()
    miscounted[rng.integers(len(counts)), rng.integers(3)] += rng.choice([1, -1])
    total = mean(counts, metric, average) * (counts[:, [0, 2]].sum() if average == "weighted" else len(counts))
    slips = {
        "other_figure transposed_grid": mean(count(*cells, other), metric, other),
        "swapped_arguments wrong_weights": mean(counts[:, [0, 2, 1]], metric, average),
        "zero_division true_classes_only": mean(
            counts, metric, average, score(counts, metric, rng.choice([1, np.nan]))
        ),
        "wrong_weights": total / rng.choice(cells[0].shape),
        "miscounted": mean(miscounted, metric, average) if miscounted.min() >= 0 else np.nan,
    }
    if metric == "f1":
        slips |= {"f1_of_averages": 2 * p * r / (p + r or 1), "mean_of_p_and_r": (p + r) / 2}
    codes = list(slips)[rng.integers(len(slips))]
    return _if_wrong(true, pred, f"{average}.{metric}", slips[codes], decimals, codes.split())


def by_library(rng):
    """A number by one library's rule, with the slip's code and the library."""
    true, pred = board(rng)
    metric, scores = rng.choice(["precision", "recall", "f1"]), None
    if true.ndim == 2:
        scores = np.where(pred, rng.integers(10, 21, pred.shape), rng.integers(0, 10, pred.shape)) / 20
    cells = grids(true, pred)
    counts = count(*cells)
    rules = {("other_figure", "torchmetrics"): mean(count(*cells, "micro"), metric, "micro")}
    if true.ndim == 2:
        top = (scores == scores.max(axis=1, keepdims=True)) & (scores > 0)
        rules["other_cut", "torchmetrics"] = mean(count(cells[0], scores > 0.5), metric, "macro")
        rules["other_cut", "keras"] = mean(count(cells[0], top), metric, "macro") if metric == "f1" else np.nan
    else:
        kept = true != 0
        undefined = counts[:, 0] == 0 if metric == "f1" else ratio(counts, metric)[1] == 0
        rules["ignored_label", "torchmetrics"] = mean(count(*grids(true[kept], pred[kept])), metric, "macro")
        every = np.arange(max(*true, *pred) + 1)
        rules["absent_classes", "pytorch-ignite"] = mean(count(*grids(true, pred, every)), metric, "macro")
        rules["zero_division", "caret"] = mean(
            counts, metric, "macro", np.where(undefined, np.nan, score(counts, metric))
        )
        if metric != "f1" and not kept.all():
            binary = count(kept[:, None], pred[:, None] != 0)
            rules["classes_as_binary", "keras"] = mean(binary, metric, "macro")
    code, library = list(rules)[rng.integers(len(rules))]
    made = _if_wrong(true, pred, f"macro.{metric}", rules[code, library], 4, [code])
    return made and (made[0]._replace(scores=scores), made[1], library)


def _if_wrong(true, pred, figure, value, decimals, codes):
    report = explain(true, pred)
    if 0 < value <= 1 and abs(round(value, decimals) - report[figure].value) > 0.6 * 10**-decimals:
        return Trial(report, figure, f"{value:.{decimals}f}"), codes
    return None


def random_number(rng):
    true, pred = board(rng)
    average = rng.choice(["micro", "macro", "weighted", "samples"][: true.ndim + 2])
    figure = f"{average}.{rng.choice(['precision', 'recall', 'f1'])}"
    return Trial(explain(true, pred), figure, f"{rng.integers(10_000) / 10_000:.4f}")
