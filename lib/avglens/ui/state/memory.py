"""What is too large for the browser to carry: uploads and large results, in the host's memory."""

import os
import secrets
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from avglens.errors import InputError
from avglens.metrics import Dataset, Report
from avglens.metrics.dataset import Array
from avglens.ui.state.board import Board, Origin
from avglens.ui.state.rooms import Rooms

if TYPE_CHECKING:
    from avglens.reading import Scores

T = TypeVar("T")

BUDGET_BYTES = int(os.environ.get("AVGLENS_MEMORY_MB", "2000")) * 10**6
MAX_UPLOAD_BYTES = 200 * 2**20
# An open page renews its tokens every 30 s, or once a minute in a background tab.
IDLE_SECONDS = 300.0
# After the page closes: long enough for a reload to come back, or a duplicate of the tab to renew them.
LEAVING_SECONDS = 90.0
# From these sizes on, work can take longer than an edit should wait.
HEAVY_BYTES = 2 * 10**6
HEAVY_CELLS = 100_000
BROWSER_UPLOAD_BYTES = 20 * 2**20  # a browser reads without Arrow, and answers nothing else meanwhile
_CELLS_A_LABEL = 500  # a label's fractions take about as long as so many cells
_CELLS_A_WEIGHT = 20


@dataclass
class LargeData:
    """A dataset too large to edit."""

    dataset: Dataset
    weights: Array | None = None  # too many for the board, which every request carries
    _results: dict[object, tuple[tuple[Any, ...], Any]] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, dataset: Dataset, options: dict[str, Any]) -> "LargeData":
        weights = options.get("sample_weight")
        return cls(dataset, None if weights is None else np.asarray(weights))

    @property
    def nbytes(self) -> int:
        """With room for the counts and fractions that the pages will work out and keep."""
        dataset, weights = self.dataset, 0 if self.weights is None else len(self.weights)
        worked_out = 32 * dataset.n_samples + 64 * weights + 5_000 * len(dataset.classes)
        return dataset.true.nbytes + dataset.pred.nbytes + (dataset.counts.nbytes if dataset.counts else 0) + worked_out

    @property
    def is_heavy(self) -> bool:
        weights = 0 if self.weights is None else len(self.weights)
        cells = self.dataset.true.size + _CELLS_A_LABEL * len(self.dataset.classes) + _CELLS_A_WEIGHT * weights
        return cells >= HEAVY_CELLS

    def report(self, board: Board) -> Report:
        return self.cached(Board.report, board, self.dataset, self.weights)

    def cached(self, function: Callable[..., T], *arguments: Any) -> T:
        """`function(*arguments)`. Its last result is kept here, so that it is freed with the data."""
        last = self._results.get(function)
        if last is None or last[0] != arguments:
            last = self._results[function] = arguments, function(*arguments)
        result: T = last[1]
        return result


@dataclass
class _Entry:
    content: object
    size: int
    claims: dict[str, float]  # by tab, when its claim runs out


class MemoryStore:
    """Content under unguessable tokens, for as long as a tab claims it. A duplicated tab shares its twin's."""

    def __init__(self) -> None:
        self._entries: dict[str, _Entry] = {}
        self._reserved = 0
        self._lock = threading.Lock()

    def __contains__(self, token: str) -> bool:
        return token in self._entries

    def __len__(self) -> int:
        return len(self._entries)

    def put(self, content: object, size: int, tab: str, token: str = "") -> str:
        """With `token`, to bring back what was lost."""
        token = token or secrets.token_urlsafe(18)
        with self._lock:
            if token not in self._entries:
                self._check_room(size)
                self._entries[token] = _Entry(content, size, {tab: time.monotonic() + IDLE_SECONDS})
        return token

    @contextmanager
    def reserving(self, size: int) -> Iterator[None]:
        """Room for content that is still on its way."""
        with self._lock:
            self._check_room(size)
            self._reserved += size
        try:
            yield
        finally:
            with self._lock:
                self._reserved -= size

    def find(self, token: str, kind: type[T]) -> T | None:
        entry = self._entries.get(token)
        return entry.content if entry and isinstance(entry.content, kind) else None

    def get(self, token: str, kind: type[T]) -> T:
        if (content := self.find(token, kind)) is None:
            raise InputError("board.gone")
        return content

    def resize(self, token: str, size: int) -> None:
        """For content whose size is known only after it is stored."""
        with self._lock:
            if entry := self._entries.get(token):
                self._check_room(size - entry.size)
                entry.size = size

    def claim(self, tokens: Iterable[str], tab: str, seconds: float) -> None:
        with self._lock:
            for token in tokens:
                if entry := self._entries.get(token):
                    entry.claims[tab] = time.monotonic() + seconds

    def release(self, token: str, tab: str) -> None:
        with self._lock:
            if entry := self._entries.get(token):
                entry.claims.pop(tab, None)
                if not entry.claims:
                    del self._entries[token]

    def release_expired(self) -> None:
        with self._lock:
            now = time.monotonic()
            for entry in self._entries.values():
                entry.claims = {tab: until for tab, until in entry.claims.items() if until > now}
            self._entries = {token: entry for token, entry in self._entries.items() if entry.claims}

    def _check_room(self, size: int) -> None:
        if size + self._reserved + sum(entry.size for entry in self._entries.values()) > BUDGET_BYTES:
            raise InputError("board.server_full")


@dataclass
class Resources:
    """What a host keeps between requests, for all its visitors."""

    memory: MemoryStore = field(default_factory=MemoryStore)
    rooms: Rooms | None = None  # without them, a question is only a link
    in_browser: bool = False  # there, Python has no threads or processes, and no scikit-learn, pandas or pyarrow
    in_notebook: bool = False  # where Python is a kernel, and the app has no address
    # What `avglens FILE` read or `avglens.show` was given: new visitors start on it.
    launch: int = 0  # tells it from that of an earlier run, which a tab may still show
    start_data: Dataset | None = None
    start_options: dict[str, Any] = field(default_factory=dict)  # of its board
    start_origin: Origin | None = None
    start_scores: "Scores | None" = None
    # Its files, by name. Where they raise a question, new visitors start on Your data instead.
    start_files: Sequence[tuple[str, bytes]] = ()
