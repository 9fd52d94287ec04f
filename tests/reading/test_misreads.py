"""Realistic inputs that a careless reader gets wrong without a word."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import classification_report, f1_score

from avglens import InputError
from avglens.locales import speaking
from avglens.reading import Question, Upload, limits, read_files, read_text

random = np.random.default_rng(0)
TRUE, PRED, ORDER = random.integers(0, 3, 60), random.integers(0, 3, 60), random.permutation(60)
IDS, TAGS = np.arange(900, 960), np.array(["O", "B-PER", "I-PER"])
WORDS = random.choice(["the", "EU", ",", "rejects", '"', "call", "."], 60)
GRID, SCORES = random.integers(0, 2, (60, 4)), random.random((60, 4))


def csv(order=slice(None), index=False, **columns):
    return pd.DataFrame(columns).iloc[order].reset_index(drop=True).to_csv(index=index)


def read(*texts, **keywords):
    return read_files(*(Upload(f"{at}.csv", text.encode()) for at, text in enumerate(texts)), **keywords)


def assert_right(data, true=TRUE, pred=PRED):
    assert data.explain()["macro.f1"].value == pytest.approx(f1_score(true, pred, average="macro"))


@pytest.mark.parametrize("index", [False, True])
@pytest.mark.parametrize(
    "keys", [{"sku": IDS}, {"text": [f"a long text, number {n}" for n in IDS]}, {"user_id": IDS // 5, "post_id": IDS}]
)
def test_shuffled_rows_are_joined_on_the_column_that_both_files_share(keys, index):
    assert_right(read(csv(index=index, label=TRUE, **keys), csv(ORDER, index, label=PRED, **keys)))


def conll(tags, gap):
    return "".join(f"{word}{gap}{tag}\n" for word, tag in zip(WORDS, TAGS[tags], strict=True))


def by_sentence(tags):
    return TAGS[tags].reshape(10, 6).tolist()


@pytest.mark.parametrize(
    ("texts", "answers"),
    [
        ([csv(gold=TRUE, bert=PRED, prediction_correct=TRUE == PRED)], {"pred_column": "bert"}),
        ([csv(gold=TRUE, label=PRED, score=SCORES[:, 0])], {"pred_column": "label"}),
        ([csv(label_ids=[*TRUE, -100], predictions=[*PRED, 1])], {"padding": "drop"}),
        ([json.dumps({"labels": by_sentence(TRUE), "predictions": by_sentence(PRED)})], {"sequences": True}),
        ([csv(sentence_id=IDS // 6, tag=tags) for tags in (TRUE, PRED)], {"join": "order"}),
        ([conll(tags, "\t") for tags in (TRUE, PRED)], {"join": "order"}),
        ([conll(tags, " ") for tags in (TRUE, PRED)], {"delimiter": " ", "join": "order"}),
    ],
)
def test_a_doubt_is_asked_and_the_answer_gives_the_right_figure(texts, answers):
    with pytest.raises(Question, match=next(iter(answers))):
        read(*texts)
    assert_right(read(*texts, **answers))


def test_rows_of_digits_can_be_a_grid():
    text = csv(true=["".join(map(str, row)) for row in GRID], pred=["".join(map(str, row)) for row in GRID[ORDER]])
    with pytest.raises(Question, match="one digit for each label"):
        read(text)
    assert_right(read(text, digit_strings="grid"), GRID, GRID[ORDER])


def test_labels_may_be_called_key_and_index():
    files = [pd.DataFrame(side, columns=["sky", "key", "dog", "index"]).to_csv(index=False) for side in (GRID, SCORES)]
    assert_right(read(*files), GRID, SCORES >= 0.5)


def test_the_header_of_an_unnamed_series_is_no_class():
    assert_right(read(*(pd.Series(TAGS[side]).to_csv(index=False) for side in (TRUE, PRED))))


LISTS = "y_true = [0, 0, 1, 2, 2]\ny_pred = [0, 1, 1, 2, 0]\n"


@pytest.mark.parametrize(
    ("code", "keywords"),
    [
        ("target_names = ['a', 'b', 'c']", {"target_names": ["a", "b", "c"]}),
        ("labels = ['a', 'b', 'c']", {"target_names": ["a", "b", "c"]}),
        ("labels = [2, 0]\nsample_weight = [1, 2, 0.5, 1, 3]", {"labels": [2, 0], "sample_weight": [1, 2, 0.5, 1, 3]}),
        (
            "w = [1, 2, 3, 1, 1]\nprint(classification_report(y_true, y_pred, labels=[0, 7],\n"
            "    target_names=['x', 'y'], sample_weight=w, zero_division=1))",
            {"labels": [0, 7], "target_names": ["x", "y"], "sample_weight": [1, 2, 3, 1, 1], "zero_division": 1},
        ),
        ("labels = [2, 0]\nclassification_report(y_true, y_pred)", {}),
    ],
)
def test_pasted_keywords_are_applied(code, keywords):
    expected = classification_report([0, 0, 1, 2, 2], [0, 1, 1, 2, 0], **keywords)
    assert read_text(LISTS + code).explain().to_text() == expected


def test_a_column_of_weights_is_applied_and_can_be_left_out():
    text = csv(y_true=TRUE, y_pred=PRED, sample_weight=IDS % 4)
    assert read(text).explain().to_text() == classification_report(TRUE, PRED, sample_weight=IDS % 4)
    assert_right(read(text, arguments="ignore"))


def test_keywords_that_do_not_fit_are_not_dropped_quietly():
    with pytest.raises(Question, match="sample_weight, which cannot be applied"):
        read_text(LISTS + "sample_weight = [1, 2]")
    with pytest.raises(InputError, match="would have to be run"):
        read_text(LISTS + "classification_report(y_true, y_pred, labels=np.unique(y_pred))")


@pytest.mark.parametrize(
    "text",
    [
        ",,Predicted,\n,,cat,dog\nActual,cat,5,1\n,dog,2,7",
        "\tPredicted\tPredicted\n\tcat\tdog\ncat\t5\t1\ndog\t2\t7",
        "cat,dog,actual\n5,1,cat\n2,7,dog",
        "5,1,cat\n2,7,dog",
    ],
)
def test_a_matrix_with_two_header_rows_or_its_names_last(text):
    assert read_text(text, orientation="true_rows").explain()["label:cat.recall"].value == 5 / 6


def test_short_files_in_legacy_encodings():
    with pytest.raises(Question, match="encoding"):
        read_files(Upload("a", "true,pred\nMüller,Bär\nBär,Bär\n".encode("cp1252")))
    file = Upload("a", "true,pred\n猫,狗\n狗,狗\n".encode("gbk"))
    with speaking("zh"), pytest.raises(Question) as asked:
        read_files(file)
    likeliest = asked.value.choice.options[0]
    assert "猫,狗" in likeliest.text
    assert read_files(file, encoding=likeliest.value).dataset.classes == ("狗", "猫")


@pytest.mark.parametrize(("start", "item", "end"), [("", "a\n", ""), ("y = [", "0, ", "]"), ("y = [", "[0, 1],", "]")])
def test_too_many_rows_are_refused_before_all_are_parsed(start, item, end, monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "rows", 2_000)
    with pytest.raises(InputError, match="2,000 rows"):
        read_text(start + item * 9_000 + '"an open quote is never reached' + end)
