"""Each check in words, with its arithmetic."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from avglens.locales import Message
from avglens.metrics.floats import divide
from avglens.teaching.checking.arithmetic import Mean, Method, Route, Written, f_of
from avglens.teaching.checking.printed.checks import Checks
from avglens.teaching.checking.printed.names import F1, PRECISION, RECALL, SUPPORT
from avglens.teaching.checking.printed.numbers import Number
from avglens.teaching.checking.printed.ranges import f1_range, hit_range
from avglens.teaching.checking.printed.rows import PrintedRow

Status = Literal["consistent", "inconsistent", "follows", "unrecoverable"]


@dataclass(frozen=True)
class Finding:
    """One printed number, against the range that the other numbers allow it."""

    row: PrintedRow
    column: int
    status: Status  # "follows" fails its check only because of one other number
    message: Message = field(repr=False)
    route: Route | None = None
    bounds: tuple[float, float] | None = None

    @property
    def metric(self) -> str:
        return self.row.metric(self.column)

    @property
    def number(self) -> Number:
        number = self.row.numbers[self.column]
        assert number
        return number

    @property
    def printed(self) -> str:
        return self.number.text

    @property
    def text(self) -> str:
        return str(self.message)


def span(number: Number, bounds: tuple[float, float]) -> Message | str:
    low, high = map(number.write, bounds)
    return low if low == high else Message("printed.span", low=low, high=high)


class Findings:
    def __init__(self, checks: Checks) -> None:
        self.checks = checks
        labels = [row for row in checks.rows if row.row == "label"]
        self.values = np.array([[n.value if n else math.nan for n in row.numbers] for row in labels]).T
        self.complete = [all(row.numbers[column] for row in labels) for column in range(4)]
        self.own_f1 = f1_range(checks.ranges[:, PRECISION], checks.ranges[:, RECALL])
        hits, _ = hit_range(checks.ranges[..., checks.is_label], checks.whole)
        self.hits = np.clip(np.nan_to_num(self.values[RECALL] * self.values[SUPPORT]), *hits)

    def __iter__(self) -> Iterator[Finding]:
        for row in self.checks.rows:
            for column, number in enumerate(row.numbers):
                if number and (finding := self._finding(row, column, number)):
                    yield finding

    def _finding(self, row: PrintedRow, column: int, number: Number) -> Finding | None:
        fails_alone = self.checks.own_failures[column, row.place]
        if fails_alone and number.value > 1:
            message = Message("printed.finding.too_large", printed=number.text, most=number.write(1))
            return Finding(row, column, "inconsistent", message)
        if fails_alone and column == RECALL:
            support = row.numbers[SUPPORT]
            message = Message("printed.finding.no_such_recall", recall=number.text, support=support and support.text)
            return Finding(row, column, "inconsistent", message)
        if row.row == "label" or fails_alone:
            return self._own_f1(row) if column == F1 else None
        fails = self.checks.summary_failures[column, row.place]
        why = self._why_not(row, column)
        if why and not fails:
            own = self._own_f1(row) if row.row == "micro" and column == F1 else None
            return own or Finding(row, column, "unrecoverable", Message(f"printed.unrecoverable.{why}"))
        low, high = self.checks.allowed[self.checks.rule(row)][:, column, 0].tolist()
        if why:
            return _judged(row, column, "between" if why == "no_supports" else "partly", None, (low, high), fails)
        return _judged(row, column, *self._arithmetic(row, column), (low, high), fails)

    def _own_f1(self, row: PrintedRow) -> Finding | None:
        precision, recall = (number.value if number else math.nan for number in row.numbers[:F1])
        fails = self.checks.own_failures[F1, row.place]
        if math.isnan(precision + recall) and not fails:
            return None
        low, high = self.own_f1[:, row.place].tolist()
        method = None if math.isnan(precision + recall) else f_of(precision, recall)
        return _judged(row, F1, "label_f1", method, (low, high), fails)

    def _why_not(self, row: PrintedRow, column: int) -> str:
        """What keeps the label rows from giving this number, if anything."""
        metric, sums = row.metric(column), self.checks.sums
        if metric != "support" and row.row == "samples":
            return "samples"
        if metric == "accuracy" and not self.checks.accuracy_follows:
            return "other_accuracy"
        if (metric == "support" or row.row != "macro") and not self.complete[SUPPORT]:
            return "no_supports"
        if metric == "support" or row.row in ("macro", "weighted"):
            return "" if self.complete[column] else "not_printed"
        needs_precision = metric in ("precision", "f1")
        if not self.complete[RECALL] or (needs_precision and not self.complete[PRECISION]):
            return "not_printed"
        if not self.values[SUPPORT].any():
            return "zero_support"
        return "no_predicted" if needs_precision and (sums["unknown_false_alarms"] or not self.hits.any()) else ""

    def _arithmetic(self, row: PrintedRow, column: int) -> tuple[str, Method]:
        metric, support = row.metric(column), self.values[SUPPORT]
        ones = np.ones(len(support))
        if metric == "support":
            return "support", Mean(support, ones, divisor=1)
        if row.row in ("macro", "weighted"):
            return row.row, Mean(self.values[column], support if row.row == "weighted" else ones)
        recall = Mean(self.hits, ones, divisor=support.sum())
        if metric in ("recall", "accuracy"):
            return metric, recall
        hits, predicted = self.hits.sum(), np.nansum(divide(self.hits, self.values[PRECISION], 0.0))
        precision = Written(hits / predicted if predicted else math.nan, "{} / {}", (hits, predicted))
        return ("precision", precision) if metric == "precision" else ("micro_f1", f_of(precision.value, recall.value))


def _judged(
    row: PrintedRow, column: int, how: str, method: Method | None, bounds: tuple[float, float], fails: bool
) -> Finding:
    number = row.numbers[column]
    assert number
    status: Status = "inconsistent" if fails else "consistent"
    key = "not_the_sum" if fails and how == "support" else status
    values = {"how": Message(f"printed.how.{how}"), "span": span(number, bounds), "printed": number.text}
    route = Route.of(method, min(number.decimals + 2, 7)) if method else None
    return Finding(row, column, status, Message(f"printed.finding.{key}", **values), route, bounds)
