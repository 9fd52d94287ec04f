"""What figures, groups and numbers are called."""

import re
from fractions import Fraction

from avglens.locales import listed, say
from avglens.metrics import MORE_SCORES, Derivation, Exact, FigureId, Report
from avglens.metrics.layout import summary_heading

_UNWIELDY = 10_000


class Names:
    """What a report's parts are called. A row without a name is "sample 3", counting from 1."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.rows = report.dataset.row_names
        self.columns = report.column_names

    def row(self, row: int) -> str:
        return (self.rows[row] if self.rows else "") or say("common.sample", number=row + 1)

    def group(self, derivation: Derivation, at: int) -> str:
        return self.row(at) if derivation.grouping == "sample" else self.columns[at]

    def label(self, column: int) -> str:
        """Among numbers, a label called 2 would read as one more of them."""
        name = self.columns[column]
        return say("common.numbered", name=name) if re.fullmatch(r"[-+]?[\d.,/]+", name) else name

    def among_numbers(self, derivation: Derivation, at: int) -> str:
        return self.row(at) if derivation.grouping == "sample" else self.label(at)

    def left_out(self) -> str:
        """The labels that the report does not cover."""
        return listed(name for column, name in enumerate(self.columns) if column not in self.report.tally.labels)

    def group_figure(self, derivation: Derivation, at: int) -> FigureId:
        """The figure that is one group's score in a mean."""
        name = str(at) if derivation.grouping == "sample" else self.columns[at]
        return FigureId(derivation.grouping, derivation.metric, name)

    def title(self, derivation: Derivation) -> str:
        """Such as "macro recall" or "F1 of dog"."""
        metric = metric_name(derivation)
        if derivation.at is not None:
            return say("common.figure.one", metric=metric, name=self.group(derivation, derivation.at))
        if derivation.is_standalone:
            return metric
        if derivation.is_count:
            return say("common.figure.total", metric=metric)
        return say("common.figure.average", average=say(f"common.average.{derivation.row}"), metric=metric)


def metric_name(derivation: Derivation) -> str:
    return say(
        "common.metric.subset_accuracy" if derivation.formula.all_or_nothing else f"common.metric.{derivation.metric}"
    )


def scoring_cell(derivation: Derivation) -> str:
    """The kind of cell that a ratio's numerator counts, such as "TP"."""
    return derivation.formula.top.present[0].upper()


def more_metric_names() -> str:
    return listed(say(f"common.metric.{metric}") for metric in (*MORE_SCORES, "subset_accuracy", "hamming_loss"))


def line_name(row: str) -> str:
    """scikit-learn's heading for a summary line, under the reader's own name where that is not English."""
    local = say("common.metric.accuracy" if row == "accuracy" else f"common.average.{row}")
    return summary_heading(row) if local.isascii() else f"{local}\n{summary_heading(row)}"


def grouping_name(derivation: Derivation) -> str:
    """Such as "one score per column, equal weights"."""
    row = "micro" if derivation.grouping == "pool" else derivation.row
    if not derivation.tally.dataset.rows_known:
        return say(f"working.counted.grouping.{row}")
    weighted = row == "samples" and derivation.tally.weights is not None
    return say("working.grouping.samples_weighted" if weighted else f"working.grouping.{row}")


def sentences(*parts: str) -> str:
    """Those that are not empty, as one paragraph."""
    return say("common.between_sentences").join(filter(None, parts))


def amount(count: Exact) -> str:
    """A count or a weight. Sample weights are typed as decimals, so their sums read best as decimals."""
    return str(count.numerator) if count.denominator == 1 else f"{float(count):.12g}"


def unwieldy(number: Exact) -> bool:
    """Whether a person would write it as a decimal."""
    return number.denominator >= _UNWIELDY


def half_up(number: Fraction, digits: int) -> str:
    """Rounded as a person would."""
    units = (2 * number.numerator * 10**digits + number.denominator) // (2 * number.denominator)
    whole, decimals = divmod(units, 10**digits)
    return f"{whole}.{decimals:0{digits}}" if digits else str(whole)
