"""Random data, written by pandas, numpy and openpyxl, is read as scikit-learn scores it, or leads to a question."""

import io

import numpy as np
import pandas as pd
import pytest

from avglens import InputError
from avglens.reading import Question
from tests.reading.oracle import agrees, answers_reach, read

SEEDS = 8
CLASSES = [[0, 1], [0, 1, 2], [1, 2, 3, 10], ["cat", "dog"], ["big dog", "None", "狗", "a/b"], [True, False]]
PLAIN_NAMES = [("y_true", "y_pred"), ("Actual", "Predicted"), ("gold label", "prediction"), ("真实", "预测")]
WEAK_NAMES = [("label", "prediction"), ("outcome", "pred"), ("target", "model"), ("a", "b"), ("truth", "label")]
MISLEADING = ["class", "category", "y", "score", "output_tokens", "real_time", "answer", "key", "ref", "name", "p"]


def written(write, **keywords):
    write(stream := io.BytesIO(), **keywords)
    return stream.getvalue()


WRITERS = {
    "csv": lambda frame: frame.to_csv(index=False).encode(),
    "indexed": lambda frame: frame.to_csv().encode(),
    "european": lambda frame: frame.to_csv(index=False, sep=";", decimal=",").encode("utf-8-sig"),
    "tsv": lambda frame: frame.to_csv(index=False, sep="\t").encode("utf-16"),
    "records": lambda frame: frame.to_json(orient="records").encode(),
    "lines": lambda frame: frame.to_json(orient="records", lines=True).encode(),
    "columns": lambda frame: frame.to_json().encode(),
    "xlsx": lambda frame: written(frame.to_excel, index=False),
    "parquet": lambda frame: written(frame.to_parquet),
    "npz": lambda frame: written(np.savez, **{name: np.array(cells.tolist()) for name, cells in frame.items()}),
    "printed": lambda frame: frame.to_string(),
    "code": lambda frame: f"df = pd.DataFrame({frame.to_dict('list')})",
}


def one_of(rng, items):
    return items[rng.integers(len(items))]


def labels(rng):
    """The truth and the predictions, each with every class."""
    classes, rows = np.array(one_of(rng, CLASSES)), int(rng.integers(12, 60))
    true = np.concatenate([classes, rng.choice(classes, rows)])
    pred = np.where(rng.random(len(true)) < 0.6, true, rng.choice(classes, len(true)))
    pred[: len(classes)] = np.roll(classes, 1)
    return true, pred


def extra_columns(rng, true):
    rows = len(true)
    kinds = [rng.permutation(true), rng.integers(2, size=rows), rng.random(rows).round(3), rng.integers(500, size=rows)]
    kinds.append(rng.choice(["north", "south", "east"], rows))
    return {str(name): one_of(rng, kinds) for name in rng.choice(MISLEADING, rng.integers(4), replace=False)}


def shuffled(rng, columns):
    frame = pd.DataFrame(columns)
    return frame.iloc[rng.permutation(len(frame)), rng.permutation(len(columns))]


def assert_never_wrong(inputs, true, pred, seed):
    try:
        assert agrees(read(inputs), true, pred), seed
    except Question:
        assert answers_reach(inputs, true, pred), seed


@pytest.mark.parametrize("writer", WRITERS)
def test_plain_names_need_no_question_whatever_stands_beside_them(writer):
    for seed in range(SEEDS):
        true, pred = sides = labels(rng := np.random.default_rng(seed))
        columns = dict(zip(one_of(rng, PLAIN_NAMES), sides, strict=True)) | extra_columns(rng, true)
        assert agrees(read(WRITERS[writer](shuffled(rng, columns))), true, pred), seed


@pytest.mark.parametrize("writer", WRITERS)
def test_weak_names_give_the_right_figures_or_a_question_that_leads_to_them(writer):
    for seed in range(SEEDS):
        true, pred = sides = labels(rng := np.random.default_rng(seed))
        columns = dict(zip(one_of(rng, WEAK_NAMES), sides, strict=True)) | extra_columns(rng, true)
        assert_never_wrong(WRITERS[writer](shuffled(rng, columns)), true, pred, seed)


