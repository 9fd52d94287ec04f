import json
import re
from html import unescape

import numpy as np
import pytest
from sklearn.metrics import classification_report, f1_score, precision_score, recall_score

from avglens import check
from avglens.hosts.command import start_on
from avglens.ui.state.memory import Resources
from tests.random_data import cases
from tests.ui.test_large import NAMES, PRED, TRUE, large_board
from tests.visitor import Visitor

PHOTOS = "?true=1111,1110,1100&pred=0010,0011,1100&name=sky&name=tree&name=dog&name=boat"
Y_TRUE = np.array([[1, 1, 1, 1], [1, 1, 1, 0], [1, 1, 0, 0]])
Y_PRED = np.array([[0, 0, 1, 0], [0, 0, 1, 1], [1, 1, 0, 0]])
F1_OF_AVERAGES = "0.5357"  # of macro precision 3/4 and macro recall 5/12


def checker(link=""):
    return Visitor(f"{PHOTOS}&{link}", page="check")


def sheet(visitor):
    return json.loads(unescape(re.search(r'data-submit="(.*?)"', visitor.html)[1]))[1]


def submit(visitor, fields):
    return visitor.do("check_submit", sheet(visitor), fields if isinstance(fields, dict) else {"result": fields})


def verdicts(visitor):
    return re.findall(r'data-verdict="(\w+)"', visitor.html)


def boxes(visitor):
    found = re.findall(r'<input id="[^"]*" name="(.*?)" value="(.*?)"', visitor.html)
    return {field: unescape(text) for field, text in found}


def marks(visitor):
    return dict(re.findall(r'<input id="[^"]*" name="([^"]*)"[^>]* class="is-(\w+)"', visitor.html))


def gives_answer(visitor):
    return "0.4167" in visitor.text or "check-working" in visitor.html


@pytest.mark.parametrize("way", ["figure", "report", "steps"])
def test_nothing_is_given_away_before_it_is_asked_for(way):
    visitor = checker(f"show=macro.recall&way={way}")
    assert not re.search(r"0\.4[12]|5/12", visitor.text)
    assert not (visitor.plots or visitor.reply["figure"] or visitor.reply["effects"] or verdicts(visitor))


def test_a_wrong_figure_is_diagnosed_beside_the_right_route():
    visitor = submit(checker("show=macro.f1"), F1_OF_AVERAGES)
    assert verdicts(visitor) == ["wrong"]
    assert re.search(r'data-slip="(\w+)"', visitor.html)[1] == "f1_of_averages"
    assert "2 × 0.75 × 0.4167" in visitor.text and "scikit-learn's way" in visitor.text
    assert "may be chance" not in visitor.text
    assert "may be chance" in submit(visitor, "0.54").text
    assert verdicts(submit(visitor, "1/2")) == ["right"]
    assert verdicts(submit(visitor, "half")) == ["unreadable"]
    assert "scikit-learn's way" not in visitor.text


def test_when_nothing_fits_the_steps_are_offered_and_the_answer_comes_along():
    visitor = submit(checker("show=macro.recall"), "0.9137")
    assert "Check my steps" in visitor.text and not gives_answer(visitor)
    assert boxes(visitor.do("check_to_steps", "0.9137"))["result"] == "0.9137"
    assert "way=steps" in visitor.reply["link"]


def test_with_answers_hidden_a_diagnosis_withholds_the_right_route_until_asked():
    visitor = submit(checker("show=macro.recall&hide=answers"), "0.4444")
    assert "A different figure" in visitor.text and not gives_answer(visitor)
    visitor.do("check_show_answer", True)
    assert "0.4167" in visitor.text and visitor.plots[0]["id"] == "macro.recall"


@pytest.mark.parametrize(
    "change",
    [("set_cell", "pred:0:0", True), ("swap",), ("set_zero_division", "1"), ("check_choose", "row", "micro")],
)
def test_a_change_withdraws_the_verdict_and_the_answer(change):
    visitor = submit(checker("show=macro.recall"), "5/12").do("check_show_answer", True)
    assert verdicts(visitor) == ["right"] and gives_answer(visitor)
    visitor.do(*change)
    assert not verdicts(visitor) and not gives_answer(visitor) and not visitor.plots


def test_typed_text_outlasts_an_edit_another_figure_and_another_way():
    visitor = submit(checker("show=macro.recall"), "5/12").do("set_cell", "pred:0:0", True)
    assert boxes(visitor) == {"result": "5/12"} and "The data has changed" in visitor.text
    assert verdicts(visitor.do("undo")) == ["right"]
    visitor.do("check_draft", sheet(visitor), "result", "0.4")
    assert boxes(visitor.do("check_choose", "metric", "f1")) == {"result": ""}
    visitor.do("check_way", "report").do("check_way", "figure").do("check_choose", "metric", "recall")
    assert boxes(visitor) == {"result": "0.4"}


