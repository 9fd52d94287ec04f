"""Compare a read with scikit-learn, at once or after any of the answers that it offers."""

import numpy as np
from sklearn.metrics import precision_recall_fscore_support

from avglens import InputError
from avglens.reading import Question, Upload, read_files, read_text


def read(inputs, **keywords):
    """Text is pasted, and bytes are files."""
    inputs = inputs if isinstance(inputs, list) else [inputs]
    if isinstance(inputs[0], str):
        return read_text(*inputs, **keywords)
    return read_files(*(Upload(f"{at}", content) for at, content in enumerate(inputs)), **keywords)


def agrees(data, true, pred, **keywords):
    report = data.explain()
    return all(
        np.allclose(
            precision_recall_fscore_support(true, pred, average=average, zero_division=0, **keywords)[:3],
            [report[f"{average}.{metric}"].value for metric in ("precision", "recall", "f1")],
        )
        for average in ("micro", "macro", "weighted")
    )


def answers_reach(inputs, true, pred, keywords=None):
    """Whether some offered answers, in at most four questions, give scikit-learn's figures."""
    keywords = keywords or {}
    try:
        return agrees(read(inputs, **keywords), true, pred)
    except Question as question:
        answers = ({question.choice.keyword: option.value} for option in question.choice.options)
        return len(keywords) < 4 and any(answers_reach(inputs, true, pred, keywords | answer) for answer in answers)
    except InputError:
        return False


def samples_of(matrix):
    rows, columns = np.nonzero(matrix := np.array(matrix))
    return rows.repeat(matrix[rows, columns]), columns.repeat(matrix[rows, columns])


def grids_of(*counts):
    """For (TP, FP, FN) of each label."""
    tp, fp, fn = np.array(counts).T
    row = np.arange((tp + fp + fn).max())[:, None]
    return (row < tp + fn).astype(int), ((row >= fn) & (row < tp + fn + fp)).astype(int)
