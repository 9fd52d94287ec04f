"""The whole solution: the data, the counts, and every figure's working in the report's order."""

from collections.abc import Sequence
from typing import NamedTuple

from avglens.lazy import lazy
from avglens.locales import listed, say
from avglens.metrics import SCORES, Derivation, FigureId, Matrix, Outcomes, Report
from avglens.metrics.formulas import as_typed
from avglens.teaching.naming import Names, amount, line_name, sentences

MOST_ROWS = 50
MOST_COLUMNS = 20  # of a grid or a matrix that is printed
MOST_LABELS = 50  # that are worked one by one
METRICS = (*SCORES, "support")


class Listing(NamedTuple):
    caption: str
    columns: list[str]
    rows: list[tuple[str, list[str]]]


class ReportLine(NamedTuple):
    heading: str
    cells: list[Derivation | None]  # one for each of METRICS

    @property
    def title(self) -> str:
        """Over its workings, where a bare class number would say nothing."""
        is_label = any(figure.at is not None for figure in self.figures)
        return say("worksheet.whole.label", name=self.heading) if is_label else self.heading

    @property
    def figures(self) -> list[Derivation]:
        return [figure for figure in self.cells if figure]


class Solution:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.names = Names(report)
        self._dataset = report.dataset
        self._columns = report.options.columns[:MOST_LABELS]

    @property
    def about(self) -> str:
        """The options in force, and what is too large to print."""
        options = self.report.options
        has_every_label = set(options.columns) == set(self._dataset.default_columns)
        is_cut = len(options.columns) > MOST_LABELS
        return sentences(
            say("worksheet.whole.fill", fill="nan" if options.fill is None else options.fill),
            "" if has_every_label or is_cut else say("worksheet.whole.labels", names=listed(options.names)),
            "" if options.weights is None else say("worksheet.whole.weighted"),
            "" if self._data_fits else say("worksheet.whole.no_data"),
            say("worksheet.whole.cut", shown=MOST_LABELS, labels=f"{len(options.columns):,}") if is_cut else "",
        )

    @lazy
    def data(self) -> list[Listing]:
        """A table of counts has none but its counts."""
        dataset, names = self._dataset, list(self.names.columns)
        if not self._data_fits or (dataset.multilabel and not dataset.rows_known):
            return []
        if isinstance(dataset.counts, Matrix):
            cells = [[amount(as_typed(cell)) for cell in row] for row in dataset.counts.written(len(names)).tolist()]
            caption = say(f"worksheet.whole.matrix.{dataset.counts.rows}")
            return [Listing(caption, names, list(zip(names, cells, strict=True)))]
        sides = {"y_true": dataset.true.tolist(), "y_pred": dataset.pred.tolist()}
        if dataset.multilabel:
            listings = [
                self._by_sample(side, names, [[str(int(bit)) for bit in row] for row in grid])
                for side, grid in sides.items()
            ]
        else:
            pairs = [[names[true], names[pred]] for true, pred in zip(*sides.values(), strict=True)]
            listings = [self._by_sample(say("worksheet.whole.classes"), list(sides), pairs)]
        if self.report.options.weights is not None:
            weights = [[amount(self.report.tally.weight(row))] for row in range(dataset.n_samples)]
            listings.append(self._by_sample("sample_weight", [say("check.step.weight")], weights))
        return listings

    @lazy
    def counts(self) -> list[Listing]:
        tally = self.report.tally
        kinds = Outcomes._fields[: 4 if self._dataset.knows_tn else 3]
        heads = [kind.upper() for kind in kinds]

        def written(counts: Outcomes) -> list[str]:
            return [amount(count) for count in counts[: len(kinds)]]

        rows = [(self.names.columns[column], written(tally.labels[column])) for column in self._columns]
        listings = [Listing(say("worksheet.whole.by_label"), heads, [*rows, (say("check.pool"), written(tally.pool))])]
        if "samples" in self.report.averages and self._dataset.n_samples <= MOST_ROWS:
            by_row = [written(tally.row(row)) for row in range(self._dataset.n_samples)]
            listings.append(self._by_sample(say("worksheet.whole.by_sample"), heads, by_row))
        return listings

    @lazy
    def lines(self) -> list[ReportLine]:
        report = self.report
        lines = [self._line(name, "label", name) for name in report.options.names[:MOST_LABELS]]
        for line in report.summary_lines:
            heading = line_name(line.row).replace("\n", " ")
            if line.row == "accuracy":
                lines.append(ReportLine(heading, [None, None, report["accuracy"], report["micro.support"]]))
            else:
                lines.append(self._line(heading, line.row))
        return lines

    @property
    def printed(self) -> Listing:
        """The report itself."""
        rows = [
            (line.heading, [self.report.printed(figure.figure) if figure else "" for figure in line.cells])
            for line in self.lines
        ]
        return Listing(say("worksheet.whole.report"), [say(f"common.metric.{metric}") for metric in METRICS], rows)

    @property
    def _data_fits(self) -> bool:
        dataset = self._dataset
        has_column_a_label = isinstance(dataset.counts, Matrix) or (dataset.multilabel and dataset.rows_known)
        return dataset.n_samples <= MOST_ROWS and not (has_column_a_label and len(dataset.classes) > MOST_COLUMNS)

    def _by_sample(self, caption: str, columns: list[str], cells: Sequence[list[str]]) -> Listing:
        return Listing(caption, columns, [(self.names.row(row), each) for row, each in enumerate(cells)])

    def _line(self, heading: str, row: str, name: str | None = None) -> ReportLine:
        figures = [FigureId(row, metric, name) for metric in METRICS]
        if figures[0] not in self.report:  # two labels share the name
            return ReportLine(heading, [None] * len(METRICS))
        return ReportLine(heading, [self.report[figure] for figure in figures])
