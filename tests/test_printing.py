"""`avglens FILE --print`."""

import base64
import json
import os
import pty
import re
import shlex
import subprocess
import sys
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import classification_report

import avglens
from avglens.hosts import command, printing
from avglens.hosts.settings import flag_for, read_settings
from avglens.reading import Question, read_files
from avglens.reading.plan import KEYWORDS
from tests.random_data import cases
from tests.reading.test_choices import QUESTIONS
from tests.servers import ROOT
from tests.teaching.test_displays import AWKWARD, assert_inert, rendered, table_in

TRUE, PRED = ["cat", "cat", "dog", "eel", "dog"], ["cat", "dog", "dog", "dog", "cat"]
ENV = os.environ | {"PYTHONPATH": str(ROOT / "lib")}
AS_PROCESS = [sys.executable, "-c", "from avglens.hosts.command import main; main()"]


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["avglens", *map(str, arguments)])
        try:
            code = command.main() or 0
        except SystemExit as exit:
            code = exit.code
        return code, *capsys.readouterr()

    return run


@pytest.fixture
def labels(tmp_path):
    pd.DataFrame({"y_true": TRUE, "y_pred": PRED}).to_csv(tmp_path / "labels.csv", index=False)
    return tmp_path / "labels.csv"


def strict(text):
    return json.loads(text, parse_constant=pytest.fail)


def test_text_is_scikit_learns_report_and_then_the_findings(run, labels):
    code, out, err = run(labels, "--print", "text")
    assert (code, err) == (0, "") and out.startswith(classification_report(TRUE, PRED))
    assert all(finding in out for finding in avglens.findings(avglens.explain(TRUE, PRED)))


def test_markdown_has_the_same_table(run, labels):
    page = rendered(run(labels, "--print", "markdown")[1])
    assert table_in(page) == [line.split() for line in classification_report(TRUE, PRED).splitlines() if line]
    assert avglens.findings(avglens.explain(TRUE, PRED))[0] == page.li.text


def test_json_is_strict_and_takes_the_reports_keywords(run, labels):
    flags = ["--set", "zero_division=nan", "--set", "labels=eel,cat"]
    found = strict(run(labels, "--print", "json", *flags)[1])
    expected = classification_report(TRUE, PRED, labels=["eel", "cat"], zero_division=np.nan, output_dict=True)
    expected["eel"]["precision"] = None
    assert found["report"] == expected and found["findings"] and found["keywords"]["true_column"] == "y_true"


def test_flags_may_stand_between_two_files(run, tmp_path):
    for name, side in (("true", TRUE), ("pred", PRED)):
        (tmp_path / name).write_text(json.dumps(side))
    out = run(tmp_path / "true", "--print", "text", tmp_path / "pred", "--set", "digits=4")[1]
    assert out.startswith(classification_report(TRUE, PRED, digits=4))


def inputs():
    for boxes, _ in QUESTIONS:
        yield {f"{at}.txt": box for at, box in enumerate(boxes)}
    for case in cases("inputs"):
        if case["must"] == "ask":
            yield case.get("files") or {f"{key}.txt": case[key] for key in ("text", "pred_text") if case.get(key)}
    yield {"a.csv": 'it\'s $HOME `id`,"""b"" \x1b!*",1,true,\tx\tx\n' + "a,a,a,b,b\nb,a,b,a,b\nb,b,a,a,a\n"}


@pytest.mark.parametrize("files", list(inputs()))
def test_each_answer_that_a_question_shows_is_that_option_after_a_shell_has_read_it(run, files, tmp_path):
    paths, given, flags = [tmp_path / name for name in files], {}, []
    for path, content in zip(paths, files.values(), strict=True):
        path.write_bytes(base64.b64decode(content["base64"]) if isinstance(content, dict) else content.encode())
    while True:
        code, out, err = run(*paths, "--print", "json", *flags)
        try:
            expected = read_files(*paths, **given).explain()
        except Question as question:
            choice = question.choice
        except avglens.InputError:
            assert (code, out) == (2, "") and err
            return
        else:
            assert strict(out)["report"] == expected.to_dict() and not err
            return
        shown = re.findall(r"^  (--set .*)", err, re.M)
        words = subprocess.check_output(["sh", "-c", r"printf '%s\0' " + " ".join(shown)], text=True).split("\0")
        assert (code, out) == (2, "") and "Python" not in err
        assert [read_settings([word]) for word in words[1::2]] == [
            {choice.keyword: one.value} for one in choice.options
        ]
        flags += words[:2]
        given[choice.keyword] = choice.options[0].value


def test_an_answer_works_where_the_terminal_cannot_write_it(tmp_path):
    (file := tmp_path / "a.csv").write_text("甲,乙\nx,x\ny,x\ny,y\n", "utf-8")
    env = ENV | {"PYTHONIOENCODING": "ascii"}
    asked = subprocess.run([*AS_PROCESS, file, "--print", "text"], env=env, capture_output=True, text=True)
    _, setting = shlex.split(re.findall(r"^  (--set .*)", asked.stderr, re.M)[1])
    assert read_settings([setting]) == {"true_column": "乙"}


