import subprocess
import sys

import pytest

from tests.servers import ROOT

# Starts no server: Streamlit only prints its addresses, with both of its look-ups replaced.
GREETING = """
import sys
from streamlit import net_util
from streamlit.web import bootstrap, cli
from avglens.hosts.command import main
net_util.get_external_ip = net_util.get_internal_ip = lambda: sys.exit("looked up an address")
def greet(*_, flag_options, **__):
    bootstrap.load_config_options(flag_options)
    bootstrap._print_url(False)
cli._main_run = greet
main()
"""


def avglens(*arguments):
    command = [sys.executable, "-c", GREETING, *arguments]
    return subprocess.run(command, cwd=ROOT / "lib", capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize(("flags", "address"), [([], "127.0.0.1"), (["--host", "0.0.0.0"], "localhost")])
def test_starting_asks_no_outside_service_for_an_address(flags, address):
    run = avglens("--no-browser", "--port", "8765", *flags)
    assert f"http://{address}:8765" in run.stdout, run.stderr


def test_a_missing_file_is_named():
    run = avglens("nowhere.csv")
    assert run.returncode == 2 and "nowhere.csv" in run.stderr and "Traceback" not in run.stderr
