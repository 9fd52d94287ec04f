"""What the pages and users' programs rely on."""

import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import avglens
from avglens import InputError
from avglens.locales import speaking
from avglens.reading import OneSide, Question, Upload, is_saved_board, read_files, read_text
from tests.reading.oracle import agrees, read

BOARDS = Path(__file__).parents[1] / "format1"
BOARD = (BOARDS / "multiclass.avglens.json").read_text("utf-8")


@pytest.mark.parametrize(
    ("inputs", "taken", "change"),
    [
        ("label,pred\na,a\nb,a\nb,b", "Truth: column label. Predictions: column pred.", {"true_column": "pred"}),
        ("a = [0, 1, 1]\nb = [0, 0, 1]\nf1_score(a, b)", "Truth: list a. Predictions: list b.", {"true_column": "b"}),
        (["a\nb\nb", "a\na\nb"], "Truth: the first box. Predictions: the second box.", {"swap": True}),
        ("true\\pred,a,b\na,5,1\nb,2,7", "Truth: the rows of the matrix.", {"orientation": "pred_rows"}),
        ("TP=4, FP=1, FN=2, TN=3", "Truth: TP and FN are positive.", {"orientation": "pred_rows"}),
        ("TP=4, FP=1, FN=2", "Truth: each label's TP and FN.", {"swap": True}),
        (BOARD, "Truth: the saved board's true.", {"true_column": "pred"}),
    ],
)
def test_every_reading_says_what_it_took_and_has_a_control_that_turns_it_round(inputs, taken, change):
    data, turned = read(inputs), read(inputs, **change)
    assert data.taken.startswith(taken) and turned.taken != data.taken
    offered = {choice.keyword: [option.value for option in choice.options] for choice in data.choices}
    assert all(value in offered[keyword] for keyword, value in change.items())
    assert turned.explain()["macro.recall"].exact == data.explain()["macro.precision"].exact
    with speaking("zh"):
        assert data.taken.startswith("真实标签")


@pytest.mark.parametrize(
    "text",
    [
        "y_true = [0, 1, 1]",
        "y_pred = [[0, 1], [1, 1]]",
        "cat\ndog\ncat",
        "id,label\n1,a\n2,b\n3,a",
        "id,text,prediction\n1,so it goes,a\n2,well,b\n3,no,a",
        "id,sky,dog,sea\n1,0,1,1\n2,1,1,0\n3,1,0,0\n4,0,0,1\n5,1,1,1",
        "d1\ta\nd1\tb\nd2\tc\nd2\ta",
    ],
)
def test_one_set_of_labels_is_told_apart_from_a_fault(text):
    with pytest.raises(OneSide):
        read_text(text)


@pytest.mark.parametrize("text", ["a,b\ncat,0\ndog,1\ncat,1", "y_true = [0, 1]\ny_pred = model.predict(X)"])
def test_two_sets_are_never_called_one(text):
    with pytest.raises(InputError) as error:
        read_text(text)
    assert not isinstance(error.value, OneSide)


def test_options_show_what_they_would_mean():
    with pytest.raises(Question) as matrix:
        read_text("5 1\n2 7")
    assert matrix.value.choice.options[1].text == "Predictions: 1 of class 1 were predicted as 0"
    with pytest.raises(Question) as column:
        read_text("a,b\ncat,dog\ndog,dog\ndog,cat")
    assert column.value.choice.options[0].text == "a: cat and dog"


def test_a_saved_board_is_read_with_its_options():
    path = BOARDS / "multilabel.avglens.json"
    assert is_saved_board(path.read_bytes()) and is_saved_board(BOARD.encode("utf-8-sig"))
    assert not is_saved_board(b'{"true": [0, 1], "pred": [1, 1]}')
    data, true = read_files(path), [[1, 0, 0], [0, 1, 0], [0, 0, 0]]
    assert data.arguments["digits"] == 3 and np.isnan(data.arguments["zero_division"])
    assert (data.arguments["labels"], data.ids) == (["树", "<b>x</b>"], ["one", "", "three"])
    assert agrees(read_files(path, pred_column="pred2", arguments="ignore"), true, [[1, 1, 1], [0, 1, 0], [0, 0, 0]])
    with pytest.raises(InputError, match="damaged"):
        read_text(BOARD.replace("[0,0,0,0,", "[9,0,0,0,"))


def test_pasted_text_needs_numpy_alone():
    script = """
import sys
sys.modules.update(dict.fromkeys(["pyarrow", "pandas", "openpyxl", "msgspec", "sklearn", "scipy"]))
import avglens
texts = ["true,pred\\n" + "a,a\\nb,a\\n" * 150_000, '{"true": [0, 1], "pred": [0, 0]}', "y = [0 1]\\npred = [0 0]"]
print([avglens.read_text(text).explain()["accuracy"].value for text in [*texts, "TP=1 FP=1 FN=1 TN=1"]])
"""
    run = subprocess.run([sys.executable, "-c", script], cwd=Path(avglens.__file__).parents[1], capture_output=True)
    assert run.stdout.strip() == b"[0.5, 0.5, 0.5, 0.5]", run.stderr


@pytest.mark.parametrize(
    "text",
    [
        lambda: f"y_true = {[0, 1] * 100_000}",
        lambda: '{"true": 0, "pred": 1}\n' * 100_000,
        lambda: "true,pred\n" + "".join(f'"[{row}, 1]",[]\n' for row in range(10_000)),
    ],
)
def test_a_long_read_can_be_cancelled(text):
    shares = []

    def cancel_at_the_fifth(share):
        shares.append(share)
        if len(shares) == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        read_text(text(), progress=cancel_at_the_fifth)
    assert shares[-1] < 0.9


def test_weights_follow_their_rows_when_some_are_left_out():
    data = read_text("true,pred,sample_weight\na,a,1\nb,,5\nb,a,2\nb,b,3", empty_cells="drop")
    assert agrees(data, [*"abb"], [*"aab"], sample_weight=[1, 2, 3])


def test_an_archive_with_pickles_is_never_loaded():
    np.savez(stream := io.BytesIO(), y_true=np.array([{}, {}]), y_pred=np.arange(2))
    with pytest.raises(InputError, match="Pickled"):
        read_files(Upload("a.npz", stream.getvalue()))
