"""How a printed report's summary rows come from its label rows, when every score is known only to its rounding."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from avglens.locales import Message
from avglens.metrics import SCORES
from avglens.metrics.dataset import Array
from avglens.metrics.floats import divide
from avglens.teaching.checking.arithmetic import Mean, Method, Route, Written, f_of, written
from avglens.teaching.checking.pasted import PrintedRow, read_rows
from avglens.teaching.checking.typed import FLOAT_NOISE

_PRECISION, _RECALL, _F1 = range(3)


@dataclass(frozen=True)
class Finding:
    """One printed number, against the range that the other numbers allow it."""

    row: PrintedRow
    metric: str
    printed: str
    status: Literal["consistent", "inconsistent", "unrecoverable"]
    route: Route | None
    bounds: tuple[float, float] | None
    _message: Message = field(repr=False)

    @property
    def text(self) -> str:
        return str(self._message)


class Audit(NamedTuple):
    rows: list[PrintedRow]
    digits: int
    findings: list[Finding]

    @property
    def inconsistent(self) -> list[PrintedRow]:
        return list(dict.fromkeys(finding.row for finding in self.findings if finding.status == "inconsistent"))


def check_printed(text: str) -> Audit:
    """Raises InputError where the text holds no report, or more than one."""
    rows = read_rows(text)
    auditor = _Auditor(rows)
    findings = [finding for at, row in enumerate(auditor.labels) for finding in auditor.label_row(at, row)]
    findings += [finding for row in rows[len(auditor.labels) :] for finding in auditor.summary_row(row)]
    return Audit(rows, auditor.digits, findings)


class _Auditor:
    def __init__(self, rows: list[PrintedRow]) -> None:
        self.labels = [row for row in rows if row.row == "label"]
        # The longest, since a spreadsheet drops trailing zeros.
        self.digits = max([0, *(len(score) - 2 for row in rows for score in row.scores if score.lower() != "nan")])
        self.half = 0.5 / 10**self.digits + FLOAT_NOISE
        self.scores = np.array([[_number(score) for score in row.scores] for row in self.labels]).T
        self.low, self.high = np.maximum(self.scores - self.half, 0), np.minimum(self.scores + self.half, 1)
        self.support = np.array([float(row.support) for row in self.labels])
        self.hits = [np.nan_to_num(side[_RECALL]) * self.support for side in (self.low, self.high)]
        # With sample weights, supports print as floats and TP need not be whole.
        self.whole = all(row.support.isdecimal() for row in self.labels)
        fewest, most = np.ceil(self.hits[0]), np.floor(self.hits[1])
        self.possible = (fewest <= most) | (not self.whole)
        if self.whole:
            self.hits = [np.where(self.possible, *sides) for sides in zip((fewest, most), self.hits, strict=True)]

    def label_row(self, at: int, row: PrintedRow) -> Iterator[Finding]:
        if not self.possible[at]:
            message = Message("check.report.no_such_recall", recall=row.scores[_RECALL], support=row.support)
            yield Finding(row, "recall", row.scores[_RECALL], "inconsistent", None, None, message)
        precision, recall, _ = self.scores[:, at].tolist()
        if not math.isnan(precision + recall):
            low, high = (f_of(*side[:_F1, at]).value for side in (self.low, self.high))
            yield self._judged(row, "f1", row.scores[_F1], f_of(precision, recall), low, high, "label_f1")

    def summary_row(self, row: PrintedRow) -> Iterator[Finding]:
        for at, (metric, printed) in enumerate(zip(SCORES, row.scores, strict=False)):
            if row.row in ("macro", "weighted"):
                weights = self.support if row.row == "weighted" else np.ones(len(self.labels))
                way, low, high = (Mean(side[at], weights) for side in (self.scores, self.low, self.high))
                yield self._judged(row, metric, printed, way, low.value, high.value, row.row)
            elif row.row == "samples":
                yield _unrecoverable(row, metric, printed, "samples")
            else:
                yield self._pooled(row, "accuracy" if row.row == "accuracy" else metric, printed)
        if row.support:
            total = Mean(self.support, np.ones(len(self.labels)), divisor=1)
            slack = 0 if self.whole else max(total.value * 1e-9, 1e-6 * len(self.labels))
            yield self._judged(row, "support", row.support, total, total.value - slack, total.value + slack, "support")

    def _pooled(self, row: PrintedRow, metric: str, printed: str) -> Finding:
        """TP is recall × support, and the number predicted is TP / precision."""
        total, (fewest, most) = self.support.sum(), self.hits
        if not total:
            return _unrecoverable(row, metric, printed, "no_support")
        recall = (fewest.sum() / total, most.sum() / total)
        hits = np.clip(np.nan_to_num(self.scores[_RECALL]) * self.support, fewest, most)
        if metric in ("recall", "accuracy"):
            way = Mean(hits, np.ones(len(hits)), divisor=total)
            return self._judged(row, metric, printed, way, *recall, metric)
        if (self.low[_PRECISION] == 0).any():  # 0 of how many predictions?
            if metric == "f1" and not math.isnan(sum(own := [_number(score) for score in row.scores[:_F1]])):
                low, high = (f_of(*np.clip(np.add(own, shift), 0, 1)).value for shift in (-self.half, self.half))
                return self._judged(row, metric, printed, f_of(*own), low, high, "label_f1")
            return _unrecoverable(row, metric, printed, "no_predicted")
        precision = (
            _share(fewest.sum(), _false_alarms(most, self.low[_PRECISION]), 0),
            _share(most.sum(), _false_alarms(fewest, self.high[_PRECISION]), 1),
        )
        if not (predicted := hits.sum() + _false_alarms(hits, self.scores[_PRECISION])):
            return _unrecoverable(row, metric, printed, "no_predicted")
        if metric == "precision":
            ratio = Written(hits.sum() / predicted, "{} / {}", (hits.sum(), predicted))
            return self._judged(row, metric, printed, ratio, *precision, "precision")
        low, high = (f_of(*side).value for side in zip(precision, recall, strict=True))
        return self._judged(
            row, metric, printed, f_of(hits.sum() / predicted, hits.sum() / total), low, high, "micro_f1"
        )

    def _judged(
        self, row: PrintedRow, metric: str, printed: str, way: Method, low: float, high: float, how: str
    ) -> Finding:
        number, half = _number(printed), 0 if metric == "support" else self.half
        fits = low - half <= number <= high + half or (math.isnan(number) and (math.isnan(low) or not way.value))
        status: Literal["consistent", "inconsistent"] = "consistent" if fits else "inconsistent"
        ends = [written(end, min(self.digits + 2, 12)) for end in (low, high)]
        span = ends[0] if ends[0] == ends[1] else Message("check.report.span", low=ends[0], high=ends[1])
        message = Message(f"check.report.{status}", how=Message(f"check.report.how.{how}"), span=span, printed=printed)
        return Finding(row, metric, printed, status, Route.of(way, self.digits + 2), (low, high), message)


def _unrecoverable(row: PrintedRow, metric: str, printed: str, why: str) -> Finding:
    return Finding(row, metric, printed, "unrecoverable", None, None, Message(f"check.report.{why}"))


def _number(printed: str) -> float:
    return float(printed.replace(",", "."))


def _false_alarms(hits: Array, precision: Array) -> float:
    return float(np.nansum(divide(hits, precision, 0.0) - hits))


def _share(part: float, rest: float, otherwise: float) -> float:
    return part / (part + rest) if part + rest else otherwise
