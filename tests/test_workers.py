"""The threads that answer requests."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from avglens.hosts.streamlit.workers import Superseded, Workers


def beside_a_slow_request(scenario):
    """`scenario` is given the workers, and a function that lets the slow request end."""

    async def run():
        workers, gate = Workers(), threading.Event()
        slow = asyncio.create_task(workers.heavy(lambda: gate.wait(60), "slow tab", "slow"))
        await asyncio.sleep(0)
        try:
            await asyncio.wait_for(scenario(workers, gate.set), 30)
        finally:
            gate.set()
        await slow

    with ThreadPoolExecutor() as pool:  # the browser tests may have an event loop on this thread
        pool.submit(asyncio.run, run()).result()


async def queued(workers, done, tab, request):
    task = asyncio.create_task(workers.heavy(lambda: done.append(request) or request, tab, request))
    await asyncio.sleep(0)
    return task


def test_an_edit_is_answered_while_any_number_of_heavy_requests_wait():
    async def scenario(workers, let_go):
        done = []
        tasks = [await queued(workers, done, tab, tab) for tab in range(300)]
        assert await workers.quick(lambda: b"edit") == b"edit" and not done
        let_go()
        assert await asyncio.gather(*tasks) == done == list(range(300))

    beside_a_slow_request(scenario)


def test_a_request_that_is_sent_again_keeps_its_place_and_is_worked_on_once():
    async def scenario(workers, let_go):
        done = []
        tasks = [await queued(workers, done, *asked) for asked in [(1, "a"), (2, "b"), (1, "a")]]
        let_go()
        assert await asyncio.gather(*tasks) == ["a", "b", "a"] and done == ["a", "b"]

    beside_a_slow_request(scenario)


def test_a_tabs_new_request_replaces_the_one_that_it_gave_up():
    async def scenario(workers, let_go):
        done = []
        old, new = [await queued(workers, done, 1, request) for request in ("old", "new")]
        with pytest.raises(Superseded):
            await old
        let_go()
        assert await new == "new" and done == ["new"]

    beside_a_slow_request(scenario)
