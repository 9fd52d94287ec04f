"""Work that may take long, such as reading a file: on a thread if it is quick, or else in turn in the Worker."""

import gc
import logging
import queue
import sys
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, Protocol, TypeVar

from avglens.errors import InputError
from avglens.ui.state.memory import HEAVY_BYTES, Resources
from avglens.ui.state.worker import Progress, Worker

PROMPT_SECONDS = 0.3
QUICK_SECONDS = 0.1  # of processor time
_WORKER_IDLE_SECONDS = 20
_QUICK_TURNS = threading.Semaphore(2)
_HANDING_BACK = threading.Lock()


class Sized(Protocol):
    @property
    def nbytes(self) -> int: ...


R = TypeVar("R", bound=Sized)


class Job(Generic[R]):
    """Lives in the MemoryStore, and stops once it is no longer there. Its work and its result must pickle."""

    def __init__(self, resources: Resources) -> None:
        self.share: float | None = None  # None while it waits for its turn
        self.outcome: R | InputError | None = None
        self.done = threading.Event()
        self._memory, self._has_threads = resources.memory, not resources.in_browser

    def start(self, token: str, work: Callable[[Progress], R], input_bytes: int) -> None:
        """Waits a moment, so that short work is answered in the same request."""
        if not self._has_threads:
            self._run(token, work)
        elif input_bytes >= HEAVY_BYTES:
            self.start_heavy(token, work)
        else:
            threading.Thread(target=self._try_quickly, args=(token, work), daemon=True).start()
            self.done.wait(PROMPT_SECONDS)

    def start_heavy(self, token: str, work: Callable[[Progress], R]) -> None:
        self.share, self._waiting = None, (token, work)
        weakref.finalize(self, _hand_back_soon).atexit = False
        _HEAVY_QUEUE.add(self)

    def run_in(self, worker: Worker) -> None:
        token, work = self._waiting
        del self._waiting
        self._run(token, lambda progress: worker.run(work, progress))

    def _try_quickly(self, token: str, work: Callable[[Progress], R]) -> None:
        """A short input can stand for much data. Its work is then dropped, so that it holds nothing while it waits."""
        with _QUICK_TURNS, suppress(_TooSlow):
            self._run(token, lambda progress: work(_within_quick_time(progress)))
            return
        self.start_heavy(token, work)

    def _run(self, token: str, work: Callable[[Progress], R]) -> None:
        def advance(share: float) -> None:
            if token not in self._memory:
                raise InputError("board.gone")
            self.share = share

        try:
            advance(0)
            result = work(advance)
            self._memory.resize(token, result.nbytes)
            self.outcome = result
        except InputError as error:
            error.__context__ = error.__cause__ = None
            self.outcome = error.with_traceback(None)  # its frames would keep the whole table alive
        except Exception:  # no request is there to fail, and the page must stop waiting
            logging.getLogger(__name__).exception("A job failed")
            self.outcome = InputError("data.failed")
        self.done.set()


class _TooSlow(BaseException):
    """Not an Exception, which a reader may take for a damaged file."""


def _within_quick_time(progress: Progress) -> Progress:
    deadline, modules = time.thread_time() + QUICK_SECONDS, len(sys.modules)

    def advance(share: float) -> None:
        nonlocal deadline, modules
        if len(sys.modules) != modules:  # importing happens once, and says nothing of the input
            deadline, modules = time.thread_time() + QUICK_SECONDS, len(sys.modules)
        elif time.thread_time() > deadline and share < 1:
            raise _TooSlow
        progress(share)

    return advance


class _HeavyQueue:
    """One at a time, since a read takes several times its file's size."""

    def __init__(self) -> None:
        # Weak, so that a Job that is cancelled while it waits lets go of its input.
        self._jobs: queue.SimpleQueue[weakref.ref[Job[Any]]] = queue.SimpleQueue()
        self._started = threading.Lock()

    def add(self, job: Job[Any]) -> None:
        self._jobs.put(weakref.ref(job))
        if self._started.acquire(blocking=False):
            threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self) -> None:
        worker = Worker()
        while True:
            try:
                self._run_next(worker)
            except queue.Empty:
                worker.stop()

    def _run_next(self, worker: Worker) -> None:
        if job := self._jobs.get(timeout=_WORKER_IDLE_SECONDS)():
            job.run_in(worker)


_HEAVY_QUEUE = _HeavyQueue()


def _hand_back_soon() -> None:
    """Not at once: the upload and the result are let go just after their Job. Once for all that go together."""
    if _HANDING_BACK.acquire(blocking=False):
        timer = threading.Timer(1, _hand_back_memory)
        timer.daemon = True
        timer.start()


def _hand_back_memory() -> None:
    """The C library keeps freed memory until it is told."""
    _HANDING_BACK.release()
    import pyarrow as pa

    gc.collect()
    pa.system_memory_pool().release_unused()
