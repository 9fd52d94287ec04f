"""The site's Python is another version, with another numpy, 32-bit integers and fewer modules. It must answer alike."""

import io
import json
import re
from base64 import b64encode
from collections import deque
from copy import copy
from urllib.parse import urlencode, urlsplit

import msgspec
import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from sklearn.metrics import classification_report

from avglens.teaching.lessons.course import course
from avglens.ui.page import PAGES, page_named
from avglens.ui.respond import _SHARED_ACTIONS, Retry
from avglens.ui.state.memory import Resources
from tests.random_data import cases, random_case, random_matrix, samples_of
from tests.servers import ROOT
from tests.visitor import Visitor

START_PYTHON = """() => {
  const app = document.querySelector("script[src$='host.js']").src
  const { runtime } = JSON.parse(document.querySelector("#settings").textContent)
  const python = new Worker(new URL("worker.js", app), { type: "module", name: new URL(`../${runtime}`, app).href })
  window.ask = (name, values) => new Promise((resolve) => {
    python.onmessage = ({ data }) => "number" in data && resolve(data.json)
    if (name === "upload") values[0] = Uint8Array.from(atob(values[0]), (byte) => byte.charCodeAt(0)).buffer
    python.postMessage({ number: 0, name, values })
  })
}"""
BY_CHANCE = {"randomise", "next_exercise", "choose_topic", "choose_level", "open_worksheet", "shuffle_worksheet"}
NOT_OFFERED = {"data_train", "ask_room", "open_tally", "ask_next", "leave_question"}
HUGE = "?matrix=900000000000,2000000000,7;1500000000,2000000000,2000000000;3,70000,90000"
SCORES = "y_true = [[1, 0], [1, 1], [0, 1]]\ny_score = [[0.9, 0.2], [0.4, 0.6], [0.55, 0.7]]"


@pytest.fixture(scope="module")
def ask(browser, site):
    page, errors = browser.new_page(), []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.goto(site)
    page.evaluate(START_PYTHON)

    def ask_python(name, *values):
        answer = page.evaluate("(call) => ask(...call)", [name, values])
        assert answer, errors[-1:]
        return json.loads(answer)

    yield ask_python
    page.close()


class SiteVisitor(Visitor):
    def __init__(self, ask, link, page):
        self.ask = ask
        super().__init__(link, page)

    @property
    def memory(self):
        return self

    def put(self, content, size, tab, token=""):
        return self.ask("upload", b64encode(content).decode(), tab, token)

    def _respond(self, request):
        reply = self.ask("act", msgspec.json.encode(request).decode())
        return Retry(reply["upload"]) if "retry" in reply else reply


class Pair:
    """A visitor of the site, and one of this Python. Both do the same, and must be shown the same."""

    def __init__(self, ask, link="", page="explore"):
        self.site, self.here = SiteVisitor(ask, link, page), Visitor(link, page, resources=Resources(in_browser=True))
        self.steps = [page + link]
        self._compare()

    def then(self, method, *arguments, **keywords):
        """A new pair, one step on."""
        pair = copy(self)
        pair.site, pair.here = (getattr(copy(one), method)(*arguments, **keywords) for one in (self.site, self.here))
        pair.steps = [*self.steps, str(arguments)[:200]]
        if method == "do" and arguments[0] in BY_CHANCE:
            pair.here.reply = pair.site.reply
        pair._compare()
        return pair

    def check(self, **fields):
        form = next(call[1] for call in calls_on(self.site.html) if call[0] == "check_submit")
        return self.then("do", "check_submit", form, fields)

    def _compare(self):
        assert shown_to(self.site) == shown_to(self.here), self.steps
        assert "inside avglens" not in self.site.text, self.steps


def shown_to(visitor):
    """Only a picture's coordinates may differ, in their last digits."""
    texts = [effect.get("text") for effect in visitor.reply["effects"]]  # downloads among them
    plots = json.loads(json.dumps(visitor.plots), parse_float=lambda text: round(float(text), 9))
    return visitor.text, plots, visitor.reply["link"], texts