def test_the_menus_keep_the_half_of_the_figure_that_still_applies():
    visitor = checker("show=macro.recall&hide=answers")
    for part, chosen, figure in [
        ("row", "label:dog", "label:dog.recall"),
        ("metric", "fp", "label:dog.fp"),
        ("row", "accuracy", "accuracy"),
        ("row", "sample:1", "sample:1.f1"),
    ]:
        assert visitor.do("check_choose", part, chosen).state.boards["main"].show == figure
    assert not visitor.state.revealed


@pytest.mark.parametrize("link", ["true=110,011,100&pred=100,001,110", "true=0,0,1,2,2&pred=0,1,1,2,0"])
def test_scikit_learns_report_fills_the_blank_one_rightly(link):
    visitor = Visitor(f"?{link}&way=report", page="check")
    dataset = visitor.board.dataset()
    printed = classification_report(dataset.true, dataset.pred, zero_division=0).splitlines()[1:]
    numbers = [number for line in printed for number in line[13:].split()]
    submit(visitor, dict(zip(boxes(visitor), numbers, strict=True)))
    assert list(marks(visitor).values()) == ["right"] * len(numbers)


def test_part_of_a_report_is_marked_and_its_first_miss_explained():
    typed = {"label0-recall": "1/3", "macro-f1": F1_OF_AVERAGES, "samples-f1": "?", "micro-f1": " "}
    visitor = submit(checker("show=micro.recall&way=report"), typed)
    assert marks(visitor) == {"label0-recall": "right", "macro-f1": "wrong", "samples-f1": "unreadable"}
    assert "1 of 2 right" in visitor.text and "Another definition of F1" in visitor.text
    assert verdicts(visitor.do("select_figure", "label:sky.recall")) == ["right"]
    assert marks(visitor.do("rename_label", 0, "cloud"))["label0-recall"] == "right"
    assert not marks(visitor.do("swap"))
    assert not any(boxes(visitor.do("check_clear", "report")).values())


def test_the_first_wrong_step_is_lit_and_later_ones_follow():
    typed = {"tp:0": "1", "fn:0": "1", "score:0": "1/2", "score:2": "0.3", "result": "(1/2 + 1/3 + 0.3 + 0) / 4"}
    visitor = submit(checker("show=macro.recall&way=steps"), typed)
    assert list(marks(visitor).values()) == ["right", "first_wrong", "follows", "wrong", "follows"]
    assert "The first slip is here: FN of sky." in visitor.text and ".cell:is(.fn0)" in visitor.html
    assert visitor.plots and not gives_answer(visitor)
    assert not marks(visitor.do("remove_label", 0)) and "check-lit" not in visitor.html
    assert not submit(visitor, {"tp:3": "1"}).errors


def test_a_samples_step_goes_by_the_rows_name():
    visitor = submit(checker("row=a&row=b&row=c&show=samples.recall&way=steps"), {"tp:1": "2"})
    assert "The first slip is here: TP of b." in visitor.text and ".cell:is(.r1.tp)" in visitor.html


def test_a_wrong_result_after_right_steps_is_diagnosed():
    visitor = submit(checker("show=macro.f1&way=steps"), {"tp:0": "1", "result": F1_OF_AVERAGES})
    assert "Another definition of F1" in visitor.text


def test_a_printed_report_is_traced_and_a_mistyped_row_found():
    printed = classification_report(Y_TRUE, Y_PRED, zero_division=0)
    visitor = submit(checker("way=printed"), {"text": printed})
    assert verdicts(visitor) == ["right"] and "(1 + 1 + 1 + 0) / 4 = 0.75" in visitor.text
    assert visitor.do("check_printed_row", 7).text.count("so it cannot be recovered") == 1
    submit(visitor, {"text": printed.replace("0.89", "0.98")})
    assert "“weighted avg” has 0.98 for precision" in visitor.text and "✗ 0.98" in visitor.text
    submit(visitor, {"text": "<b>hello</b>"})
    assert "No label rows" in visitor.errors[0] and not verdicts(visitor) and "&lt;b&gt;hello" in visitor.html
    assert verdicts(visitor.do("check_printed_example")) == ["right"]


def test_a_printed_report_gets_no_tick_beside_an_unread_line_and_no_cross_on_one_of_several_suspects():
    visitor = submit(checker("way=printed"), {"text": "<i>a</i>x 0.50 0.50 0.50 2\n<script>AUC 0.9"})
    assert verdicts(visitor) == ["unreadable"] and "&lt;script&gt;AUC 0.9" in visitor.html
    submit(visitor, {"text": "class precision recall f1\n<img> 0.50 0.50 0.60"})
    assert verdicts(visitor) == ["wrong"] and "any one of these 3 numbers" in visitor.text
    assert "? 0.60" in visitor.text and "✗ 0.60" not in visitor.text and "<img>" not in visitor.html