def test_every_keyword_can_be_set():
    assert read_settings(["pred_header=False", "threshold=.3", "call=2", "positive=1", "true_delimiter=;"]) == {
        "pred_header": False,
        "threshold": 0.3,
        "call": 2,
        "positive": "1",
        "true_delimiter": ";",
    }
    assert read_settings(shlex.split(flag_for("delimiter", "\t"))[1:]) == {"delimiter": "\t"}
    for keyword in KEYWORDS:
        try:
            assert read_settings([f"{keyword}=1"])[keyword] in (1, "1")
        except avglens.InputError:
            assert read_settings([f"{keyword}=true"])[keyword] is True


@pytest.mark.parametrize(
    "setting",
    [
        "swap",
        "colour=red",
        "swap=perhaps",
        "threshold=high",
        "labels=cow",
        "labels=",
        "digits=-1",
        "zero_division=warn",
    ],
)
def test_a_bad_setting_is_named(run, labels, setting):
    code, out, err = run(labels, "--print", "text", "--set", setting)
    assert (code, out) == (2, "") and setting.split("=")[-1] in err


@pytest.mark.parametrize(
    ("form", "setting", "has_effect"),
    [
        ("text", "threshold=0.3", False),
        ("text", "pred_header=true", False),
        ("text", "beta=2.0", False),
        ("json", "digits=4", False),
        ("text", "header=true", True),
        ("markdown", "beta=2.0", True),
    ],
)
def test_a_setting_with_no_effect_is_named_beside_the_output(run, labels, form, setting, has_effect):
    code, out, err = run(labels, "--print", form, "--set", setting)
    assert code == 0 and "macro avg" in out
    assert err == ("" if has_effect else f"avglens: --set {setting} has no effect here.\n")


def test_a_setting_for_both_of_two_files_has_an_effect(run, tmp_path):
    for name, side in (("true.csv", TRUE), ("pred.csv", PRED)):
        (tmp_path / name).write_text("\n".join(side))
    code, out, err = run(tmp_path / "true.csv", tmp_path / "pred.csv", "--print", "text", "--set", "header=false")
    assert (code, err) == (0, "") and out.startswith(classification_report(TRUE, PRED))


@pytest.mark.parametrize(
    ("text", "names"),
    [("c, d", ["c", "d"]), ('"a, b",c', ["a, b", "c"]), ('c,"a, b"', ["c", "a, b"]), ("a, b", ["a, b"])],
)
def test_labels_are_a_line_of_csv(run, tmp_path, text, names):
    pd.DataFrame({"y_true": ["a, b", "c", "d"], "y_pred": ["c", "c", "d"]}).to_csv(
        file := tmp_path / "a.csv", index=False
    )
    out = run(file, "--print", "json", "--set", "list_separator=none", "--set", f"labels={text}")[1]
    assert list(strict(out)["report"])[:-3] == names


def test_a_dash_is_standard_input(run, labels, monkeypatch):
    with labels.open() as piped:
        monkeypatch.setattr(sys, "stdin", piped)
        assert run("-", "--print", "text")[1].startswith(classification_report(TRUE, PRED))
        code, _, err = run("-", "--print", "text")
    assert code == 2 and "standard input" in err


def test_a_port_that_cannot_exist_is_refused(run):
    assert [run("--port", port)[0] for port in (-1, 0, 65536)] == [2, 2, 2]


def test_print_needs_a_file_and_set_needs_print(run, labels):
    assert run("--print", "text")[0] == run(labels, "--set", "digits=3")[0] == 2


def test_names_stay_text(run, tmp_path):
    pd.DataFrame({"y_true": AWKWARD * 2, "y_pred": AWKWARD + AWKWARD[::-1]}).to_parquet(file := tmp_path / "a.parquet")
    for form in ("text", "json", "markdown"):
        code, out, err = run(file, "--print", form, "--set", "list_separator=none")
        assert code == 0 and out.replace("\n", "").isprintable(), err
    assert_inert(rendered(out), [name.replace("\n", " ") for name in AWKWARD])  # as reading spells them


def test_printing_loads_no_server(labels):
    code = AS_PROCESS[-1] + "; import sys; assert not {'streamlit', 'starlette', 'sklearn'} & set(sys.modules)"
    subprocess.run([*AS_PROCESS[:-1], code, labels, "--print", "text"], env=ENV, check=True, capture_output=True)


def test_a_closed_pipe_gives_no_traceback(labels):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*AS_PROCESS, labels, "--print", "text"], env=ENV, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_progress_shows_only_on_a_terminal_and_is_wiped(run, labels, monkeypatch):
    monkeypatch.setattr(printing, "_QUIET_SECONDS", 0)
    assert run(labels, "--print", "text")[2] == ""
    screen, terminal = pty.openpty()
    with os.fdopen(terminal, "w") as stream, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", stream)
        assert run(labels, "--print", "text")[1].startswith(classification_report(TRUE, PRED))
    shown = b""
    with os.fdopen(screen, "rb", 0) as reader, suppress(OSError):  # Linux's way to say that the other end has closed
        while part := reader.read(1000):
            shown += part
    assert re.search(r"\rReading… 100%\r +\r$", shown.decode())
