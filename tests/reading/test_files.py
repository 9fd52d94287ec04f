import io
import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import classification_report

from avglens import InputError
from avglens.reading import Upload, read_files

NAMES = np.array(["Cause-Effect(e1,e2)", "NA", "None", "big dog", "狗"])


def saved(frame, form):
    if form == "xlsx":
        frame.to_excel(stream := io.BytesIO(), index=False)
        return Upload("a.xlsx", stream.getvalue())
    text = {
        "csv": lambda: frame.to_csv(index=False),
        "indexed": frame.to_csv,
        "tsv": lambda: frame.to_csv(index=False, sep="\t"),
        "european": lambda: "Results\r\n\r\n" + frame.to_csv(index=False, sep=";", decimal=",", lineterminator="\r\n"),
        "records": lambda: frame.to_json(orient="records"),
        "columns": frame.to_json,
        "split": lambda: frame.to_json(orient="split"),
        "lines": lambda: frame.to_json(orient="records", lines=True),
    }[form]()
    return Upload("a", text.encode({"european": "utf-8-sig", "tsv": "utf-16", "indexed": "utf-32"}.get(form, "utf-8")))


FORMS = ["csv", "indexed", "tsv", "european", "records", "columns", "split", "lines", "xlsx"]


def grids(seed):
    rng = np.random.default_rng(seed)
    true, scores = rng.random((30, 5)) < 0.4, rng.random((30, 5)).round(3)
    return true.astype(int), (scores >= 0.5).astype(int), scores


def assert_same(data, true, pred, **options):
    assert data.explain().to_text(6) == classification_report(true, pred, digits=6, **options)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("seed", range(2))
def test_one_file_in_each_layout(form, seed):
    true, pred, scores = grids(seed)
    extra = {"ID": range(100, 130), "text": [f'Free text, "number" {row}' for row in range(30)]}
    classes = NAMES[np.random.default_rng(seed).integers(5, size=30)], NAMES[scores.argmax(axis=1)]

    def read(columns):
        return read_files(saved(pd.DataFrame(extra | columns), form))

    def wide(pattern, grid):
        return {pattern.format(name): column for name, column in zip(NAMES, grid.T, strict=True)}

    assert_same(read({"Predicted": classes[1], "label": classes[0]}), *classes)
    assert_same(read({"label": classes[0]} | wide("prob_{}", scores)), *classes)
    assert_same(read({"y": true[:, 0], "score": scores[:, 0]}), true[:, 0], pred[:, 0])
    for write in (list, ", ".join, "|".join):
        lists = [[write(NAMES[row == 1].tolist()) for row in grid] for grid in (true, pred)]
        assert_same(read({"gold": lists[0], "preds": lists[1]}), true, pred, target_names=NAMES)
    for columns in (
        wide("{}_true", true) | dict(reversed(wide("{}_pred", pred).items())),
        wide("{}", true) | wide("pred_{}", scores),
    ):
        assert_same(read(columns), true, pred, target_names=NAMES)


@pytest.mark.parametrize("form", FORMS)
def test_two_files_meet_by_id_and_label_name(form):
    true, pred, scores = grids(3)
    ids = np.array([f"doc{row}" for row in range(30)])
    frames = [pd.DataFrame(grid, columns=NAMES).assign(id=ids) for grid in (true, scores)]
    data = read_files(saved(frames[0], form), saved(frames[1].iloc[::-1, ::-1], form))
    assert_same(data, true, pred, target_names=NAMES)
    assert data.ids == ids.tolist()
    true[:, 0] = 1
    pairs = [pd.DataFrame({"id": ids[grid.nonzero()[0]], "code": NAMES[grid.nonzero()[1]]}) for grid in (true, pred)]
    assert_same(read_files(*(saved(frame, form) for frame in pairs), unmatched="empty"), true, pred, target_names=NAMES)


def npy(array):
    np.save(stream := io.BytesIO(), array)
    return Upload("a.npy", stream.getvalue())


def test_npy():
    true, pred, scores = grids(4)
    assert_same(read_files(npy(true.astype(bool)), npy(np.asfortranarray(scores, np.float32))), true, pred)
    labels = true.argmax(axis=1), scores.argmax(axis=1)
    assert_same(read_files(npy(labels[0]), npy(scores)), *labels)
    assert_same(read_files(npy(NAMES[labels[0]]), npy(NAMES[labels[1]])), NAMES[labels[0]], NAMES[labels[1]])
    with pytest.raises(InputError, match="Pickled"):
        read_files(npy(np.array([{}, {}])))


def test_paths_and_mappings_from_ids(tmp_path):
    (tmp_path / "gold.json").write_text(json.dumps({"a": ["x", "y"], "b": [], "c": ["y"]}))
    (tmp_path / "pred.json").write_text(json.dumps({"c": ["y"], "a": ["x"], "b": ["x"]}))
    data = read_files(tmp_path / "pred.json", str(tmp_path / "gold.json"))
    assert data.keywords["swap"]
    assert (data.y_true.tolist(), data.y_pred.tolist()) == ([[1, 1], [0, 0], [0, 1]], [[1, 0], [1, 0], [0, 1]])
    with pytest.raises(InputError, match="could not be opened"):
        read_files(tmp_path / "absent.csv")


@pytest.mark.parametrize("ending", ["", "\n\n", "y_true,y_pred\n", "NA,NA,\n"])
def test_a_long_file_reads_like_a_short_one_and_reports_progress(ending):
    true, pred = NAMES[1:][np.random.default_rng(0).integers(4, size=(2, 130_000))]
    text = "y_true,y_pred\n" + "".join(f"{a},{b}\n" for a, b in zip(true, pred, strict=True)) + ending
    shares = []
    data = read_files(Upload("a.csv", text.encode()), progress=shares.append)
    assert data.dataset.n_samples == len(true) + ending.startswith("NA")
    assert (data.y_true[: len(true)] == true).all() and (data.y_pred[: len(pred)] == pred).all()
    assert len(shares) > 2 and shares == sorted(shares) and shares[-1] == 1


def test_damaged_files_get_a_clear_error():
    frame = pd.DataFrame({"true": [0, 1, 1], "pred": [0, 1, 0]})
    for file in (saved(frame, "xlsx"), npy(frame.to_numpy()), saved(frame, "records")):
        for size in range(5, len(file.content), len(file.content) // 12):
            with pytest.raises(InputError):
                read_files(Upload("a", file.content[:size]))


def test_json_under_a_comment():
    lines = [json.dumps({"true": "a", "pred": pred}) for pred in "aab"]
    for text in ("\n".join(lines), f"[{','.join(lines)}]"):
        assert read_files(Upload("a", f"// exported today\n{text}".encode())).y_pred.tolist() == [*"aab"]
