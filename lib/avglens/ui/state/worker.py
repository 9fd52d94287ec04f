"""A second process for heavy work. On a thread, one long call into C would keep the interpreter from every edit."""

import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from concurrent import futures
from contextlib import suppress
from typing import IO, Any, TypeVar

from avglens.errors import InputError

T = TypeVar("T")
Progress = Callable[[float], object]

_REPORT_SECONDS = 0.1


class Worker:
    """Its process starts with the first work, and all of its memory is freed when it stops."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, work: Callable[[Progress], T], progress: Progress) -> T:
        """`progress` is called ten times a second. If it raises, the work is stopped wherever it is."""
        try:
            kind, content = self._exchange(work, progress)
        except BaseException:
            self.stop()
            raise
        if kind == "error":
            raise content
        result: T = content
        return result

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(BrokenPipeError), process:
                process.kill()

    def _exchange(self, work: object, progress: Progress) -> tuple[str, Any]:
        if self._process is None or self._process.poll() is not None:
            # It imports from where this process does, and not from the current folder.
            command, env = [sys.executable, "-P", "-m", __name__], {"PYTHONPATH": os.pathsep.join(sys.path)}
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | env
            )
        assert self._process.stdin and self._process.stdout
        _send(work, self._process.stdin)
        while True:
            kind, content = pickle.load(self._process.stdout)
            if kind != "progress":
                return kind, content
            progress(content)


def _send(message: object, pipe: IO[bytes]) -> None:
    import cloudpickle  # the static site imports this module, and has no use for it

    cloudpickle.dump(message, pipe)
    pipe.flush()


def _answer(work: Callable[[Progress], object], thread: futures.Executor, pipe: IO[bytes]) -> None:
    share = 0.0

    def advance(reached: float) -> None:
        nonlocal share
        share = reached

    running = thread.submit(work, advance)
    while futures.wait([running], _REPORT_SECONDS).not_done:
        _send(("progress", share), pipe)
    error = running.exception()
    if error is None:
        _send(("result", running.result()), pipe)
    elif isinstance(error, InputError):
        _send(("error", error), pipe)
    else:
        _send(("error", RuntimeError("".join(traceback.format_exception(error)))), pipe)


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C reaches this process too, and needs no traceback
    pipe, sys.stdout = sys.stdout.buffer, sys.stderr
    thread = futures.ThreadPoolExecutor(1)
    with suppress(EOFError, BrokenPipeError):  # the server has gone
        while True:
            _answer(pickle.load(sys.stdin.buffer), thread, pipe)
    os._exit(0)  # without waiting for the work


if __name__ == "__main__":
    _serve()
