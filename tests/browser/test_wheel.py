"""The installed wheel, from another folder. test_notebook.py runs on it too."""

import json
import os
import signal
import subprocess
import sys

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.journey import figure
from tests.servers import free_port, wait_for_port

SCRIPT = """import avglens, signal
signal.signal(signal.SIGINT, signal.default_int_handler)  # a test that runs in the background ignores it
report = avglens.explain(["cat", "cat", "dog"], ["cat", "dog", "dog"], sample_weight=[1, 2, 1], digits=3)
print(avglens.plot(report, "macro.f1").data[0].text[0], avglens.working(report)[:1])
avglens.show(report)
print("after")
"""


@pytest.fixture
def elsewhere(installed, tmp_path):
    (tmp_path / "labels.csv").write_text("y_true,y_pred\ncat,cat\ncat,dog\ndog,dog\n")
    return {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(installed)}}


def addresses(process):
    return {socket.laddr.ip for socket in process.net_connections()}


def test_the_command_starts_on_a_file_and_listens_on_loopback_only(visit, installed, elsewhere):
    port = free_port()
    app = subprocess.Popen([installed / "bin/avglens", "labels.csv", "--port", str(port), "--no-browser"], **elsewhere)
    try:
        wait_for_port(port, app)
        assert addresses(psutil.Process(app.pid)) == {"127.0.0.1"}
        page = visit(root=f"http://127.0.0.1:{port}/")
        expect(figure(page, "label:cat.recall")).to_have_text("0.50")
        expect(page.get_by_role("button", name="Deploy")).to_have_count(0)  # so the packaged settings were read
    finally:
        app.kill()
        app.wait()


def test_the_command_prints(installed, elsewhere):
    printed = subprocess.check_output([installed / "bin/avglens", "labels.csv", "--print", "json"], **elsewhere)
    assert json.loads(printed)["report"]["cat"]["recall"] == 0.5


def test_show_from_a_script_opens_the_browser_on_the_report_until_it_is_interrupted(visit, elsewhere):
    port = free_port()
    elsewhere["env"] |= {"STREAMLIT_SERVER_PORT": str(port), "DISPLAY": ":0", "BROWSER": "echo opened %s"}
    with subprocess.Popen([sys.executable, "-c", SCRIPT], stdout=subprocess.PIPE, text=True, **elsewhere) as script:
        try:
            wait_for_port(port, script)
            (server,) = psutil.Process(script.pid).children()
            assert addresses(server) == {"127.0.0.1"}
            expect(figure(visit(root=f"http://127.0.0.1:{port}/"), "label:cat.recall")).to_have_text("0.333")
            script.send_signal(signal.SIGINT)
            lines = script.communicate(timeout=60)[0].splitlines()
        finally:
            script.kill()
    assert (lines[0], lines[-1]) == ("macro F1 = 0.500 #", "after") and f"opened http://127.0.0.1:{port}/" in lines
    assert not server.is_running()
