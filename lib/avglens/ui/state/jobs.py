"""Work that may take long, such as reading a file, on a thread of its own."""

import gc
import logging
import threading
import weakref
from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from avglens.errors import InputError
from avglens.ui.state.memory import MemoryStore

BIG_BYTES = 2 * 10**6
# A read takes several times its file's size, so big ones take turns. Small ones never wait for them.
_BIG_TURNS, _SMALL_TURNS = threading.Semaphore(1), threading.Semaphore(4)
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
        """Waits a moment, so that short work is answered in the same request."""
        threading.Thread(target=self._run, args=(token, work, input_bytes >= BIG_BYTES), daemon=True).start()
        self.done.wait(PROMPT_SECONDS)

    def _run(self, token: str, work: Callable[[Progress], R], big: bool) -> None:
        turns = _BIG_TURNS if big else _SMALL_TURNS
        while not turns.acquire(timeout=1):
            if token not in self._memory:
                return
        try:
            if big:
                _use_system_allocator()
            self.outcome = self._outcome(token, work)
            if big:
                _hand_back_memory()
                weakref.finalize(self, _hand_back_soon).atexit = False
        finally:
            turns.release()
            self.done.set()

    def _outcome(self, token: str, work: Callable[[Progress], R]) -> R | InputError:
        def advance(share: float) -> None:
            if token not in self._memory:
                raise InputError("board.gone")
            self.share = share

        try:
            advance(0)
            result = work(advance)
            self._memory.resize(token, result.nbytes)
        except InputError as error:
            error.__context__ = error.__cause__ = None
            return error.with_traceback(None)  # its frames would keep the whole table alive
        except Exception:  # no request is there to fail, and the page must stop waiting
            logging.getLogger(__name__).exception("A read failed")
            return InputError("data.failed")
        return result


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