@pytest.mark.parametrize("writer", ["indexed", "european"])
def test_the_reader_of_long_files_agrees(writer, monkeypatch):
    monkeypatch.setattr("avglens.reading.sources.delimited._ARROW_FROM", 0)
    test_weak_names_give_the_right_figures_or_a_question_that_leads_to_them(writer)
    test_two_inputs_meet_by_id_in_any_order(writer)
    test_a_column_for_each_label_in_any_order(writer)


@pytest.mark.parametrize("writer", WRITERS)
def test_two_inputs_meet_by_id_in_any_order(writer):
    for seed in range(SEEDS):
        true, pred = sides = labels(rng := np.random.default_rng(seed))
        ids = one_of(rng, [np.arange(len(true)), np.array([f"doc{row}" for row in range(len(true))])])
        names, key = one_of(rng, [*PLAIN_NAMES, *WEAK_NAMES, ("label", "label")]), one_of(rng, ["id", "image", "sku"])
        frames = [{key: ids, name: side} for name, side in zip(names, sides, strict=True)]
        frames[0] |= extra_columns(rng, true)
        assert_never_wrong([WRITERS[writer](shuffled(rng, frame)) for frame in frames], true, pred, seed)


@pytest.mark.parametrize("writer", [writer for writer in WRITERS if writer not in ("npz", "code")])
def test_a_column_for_each_label_in_any_order(writer):
    for seed in range(SEEDS):
        rng = np.random.default_rng(seed)
        true, scores = rng.integers(2, size=(25, 3)), rng.random((25, 3)).round(3)
        pred, names = (scores >= 0.5).astype(int), ["sky", "credit score", "class"]
        patterns, grid = one_of(
            rng, [(("{}_true", "{}_pred"), pred), (("true_{}", "prob_{}"), scores), (("y_true {}", "y_pred {}"), pred)]
        )
        columns = {
            pattern.format(name): cells
            for pattern, side in zip(patterns, (true, grid), strict=True)
            for name, cells in zip(names, side.T, strict=True)
        }
        assert agrees(read(WRITERS[writer](shuffled(rng, columns | extra_columns(rng, true[:, 0])))), true, pred), seed


@pytest.mark.parametrize(
    "save", [np.save, np.savetxt, lambda stream, array: pd.DataFrame(array).to_csv(stream, index=False)]
)
@pytest.mark.parametrize("shape", [(), (2,), (4,)])
def test_arrays_without_names(save, shape):
    for seed in range(SEEDS):
        true, pred = sides = np.random.default_rng(seed).integers(2 if shape else 3, size=(2, 20, *shape))
        assert_never_wrong([written(lambda stream, side=side: save(stream, side)) for side in sides], true, pred, seed)


@pytest.mark.parametrize("write", [pd.DataFrame.to_csv, pd.DataFrame.to_string])
def test_a_crosstab_in_any_order_of_classes(write):
    for seed in range(3 * SEEDS):
        true, pred = labels(rng := np.random.default_rng(seed))
        table = pd.crosstab(pd.Series(true, name="actual"), pd.Series(pred, name="y_pred"), margins=seed % 2 == 0)
        if seed % 2:
            table = table.iloc[rng.permutation(len(table)), rng.permutation(len(table))]
        assert agrees(read(write(table.T if seed % 3 else table)), true, pred), seed


@pytest.mark.parametrize("writer", ["csv", "indexed", "records", "lines", "xlsx", "parquet", "npz"])
def test_a_cut_file_gives_the_figures_of_its_whole_rows_or_an_error(writer):
    errors = 0
    for seed in range(3 * SEEDS):
        rng = np.random.default_rng(seed)
        true, pred = rng.choice(["billing", "login", "refund"], (2, 30))
        content = WRITERS[writer](shuffled(rng, {"y_true": true, "y_pred": pred}).sort_index())
        try:
            data = read(content[: rng.integers(len(content) // 2, len(content) - 1)])
        except InputError as error:
            assert error.key not in ("reading.one_side", "reading.syntax"), seed
            errors += 1
        else:
            assert agrees(data, true[: data.dataset.n_samples], pred[: data.dataset.n_samples]), seed
    assert errors > SEEDS
