"""Each note, hint and caption is true of the data beside it, with weights, `labels` and nan."""

import contextlib
import io
import random
import re
from collections import Counter, defaultdict
from html import unescape

import pytest
from sklearn.metrics import fbeta_score

from avglens import explain
from avglens.locales import say
from avglens.teaching.comparing.notes import notes
from avglens.teaching.comparing.wording import percents_apart
from avglens.teaching.naming import Names
from avglens.teaching.notation import PLAIN
from avglens.teaching.working import Working
from avglens.ui.pages.compare.settings import TOOLS
from tests.random_data import random_case
from tests.visitor import Visitor, plain

METRICS = ("precision", "recall", "f1", "jaccard", "specificity")


@pytest.fixture(scope="module")
def reports():
    return [explain(*case[:2], digits=9, **case[2]) for case in map(random_case, range(250))]


def random_link(rng):
    rows, columns = rng.randint(2, 5), rng.randint(2, 4)
    if rng.random() < 0.7:
        true, pred = (",".join("".join(rng.choices("01", k=columns)) for _ in range(rows)) for _ in "tp")
        link = f"?true={true}&pred={pred}"
    else:
        true, pred = (",".join(str(rng.randrange(columns)) for _ in range(rows)) for _ in "tp")
        link = f"?kind=multiclass&true={true}&pred={pred}" + "".join(f"&name={name}" for name in "abcd"[:columns])
    if rng.random() < 0.3:
        link += "&sample_weight=" + ",".join(["1", *rng.choices("015", k=rows - 1)])
    if rng.random() < 0.3:
        link += "&labels=" + ",".join(map(str, range(columns - 1)))
    return f"{link}&more=1&zero_division={rng.choice(['0', '1', 'nan'])}"


def working_of(link):
    return plain(Visitor(link).reply["figure"]["view"]["working"])


def test_a_score_that_lifts_an_average_is_above_it_and_one_that_lowers_it_is_below(reports):
    told = 0
    for report in reports:
        for metric in METRICS:
            for gap in (note for note in notes(Names(report), metric) if note.kind == "gap"):
                found = re.findall(
                    r"(?:score|→) ([\d.]+)\) (lifts|lowers) (\w+): it has (\S+)% .* against (\S+)%", gap.answer
                )
                assert found, gap
                for score, verb, average, weight, other_weight in found:
                    beyond = (float(score) - report[f"{average}.{metric}"].value) * (1 if verb == "lifts" else -1)
                    assert beyond > 1e-8 or (beyond > -1e-8 and other_weight == "0"), gap
                    assert float(weight) > float(other_weight)
                told += len(found)
    assert told > 1000


def test_a_score_between_two_averages_is_not_blamed():
    text = Visitor("?true=0101,0100,1101&pred=1001,0111,1111&show=macro.f1", "compare").text
    assert "lowers macro" in text and "(score 0.67) lowers" not in text


def test_close_weights_are_told_apart():
    assert percents_apart(0.25, 0.2504) == ("25.00%", "25.04%")


def test_equal_figures_that_print_differently_say_why():
    seen = Counter()
    for seed in range(400):
        y_true, y_pred, options = random_case(seed)
        report = explain(y_true, y_pred, digits=17, **options)
        for note in (note for note in notes(Names(report), "recall") if note.kind == "always"):
            differ = report.printed("micro.recall") != report.printed("weighted.recall")
            assert (say("compare.rounded_apart") in note.answer) == differ
            seen[differ] += 1
    assert seen[True] and seen[False]


def test_a_low_f1_is_put_down_to_nan_where_that_is_the_cause():
    text = Visitor("?true=101&pred=011&zero_division=nan", "compare").text
    assert say("compare.note.low_f1.nan") in text and say("compare.note.low_f1.high") not in text


def test_a_mean_with_no_weight_left_does_not_call_every_term_undefined():
    link = "?true=10,10&pred=00,10&sample_weight=1,0&zero_division=nan&show=samples.precision"
    assert say("compare.note.nan.weightless") in Visitor(link, "compare").text
    assert say("working.no_weight_left") in working_of(link)


def test_what_if_names_the_most_useful_change_and_its_hints_hold():
    rng, seen = random.Random(0), Counter()
    for _ in range(250):
        link, metric = random_link(rng), rng.choice(METRICS)
        average = rng.choice(["micro", "macro", "weighted", *(() if "kind" in link else ("samples",)), ""])
        figure = f"{average}.{metric}" if average else rng.choice(["accuracy", "hamming_loss"])
        visitor = Visitor(f"{link}&show={figure}&tool=whatif", "compare")
        board, way = visitor.board, -1 if figure == "hamming_loss" else 1
        report = board.report(board.dataset())
        drawn = re.findall(r'class="move (\w*)".*?data-move="(\d+):(\d+)".*?<small>(\w+).*?<b>(.*?)<', visitor.html)
        moves, kinds = {}, {}
        for look, row, column, kind, text in drawn:
            cell = int(row), int(column)
            after = None if text == "now" else flipped(board, *cell)[figure].exact
            if None not in (after, report[figure].exact):
                moves[cell], kinds[cell] = after - report[figure].exact, kind
                assert look == ("" if not moves[cell] else "better" if way * moves[cell] > 0 else "worse")
        best = [cell for cell, move in moves.items() if 0 < way * move == max(way * one for one in moves.values())]
        named = re.search(r"Most useful change shown: sample (\d+), (?:label )?(\w)", visitor.text)
        assert best[:1] == ([(int(named[1]) - 1, board.names.index(named[2]))] if named else []), link
        assert (say("compare.whatif.none") in visitor.text) == bool(moves and not best)
        assert ("as well." in visitor.text) == (len(best) > 1)
        for key, holds in hints_that_hold(board, report, metric, moves, kinds).items():
            if say(f"compare.whatif.{key}") in visitor.text:
                seen[key] += 1
                assert holds, (key, link, figure)
    assert len(seen) == 8, seen


