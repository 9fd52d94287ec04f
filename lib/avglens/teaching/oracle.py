"""The same report from scikit-learn itself: run here, or as code to copy."""

import math
import re
import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from avglens.locales import say
from avglens.metrics import MORE_SCORES, CountTable, Dataset, Derivation, Matrix, Report
from avglens.metrics.formulas import Outcomes
from avglens.metrics.made_up import can_have_rows, with_rows
from avglens.teaching.naming import amount

_CELLS_IN_CODE = 200_000
_MATRIX_ENTRY = {"tn": "0, 0", "fp": "0, 1", "fn": "1, 0", "tp": "1, 1", "support": "1, :"}


def keywords(report: Report) -> dict[str, Any]:
    """`labels`, `sample_weight` and `zero_division`, for the dataset's own arrays."""
    dataset, options = report.dataset, report.options
    chosen: dict[str, Any] = {} if options.columns == dataset.default_columns else {"labels": list(options.columns)}
    if options.weights is not None:
        chosen["sample_weight"] = options.weights.tolist()
    return chosen | {"zero_division": math.nan if options.fill is None else options.fill}


def can_run_scikit_learn(report: Report) -> bool:
    """It needs samples, and a table of counts stands for none in particular."""
    return not isinstance(report.dataset.counts, CountTable) and can_have_rows(report.dataset)


def run_scikit_learn(report: Report) -> tuple[str, str]:
    """Its version and its report."""
    import sklearn
    from sklearn.metrics import classification_report

    samples = with_rows(report.dataset)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        text = classification_report(
            samples.true,
            samples.pred,
            target_names=report.options.names,
            digits=report.digits,
            **keywords(report),
        )
    return sklearn.__version__, text


def python_code(report: Report, derivation: Derivation) -> str:
    """A script that prints the report, then the figure."""
    dataset, chosen = report.dataset, keywords(report)
    if isinstance(dataset.counts, CountTable):
        return _table_code(report, derivation, dataset.counts)
    weighing = []
    if isinstance(dataset.counts, Matrix):
        data = _matrix_code(dataset.counts, len(dataset.classes))
        weighing = [] if can_have_rows(dataset) else ["sample_weight=matrix[y_true, y_pred]"]
        if weighing:
            report = _one_sample_a_cell(report, dataset.counts)
            derivation = report[derivation.id]
        else:
            data.append("y_true, y_pred = np.repeat([y_true, y_pred], matrix[y_true, y_pred], axis=1)")
    elif dataset.true.size <= _CELLS_IN_CODE:
        sides = {"true": dataset.true.astype(int), "pred": dataset.pred.astype(int)}
        data = [f"y_{side} = np.array({_as_given(report, values)})" for side, values in sides.items()]
    else:
        data = [f"# {say('explore.code_too_large')}"]
    if "labels" in chosen:
        chosen["labels"] = _as_given(report, chosen["labels"])
    options = ", ".join([*(f"{name}={value}" for name, value in chosen.items()), *weighing]).replace("=nan", "=np.nan")
    return "\n".join(
        [
            "import numpy as np",
            "from sklearn import metrics",
            "",
            *data,
            f"names = {list(report.options.names)!r}",
            f"options = dict({options})",
            "",
            "print(metrics.classification_report(",
            f"    y_true, y_pred, target_names=names, digits={report.digits}, **options))",
            *_figure_code(report, derivation),
            "",
        ]
    )


def _matrix_code(matrix: Matrix, size: int) -> list[str]:
    turned = "" if matrix.rows == "true" else ".T  # scikit-learn's rows are the true classes"
    return [f"matrix = np.array({matrix.written(size).tolist()}){turned}", "y_true, y_pred = np.nonzero(matrix)"]


def _one_sample_a_cell(report: Report, matrix: Matrix) -> Report:
    """For counts that cannot be repeated so many times, and so become weights."""
    classes = tuple(f"#{column}" for column in range(len(report.dataset.classes)))
    return report.with_data(Dataset(matrix.true, matrix.pred, classes), matrix.amounts if len(matrix.amounts) else None)


def _table_code(report: Report, derivation: Derivation, table: CountTable) -> str:
    """scikit-learn has no function that takes counts, so this is its arithmetic in numpy."""
    columns = derivation.tally.columns if derivation.at is None else [derivation.at]
    kinds, formula = Outcomes._fields[: table.cells.shape[1]], derivation.formula
    lines = [
        "import numpy as np",
        "",
        *(f"{kind} = np.array({table.cells[list(columns), at].tolist()})" for at, kind in enumerate(kinds)),
        f"options = dict(zero_division={'np.nan' if derivation.fill is None else derivation.fill})",
    ]
    if not derivation.is_mean:
        lines.append(f"{', '.join(kinds)} = np.sum([{', '.join(kinds)}], axis=1, keepdims=True)")
    figure = [f"print(({_sum_code(formula.top)})[0])"] if derivation.is_count else _ratio_code(derivation, None)
    return "\n".join([*lines, *figure, ""])


