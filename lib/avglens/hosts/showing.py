"""`avglens.show`: the live board on a report."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from contextlib import suppress

from avglens.locales import say
from avglens.metrics import Report
from avglens.metrics.report import require_report
from avglens.ui.state.from_report import resources_for
from avglens.ui.state.memory import MemoryStore, Resources
from avglens.ui.state.positions import new_key


def show(report: Report, *, height: int = 580) -> None:
    """In a notebook, under the cell and `height` pixels tall. From a script, in the browser until Ctrl+C."""
    require_report(report)
    resources = resources_for(report)
    if _is_in_notebook():
        from IPython.display import display

        from avglens.hosts.notebook.widget import BoardWidget

        display(BoardWidget(report, resources, height))  # type: ignore[no-untyped-call]
    else:
        _show_in_browser(resources)


def _is_in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def _show_in_browser(resources: Resources) -> None:
    """In a process of its own, since Streamlit takes over the one that it runs in, and starts there only once."""
    command = [sys.executable, "-P", "-m", __name__]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    print(say("command.stop"), flush=True)
    with subprocess.Popen(command, stdin=subprocess.PIPE, env=env) as server, suppress(KeyboardInterrupt):
        assert server.stdin
        pickle.dump((resources.start_data, resources.start_options), server.stdin)
        server.stdin.flush()
        server.wait()


class _LastingMemory(MemoryStore):
    def release_expired(self) -> None:
        """A tab that has slept must find the script's data, since there is no file to read it from again."""


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C reaches this process too, and needs no traceback
    from avglens.hosts.serving import serve
    from avglens.hosts.streamlit.routes import RESOURCES

    RESOURCES.memory, RESOURCES.launch = _LastingMemory(), new_key()
    RESOURCES.start_data, RESOURCES.start_options = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_script, daemon=True).start()
    serve()


def _end_with_script() -> None:
    os.read(sys.stdin.fileno(), 1)  # returns when the script closes the pipe, or dies
    os._exit(0)


if __name__ == "__main__":
    _serve()
