import io
import json
import string
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import avglens
from avglens import InputError
from avglens.locales import catalogue, speaking
from avglens.reading import Question, Upload, limits, read_files, read_text

MATRIX = "[[8,10,1],[5,60,50],[3,30,200]]"
QUESTIONS = [
    ([MATRIX], "orientation"),
    (["a,b\nx,x\ny,x\ny,y"], "true_column"),
    (["[0, 1, 1]\n[0, 1, 0]"], "true_column"),
    (["y_true,pred_svm,pred_tree\n0,0,1\n1,1,1\n1,0,0"], "pred_column"),
    (["1\ta\n2\tb\n3\ta", "1\ta\n2\tb\n4\tb"], "unmatched"),
    (["true,pred\ncat,Cat\ndog,dog\ncat,dog"], "spelling"),
    (["true,pred\ncat,0\ndog,1\ncat,1"], "disjoint"),
    (["true,pred\ncat,cat\ndog,\ncat,dog"], "empty_cells"),
    (["true,pred\na|b,a\n,\nb,\n"], "blank_rows"),
    (['true,pred\n"Paris, France",Rome\nRome,Rome\nRome,"Paris, France"'], "list_separator"),
    (["true,pred\nhaze water,water\nhaze,haze\nwater,haze"], "list_separator"),
    (["true,pred\na,a\nb,a\nb,b\nAccuracy,0.67"], "last_row"),
    (["true,score\nham,0.2\nspam,0.9\nham,0.6"], "positive"),
    (["true,score\n0,20.5\n1,90\n0,60"], "scale"),
    (["species\ncat\ndog\ncat\ndog", "species\ncat\ncat\ndog\ndog"], "true_header"),
    (["2    0\n0    1\n1    1\ndtype: int64", "0    0\n1    1\n2    1\ndtype: int64"], "join"),
]


@pytest.mark.parametrize(("boxes", "keyword"), QUESTIONS)
def test_an_ambiguity_is_a_question_that_a_keyword_settles(boxes, keyword):
    with pytest.raises(Question) as asked:
        read_text(*boxes)
    question = asked.value
    assert question.choice.keyword == keyword
    assert f"{keyword}=" in str(question) and "Python" not in question.cause
    answer = {keyword.replace("true_header", "header"): question.choice.options[0].value}
    data = read_text(*boxes, **answer)
    again = read_text(*boxes, **json.loads(json.dumps(data.keywords)))
    assert again.explain().to_text() == data.explain().to_text()
    english = [question.cause, *data.notes, *(choice.title for choice in data.choices)]
    with speaking("zh"):
        chinese = [question.cause, *data.notes, *(choice.title for choice in data.choices)]
        assert all(option.text for choice in data.choices for option in choice.options)
    assert set(english).isdisjoint(chinese)


@pytest.mark.parametrize(
    "text", [MATRIX, "8 10 1\n5 60 50\n3 30 200", "\ta\tb\tc\na\t8\t10\t1\nb\t5\t60\t50\nc\t3\t30\t200"]
)
def test_confusion_matrix(text):
    report = read_text(text, orientation="pred_rows").explain()
    assert (report.printed("macro.precision"), report.printed("micro.precision")) == ("0.60", "0.73")
    assert read_text(text, orientation="true_rows").explain()["macro.recall"].exact == report["macro.precision"].exact


@pytest.mark.parametrize("write", [pd.DataFrame.to_string, pd.DataFrame.to_csv])
def test_crosstab_with_totals_and_a_class_never_predicted(write):
    true, pred = pd.Series(list("aabbcc"), name="actual"), pd.Series(list("abbbab"), name="predicted")
    data = read_text(write(pd.crosstab(true, pred, margins=True)), orientation="true_rows")
    assert data.explain().to_text() == avglens.explain(true, pred).to_text()


def test_counts_give_only_the_figures_that_follow():
    report = read_text("class,FN,TP,FP\na,1,3,2\nb,4,0,1\nTotal,5,3,3").explain()
    assert [report[f"{row}.precision"].value for row in ("label:a", "micro", "macro")] == [0.6, 0.5, 0.3]
    assert report["weighted.recall"].value == 3 / 8
    assert "samples.f1" not in report and "accuracy" not in report


def test_logits_are_cut_at_zero_and_can_be_cut_again():
    data = read_text("[[1, 1], [0, 1]]", "[[0.2, 2.5], [-1.5, 0.4]]")
    assert (data.threshold, data.y_pred.tolist(), data.scores.span) == (0, [[1, 1], [0, 1]], (-1.5, 2.5))
    higher = data.cut(0.3)
    assert (higher.y_pred.tolist(), higher.keywords["threshold"]) == ([[0, 1], [0, 1]], 0.3)
    assert "0.3" in higher.notes[-1] and data.threshold == 0


def test_labels_by_name_and_a_preview():
    data = read_text("id,gold,pred\n7,a,a\n8,Other,a\n9,b,Other")
    assert data.explain(labels=["a", "b"])["micro.precision"].value == 0.5
    assert data.ids == ["7", "8", "9"]
    assert (data.previews[0].columns, data.previews[0].rows[1]) == (["id", "gold", "pred"], ["8", "Other", "a"])


def zipped(size):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(size))
    return stream.getvalue()


def npy_header(shape):
    np.lib.format.write_array_header_1_0(
        stream := io.BytesIO(), {"descr": "|b1", "fortran_order": False, "shape": shape}
    )
    return stream.getvalue()


@pytest.mark.parametrize(
    ("limit", "content"),
    [
        ("rows", lambda: b"true,pred\n" + b"0,1\n" * 2_000_001),
        ("rows", lambda: b"[" + b"0," * 2_000_001 + b"0]"),
        ("rows", lambda: b"y_true = [0] * 99999999999"),
        ("labels", lambda: b"true,pred\n" + b"".join(b"c%d,c1\n" % n for n in range(10_001))),
        ("cells", lambda: b"true,pred\n" + b"".join(b"c%d|c0,c0\n" % n for n in range(8_000))),
        ("cells", lambda: npy_header((1_000_000, 51))),
        ("nesting", lambda: b"[" * 21 + b"]" * 21),
        ("nesting", lambda: b"y = " + b"(" * 5_000),
    ],
)
def test_limits(limit, content):
    with pytest.raises(InputError) as error:
        read_files(Upload("a", content()), orientation="true_rows")
    assert error.value.key == f"reading.limit.{limit}"


def test_size_limit_holds_for_paths_uploads_and_unpacked_workbooks(tmp_path, monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "bytes", 2**20)
    (tmp_path / "a").write_bytes(bytes(2**20 + 1))
    for file in (tmp_path / "a", Upload("a", bytes(2**20 + 1)), Upload("a.xlsx", zipped(2**21))):
        with pytest.raises(InputError, match="larger than 1 MB"):
            read_files(file)


def test_both_languages_have_the_same_messages():
    def fields(code):
        messages = catalogue(code, "reading").items()
        return {
            key: {part[1] for part in string.Formatter().parse(text)} - {None}
            for key, text in messages
            if not key.endswith("_one")
        }

    assert fields("en") == fields("zh")


def test_importing_does_not_import_pandas():
    script = "import sys, avglens.reading; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=Path(avglens.__file__).parents[1]).returncode == 0
