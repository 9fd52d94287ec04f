"""The built site, and a plain static server for it, for tests and benchmarks."""

import gzip
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from avglens.hosts.site.building import site_files
from tests.servers import ROOT

STARTED = "#starting[hidden]"


@cache
def built():
    """The runtime's files and the app's, from the sources as they are now."""
    return site_files(ROOT / "build/downloads")


class StaticServer(ThreadingHTTPServer):
    """`python -m http.server` on a free port, as a context manager. With `compress`, it gzips as most hosts do."""

    def __init__(self, folder, compress=False):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.compress, self.asked, self.sent = compress, [], 0
        self.python_may_load = threading.Event()
        self.python_may_load.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,)).start()
        return self

    def __exit__(self, *_):
        self.python_may_load.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A page that closes hangs up."""


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.path.endswith(".wasm"):
            self.server.python_may_load.wait()
        file = Path(self.translate_path(self.path))
        if not (self.server.compress and file.is_file()):
            return super().do_GET()
        content = _gzipped(file)
        self.server.sent += len(content)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", len(content))
        self.end_headers()
        return self.wfile.write(content)

    def log_message(self, *_):
        pass


@cache
def _gzipped(file):
    return gzip.compress(file.read_bytes(), 6)


def compressed_bytes(folder):
    """What a first visit downloads from a host that gzips, with what is kept for offline use."""
    return sum(len(_gzipped(file)) for file in (folder / "index.html", folder / "offline.js", *folder.glob("*-*/*")))