def _as_given(report: Report, columns: ArrayLike) -> Any:
    """Classes that are ascending whole numbers stand for themselves in the code, and any others by their column."""
    dataset, names = report.dataset, [str(label) for label in report.dataset.classes]
    numbers = [int(name) for name in names if re.fullmatch(r"-?[0-9]{1,18}", name)]
    is_written = dataset.rows_known and not dataset.multilabel and dataset.true.size <= _CELLS_IN_CODE
    is_numbered = is_written and list(map(str, sorted(set(numbers)))) == names
    return (np.take(numbers, np.asarray(columns)) if is_numbered else np.asarray(columns)).tolist()


def _figure_code(report: Report, derivation: Derivation) -> list[str]:
    metric, at, options = derivation.metric, derivation.at, report.options
    weights = "" if options.weights is None else ', sample_weight=options["sample_weight"]'
    if derivation.is_standalone:
        return [f"print(metrics.{'accuracy_score' if metric == 'accuracy' else metric}(y_true, y_pred{weights}))"]
    has_function = metric == "fbeta" or (metric == "jaccard" and options.fill is not None)  # it refuses nan
    if metric in MORE_SCORES and not has_function:
        return _code_from_counts(report, derivation)
    setup, data, average, entry, passed = [], "y_true, y_pred", repr(derivation.row), "", "**options"
    labels = f", labels={_as_given(report, options.columns)}"
    if derivation.row == "sample":
        data, average, weights = f"y_true[[{at}]], y_pred[[{at}]]", "'micro'", ""
        setup = [f"options.update(sample_weight=None{labels})"]
    elif at is not None:
        average, entry, labels = "None", f"[{options.columns.index(at)}]", f", labels={_as_given(report, [at])}"
    if metric in (*Outcomes._fields, "support"):
        return [
            f"print(metrics.multilabel_confusion_matrix({data}{labels}{weights})[:, {_MATRIX_ENTRY[metric]}].sum())"
        ]
    if metric == "fbeta":
        passed = f"beta={options.beta}, {passed}".replace("inf", "np.inf")
    return [*setup, f"print(metrics.{metric}_score({data}, average={average}, {passed}){entry})"]


def _code_from_counts(report: Report, derivation: Derivation) -> list[str]:
    """For a ratio that scikit-learn has no function for."""
    row, at, options = derivation.row, derivation.at, report.options
    data = f"y_true[[{at}]], y_pred[[{at}]]" if row == "sample" else "y_true, y_pred"
    passed = f"labels={_as_given(report, derivation.members if row == 'label' else options.columns)}"
    weights = None if options.weights is None else 'np.array(options["sample_weight"])'
    if row == "samples":
        passed += ", samplewise=True"
    elif weights and row != "sample":
        passed += f", sample_weight={weights}"
    return [
        f"counts = metrics.multilabel_confusion_matrix({data}, {passed})",
        f"tn, fp, fn, tp = counts{'' if derivation.is_mean else '.sum(axis=0)'}.reshape(-1, 4).T.round(12)",
        *_ratio_code(derivation, weights),
    ]


def _ratio_code(derivation: Derivation, weights: str | None) -> list[str]:
    """From arrays called tp, fp, fn and tn."""
    numerator, denominator = (_sum_code(part) for part in (derivation.formula.top, derivation.formula.bottom) if part)
    lines = [
        f'scores = np.array([a / b if b else options["zero_division"] for a, b in zip({numerator}, {denominator})])',
    ]
    if not derivation.is_mean or derivation.exact is None:
        return [*lines, "print(np.nan)" if derivation.is_mean else "print(scores[0])"]
    by = {"weighted": None if derivation.weights_vanish else "(tp + fn)", "samples": weights}.get(derivation.row)
    average = f"np.average(scores[kept], weights={by}[kept])" if by else "scores[kept].mean()"
    return [*lines, "kept = ~np.isnan(scores)", f"print({average})"]


def _sum_code(factors: Outcomes) -> str:
    terms = [(kind, getattr(factors, kind)) for kind in factors.present]
    return " + ".join(kind if factor == 1 else f"{amount(factor)} * {kind}" for kind, factor in terms)
