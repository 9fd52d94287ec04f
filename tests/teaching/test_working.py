import contextlib
import csv
import io
import re
from fractions import Fraction

import numpy as np
import plotly.graph_objects as go
import pytest
from markdown_it import MarkdownIt

import avglens
from avglens.plots.frame import Frame, fitted
from avglens.plots.picture import picture
from avglens.saved import kind_of
from avglens.teaching import exports
from avglens.teaching.naming import Names
from avglens.teaching.notation import PLAIN
from avglens.teaching.oracle import can_run_scikit_learn, python_code, run_scikit_learn
from avglens.teaching.working import Working
from tests.random_data import PHOTOS, random_case, random_matrix
from tests.visitor import plain

AWKWARD = ["<b>x</b>", "$a_1%$", "**y**", "=1+1"]


def figures_of(report):
    rows = [*report.averages, f"label:{report.options.names[-1]}", "sample:0"]
    metrics = ("precision", "recall", "f1", "fbeta", "jaccard", "specificity", "support", "fp", "tn")
    figures = ["accuracy", "hamming_loss", *(f"{row}.{metric}" for row in rows for metric in metrics)]
    return [figure for figure in figures if figure in report]


def steps_of(report, figure, **style):
    return Working(report[figure], Names(report), PLAIN, most_terms=100, **style).steps


def evaluated(text):
    """The value of written arithmetic; None for symbols and 0/0."""
    text = re.sub(r"0/0: ", "", text).replace("×", "*").replace("÷", "/")
    if not re.fullmatch(r"[\d\s.+*/()]+", text):
        return None
    with contextlib.suppress(ZeroDivisionError):
        return eval(re.sub(r"[\d.]+", r"Fraction('\g<0>')", text), {"Fraction": Fraction})
    return None


def whole_picture(report, figure):
    dataset = report.dataset
    return picture(report[figure], Frame(Names(report), range(dataset.n_samples), range(len(dataset.classes))))


def report_for(seed, beta):
    """Of rows, of a matrix or of a table of counts."""
    if seed % 5 == 3:
        matrix, options = random_matrix(seed)
        return avglens.explain_matrix(matrix, ("true", "pred")[seed % 2], beta=beta, **options)
    y_true, y_pred, options = random_case(seed, multilabel=True if seed % 5 == 4 else None)
    report = avglens.explain(y_true, y_pred, beta=beta, **options)
    if seed % 5 == 4:
        counts = report.tally.label_counts.T[: 3 + seed % 2]
        return avglens.explain_counts(*counts, beta=beta, zero_division=options["zero_division"])
    return report


@pytest.mark.parametrize("seed", range(100))
def test_every_sign_holds_and_the_last_line_reaches_the_figure(seed):
    report = report_for(seed, 0.5)
    for figure in figures_of(report):
        steps = steps_of(report, figure, cell_by_cell=seed % 3 == 0, f1_from_scores=seed % 2 == 0)
        for line in (line for step in steps for line in step.lines):
            assert not re.search(r"\d{5}/\d{5}", line), line
            for equation in re.sub(r"^[^/]*?: ", "", line).split("→")[0].split(", "):
                sides = re.split("([=≈])", equation)
                for left, sign, right in zip(sides[::2], sides[1::2], sides[2::2], strict=False):
                    left, right = evaluated(left), evaluated(right)
                    if left is not None and right is not None:
                        assert left == right if sign == "=" else abs(left - right) <= 0.0051, (figure, line)
        if report[figure].exact and "→" not in steps[-1].lines[-1]:
            reached = next(value for side in re.split("[=≈]", steps[-1].lines[-1]) if (value := evaluated(side)))
            assert float(reached) == pytest.approx(report[figure].value, rel=5e-3), (figure, steps[-1])


def test_the_working_is_what_a_person_would_write():
    report = avglens.explain_matrix([[8, 10, 1], [5, 60, 50], [3, 30, 200]], "pred")
    each, mean = steps_of(report, "macro.precision")
    assert each.lines[0] == "label 0: 8/(8 + 11) ≈ 0.4211"
    assert mean.lines == ["(Σ score)/n ≈ ( 0.4211 + 0.5217 + 0.8584 ) ÷ 3 ≈ 0.6004 ≈ 0.60"]
    counts, ratio = steps_of(report, "label:0.f1", f1_from_scores=True)
    assert counts.lines == ["TP = 8", "FP = 10 + 1 = 11", "FN = 5 + 3 = 8"]
    assert ratio.lines[-1] == "(2 × P × R)/(P + R) = (2 × 8/19 × 1/2)/(8/19 + 1/2) = 16/35 ≈ 0.46"
    large = avglens.explain_counts(55_898, 30_001, 40_308)
    assert steps_of(large, "micro.f1")[-1].lines[0].endswith("+ 40308) ≈ 0.6139 ≈ 0.61")


