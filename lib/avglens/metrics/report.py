"""classification_report, with a derivation behind each figure."""

from functools import partial
from typing import Any

from avglens.errors import InputError
from avglens.lazy import lazy
from avglens.locales import first_few, listed
from avglens.metrics.counts import Tally
from avglens.metrics.dataset import Dataset
from avglens.metrics.derivation import Derivation
from avglens.metrics.figures import AVERAGES, STANDALONE, FigureId, parse_figure
from avglens.metrics.floats import Floats, fill_value
from avglens.metrics.formulas import CELLS_RIGHT, COUNTS, METRICS, SCORES, formula_for
from avglens.metrics.layout import Line, as_dict, as_text, summary_heading
from avglens.metrics.options import Options, resolve
from avglens.metrics.validation import to_dataset

_NAMES_SHOWN = 12


class Report:
    """`report["macro.recall"]` is that figure's derivation."""

    def __init__(
        self,
        dataset: Dataset,
        *,
        labels: Any = None,
        target_names: Any = None,
        sample_weight: Any = None,
        zero_division: Any = 0,
        beta: float = 1.0,
        digits: int = 2,
    ) -> None:
        dataset, options = resolve(dataset, labels, target_names, sample_weight, zero_division, beta)
        self._start(dataset, options, _checked_digits(digits))

    @classmethod
    def _of(cls, dataset: Dataset, options: Options, digits: int) -> "Report":
        report = cls.__new__(cls)
        report._start(dataset, options, digits)
        return report

    def _start(self, dataset: Dataset, options: Options, digits: int) -> None:
        self.dataset, self.options, self.digits = dataset, options, digits
        self.tally = Tally(self.dataset, self.options.columns, self.options.weights)
        self.floats = Floats(self.tally, self.options)
        self._new_report = partial(Report._of, dataset, options, digits)
        self._derivations: dict[str | FigureId, Derivation] = {}

    def __repr__(self) -> str:
        return self.to_text()

    def to_text(self, digits: int | None = None) -> str:
        """What classification_report prints."""
        return as_text(self.label_lines, self.summary_lines, self.digits if digits is None else _checked_digits(digits))

    def to_dict(self) -> dict[str, Any]:
        """What classification_report returns with output_dict=True."""
        return as_dict([*self.label_lines, *self.summary_lines])

    def __getitem__(self, figure: str | FigureId) -> Derivation:
        if figure not in self._derivations:
            derivation = self._derive(figure) if isinstance(figure, FigureId) else self[parse_figure(str(figure))]
            derivation.new_report = self._new_report
            self._derivations[figure] = derivation
        return self._derivations[figure]

    def __contains__(self, figure: str | FigureId) -> bool:
        try:
            self[figure]
        except InputError:
            return False
        return True

    def with_data(self, dataset: Dataset, sample_weight: Any = None) -> "Report":
        """The same columns, names and options, for other data with as many classes."""
        options = self.options
        return Report(
            dataset,
            labels=[dataset.classes[column] for column in options.columns],
            target_names=options.names,
            sample_weight=sample_weight,
            zero_division=fill_value(options.fill),
            beta=options.beta,
            digits=self.digits,
        )

    @property
    def averages(self) -> tuple[str, ...]:
        """The averages that this data has."""
        return AVERAGES if self.dataset.multilabel and self.dataset.rows_known else AVERAGES[:3]

    def has_metric(self, metric: str) -> bool:
        """Per-label counts may leave TN unknown."""
        return self.dataset.knows_tn or not METRICS[metric].reads_tn

    @lazy
    def prints_accuracy(self) -> bool:
        """Whether `accuracy` stands in place of `micro avg`."""
        return not self.dataset.multilabel and set(self.options.columns).issuperset(self.dataset.classes_seen)

    @lazy
    def column_names(self) -> list[str]:
        """A name for every column of the dataset, selected or not."""
        named = dict(zip(self.options.columns, self.options.names, strict=True))
        return [named.get(column, str(label)) for column, label in enumerate(self.dataset.classes)]

    @lazy
    def label_lines(self) -> list[Line]:
        scores = zip(*(self.floats.scores("label", metric).tolist() for metric in SCORES), strict=True)
        supports = map(self._support_type, self.tally.label_sums.true.tolist())
        rows = zip(self.options.names, scores, supports, strict=True)
        return [Line("label", name, values, support) for name, values, support in rows]

    @lazy
    def summary_lines(self) -> list[Line]:
        support = self._support_type(self.tally.label_sums.true.sum())
        lines = []
        for average in self.averages:
            row = "accuracy" if average == "micro" and self.prints_accuracy else average
            scores = tuple(self.floats.average(average, metric) for metric in SCORES)
            lines.append(Line(row, summary_heading(row), scores, support))
        return lines

    def printed(self, figure: str | FigureId) -> str:
        """The figure as the report prints it."""
        derivation = self[figure]
        if derivation.metric == "support" and derivation.row != "sample":
            return str(self._support_type(derivation.value))
        return f"{derivation.value:.12g}" if derivation.is_count else f"{derivation.value:.{self.digits}f}"

    @lazy
    def _support_type(self) -> type[int] | type[float]:
        """scikit-learn's supports turn into floats with weights, and on 1-D data with no right prediction."""
        weights = self.options.weights
        if not self.dataset.multilabel:
            return int if not self.tally.is_weighted and self.dataset.confusion_sums[0].any() else float
        if weights is None:
            return float if self.tally.is_weighted else int
        blank = not (self.tally.row_sums.true.any() or self.tally.row_sums.predicted.any())
        return int if blank and weights.dtype.kind == "i" else float

    def _derive(self, figure: FigureId) -> Derivation:
        row, metric, name = figure
        if not row and name is None and metric in STANDALONE:
            return self._derive_standalone(metric)
        if metric not in METRICS or row not in (AVERAGES if name is None else ("label", "sample")):
            raise InputError("input.figure", figure=repr(str(figure)))
        if row == "samples" and not self.dataset.multilabel:
            raise InputError("input.figure_samples", figure=figure)
        if row in ("sample", "samples") and not self.dataset.rows_known:
            raise InputError("input.figure_rows", figure=figure)
        if not self.has_metric(metric):
            raise InputError("input.figure_tn", figure=figure)
        at, in_floats = None, None
        if name is None:
            in_floats = partial(_average_value, self.floats, metric, row)
        elif row == "sample":
            at = self._find_sample(figure, name)
        else:
            position = self._find_label(figure, name)
            at = self.options.columns[position]
            in_floats = partial(_label_value, self.floats, metric, position)
        if metric in COUNTS and metric != "support":
            in_floats = None
        formula = formula_for(metric, self.options.beta, self.dataset.multilabel)
        return Derivation(figure, at, formula, self.tally, self.options.fill, in_floats, self.options.names)

    def _derive_standalone(self, metric: str) -> Derivation:
        """Accuracy and Hamming loss take no `labels`: they read every column."""
        dataset, tally = self.dataset, self.tally
        if len(tally.columns) < len(dataset.classes) and not self.prints_accuracy:
            tally = Tally(dataset, tuple(range(len(dataset.classes))), self.options.weights)
        formula = formula_for(metric, 1, dataset.multilabel)
        if dataset.multilabel and not dataset.rows_known:
            _check_table_gives(metric, tally)
            formula = CELLS_RIGHT if metric == "accuracy" else formula
        in_floats = getattr(Floats(tally, self.options), metric) if dataset.rows_known else None
        if metric == "accuracy" and self.prints_accuracy:
            in_floats = partial(self.floats.average, "micro", "f1")  # the number on the report's accuracy line
        names = [self.column_names[column] for column in tally.columns]
        return Derivation(FigureId("", metric), None, formula, tally, 0, in_floats, names)

    @lazy
    def _label_positions(self) -> dict[str, int | None]:
        """By printed name, else by class. None marks a name that two labels share."""
        by_name: dict[str, int | None] = {}
        for position, name in enumerate(self.options.names):
            by_name[name] = None if name in by_name else position
        classes = self.dataset.classes
        return {str(classes[column]): position for position, column in enumerate(self.options.columns)} | by_name

    def _find_label(self, figure: FigureId, name: str) -> int:
        if name not in self._label_positions:
            raise InputError(
                "input.figure_label", figure=figure, names=listed(first_few(self.options.names, _NAMES_SHOWN))
            )
        if (position := self._label_positions[name]) is None:
            raise InputError("input.figure_twins", figure=figure)
        return position

    def _find_sample(self, figure: FigureId, index: str) -> int:
        if not (index.isdecimal() and len(index) < 20 and int(index) < self.dataset.n_samples):
            raise InputError("input.figure_sample", figure=figure, last=self.dataset.n_samples - 1)
        return int(index)