def calls_on(html):
    """What each control would send."""
    for control in BeautifulSoup(html, "html.parser").find_all(lambda tag: not tag.has_attr("disabled")):
        if name := control.get("data-cell"):
            yield ["set_cell", name, control.get("aria-pressed") != "true"]
        if name := control.get("data-figure"):
            yield ["pick", name]
        for event in ("click", "change", "input", "paste", "submit"):
            if (call := control.get(f"data-{event}", "")).startswith("[") and control.get("type") != "file":
                yield json.loads(call) + ([] if event == "click" else [value_for(control, event)])


def value_for(control, event):
    if event == "submit":
        return {field["name"]: value_for(field, "change") for field in control.select("[name]:not([disabled])")}
    if control.name == "select":
        option = control.select("option")[-1]
        return option.get("value", option.text)
    if control.get("type") == "checkbox":
        return not control.has_attr("checked")
    return "5,1\n2,7" if event == "paste" else control["value"] if control.name == "button" else "2"


def large_csv(rows, classes):
    true, pred = np.random.default_rng(0).integers(classes, size=(2, rows))
    return ("y_true,y_pred\n" + "".join(f"class {a},class {b}\n" for a, b in zip(true, pred, strict=True))).encode()


def test_every_control_does_what_it_does_here(ask):
    links = re.findall(r"^(/\w*\?\S+)", (ROOT / "docs/links.md").read_text("utf-8"), re.M)
    links += ["/?", "/?example=pets&hide=answers", "/check?way=solution&hide=answers", "/compare?example=pets"]
    links += ["/compare?tp=10,4&fp=2,1&fn=3,6&tool=whatif", "/compare?example=mail&tool=whatif&hide=answers"]
    links += [
        f"/learn?lesson={n}&step={at}" for n, one in enumerate(course(), 1) for at in range(1, len(one.steps) + 1)
    ]
    pairs = [Pair(ask, f"?{link.query}", link.path[1:] or "explore") for link in map(urlsplit, links)]
    data = Pair(ask, page="data")
    large = data.then("upload", "data_upload", 0, files={"a.csv": large_csv(3000, 60)})
    saved = pairs[0].then(
        "upload", "open_board", files={"a": (ROOT / "tests/format1/multilabel.avglens.json").read_bytes()}
    )
    scores = data.then("paste", SCORES)
    models = large.then("go", "compare").then("do", "compare_tool", "models")
    pairs += [large.then("go", "explore"), large.then("go", "check").then("do", "check_way", "report")]
    pairs += [models, models.then("do", "keep_model"), data.then("paste", large_csv(900, 3).decode())]
    pairs += [Pair(ask, page="check").check(result="0.9137")]
    pairs += [saved, data, scores, scores.then("do", "swap"), large]

    waiting, tried = deque(pairs), {("open_board",), ("data_upload",)}
    while waiting:
        pair = waiting.popleft()
        for name, *arguments in calls_on(pair.site.html):
            # Once for each word that an action takes, and not for each row, figure or lesson.
            key = (name, *(one for one in arguments[:1] if re.fullmatch(r"[A-Za-z_]*", str(one))))
            if key not in tried:
                tried.add(key)
                waiting.append(pair.then("do", name, *arguments))
    every_action = set(_SHARED_ACTIONS).union(*(page_named(name).actions for name in PAGES))
    assert every_action - {name for name, *_ in tried} == NOT_OFFERED
    assert ("toggle_drawer", "oracle") not in tried


def test_released_links_and_seeds_open_the_same(ask):
    for case in json.loads((ROOT / "tests/format1/links.json").read_bytes()):
        assert Pair(ask, case["link"]).site.figures.items() >= case["figures"].items()
    for seed in range(40):
        assert not Pair(ask, f"?seed={seed}", "practice").site.errors


