"""A y_true and a y_pred that have the given counts, for scikit-learn to score."""


def samples_of_matrix(cells, rows):
    pairs = [(down, across) for down, row in enumerate(cells) for across, n in enumerate(row) for _ in range(n)]
    downs, acrosses = zip(*pairs, strict=True)
    return (downs, acrosses) if rows == "true" else (acrosses, downs)


def samples_of_table(counts):
    """From each label's TP, FP and FN."""
    true, pred = [], []
    for label, (tp, fp, fn) in enumerate(counts):
        own, none = [int(at == label) for at in range(len(counts))], [0] * len(counts)
        true += [own] * tp + [none] * fp + [own] * fn
        pred += [own] * tp + [own] * fp + [none] * fn
    return true, pred
