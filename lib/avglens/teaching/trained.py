"""Two realistic results that scikit-learn trains on demand, each as the CSV that a user would save."""

from functools import cache
from string import ascii_uppercase
from typing import Any, Literal

import numpy as np

Trained = Literal["digits", "topics"]


@cache
def predictions_file(example: Trained) -> bytes:
    import pandas as pd

    columns = _rare_digits() if example == "digits" else _topics()
    return str(pd.DataFrame(columns).to_csv(index=False, float_format="%.4f")).encode()


def _logistic_regression(c: float) -> Any:
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(max_iter=500)
    # scikit-learn 1.10 replaces C with its inverse.
    return model.set_params(alpha=1 / c) if "alpha" in model.get_params() else model.set_params(C=c)


def _rare_digits() -> dict[str, Any]:
    """Handwritten digits, each rarer than the one before."""
    from sklearn.datasets import load_digits
    from sklearn.model_selection import train_test_split

    images, digits = load_digits(return_X_y=True)
    kept = np.concatenate([np.flatnonzero(digits == digit)[: round(175 * 0.74**digit)] for digit in range(10)])
    split = train_test_split(images[kept] / 16, digits[kept], test_size=0.6, stratify=digits[kept], random_state=0)
    train, test, train_digits, test_digits = split
    model = _logistic_regression(0.3).fit(train, train_digits)
    return {"y_true": test_digits, "y_pred": model.predict(test)}


def _topics() -> dict[str, Any]:
    """Generated documents with any number of topics, and each topic's probability."""
    from sklearn.datasets import make_multilabel_classification
    from sklearn.multiclass import OneVsRestClassifier

    words, topics = make_multilabel_classification(
        2000, 60, n_classes=8, n_labels=2, length=60, allow_unlabeled=False, random_state=3
    )
    model = OneVsRestClassifier(_logistic_regression(0.02)).fit(words[:1000], topics[:1000])
    sides = {"true": topics[1000:], "prob": model.predict_proba(words[1000:])}
    return {
        f"{name}_{side}": column for side in sides for name, column in zip(ascii_uppercase, sides[side].T, strict=False)
    }
