"""Heavy work takes turns in another process, and nothing else waits for it."""

import json
import os
import threading
import time
import weakref
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from avglens import explain
from avglens.errors import InputError
from avglens.hosts.command import start_on
from avglens.reading import read_text
from avglens.ui.heavy import is_heavy
from avglens.ui.respond import QueuedAction, Request
from avglens.ui.state import jobs
from avglens.ui.state.loading import _written_out_size
from avglens.ui.state.memory import HEAVY_BYTES, MemoryStore, Resources
from tests.servers import ROOT
from tests.visitor import Visitor

MANY_ROWS = "y_true = [0, 1, 2] * 100000\ny_pred = [0, 1, 1] * 100000"
SOME_ROWS = "y_true = [0, 1, 2] * 100\ny_pred = [0, 1, 1] * 100"


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(jobs, "PROMPT_SECONDS", 60)


def new_job(memory):
    job = jobs.Job(Resources(memory))
    return job, memory.put(job, 0, "tab")


def outcome_of(work, heavy):
    job, token = new_job(MemoryStore())
    job.start(token, work, HEAVY_BYTES if heavy else 0)
    assert job.done.wait(60)
    return job.outcome


def pasted(text):
    return Visitor(page="data").do("data_paste", {"first": text})


@pytest.fixture
def cancel_endless_job():
    """The worker is busy, with work that reports no progress, until this is called."""
    job, token = new_job(memory := MemoryStore())
    job.start_heavy(token, lambda _: threading.Event().wait())

    def cancel():
        memory.release(token, "tab")
        assert job.done.wait(60) and job.outcome.key == "board.gone"

    yield cancel
    cancel()


def test_a_short_paste_that_stands_for_much_waits_its_turn_while_small_ones_go_on(cancel_endless_job):
    visitor = pasted(MANY_ROWS)
    assert "Waiting for another" in visitor.text and visitor.effect("refresh")
    assert pasted(SOME_ROWS).go("explore").figures["accuracy"] == "0.67"
    cancel_endless_job()
    assert visitor.wait().go("explore").figures["accuracy"] == "0.67"


@pytest.mark.parametrize(
    ("written", "is_long"),
    [
        ("[[0, 1] * 999] * 9999", True),
        ("[0, 1] * 1000 * 1000", True),
        ("900 * [0, 1] * 900", True),
        ("([0] * 50 + [1] * 50) * 20_000", True),
        ("[[0, 1] * 99] * n", True),
        ("[0] * 9000 + [1] * 900 + [2] * 90", False),
        ("[0, 1] * n", False),
        ("[0, 1] * " + "9" * 5000, True),
    ],
    ids=range(8),
)
def test_a_paste_is_sized_by_what_it_stands_for(written, is_long):
    assert (_written_out_size(f"n = 9999\ny_true = {written}\ny_pred = {written}") >= HEAVY_BYTES) == is_long


def test_a_large_board_is_saved_and_opened_in_the_worker(monkeypatch):
    visitor = pasted(MANY_ROWS + "\nsample_weight = [1, 2.5, 3] * 100000").wait().go("explore")
    before, held = visitor.figures, len(visitor.memory)
    monkeypatch.setattr("avglens.saved.Saved", None)  # in this process only
    content = visitor.do("save_board").effect("download")["text"].encode()
    assert len(visitor.memory) == held
    other = Visitor().upload("open_board", files={"board.json": content})
    assert other.figures == before and len(other.memory) == 1
    assert other.restart_server().go("explore").figures == before
    assert other.upload("open_board", files={"cut.json": content[:-1]}).errors and other.figures == before


def test_work_that_turns_out_to_be_long_moves_to_the_worker(monkeypatch):
    def work(progress):
        start = time.thread_time()
        while time.thread_time() < start + 0.05:
            progress(0.5)
        return SimpleNamespace(nbytes=0, pid=os.getpid())

    monkeypatch.setattr(jobs, "QUICK_SECONDS", 60)
    assert outcome_of(work, heavy=False).pid == os.getpid()
    monkeypatch.setattr(jobs, "QUICK_SECONDS", 0.01)
    assert outcome_of(work, heavy=False).pid != os.getpid()


