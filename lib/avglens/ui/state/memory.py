"""Uploads and large results, in memory under unguessable tokens, for as long as their visitor's page stays open."""

import os
import secrets
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from avglens.errors import InputError
from avglens.metrics import Dataset, Report
from avglens.metrics.dataset import Array
from avglens.ui.state.board import Board

T = TypeVar("T")

BUDGET_BYTES = int(os.environ.get("AVGLENS_MEMORY_MB", "2000")) * 10**6
# An open page renews its tokens every 30 s, or once a minute in a background tab.
IDLE_SECONDS = 300.0
# After the page closes: long enough for a reload to come back, or a duplicate of the tab to renew them.
LEAVING_SECONDS = 90.0


@dataclass
class _Holding:
    content: object
    size: int
    expires: float


@dataclass
class Large:
    """A dataset too large to edit."""

    dataset: Dataset
    weights: Array | None = None  # too many for the board, which every request carries
    _latest: dict[object, tuple[tuple[Any, ...], Any]] = field(default_factory=dict, init=False)

    def report(self, board: Board) -> Report:
        return self.latest(Board.report, board, self.dataset, self.weights)

    def latest(self, work: Callable[..., T], *arguments: Any) -> T:
        """`work(*arguments)`, remembered here so that it does not cost every click, and is freed with the data."""
        latest = self._latest.get(work)
        if latest is None or latest[0] != arguments:
            latest = self._latest[work] = arguments, work(*arguments)
        result: T = latest[1]
        return result


_holdings: dict[str, _Holding] = {}
_lock = threading.Lock()


def hold(content: object, size: int) -> str:
    token = secrets.token_urlsafe(18)
    with _lock:
        if size + sum(holding.size for holding in _holdings.values()) > BUDGET_BYTES:
            raise InputError("board.server_full")
        _holdings[token] = _Holding(content, size, time.monotonic() + IDLE_SECONDS)
    return token


def held(token: str, kind: type[T]) -> T:
    holding = _holdings.get(token)
    if holding is None or not isinstance(holding.content, kind):
        raise InputError("board.gone")
    return holding.content


def has(token: str) -> bool:
    return token in _holdings


def resize(token: str, size: int) -> None:
    """For content whose size is known only after it is held."""
    with _lock:
        if holding := _holdings.get(token):
            if size - holding.size + sum(other.size for other in _holdings.values()) > BUDGET_BYTES:
                raise InputError("board.server_full")
            holding.size = size


def keep(tokens: Iterable[str], seconds: float) -> None:
    for token in tokens:
        if holding := _holdings.get(token):
            holding.expires = time.monotonic() + seconds


def release(token: str) -> None:
    with _lock:
        _holdings.pop(token, None)


def sweep() -> None:
    with _lock:
        for token in [token for token, holding in _holdings.items() if holding.expires <= time.monotonic()]:
            del _holdings[token]
