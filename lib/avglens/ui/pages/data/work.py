"""One read on a thread of its own, and what came of it."""

import gc
import logging
import threading
import weakref
from collections.abc import Callable
from dataclasses import dataclass, field

import pyarrow as pa

from avglens.errors import InputError
from avglens.metrics import Report
from avglens.reading import Data
from avglens.reading.choices import Progress
from avglens.teaching.thresholds import Curves, curves, thresholds_over
from avglens.ui.state.memory import MemoryStore

# Arrow's own allocator keeps hundreds of megabytes that a finished thread once used.
pa.set_memory_pool(pa.system_memory_pool())

Reader = Callable[[Progress], Data]

BIG_BYTES = 2 * 10**6
# A read takes several times its file's size, so big ones take turns. Small ones never wait for them.
_BIG_TURNS, _SMALL_TURNS = threading.Semaphore(1), threading.Semaphore(4)
_READING_SHARE = 0.7  # of the progress bar; the rest is for the threshold's curves


@dataclass
class Result:
    data: Data
    report: Report
    thresholds: list[float] = field(default_factory=list)
    curves: Curves = field(default_factory=dict)


class Work:
    """Lives in the MemoryStore, and stops once it is no longer there."""

    def __init__(self) -> None:
        self.share: float | None = None  # None while it waits for its turn
        self.outcome: Result | InputError | None = None
        self.done = threading.Event()

    def start(self, memory: MemoryStore, token: str, read: Reader, size: int) -> None:
        self._memory = memory
        threading.Thread(target=self._run, args=(token, read, size >= BIG_BYTES), daemon=True).start()

    def _run(self, token: str, read: Reader, big: bool) -> None:
        turns = _BIG_TURNS if big else _SMALL_TURNS
        while not turns.acquire(timeout=1):
            if token not in self._memory:
                return
        try:
            self.outcome = self._outcome(token, read)
            if big:
                _hand_back_memory()
                weakref.finalize(self, _hand_back_soon).atexit = False
        finally:
            turns.release()
            self.done.set()

    def _outcome(self, token: str, read: Reader) -> Result | InputError:
        try:
            self._advance(token, 0)
            data = read(lambda share: self._advance(token, share * _READING_SHARE))
            self._memory.resize(token, data.nbytes)
            return _result(data, lambda share: self._advance(token, _READING_SHARE + share * (1 - _READING_SHARE)))
        except InputError as error:
            error.__context__ = error.__cause__ = None
            return error.with_traceback(None)  # its frames would keep the whole table alive
        except Exception:  # no request is there to fail, and the page must stop waiting
            logging.getLogger(__name__).exception("A read failed")
            return InputError("data.failed")

    def _advance(self, token: str, share: float) -> None:
        self._memory.get(token, Work)
        self.share = share


def _hand_back_memory() -> None:
    """The C library keeps freed memory until it is told."""
    gc.collect()
    pa.default_memory_pool().release_unused()


def _hand_back_soon() -> None:
    """Not at once: the upload and the result are let go just after their Work."""
    timer = threading.Timer(1, _hand_back_memory)
    timer.daemon = True
    timer.start()


def _result(data: Data, progress: Progress) -> Result:
    result, scores = Result(data, data.explain()), data.scores
    _ = result.report.summary_lines  # counted here, not in a request
    if scores and scores.threshold is not None:
        result.thresholds = thresholds_over(*scores.span, scores.threshold)
        result.curves = curves(
            result.report, scores.values, result.thresholds, scores.positive, "labels" in data.arguments, progress
        )
    return result
