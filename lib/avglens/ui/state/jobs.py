"""Work that may take long, such as reading a file, on a thread of its own."""

import gc
import logging
import sys
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, Protocol, TypeVar

from avglens.errors import InputError
from avglens.ui.state.memory import HEAVY_BYTES, MemoryStore

# Heavy work takes turns: it needs several times its data's size, and each busy thread slows every edit.
# Quick work never waits for it.
_HEAVY_TURNS, _QUICK_TURNS = threading.Semaphore(1), threading.Semaphore(2)
QUICK_SECONDS = 0.1
PROMPT_SECONDS = 0.3

Progress = Callable[[float], object]


class Sized(Protocol):
    @property
    def nbytes(self) -> int: ...


R = TypeVar("R", bound=Sized)


class Job(Generic[R]):
    """Lives in the MemoryStore, and stops once it is no longer there."""

    def __init__(self, memory: MemoryStore) -> None:
        self.share: float | None = None  # None while it waits for its turn
        self.outcome: R | InputError | None = None
        self.done = threading.Event()
        self._memory = memory

    def start(self, token: str, work: Callable[[Progress], R], input_bytes: int) -> None:
        """Waits a moment, so that short work is answered in the same request. `work` may be begun twice."""
        if input_bytes >= HEAVY_BYTES:
            self.start_heavy(token, work)
        else:
            threading.Thread(target=self._run_quick, args=(token, work), daemon=True).start()
            self.done.wait(PROMPT_SECONDS)

    def start_heavy(self, token: str, work: Callable[[Progress], R]) -> None:
        threading.Thread(target=self._run_heavy, args=(token, work), daemon=True).start()

    def _run_quick(self, token: str, work: Callable[[Progress], R]) -> None:
        """A short input can stand for much data. Its work is then dropped, so that it holds nothing while it waits."""
        with _QUICK_TURNS, suppress(_TooSlow):
            self._finish(self._outcome(token, work, _Allowance().check))
            return
        self.share = None
        self._run_heavy(token, work)

    def _run_heavy(self, token: str, work: Callable[[Progress], R]) -> None:
        while not _HEAVY_TURNS.acquire(timeout=1):
            if token not in self._memory:
                return
        try:
            _use_system_allocator()
            outcome = self._outcome(token, work, lambda: None)
            _hand_back_memory()
            weakref.finalize(self, _hand_back_soon).atexit = False
        finally:
            _HEAVY_TURNS.release()
        self._finish(outcome)

    def _finish(self, outcome: R | InputError) -> None:
        self.outcome = outcome
        self.done.set()

    def _outcome(self, token: str, work: Callable[[Progress], R], check: Callable[[], None]) -> R | InputError:
        def advance(share: float) -> None:
            if token not in self._memory:
                raise InputError("board.gone")
            if share < 1:
                check()
            self.share = share

        try:
            advance(0)
            result = work(advance)
            self._memory.resize(token, result.nbytes)
        except InputError as error:
            error.__context__ = error.__cause__ = None
            return error.with_traceback(None)  # its frames would keep the whole table alive
        except Exception:  # no request is there to fail, and the page must stop waiting
            logging.getLogger(__name__).exception("A job failed")
            return InputError("data.failed")
        return result


class _TooSlow(BaseException):
    """Not an Exception, which a reader may take for a damaged file."""


class _Allowance:
    """The processor time that a quick turn may take. Importing does not count, since it happens once."""

    def __init__(self) -> None:
        self._restart()

    def check(self) -> None:
        if len(sys.modules) != self._modules:
            self._restart()
        elif time.thread_time() > self._until:
            raise _TooSlow

    def _restart(self) -> None:
        self._until, self._modules = time.thread_time() + QUICK_SECONDS, len(sys.modules)


def _use_system_allocator() -> None:
    """Arrow's own keeps hundreds of megabytes that a finished thread once used."""
    import pyarrow as pa

    pa.set_memory_pool(pa.system_memory_pool())


def _hand_back_memory() -> None:
    """The C library keeps freed memory until it is told."""
    import pyarrow as pa

    gc.collect()
    pa.default_memory_pool().release_unused()


def _hand_back_soon() -> None:
    """Not at once: the upload and the result are let go just after their Job."""
    timer = threading.Timer(1, _hand_back_memory)
    timer.daemon = True
    timer.start()