def test_cancelling_ends_the_workers_process():
    pid = outcome_of(lambda _: SimpleNamespace(nbytes=0, pid=os.getpid()), heavy=True).pid
    job, token = new_job(memory := MemoryStore())
    job.start_heavy(token, lambda progress: (progress(0.5), threading.Event().wait()))
    while job.share != 0.5:
        assert not job.done.wait(0.01)
    memory.release(token, "tab")
    assert job.done.wait(60) and not psutil.pid_exists(pid)


def test_a_job_that_is_cancelled_while_it_waits_lets_go_of_its_input(cancel_endless_job):
    job, token = new_job(memory := MemoryStore())
    content = np.zeros(10)
    job.start_heavy(token, content.take)
    kept = weakref.ref(content)
    del job, content
    assert kept() is not None
    memory.release(token, "tab")
    assert kept() is None


@pytest.mark.parametrize("work", [lambda _: os._exit(1), lambda _: 1 / 0], ids=["dies", "raises"])
def test_a_failure_in_the_worker_is_that_jobs_alone(work):
    assert outcome_of(work, heavy=True).key == "data.failed"
    assert outcome_of(lambda _: np.arange(3), heavy=True).tolist() == [0, 1, 2]


def test_results_questions_and_refusals_come_back_from_the_worker_unchanged():
    def summary(outcome):
        if isinstance(outcome, InputError):
            return type(outcome), str(outcome)
        return [str(note) for note in outcome.notes], outcome.dataset.classes, outcome.dataset.pred.tolist()

    cases = json.loads((ROOT / "tests/cases/inputs.json").read_text("utf-8"))
    for text in [case["text"] for case in cases if "text" in case]:
        here, there = (outcome_of(lambda _, text=text: read_text(text), heavy) for heavy in (False, True))
        assert summary(here) == summary(there)


def test_scikit_learn_runs_once_in_the_background_on_heavy_data():
    visitor = pasted(MANY_ROWS).wait().go("explore")
    held = set(visitor.state.holds)
    assert "scikit-learn is running" in visitor.do("toggle_drawer", "oracle").text and visitor.effect("refresh")
    (run,) = set(visitor.state.holds) - held
    assert "identical" in visitor.wait().text and set(visitor.state.holds) == held | {run}
    assert "scikit-learn is running" in visitor.do("set_number", "digits", "4").text and run not in visitor.memory
    assert visitor.wait().text.count("accuracy 0.6667 300000") == 3  # and in the table
    assert set(visitor.do("toggle_drawer", "oracle").state.holds) == held


@pytest.mark.parametrize("labels", [5, 1_000])
def test_a_request_is_heavy_while_it_judges_a_long_printed_report(labels):
    call = ["check_submit", "printed", {"text": explain(range(labels), range(labels)).to_text()}]
    visitor = Visitor("?way=printed", "check")
    assert is_heavy(Request("check", actions=[QueuedAction("check", call)]), Resources()) == (labels > 5)
    state = visitor.do(*call).reply["state"]
    assert is_heavy(Request("check", state=state), Resources()) == (labels > 5)
    assert not is_heavy(Request("explore", state=state), Resources())


def test_a_request_is_heavy_while_it_works_on_heavy_data(tmp_path):
    def asks_much(visitor, page, **fields):
        return is_heavy(Request(page, state=visitor.reply["state"], **fields), visitor.resources)

    visitor = pasted(MANY_ROWS).wait()
    assert asks_much(visitor, "explore") and asks_much(visitor, "compare") and not asks_much(visitor, "learn")
    assert not asks_much(visitor.go("explore").do("undo"), "explore")
    assert not asks_much(pasted(SOME_ROWS), "explore")
    assert asks_much(visitor, "data", uploads=[visitor.memory.put(bytes(HEAVY_BYTES), 0, "tab")])
    (tmp_path / "labels.txt").write_text(MANY_ROWS)
    start_on([str(tmp_path / "labels.txt")], resources := Resources())
    assert is_heavy(Request("explore"), resources)
