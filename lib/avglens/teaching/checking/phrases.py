"""Sentences that are put into words only when read, so that a kept result follows the reader's language."""

from dataclasses import dataclass

from avglens.locales import say
from avglens.metrics import Derivation, Report
from avglens.metrics.formulas import formula_for
from avglens.teaching.naming import Names


class Phrase:
    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def __str__(self) -> str:
        return say(self.key, **self.values)


@dataclass(frozen=True)
class FigureName:
    """By column and not by figure id, since two labels may share a name."""

    report: Report
    row: str
    metric: str
    at: int | None = None

    def __str__(self) -> str:
        formula = formula_for(self.metric, 1, self.report.dataset.multilabel)
        figure = self.metric if self.metric in ("accuracy", "hamming_loss") else f"{self.row}.{self.metric}"
        derivation = Derivation(figure, self.row, self.metric, self.at, formula, self.report.tally, 0, None)
        return Names(self.report).title(derivation)


def group_name(report: Report, grouping: str, at: int) -> Phrase | str:
    if grouping == "pool":
        return Phrase("check.pool")
    if grouping == "label":
        return report.column_names[at]
    rows = report.dataset.row_names
    return (rows[at] if rows else "") or Phrase("common.sample", number=at + 1)