@pytest.mark.parametrize(
    "link",
    [
        HUGE,
        "?matrix=2000000000,2000000000;1000000000,2000000000",
        "?matrix=70000,50000;60000,90000",
        "?tp=2000000000,2000000000&fp=2000000000,1&fn=2000000000,6&tn=2000000000,900000000000",
        "?tp=2000000000,2000000000&fp=2000000000,1&fn=2000000000,6",
        "?true=11,10,01&pred=10,11,01&sample_weight=1000000000,1000000000,1000000000",
        "?true=0,1,1,2&pred=0,1,1,1&sample_weight=1000000000,1000000000,1000000000,999999999",
    ],
)
def test_counts_beyond_32_bits(ask, link):
    explore = Pair(ask, f"{link}&more=1&digits=12")
    assert not explore.site.errors
    for figure in ("micro.f1", "weighted.precision", "macro.specificity", "macro.support"):
        explore.then("do", "pick", figure).then("do", "export_working", "python")
    explore.then("do", "save_board").then("do", "download_report").then("do", "swap")
    for tool in ("whatif", "imbalance", "models"):
        Pair(ask, f"{link}&tool={tool}", "compare").then("do", "repeat_times", 50)
    check = Pair(ask, f"{link}&show=weighted.f1", "check")
    check.check(result="0.5")
    check.then("do", "check_way", "solution")


def test_pasted_text_and_printed_reports_are_read_the_same(ask):
    data = Pair(ask, page="data")
    texts = [case["text"] for case in cases("inputs") if "text" in case]
    texts += ["y_true = [3000000000, 1, 1]\ny_pred = [1, 3000000000, 1]", "[[3000000000, 2], [2000000000, 2000000000]]"]
    for text in texts:
        data.then("paste", text)
    check = Pair(ask, "?way=printed", "check")
    for case in cases("reports"):
        assert "data-verdict" in check.check(text=case["text"]).site.html


def test_files_are_read_the_same_but_for_parquet(ask):
    table, data = pd.DataFrame({"y_true": ["猫", "狗", "狗"], "y_pred": ["猫", "猫", "狗"]}), Pair(ask, page="data")
    writers = {
        "a.xlsx": table.to_excel,
        "a.json": lambda file: table.to_json(file, orient="records"),
        "a.csv": lambda file: table.to_csv(file, encoding="utf-16"),
        "a.npz": lambda file: np.savez_compressed(file, y_true=[0, 1, 1], y_pred=[0, 0, 1]),
        "b.npz": lambda file: np.savez(file, y_true=np.arange(5000) % 7 * 2**40, y_pred=np.arange(5000) % 5 * 2**40),
        "c.npz": lambda file: np.savez(file, y_true=np.arange(5000) % 7, y_pred=np.arange(5000) % 5),
        "d.npz": lambda file: np.savez(file, y_true=["a", "bb", "c"] * 2000, y_pred=["a", "bb"] * 3000),
        "b.csv": lambda file: file.write(large_csv(80_000, 3)),
        "c.csv": lambda file: table.to_csv(file, encoding="gb18030"),
        "a.parquet": table.to_parquet,
    }
    outcomes = {"c.csv": "One question first", "a.parquet": "only avglens installed on your computer"}
    for name, write in writers.items():
        write(file := io.BytesIO())
        read = data.then("upload", "data_upload", 0, files={name: file.getvalue()})
        assert outcomes.get(name, "Explain them on Explore") in read.site.text, name


def test_printed_reports_are_scikit_learns(ask):
    for seed in range(300):
        if seed % 3:
            true, pred, options = random_case(seed)
            if np.ndim(true) == 1:
                true, pred = np.array([true, pred]).astype(int)
                options = options | ({"labels": list(map(int, options["labels"]))} if "labels" in options else {})
            sides = {"true": true, "pred": pred}
            link = {side: ",".join("".join(map(str, np.ravel(row))) for row in rows) for side, rows in sides.items()}
            link["kind"] = "multiclass" if np.ndim(true) == 1 else "multilabel"
            weights = {}
        else:
            matrix, options = random_matrix(seed)
            options = {"labels": list(range(len(matrix)))} | options
            true, pred, amounts = samples_of(matrix)
            link, weights = {"matrix": ";".join(",".join(map(str, row)) for row in matrix)}, {"sample_weight": amounts}
        options["digits"] = (2, 3, 4, 17)[seed % 4]
        link |= {name: ",".join(map(str, np.ravel(value))) for name, value in options.items()}
        page = BeautifulSoup(SiteVisitor(ask, f"?{urlencode(link)}", "explore").html, "html.parser")
        shown = {" ".join(row.stripped_strings) for row in page.select("table.report tr")}
        _, *expected = filter(None, classification_report(true, pred, **options | weights).splitlines())
        assert {" ".join(line.split()) for line in expected} <= shown, link
