"""A real server on loopback and a real browser, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
_QUIET = "--disable-gpu --disable-quic --no-first-run --disable-background-networking"
_QUIET += " --disable-component-update --disable-sync"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for_port(port, process, seconds=60):
    deadline = time.monotonic() + seconds
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.01)
    process.kill()
    raise RuntimeError(f"nothing listens on port {port}")


class Server:
    """`streamlit run` on a free port, as a context manager."""

    def __init__(self, *flags, script="app.py", cwd=ROOT, env=None):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/"
        self.command = [sys.executable, "-m", "streamlit", "run", str(script), *flags]
        self.command += ["--server.address=127.0.0.1", f"--server.port={self.port}", "--server.headless=true"]
        self.command += ["--browser.gatherUsageStats=false"]
        self.cwd, self.env = cwd, os.environ | (env or {})

    def start(self):
        self.process = subprocess.Popen(self.command, cwd=self.cwd, env=self.env, stdout=subprocess.DEVNULL)
        wait_for_port(self.port, self.process)
        return self

    def stop(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *_):
        self.stop()


def find_browser():
    """$AVGLENS_BROWSER, a Chromium on the PATH, or None for Playwright's own."""
    names = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
    return os.environ.get("AVGLENS_BROWSER") or next(filter(None, map(shutil.which, names)), None)


def launch_browser(playwright):
    return playwright.chromium.launch(executable_path=find_browser(), args=_QUIET.split())