def _check_table_gives(metric: str, tally: Tally) -> None:
    """Which rows are wholly right follows from the counts only where there is one label."""
    if metric == "accuracy" and len(tally.columns) > 1:
        raise InputError("input.figure_rows", figure=metric)
    if not tally.dataset.knows_tn:
        raise InputError("input.figure_tn", figure=metric)
    if len({sum(counts) for counts in tally.labels.values()}) > 1:
        raise InputError("input.figure_totals", figure=metric)


def _label_value(floats: Floats, metric: str, position: int) -> float:
    values = floats.tally.label_sums.true if metric == "support" else floats.scores("label", metric)
    return float(values[position])


def _average_value(floats: Floats, metric: str, average: str) -> float:
    return float(floats.tally.label_sums.true.sum()) if metric == "support" else floats.average(average, metric)


def require_report(given: object) -> None:
    if not isinstance(given, Report):
        raise InputError("display.not_a_report", kind=type(given).__name__)


def _checked_digits(digits: Any) -> int:
    if not hasattr(digits, "__index__") or digits < 0:
        raise InputError("input.digits", value=repr(digits))
    return int(digits)


def explain(
    y_true: Any,
    y_pred: Any,
    *,
    labels: Any = None,
    target_names: Any = None,
    sample_weight: Any = None,
    zero_division: Any = 0,
    beta: float = 1.0,
    digits: int = 2,
) -> Report:
    """The report for two class vectors or two 0/1 grids. The keywords are scikit-learn's.

    >>> explain([0, 0, 1, 2], [0, 1, 1, 1])["macro.f1"].exact
    Fraction(7, 18)
    """
    return Report(
        to_dataset(y_true, y_pred),
        labels=labels,
        target_names=target_names,
        sample_weight=sample_weight,
        zero_division=zero_division,
        beta=beta,
        digits=digits,
    )
