"""A tab that outlives `avglens FILE`, and meets the next run."""

import numpy as np
import pytest
from sklearn.metrics import f1_score

from avglens.hosts.command import start_on
from avglens.reading import Upload
from avglens.ui.state.memory import Resources
from tests.visitor import Visitor


def run_on(seed, rows, header="y_true,y_pred"):
    true, pred = np.random.default_rng(seed).choice(["cat", "dog", "owl"], (2, rows))
    text = "\n".join([header, *map(",".join, zip(true, pred, strict=True))])
    start_on([Upload("labels.csv", text.encode())], resources := Resources())
    return resources, f"{f1_score(true, pred, average='macro'):.2f}"


@pytest.mark.parametrize("page", ["explore", "learn", "data"])
@pytest.mark.parametrize(("before", "after"), [(12, 12), (12, 90), (90, 12), (90, 90)])
def test_it_moves_on_to_other_data_and_says_so(page, before, after):
    (first, old), (second, new) = run_on(1, before), run_on(2, after)
    visitor = Visitor(resources=first)
    assert visitor.figures["macro.f1"] == old != new
    visitor.go("data").wait().resources = second
    assert "started on other data" in visitor.go(page).text and not visitor.errors
    assert new in visitor.go("data").wait().text
    assert visitor.go("explore").figures["macro.f1"] == new
    assert visitor.do("undo").figures["macro.f1"] == (old if before == 12 else new)


def test_edits_outlast_a_restart_on_the_same_file():
    visitor = Visitor(resources=run_on(1, 12)[0]).do("add_row")
    board, visitor.resources = visitor.board, run_on(1, 12)[0]
    assert visitor.go("explore").board == board and "started on other data" not in visitor.text


def test_it_is_asked_the_new_file_s_question():
    visitor = Visitor(resources=run_on(1, 12)[0]).go("data").wait()
    visitor.resources = run_on(2, 12, "a,b")[0]
    assert visitor.go("explore").effect("go")["page"] == "data"
    assert "which labels are the true ones" in visitor.go("data").wait().text


def test_a_link_still_opens_its_own_board():
    assert Visitor("?true=10,01&pred=11,00", resources=run_on(1, 12)[0]).board.true == ("10", "01")


def test_text_that_is_pasted_as_it_meets_the_next_run_is_read():
    visitor = Visitor(resources=run_on(1, 12)[0]).go("data").wait()
    visitor.resources = run_on(2, 12)[0]
    visitor.paste("y_true = ['ash', 'elm', 'elm']\ny_pred = ['ash', 'ash', 'elm']").wait()
    assert visitor.go("explore").board.names == ("ash", "elm")
