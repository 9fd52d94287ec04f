"""A real JupyterLab on loopback, for tests and benchmarks. It keeps all its files in one folder."""

import json
import os
import secrets
import subprocess
import sys
from contextlib import suppress

import nbformat
import psutil

from tests.servers import ROOT, free_port, wait_for_port

_FLAGS = [
    "--no-browser",
    "--allow-root",
    "--ServerApp.ip=127.0.0.1",
    "--ServerApp.port_retries=0",
    "--ServerApp.jpserver_extensions=jupyter_lsp=False",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    "--LabApp.expose_app_in_browser=True",
]
_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "apputils-extension/themes": {"adaptive-theme": True},
    "extensionmanager-extension/plugin": {"enabled": False},
}


class JupyterLab:
    """A context manager. Its kernels import avglens from `library`."""

    def __init__(self, folder, library=ROOT / "lib"):
        self.folder, self.port, self.token = folder, free_port(), secrets.token_hex()
        own = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR")
        self.env = os.environ | {name: str(folder / ".jupyter" / name) for name in (*own, "IPYTHONDIR")}
        self.env["PYTHONPATH"] = str(library)
        for name, settings in _SETTINGS.items():
            file = folder / ".jupyter/JUPYTERLAB_SETTINGS_DIR/@jupyterlab" / f"{name}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(settings))

    def __enter__(self):
        command = [sys.executable, "-m", "jupyterlab", *_FLAGS, f"--port={self.port}"]
        env = self.env | {"JUPYTER_TOKEN": self.token}
        self.process = subprocess.Popen(command, cwd=self.folder, env=env, stderr=subprocess.DEVNULL)
        wait_for_port(self.port, self.process)
        return self

    def __exit__(self, *_):
        for process in (*self.kernels(), self.process):
            with suppress(psutil.NoSuchProcess):  # a kernel may be ending
                process.kill()
        self.process.wait()

    def kernels(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def write(self, name, *cells):
        """Each cell is its code, or a whole cell with saved outputs."""
        cells = [nbformat.v4.new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), self.folder / name)

    def open(self, page, name):
        page.goto(f"http://127.0.0.1:{self.port}/lab/tree/{name}?reset&token={self.token}")
        page.wait_for_function(f"{KERNEL}?.connectionStatus === 'connected'", timeout=90_000)
        page.evaluate("jupyterapp.shell.collapseLeft()")


KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"


def command(page, name, cell=None):
    """One of JupyterLab's commands, on that cell. It does not wait for the command to end."""
    if cell is not None:
        page.evaluate("(cell) => { jupyterapp.shell.currentWidget.content.activeCellIndex = cell }", cell)
    page.evaluate("(name) => { jupyterapp.commands.execute(name) }", name)


def board(page, number=0):
    frame = page.locator('iframe[title="avglens"]').nth(number)
    frame.wait_for(timeout=90_000)
    frame.scroll_into_view_if_needed()
    return frame.content_frame
