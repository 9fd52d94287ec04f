import random

import msgspec
import pytest

from avglens.ui.board.figure_view import ViewInputs
from avglens.ui.board.previews import PreviewRequest, previews
from avglens.ui.state.memory import BUDGET_BYTES, MemoryStore
from tests.ui.test_stored_data import FORMAT_1
from tests.visitor import Visitor, plain


def inputs_of(visitor):
    return msgspec.json.decode(visitor.reply["figure"]["inputs"], type=ViewInputs)


def shown(visitor):
    """The working's text, and the words that the figure adds to the picture."""
    view = visitor.reply["figure"]["view"]
    return plain(view["working"]), [text for trace in view["overlay"]["data"] for text in trace["text"]]


def random_action(rng, board):
    row, column = rng.randrange(len(board.true)), rng.randrange(len(board.names))
    if rng.random() < 0.6:
        return "set_cell", f"{rng.choice(['true', 'pred'])}:{row}:{column}", rng.random() < 0.5
    return rng.choice(
        [
            *[(name,) for name in ("add_row", "add_label", "swap", "undo", "redo")],
            ("remove_row", row),
            ("remove_label", column),
            ("rename_label", column, rng.choice(["a", "b.c", "0", ""])),
            ("set_weight", row, rng.choice(["0", "2", "0.5", "x"])),
            ("include_label", column, rng.random() < 0.5),
            ("set_zero_division", rng.choice(["0", "1", "nan"])),
            ("show_more", True),
        ]
    )


@pytest.mark.parametrize("example", ["photos", "empty", "pets", "spam"])
def test_after_any_edit_updated_previews_equal_fresh_ones_and_the_link_holds_the_board(example):
    rng, visitor, views, since = random.Random(example), Visitor(f"?example={example}"), {}, None
    for _ in range(80):
        visitor.do(*random_action(rng, visitor.board))
        figures, inputs = list(visitor.figures), inputs_of(visitor)
        views = {figure: views[figure] for figure in figures if figure in views}
        views |= previews(
            PreviewRequest(inputs, [one for one in figures if one not in views], list(views), since), visitor.resources
        )
        assert views == previews(PreviewRequest(inputs, figures), visitor.resources)
        assert Visitor(visitor.reply["link"]).board == visitor.board
        since = inputs


def test_undo_and_redo_cross_examples_and_kinds():
    visitor = Visitor().do("set_cell", "pred:0:0", True)
    edited = visitor.board
    assert visitor.do("set_kind", "multiclass").figures["accuracy"] == "0.71"
    assert visitor.do("set_kind", "multilabel").board == edited
    assert visitor.do("load_example", "films").do("undo").board == edited
    assert visitor.do("redo").figures["macro.precision"] == "0.70000"


def test_swapping_exchanges_precision_and_recall_and_randomising_keeps_the_shape():
    visitor = Visitor().do("swap")
    assert (visitor.figures["macro.precision"], visitor.figures["macro.recall"]) == ("0.42", "0.75")
    boards = {visitor.do("randomise").board for _ in range(5)}
    assert len(boards) > 1 and {(len(board.true), len(board.true[0])) for board in boards} == {(3, 4)}


def test_a_board_stops_at_fifty_by_twenty():
    visitor = Visitor("?true=" + ",".join(["1" * 20] * 50) + "&pred=" + ",".join(["01" * 10] * 50))
    assert "50 rows" in visitor.do("add_row").errors[0]
    assert "20 labels" in visitor.do("add_label").errors[0]


def test_renaming_the_picked_label_keeps_it_picked():
    visitor = Visitor("?show=label:dog.f1").do("rename_label", 2, "puppy")
    assert visitor.reply["figure"]["view"]["id"] == "label:puppy.f1"


def test_stepping_builds_the_picture_group_by_group():
    visitor = Visitor("?present=1&cell_by_cell=1")
    stages = [shown(visitor.do("step", 1)) for _ in range(7)]
    assert [sum(word in ("1/3", "2/2", "0/1") for word in words) for _, words in stages] == [0, 1, 2, 3, 4, 4, 4]
    assert ["× 1/4" in words for _, words in stages].index(True) == 5
    assert ["0.42" in working for working, _ in stages].index(True) == 5
    assert ["+1/8" in words for _, words in stages].index(True) == 6


def test_hidden_answers_are_not_sent_until_revealed_one_by_one():
    visitor = Visitor("?hide=answers")
    assert set(visitor.figures.values()) == {"?"}
    everything = [visitor.reply, previews(PreviewRequest(inputs_of(visitor), list(visitor.figures)), visitor.resources)]
    assert not any(answer in repr(everything) for answer in ("0.42", "1/8", "4/9", "2/2"))
    visitor.do("pick", "micro.recall")
    assert {figure: text for figure, text in visitor.figures.items() if text != "?"} == {"micro.recall": "0.44"}
    assert "4/9" not in shown(visitor)[0]
    assert "4/9" in shown(visitor.do("show_all"))[0]


def test_the_language_follows_the_browser_then_the_link_then_the_switch():
    assert "label:天空.f1" in Visitor(languages=["fr", "zh-CN", "en"]).figures
    visitor = Visitor("?lang=en", languages=["zh-CN"])
    assert "Working" in visitor.text
    assert "计算过程" in visitor.do("set_language", "zh").text
    assert "label:天空.f1" in visitor.figures and "lang=zh" in visitor.reply["link"]
    assert "不能为空" in visitor.do("rename_label", 0, " ").errors[0]


def test_uploaded_data_enters_a_link_only_through_share():
    visitor = Visitor().upload("open_board", files={"b.json": (FORMAT_1 / "multiclass.avglens.json").read_bytes()})
    assert visitor.do("set_cell", "pred:0:1", True).reply["link"] == ""
    assert "true=0,0,0,0,1,1,2" in visitor.do("toggle_drawer", "share").html
    assert visitor.reply["link"] == ""


@pytest.mark.parametrize(
    ("host", "warned"), [("127.0.0.1", True), ("localhost", True), ("[::1]", True), ("class.example", False)]
)
def test_share_says_when_others_cannot_open_the_link(host, warned):
    visitor = Visitor(address=f"http://{host}:8501/").do("toggle_drawer", "share")
    assert ("others cannot open it" in visitor.text) == warned
    assert "<svg" in visitor.html


def test_held_data_is_freed_once_its_page_has_left():
    memory = MemoryStore()
    staying, leaving = memory.put(b"a", 1, "tab"), memory.put(b"b", 1, "tab")
    memory.claim([leaving], "tab", 0)
    memory.release_expired()
    assert memory.get(staying, bytes) == b"a"
    with pytest.raises(ValueError, match="no longer"):
        memory.get(leaving, bytes)
    with pytest.raises(ValueError, match="full"):
        memory.put(b"", BUDGET_BYTES + 1, "tab")


@pytest.mark.parametrize("view", ["//example.org/?", "https://example.org/?x", "javascript:alert(1)?", "../?x"])
def test_the_next_view_is_never_another_site(view):
    visitor = Visitor(f"?present=1&next={view}")
    assert "next" in visitor.errors[0] and "next-view" not in visitor.html
