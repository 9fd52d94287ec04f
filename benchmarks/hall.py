"""A lecture hall on loopback: visitors who each edit every 2 seconds. It stops by itself.

python -m benchmarks.hall [minutes]
"""

import asyncio
import json
import random
import re
import sys
import tempfile
import time

import numpy as np
import websockets
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from benchmarks.page import stock_server
from benchmarks.timing import board_link, print_ratio, random_grids
from benchmarks.visitors import Browser, Tab, megabytes, peak_memory
from tests.servers import Server

VISITORS, STOCK_VISITORS, PERIOD = 500, 30, 2.0
FEWER, POINTING = 300, 200


async def run_script(socket, widget=None, value=""):
    """One Streamlit script run, as a browser asks for it. Returns its elements."""
    message = BackMsg()
    message.rerun_script.query_string = ""
    if widget:
        message.rerun_script.widget_states.widgets.add(id=widget, string_value=value)
    await socket.send(message.SerializeToString())
    elements = []
    while (reply := ForwardMsg.FromString(await socket.recv())).WhichOneof("type") != "script_finished":
        elements.append(reply.delta.new_element)
    return elements


def connect(server):
    return websockets.connect(f"ws://127.0.0.1:{server.port}/_stcore/stream", subprotocols=["streamlit"], proxy=None)


async def ticks(seconds):
    """Every PERIOD, from a random start."""
    start = time.monotonic() + random.uniform(0, PERIOD)
    for tick in range(int(seconds / PERIOD)):
        await asyncio.sleep(max(0, start + tick * PERIOD - time.monotonic()))
        yield tick


async def stock_visitor(server, seconds, times):
    async with connect(server) as socket:
        editor = [element.dataframe.id for element in await run_script(socket) if element.dataframe.id][1]
        async for tick in ticks(seconds):
            edit = {"edited_rows": {"0": {"L0": bool(tick % 2)}}, "added_rows": [], "deleted_rows": []}
            start = time.perf_counter()
            await run_script(socket, editor, json.dumps(edit))
            times.append(time.perf_counter() - start)


async def our_visitor(server, seed, seconds, times, is_pointing):
    """Fails if an edit is lost or the board is not this visitor's own."""
    pred, rng, since = random_grids(6, 5, seed)[1], random.Random(seed), None
    await asyncio.sleep(rng.uniform(0, 10))
    async with connect(server) as socket:
        await run_script(socket)
        browser = await Browser().open(server)
        link = f"{board_link(6, 5, seed)}&" + "&".join(f"name=v{seed}+{column}" for column in range(5))
        reply, _ = await browser.post("act", {"page": "explore", "link": link})
        figures = re.findall(r'data-figure="(.*?)"', reply["html"])
        async for _ in ticks(seconds):
            row, column = rng.randrange(6), rng.randrange(5)
            pred[row, column] ^= 1
            action = {"page": "explore", "call": ["set_cell", f"pred:{row}:{column}", bool(pred[row, column])]}
            request = {
                "page": "explore",
                "state": reply["state"],
                "actions": [action],
                "known_rows": list(reply["rows"]),
            }
            reply, taken = await browser.post("act", request)
            times.append(taken)
            assert "pred=" + ",".join("".join(map(str, bits)) for bits in pred) in reply["link"]
            assert set(re.findall(r"\bv(\d+) \d", json.dumps(reply))) == {str(seed)}
            if not is_pointing:
                continue
            await asyncio.sleep(0.12)
            inputs = json.loads(reply["figure"]["inputs"])
            lists = {"wanted": [], "known": figures} if since else {"wanted": figures}
            await browser.post("previews", {"inputs": inputs, "known_inputs": since, **lists})
            since = inputs


async def watch_memory(server, seconds, readings):
    for _ in range(10):
        await asyncio.sleep(seconds / 10)
        readings.append(round(megabytes(server)))


def large_file():
    """Scores for 14 labels, just under the limits of 200 MB and 2 million rows."""
    rng = np.random.default_rng(0)
    header = ",".join(f"L{label}_{side}" for side in ("true", "score") for label in range(14))
    sides = zip(rng.integers(2, size=(1_000, 14)), rng.random((1_000, 14)), strict=True)
    rows = [",".join([*map(str, true), *(f"{score:.2f}" for score in scores)]) for true, scores in sides]
    return f"{header}\n".encode() + "".join(f"{row}\n" for row in rows).encode() * 1_990


def load_and_leave(server, content):
    time.sleep(15)
    tab = Tab(server.port).load(content).do("explore")
    assert "1,990,000 samples" in tab.reply["html"]
    tab.leave()


async def hall(server, visitors, seconds, *others, is_pointing=False):
    """Those who point leave the grids after every edit, which fetches previews."""
    times = []
    await asyncio.gather(*(our_visitor(server, seed, seconds, times, is_pointing) for seed in range(visitors)), *others)
    assert len(times) == visitors * int(seconds / PERIOD)
    return np.array(times) * 1000


async def main(minutes):
    stock_times, memory = [], []
    with tempfile.TemporaryDirectory() as folder, stock_server(folder) as stock:
        await stock_visitor(stock, 4, [])
        await asyncio.gather(*(stock_visitor(stock, 60, stock_times) for _ in range(STOCK_VISITORS)))
    with Server() as server:
        stock_p95 = np.percentile(stock_times, 95) * 1000
        times = await hall(server, VISITORS, minutes * 60, watch_memory(server, minutes * 60, memory))
        print(f"{len(times):,} edits by {VISITORS} visitors: none lost, and each saw only their own board")
        print(f"memory in MB, at each tenth of the run: {memory}")
        print_ratio(
            f"p95 of an edit, {VISITORS} visitors against {STOCK_VISITORS}", np.percentile(times, 95), stock_p95, 5
        )
        for visitors, is_pointing in ((FEWER, False), (POINTING, True)):
            times = await hall(server, visitors, 40, is_pointing=is_pointing)
            what = f"  {visitors} who point after every edit" if is_pointing else f"  {visitors} visitors"
            print_ratio(what, np.percentile(times, 95), stock_p95, 5)
        content = large_file()
        loading = asyncio.create_task(asyncio.to_thread(load_and_leave, server, content))
        peak = asyncio.create_task(peak_memory(server, loading))
        times = await hall(server, FEWER, 160, loading, peak)  # long enough for the file to be freed
        print(f"while {FEWER} edit and one loads {len(content) / 1e6:.0f} MB: none lost;", end=" ")
        print(f"p95 {np.percentile(times, 95):.0f} ms, slowest {times.max():.0f} ms")
        print(f"memory in MB: {peak.result():.0f} while reading, {megabytes(server):.0f} after they left")


if __name__ == "__main__":
    asyncio.run(main(min(float(sys.argv[1]), 30) if sys.argv[1:] else 2))
