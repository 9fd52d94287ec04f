"""Any figure that Compare shows, from scikit-learn."""

import warnings

from sklearn import metrics


def scikit_learn(figure, y_true, y_pred, options):
    """F-beta is at beta 2."""
    average, _, metric = figure.rpartition(".")
    if not average:
        alone = metrics.accuracy_score if metric == "accuracy" else metrics.hamming_loss
        return alone(y_true, y_pred, sample_weight=options.get("sample_weight"))
    score = getattr(metrics, f"{metric}_score")
    with warnings.catch_warnings(action="ignore"):
        return score(y_true, y_pred, average=average, **options | ({"beta": 2} if metric == "fbeta" else {}))


def figures_for(report, seed):
    """Those that stand side by side for one metric. jaccard_score does not take nan."""
    metric = ("precision", "recall", "f1", "fbeta", "jaccard", "")[seed % 6]
    if metric == "jaccard" and report.options.fill is None:
        metric = "f1"
    return [f"{average}.{metric}" for average in report.averages] if metric else ["accuracy", "hamming_loss"]