def test_a_long_printed_report_shows_a_few_rows_with_the_wrong_one_among_them():
    lines = [f"class{number} 0.50 0.50 {0.9 if number == 700 else 0.5:.2f} 2" for number in range(1000)]
    visitor = submit(checker("way=printed"), {"text": "\n".join(lines)})
    assert "Where “class700” comes from" in visitor.text and visitor.html.count("check_printed_row") == 20


def test_a_broken_way_is_named():
    assert "way" in checker("way=guess").errors[0]


@pytest.mark.parametrize(
    "link",
    [
        "true=10&pred=00&zero_division=nan&name=<b>x</b>&name=a.b&row=<b>x</b>",
        "true=110,011,100&pred=100,001,110&labels=2,0&sample_weight=0.5,0,2",
        "true=0,0,1,2&pred=0,1,1,1&labels=1,2&lang=zh",
        "true=0,0&pred=0,0&present=1",
        "matrix=8,10,0;5,0.5,0;0,0,0&matrix_rows=pred&zero_division=nan",
        "matrix=0,0;0,0",
        "tp=10,0&fp=2,0&fn=3,0&name=<b>x</b>&name=b",
        "tp=10&fp=2&fn=3&tn=7",
    ],
)
def test_every_figure_on_offer_can_be_checked_in_every_way(link):
    visitor = Visitor(f"?{link}", page="check")
    rows = re.findall(r'<option value="(.*?)"', "".join(re.findall(r"<optgroup.*?</optgroup>", visitor.html, re.S)))
    for row in rows:
        for metric in ("precision", "support", "tn"):
            visitor.do("check_choose", "row", unescape(row)).do("check_choose", "metric", metric)
            for way in ("figure", "steps"):
                submit(visitor.do("check_way", way), dict.fromkeys(boxes(visitor), "107"))
                visitor.do("check_show_answer", True)
                assert verdicts(visitor) == ["wrong"] and not visitor.errors and "<b>x" not in visitor.html
    submit(visitor.do("check_way", "report"), dict.fromkeys(boxes(visitor), "(107+1/2)/1"))
    assert set(marks(visitor).values()) == {"wrong"}
    visitor.do("check_way", "solution").do("check_download_solution", "tex")
    assert visitor.effect("download") and 'class="worked"' in visitor.html and "<b>x" not in visitor.html


def test_large_data_has_bounded_blanks_and_true_verdicts():
    visitor = Visitor(page="check").upload("open_board", files={"board.json": large_board()})
    assert verdicts(submit(visitor, f"{f1_score(TRUE, PRED, average='macro'):.4f}")) == ["right"]
    assert (
        "Truth and prediction swapped"
        in submit(
            visitor.do("check_choose", "metric", "recall"), f"{precision_score(TRUE, PRED, average='macro'):.5f}"
        ).text
    )
    assert len(boxes(visitor.do("check_way", "report"))) == (20 + 4) * 4
    submit(visitor.do("check_turn", 1), {"label24-recall": f"{recall_score(TRUE[:, 24], PRED[:, 24]):.3f}"})
    assert marks(visitor) == {"label24-recall": "right"}
    submit(visitor.do("check_way", "steps").do("check_choose", "row", "macro"), {"tp:24": "0"})
    assert f"TP of {NAMES[24]}" in visitor.text and "outline" not in visitor.text
    assert not boxes(visitor.do("check_choose", "row", "samples")) and "400 groups" in visitor.text


def test_any_sample_can_be_picked():
    assert "sample 3" in Visitor("?true=10,01,11&pred=11,01,00&show=sample:2.f1", "check").text


def slips(visitor):
    """Those that are not folded away."""
    return re.findall(r'data-slip="(\w+)"', visitor.html.partition('<details class="folded">')[0])


def test_a_sum_shows_its_slips_with_their_cells_and_lessons():
    visitor = submit(checker("show=macro.recall"), "(1/4+1/3+1+0)/3")
    assert slips(visitor) == ["miscounted", "wrong_weights"] and ".cell:is(.fn0)" in visitor.html
    lesson = Visitor(unescape(re.findall(r'href="[^"]*learn(\?[^"]*)"', visitor.html)[1]), "learn")
    assert "The macro average" in lesson.text and "Lesson: The macro average" in visitor.text


def test_one_slip_shows_and_a_number_that_shows_none_keeps_the_answer_back():
    visitor = submit(checker("show=macro.recall"), "0.5556")
    assert slips(visitor) == ["wrong_weights"] and "other ways to get this number" in visitor.text
    visitor = submit(checker("show=weighted.f1"), "0.75")
    assert not slips(visitor) and "does not show why" in visitor.text and "0.5556" not in visitor.text