def flipped(board, row, column):
    bits = [bit == "1" and board.kind == "multilabel" for bit in board.pred[row]]
    bits[column] = not bits[column]
    pred = (*board.pred[:row], "".join(str(int(bit)) for bit in bits), *board.pred[row + 1 :])
    return board.report(board.changed(pred=pred).dataset())


def hints_that_hold(board, report, metric, moves, kinds):
    by_kind = defaultdict(set)
    for cell, move in moves.items():
        if cell[1] in report.options.columns:
            by_kind[kinds[cell]].add(move)
    scored = {at: f"label:{board.names[at]}" for at in report.options.columns}
    supports = {
        at: report[f"{line}.support"].exact
        for at, line in scored.items()
        if report[f"{line}.{metric}"].exact is not None
    }
    ones = [sum(int(side[at]) for side in sides for at in scored) for sides in zip(board.true, board.pred, strict=True)]
    largest = [cell for cell, move in moves.items() if abs(move) == max(map(abs, moves.values()))]
    even = len(set(board.sample_weight or [1])) == 1
    return {
        "micro": all(len(found) == 1 for found in by_kind.values()),
        "micro_weights": not even,
        "macro_rare": all(supports.get(column) == min(supports.values(), default=0) for _, column in largest),
        "weighted": len(set(supports.values())) > 1,
        "weighted_equal": len(set(supports.values())) <= 1,
        "samples": even,
        "samples_few": even and all(ones[row] == min(ones[other] for other, _ in moves) for row, _ in largest),
        "outside": not any(move for (_, column), move in moves.items() if column not in scored),
    }


def test_green_is_better_also_where_lower_is():
    html = Visitor("?more=1").do("set_cell", "pred:0:0", True).do("set_cell", "true:2:2", True).html
    marks = {
        figure: rest for figure, *rest in re.findall(r'figure="(\S+)"[^>]*moved="(\w+)" data-change="(\w+)"', html)
    }
    assert marks["micro.fn"] == marks["hamming_loss"] == ["up", "worse"]
    assert (marks["micro.recall"], marks["micro.support"]) == (["down", "worse"], ["up", "neither"])
    mended = Visitor("?more=1&show=hamming_loss", "compare").do("set_cell", "pred:0:0", True)
    assert 'data-moved="down" data-change="better"' in mended.html


def test_compare_counts_its_pictures_and_mentions_accuracy_only_where_rows_would_repeat_it():
    pets = Visitor("?example=pets", "compare").text
    assert "grouped three ways" in pets and "repeat the accuracy" in pets
    for extra in ("labels=0,1", "more=1&show=macro.specificity"):
        assert "repeat the accuracy" not in Visitor(f"?example=pets&{extra}", "compare").text


def test_the_working_says_micro_equals_accuracy_only_where_it_does(reports):
    seen = Counter()
    for report in (report for report in reports if not report.dataset.multilabel):
        said = say("working.accuracy_is_micro") in Working(report["accuracy"], Names(report), PLAIN).steps[1].notes
        seen[said] += 1
        assert not said or {report[f"micro.{metric}"].exact for metric in METRICS[:3]} == {report["accuracy"].exact}
    assert seen[True] and seen[False]


def test_the_working_says_all_labels_only_of_all():
    link = "?example=empty&zero_division=nan"
    assert "Give the 2 labels that are left" in working_of(f"{link}&show=macro.precision")
    assert "Give each of the 3 labels" in working_of(f"{link}&show=macro.f1")
    assert "Pool the report's labels" in working_of("?labels=0,1&show=micro.f1")


def test_a_decimal_follows_an_equals_sign_only_where_it_is_exact():
    assert "4/5 = 0.80" in working_of("?show=micro.precision")
    assert "4/5 ≈ 0.80000000000000004" in working_of("?digits=17&show=micro.precision")


@pytest.mark.parametrize("extra", ["", "&labels=3,1", "&show=label:3.specificity", "&show=label:2.fp"])
def test_numbered_classes_are_printed_and_copied_as_given(extra):
    visitor = Visitor(f"?kind=multiclass&true=1,1,2,3&pred=1,2,2,3{extra}").do("export_working", "python")
    assert "[1, 1, 2, 3]" in plain(re.search(r'class="vector">.*?</p>', visitor.html, re.S)[0])
    code = re.search(r"<textarea.*?>(.*?)</textarea>", visitor.html, re.S)[1]
    assert "y_true = np.array([1, 1, 2, 3])" in code
    with contextlib.redirect_stdout(io.StringIO()) as out:
        exec(unescape(code), {})
    report = visitor.board.report(visitor.board.dataset())
    assert out.getvalue().startswith(report.to_text())
    assert float(out.getvalue().split()[-1]) == report[visitor.reply["figure"]["view"]["id"]].value


@pytest.mark.parametrize("beta", [1e-100, 1e-160, 1e-170, 5e-324])
def test_a_tiny_beta_gives_scikit_learns_number(beta):
    link = f"?example=empty&more=1&zero_division=1&beta={beta}&show=macro.fbeta"
    visitor = Visitor(link)
    dataset = visitor.board.dataset()
    expected = fbeta_score(dataset.true, dataset.pred, beta=beta, average="macro", zero_division=1)
    assert visitor.figures["macro.fbeta"] == f"{expected:.2f}"
    assert float(visitor.board.report(dataset)["macro.fbeta"].exact) == pytest.approx(expected)
    assert all(Visitor(f"{link}&tool={tool}", "compare").figures for tool in TOOLS)
