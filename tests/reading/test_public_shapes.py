"""The same three samples, in the shapes that prediction files take in the wild."""

import pytest

from avglens import InputError
from avglens.reading import Upload, read_files

SHAPES = [
    ["text,true_label,true_id,pred_label,pred_id,confidence\nx,a,0,a,0,0.9\ny,b,1,a,0,0.6\nz,b,1,b,1,0.7"],
    ["label,a,b\na,0.9,0.1\nb,0.6,0.4\nb,0.2,0.8"],
    ["sentiment,predicted_sentiment\n a , a\n\n,\nb\xa0,a\nb,b,"],
    ["sep=;\nMy results\n\nActual Class;Predicted Class\na;a\nb;a\nb;b"],
    ["```csv\ngold,guess\na,a\nb,a\nb,b\n```\n"],
    ["真实标签,预测标签\na,a\nb,a\nb,b"],
    ['sentence\tlabel\tpred\n"Hi" he said\ta\ta\nfine\tb\ta\nok\tb\tb'],
    ['{"model": "x", "predictions": ["a", "a", "b"], "labels": ["a", "b", "b"], "class_names": ["a", "b"]}'],
    ['{"y_true": ["a", "b", "b"], "y_pred": ["a", "a", "b"], "metrics": {"f1": 0.7}, "history": [{"loss": 1}]}'],
    ["index\tprediction\n0\ta\n1\ta\n2\tb", "index\tsentence\tgold_label\n0\tx\ta\n1\ty\tb\n2\tz\tb"],
    ["img_1.jpg,a\nimg_2.jpg,b\nimg_3.jpg,b", "img_3.jpg,b\nimg_1.jpg,a\nimg_2.jpg,a"],
    ["1 a\n2 b\n3 b", "1 a\n2 a\n3 b"],
    ["label\na\nb\nb\n\n", "a\r\na\r\nb"],
]


def read(*texts, encoding="utf-8", **keywords):
    return read_files(*(Upload("a.txt", text.encode(encoding)) for text in texts), **keywords)


@pytest.mark.parametrize("texts", SHAPES)
def test_shape(texts):
    data = read(*texts)
    assert (data.y_true.tolist(), data.y_pred.tolist()) == (["a", "b", "b"], ["a", "a", "b"])


@pytest.mark.parametrize(
    ("texts", "classes"),
    [
        (["doc1,real\ndoc2,fake\ndoc3,real"] * 2, ("fake", "real")),
        (["id,code\na,401.9\na,250.00\nb,401.9", "id,code\na,401.9\nb,428.0"], ("250.00", "401.9", "428.0")),
        (["labels\tpreds\n3\t3,10\n10\t10\n1\t1,3"], (1, 3, 10)),
        (["true,pred\nbig\xa0dog,big  dog\ncat,big dog"], ("big dog", "cat")),
        (["true;pred\n1,0;2,0\n2,0;2,0\n1,0;1,0"], (1, 2)),
        ([",Predicted No,Predicted Yes\nActual No,50,10\nActual Yes,5,100"], ("No", "Yes")),
    ],
)
def test_classes_stay_what_they_are(texts, classes):
    assert read(*texts).dataset.classes == classes


def test_a_western_encoding_is_asked_for():
    file = Upload("a.csv", "true,pred\nthé,café\nthé,thé\n".encode("cp1252"))
    with pytest.raises(InputError, match="encoding='cp1252'"):
        read_files(file)
    assert read_files(file, encoding="cp1252").dataset.classes == ("café", "thé")


def test_a_quote_left_open_does_not_swallow_rows():
    with pytest.raises(InputError, match="quotation mark"):
        read('text\tlabel\tpred\n"open\ta\ta\nx\tb\ta'.replace("\t", ","))
    assert read('text\tlabel\tpred\n"open\ta\ta\nx\tb\ta\n"y" z\tb\tb').dataset.n_samples == 3