def test_the_source_names_its_library_and_stays_in_the_link():
    visitor = submit(checker("show=macro.f1"), "0.5714").do("check_source", "torchmetrics")
    assert 'F1Score(task="multilabel") For scikit-learn\'s number: MultilabelF1Score(K)' in visitor.text
    assert "source=torchmetrics" in visitor.reply["link"]
    assert "not known to do this" in visitor.do("check_source", "seqeval").text
    assert "data-library" not in visitor.do("check_source", "hand").html
    assert "data-library" not in visitor.do("check_source", "torchmetrics").do("set_hide", True).html
    assert "source" in checker("source=abacus").errors[0]


def test_scores_that_were_read_are_used_until_the_data_is_edited():
    case = next(case for case in cases("libraries") if case["id"] == "top-score-only-1")
    code = f"y_true = {case['y_true']}\ny_score = {case['y_score']}"
    visitor = Visitor(page="data").upload("data_upload", 0, files={"run.py": code.encode()}).wait().go("check")
    assert slips(submit(visitor, case["typed"])) == ["other_cut"] and "scores are checked too" in visitor.text
    assert "other_cut" not in visitor.do("set_cell", "true:0:1", True).do("check_submit", sheet(visitor), {}).html
    assert "open Your data" in visitor.do("undo").restart_server().go("check").text
    assert slips(submit(visitor.go("data").wait().go("check"), case["typed"])) == ["other_cut"]


def test_the_scores_of_the_file_that_the_command_opened_are_used_at_once(tmp_path):
    case = next(case for case in cases("libraries") if case["id"] == "top-score-only-1")
    file, resources = tmp_path / "run.py", Resources()
    file.write_text(f"y_true = {case['y_true']}\ny_score = {case['y_score']}")
    start_on([str(file)], resources)
    assert slips(submit(Visitor(page="check", resources=resources), case["typed"])) == ["other_cut"]


def test_specificity_is_not_put_down_to_scikit_learn():
    visitor = submit(checker("show=label:boat.specificity"), "1/2")
    assert "By the definition" in visitor.text and "scikit-learn" not in visitor.text.partition("you typed")[2]


def test_a_blank_report_is_scored_over_all_its_pages_and_turns_to_its_first_miss():
    visitor = Visitor(page="check").upload("open_board", files={"board.json": large_board()}).do("check_way", "report")
    visitor.do("check_draft", "report", "label0-recall", "0.0001").do("check_turn", 1)
    submit(visitor, {"label24-support": str(TRUE[:, 24].sum())})
    assert "1 of 2 right" in visitor.text and marks(visitor) == {"label0-recall": "wrong"}


def test_the_whole_solution_works_every_figure_and_downloads():
    visitor = Visitor("?true=10110,01011&pred=10011,01101&way=solution", "check")
    assert visitor.html.count('class="worked"') == 36
    for form in ("html", "md", "tex"):
        file = visitor.do("check_download_solution", form).effect("download")
        assert file["name"] == f"solution.{form}" and "samples recall" in file["text"]


def test_the_whole_solution_is_covered_as_one():
    visitor = checker("way=solution&hide=answers").do("pick", "macro.f1").do("check_download_solution", "md")
    assert (
        visitor.errors and not visitor.reply["effects"] and "worked" not in visitor.html.partition("check-solution")[2]
    )
    assert "0.42" in visitor.do("check_reveal_solution").text
    assert visitor.do("check_download_solution", "md").effect("download")
    assert "0.42" not in visitor.do("swap").text and "0.75" not in visitor.text


def test_on_a_matrix_the_wrong_way_round_is_named_until_the_matrix_says_so_too():
    visitor = Visitor("?matrix=8,10,1;5,60,50;3,30,200&matrix_rows=pred&show=macro.precision", "check")
    assert "read the wrong way round" in submit(visitor, "(8/16+60/100+200/251)/3").text
    assert "The data has changed" in visitor.do("set_matrix_rows", "true").text
    assert verdicts(submit(visitor, {})) == ["right"]
    submit(visitor.do("check_way", "steps"), {"tp:0": "8", "fp:0": "11", "fp:1": "55"})
    assert "read the wrong way round" in visitor.text and ".cell:is(.fp0)" in visitor.html and not visitor.plots


def test_on_a_table_of_counts_no_slip_needs_rows_or_tn():
    visitor = Visitor("?tp=10,4&fp=2,1&fn=3,6", "check")
    assert slips(submit(visitor, "(20/25+8/14)/2")) == ["miscounted"] and ".cell:is(.fp1,.fn1)" in visitor.html
    report = visitor.board.report(visitor.board.dataset())
    codes = {each.code for n in range(100) for each in check(report, "macro.f1", f"{n / 100:.2f}").explanations}
    assert "other_figure" in codes and not codes & {"true_negatives", "transposed_grid", "batch_mean", "ignored_label"}
