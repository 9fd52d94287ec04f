"""The threads that answer requests. Heavy requests wait for each other, and no other request waits for them."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent import futures
from typing import NamedTuple

_TURN_SECONDS = 0.02

Work = Callable[[], bytes]


class Superseded(Exception):
    """The same asker has sent another request since, and no longer waits for this one."""


class _Queued(NamedTuple):
    request: object
    answer: futures.Future[bytes]


class Workers:
    def __init__(self) -> None:
        # Many, since some only wait: for a short read, or for a module that another is importing.
        self._quick = futures.ThreadPoolExecutor(256)
        # One, since each busy thread takes its share of the interpreter from every edit.
        self._heavy = futures.ThreadPoolExecutor(1)
        self._overdue: futures.Future[bytes] | None = None
        self._latest_quick: list[futures.Future[bytes]] = []
        self._queued: dict[Hashable, _Queued] = {}

    async def quick(self, work: Work) -> bytes:
        answer = self._quick.submit(work)
        self._latest_quick = [answer]
        # Blocking the event loop is meant: quick requests then take turns instead of fighting for the interpreter.
        # While one overruns its turn, no other is waited for, or a burst of slow ones would add up.
        if (self._overdue is None or self._overdue.done()) and futures.wait([answer], _TURN_SECONDS).not_done:
            self._overdue = answer
        return answer.result() if answer.done() else await asyncio.wrap_future(answer)

    async def heavy(self, work: Work, asker: Hashable, request: object) -> bytes:
        """A browser that tires of waiting asks again. It keeps its place, and the work is not done twice."""
        queued = self._queued.get(asker)
        if queued is None or queued.request != request:
            if queued:
                queued.answer.cancel()
            queued = self._queued[asker] = _Queued(request, self._heavy.submit(self._after_quick, work))
        try:
            await asyncio.wait([asyncio.wrap_future(queued.answer)])
        finally:
            if self._queued.get(asker) is queued:
                del self._queued[asker]
        if queued.answer.cancelled():
            raise Superseded
        return queued.answer.result()

    def _after_quick(self, work: Work) -> bytes:
        """An edit that is under way goes first."""
        futures.wait(self._latest_quick, _TURN_SECONDS)
        return work()
