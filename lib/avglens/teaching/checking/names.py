"""Names that are put into words only when read, so that a kept result follows the reader's language."""

from collections.abc import Sequence
from dataclasses import dataclass

from avglens.locales import Message, first_few, listed
from avglens.metrics import STANDALONE, Derivation, FigureId, Formula, Report
from avglens.metrics.formulas import formula_for
from avglens.teaching.naming import Names
from avglens.teaching.notation import PLAIN, written_ratio

_NAMES_SHOWN = 5


@dataclass(frozen=True)
class FigureName:
    """By column and not by figure id, since two labels may share a name."""

    report: Report
    row: str
    metric: str
    at: int | None = None

    def __str__(self) -> str:
        names = Names(self.report)
        if self.metric in STANDALONE:
            return names.title(self.report[self.metric])
        figure, formula = FigureId(self.row, self.metric), formula_for(self.metric, 1, False)
        derivation = Derivation(figure, self.at, formula, self.report.tally, 0, None)
        return names.title(derivation)


@dataclass(frozen=True)
class Listed:
    names: Sequence[Message | str]

    def __str__(self) -> str:
        return listed(first_few([str(name) for name in self.names], _NAMES_SHOWN))


def formula_text(formula: Formula) -> str:
    """Such as `TP/(TP + FN)`."""
    return written_ratio(PLAIN, formula, None, ("",) * 4)


def group_name(report: Report, grouping: str, at: int) -> Message | str:
    if grouping == "pool":
        return Message("check.pool")
    if grouping == "label":
        return report.column_names[at]
    rows = report.dataset.row_names
    return (rows[at] if rows else "") or Message("common.sample", number=at + 1)
