"""Starting the app, with the browser and Streamlit's look-ups of this computer's addresses replaced."""

import os
import subprocess
import sys

import pytest

from tests.servers import ROOT, free_port

# Whatever address it is given, the server listens on loopback only. It stops soon after it has started.
FAKES = """
import os, sys, threading, webbrowser
import uvicorn
from streamlit import net_util
from streamlit.web import cli, skills
from streamlit.web.server.starlette import starlette_server
from avglens.hosts import command

net_util.get_external_ip = net_util.get_internal_ip = lambda: sys.exit("looked up an address")
starlette_server._get_bind_address = lambda _: "127.0.0.1"
skills.agent_harness_present = lambda: True

def open_browser(url):
    print("opened", url, flush=True)

async def stop(_):
    for thread in threading.enumerate():
        if "open_browser" in thread.name:
            thread.join()
    print("offers skills:", not skills.nudge_suppression_reason(), flush=True)
    os._exit(0)

webbrowser.open, uvicorn.Server.main_loop = open_browser, stop
"""


def start(call, *arguments, **env):
    command = [sys.executable, "-c", FAKES + call, *map(str, arguments)]
    env = os.environ | {"PYTHONPATH": str(ROOT / "lib"), "DISPLAY": ":0"} | env
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=120)


def avglens(*arguments, **env):
    return start("command.main()", "--port", free_port(), *arguments, **env)


@pytest.mark.parametrize(
    ("call", "arguments"),
    [("command.main()", ["--port"]), ("cli.main()", ["run", "app.py", "--server.address=127.0.0.1", "--server.port"])],
    ids=["avglens", "streamlit"],
)
def test_starting_opens_the_browser_once_and_offers_nothing_else(call, arguments):
    run = start(call, *arguments, port := free_port())
    url = f"http://127.0.0.1:{port}/"
    assert run.stdout.splitlines() == [f"avglens is at {url}", f"opened {url}", "offers skills: False"], run.stderr


def test_a_server_for_others_opens_no_browser_and_asks_no_outside_service_for_an_address():
    run = avglens("--no-browser", "--host", "0.0.0.0", STREAMLIT_SERVER_BASE_URL_PATH="class")
    greeting = run.stdout.splitlines()[0]
    assert greeting.startswith("avglens is at http://localhost:") and greeting.endswith("/class"), run.stderr
    assert run.returncode == 0 and "opened" not in run.stdout


def test_names_that_the_output_cannot_encode_are_escaped(tmp_path):
    (tmp_path / "labels.csv").write_text("猫_true,狗_true,猫_pred,狗_pred,备注\n1,0,1,1,甲\n0,1,0,1,乙\n", "utf-8")
    run = avglens("--no-browser", tmp_path / "labels.csv", PYTHONIOENCODING="cp1252")
    assert "\\u" in run.stdout and "avglens is at" in run.stdout, run.stderr


def test_a_missing_file_is_named():
    run = avglens("nowhere.csv")
    assert run.returncode == 2 and "nowhere.csv" in run.stderr and "Traceback" not in run.stderr
