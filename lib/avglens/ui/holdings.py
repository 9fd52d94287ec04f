"""Uploads and large results, in memory under unguessable tokens, for as long as their visitor's page stays open."""

import os
import secrets
import threading
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from avglens.errors import InputError
from avglens.metrics import Dataset, Report
from avglens.ui.board import Board

T = TypeVar("T")

BUDGET_BYTES = int(os.environ.get("AVGLENS_MEMORY_MB", "2000")) * 10**6
# An open page renews its tokens every 30 s, or once a minute in a background tab.
IDLE_SECONDS = 300.0
# After the page closes: long enough for a reload to come back.
LEAVING_SECONDS = 20.0


@dataclass
class _Holding:
    content: object
    size: int
    expires: float


@dataclass
class Large:
    """A dataset too large to edit, with its latest report, since counting again would cost every click."""

    dataset: Dataset
    rows: Sequence[str] = ()
    _latest: tuple[Board, Report] | None = field(default=None, init=False)

    def report(self, board: Board) -> Report:
        latest = self._latest
        if latest is None or latest[0] != board:
            latest = self._latest = board, board.report(self.dataset)
        return latest[1]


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