@pytest.mark.parametrize("seed", range(75))
def test_the_copied_python_prints_the_report_and_the_figure(seed):
    report = report_for(seed, 2)
    assert not can_run_scikit_learn(report) or run_scikit_learn(report)[1] == report.to_text()
    for figure in figures_of(report)[seed % 9 :: 9]:
        with contextlib.redirect_stdout(io.StringIO()) as out:
            exec(python_code(report, report[figure]), {})
        assert out.getvalue().startswith(report.to_text()) or kind_of(report.dataset) == "counts"
        np.testing.assert_allclose(float(out.getvalue().split()[-1]), report[figure].value, atol=1e-9, err_msg=figure)


@pytest.mark.parametrize(
    ("y_true", "y_pred", "figure", "words"),
    [
        ([1, 1, 3], [1, 2, 0], "macro.recall", "round 0.125 up to 0.13. scikit-learn prints 0.12"),
        ([0, 0, 0, 1, 1, 2, 2], [0, 2, 2, 1, 2, 2, 3], "macro.f1", "prints 0.37, because its floating-point"),
        ([0, 0, 1, 2], [0, 1, 1, 1], "macro.precision", "2: 0/0 has no value, so zero_division puts 0"),
    ],
)
def test_the_working_explains_a_surprise(y_true, y_pred, figure, words):
    assert words in " ".join(note for step in steps_of(avglens.explain(y_true, y_pred), figure) for note in step.notes)


def test_thousands_of_labels_give_a_short_sum_and_a_decimal():
    rng = np.random.default_rng(0)
    report = avglens.explain(*(rng.random((2, 400, 3_000)) < 0.4))
    mean = Working(report["macro.f1"], Names(report), PLAIN).steps[1].lines[0]
    assert "⋯" in mean and len(mean) < 200
    assert f"≈ {report['macro.f1'].value:.4f}" in mean


def test_names_stay_text_in_every_export():
    report = avglens.explain(*PHOTOS, target_names=AWKWARD)
    derivation, names = report["macro.f1"], Names(report)
    rendered = plain(MarkdownIt().render(exports.markdown(derivation, names)))
    assert all(f"{name}: " in rendered for name in AWKWARD)
    tex = exports.latex(derivation, names)
    assert r"\$a\_1\%\$" in tex and r"\textless{}b\textgreater{}x" in tex and tex.isascii()
    assert repr(AWKWARD) in python_code(report, derivation)
    rows = list(csv.reader(io.StringIO(exports.report_csv(report))))
    assert [row[0] for row in rows[1:5]] == [*AWKWARD[:3], "'=1+1"]
    assert float(rows[6][2]) == report["macro.recall"].value


@pytest.mark.parametrize("seed", range(12))
def test_pictures_are_valid_plotly_with_a_share_on_each_cell_that_adds(seed):
    y_true, y_pred, options = random_case(seed)
    report = avglens.explain(y_true, y_pred, **options)
    for figure in figures_of(report)[seed % 4 :: 4]:
        drawn = whole_picture(report, figure)
        words = [word for trace in drawn["data"] for text in trace["text"] for word in text.split()]
        assert sum(word in ("TP", "FP", "FN", "TN") for word in words) >= len(y_true) * len(report.dataset.classes)
        shares = sorted(float(Fraction(word[1:])) for word in words if word[0] in "+≈")
        np.testing.assert_allclose(shares, sorted(map(float, report[figure].shares.values())), rtol=0.05, atol=1e-4)
    assert go.Figure(eval(re.sub(r"'(--[a-z-]+|transparent)'", "'red'", repr(drawn)))).data


def test_the_four_averages_are_outlined_differently():
    report = avglens.explain(*PHOTOS)
    assert len({repr(whole_picture(report, f"{row}.recall")["layout"]["shapes"]) for row in report.averages}) == 4


def test_long_names_that_differ_at_the_end_stay_apart_in_the_picture():
    lines = [fitted(f"Entity-Destination({ends})", 19, 1) for ends in ("e1,e2", "e2,e1")]
    assert lines == [("Entity-De…on(e1,e2)",), ("Entity-De…on(e2,e1)",)]
