"""How long an edit takes while other visitors do heavy work, on loopback. It stops by itself.

python -m benchmarks.bystanders [scikit_learn | pastes | uploads | weights | saved_board ...]
"""

import asyncio
import json
import multiprocessing
import re
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np

from benchmarks.timing import board_link
from benchmarks.visitors import Browser, Tab, megabytes, peak_memory
from tests.servers import Server

BYSTANDERS, PERIOD, GOAL_MS = 20, 0.5, 100
MOST_EDITS = 400  # each


def at_once(count, work):
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(work, range(count)))


def scikit_learn(port):
    """40 visitors load 11 MB each and press Run scikit-learn"""
    rng = np.random.default_rng(0)
    header = ",".join(f"L{label}_{side}" for side in ("true", "pred") for label in range(14))
    rows = "".join(",".join(map(str, row)) + "\n" for row in rng.integers(2, size=(1_000, 28)))
    content = f"{header}\n{rows * 200}".encode()
    tabs = at_once(40, lambda _: Tab(port).load(content).do("explore"))
    at_once(40, lambda at: tabs[at].do("explore", "toggle_drawer", "oracle").wait(25))
    return f"{sum('identical' in tab.reply['html'] for tab in tabs)} had its report within 25 s"


def pastes(port):
    """4 visitors paste 60 bytes that stand for a million rows"""
    text = "y_true=[[0,1]*6]*1000000\ny_pred=[[1,1]*6]*1000000"
    tabs = at_once(4, lambda _: Tab(port).do("data", "data_paste", {"first": text}))
    start = time.perf_counter()
    assert "Samples: 7," in Tab(port).do("data", "data_sample", "one", "python").wait().reply["html"]
    seconds = time.perf_counter() - start
    at_once(4, lambda at: tabs[at].wait(20))
    read = sum("Samples: 1,000,000" in tab.reply["html"] for tab in tabs)
    return f"{read} were read within 20 s, and a 7-row sample meanwhile in {seconds:.2f} s"


def uploads(port):
    """12 visitors upload 150 MB at once, under a budget of 200 MB"""
    content = b"0,1\n" * 37_500_000
    tokens = at_once(12, lambda _: Tab(port).post("upload", content))
    return f"{sum(map(bool, tokens))} taken, {tokens.count(None)} refused"


def weights(port):
    """1 visitor opens Explore, its previews and Compare on 10,000 classes with float weights"""
    rng = np.random.default_rng(0)
    true = np.arange(100_000) % 10_000
    pred = np.where(rng.random(len(true)) < 0.7, true, rng.permutation(true))
    rows = "".join(f"{a},{b},{weight}\n" for a, b, weight in zip(true, pred, rng.random(len(true)), strict=True))
    tab = Tab(port).load(f"y_true,y_pred,sample_weight\n{rows}".encode())
    start = time.perf_counter()
    reply = tab.do("explore").reply
    wanted = re.findall(r'data-figure="(.*?)"', reply["html"])
    assert tab.post("previews", json.dumps({"inputs": json.loads(reply["figure"]["inputs"]), "wanted": wanted}))
    tab.do("compare")
    return f"all three took {time.perf_counter() - start:.1f} s"


def saved_board(port):
    """1 visitor opens a saved board of a million rows, and saves it again"""
    rows = ["".join(row) for row in np.random.default_rng(0).choice(["0", "1"], (1_000, 14))] * 1_000
    board = {"format": 1, "kind": "multilabel", "names": list("abcdefghijklmn"), "show": "macro.f1"}
    tab = Tab(port)
    token = tab.post("upload", json.dumps(board | {"true": rows, "pred": rows[::-1]}).encode())
    start = time.perf_counter()
    assert "1,000,000 samples" in tab.do("explore", "open_board", [["board.json", token]]).reply["html"]
    assert tab.do("explore", "save_board").reply["effects"][0]["effect"] == "download"
    return f"both took {time.perf_counter() - start:.1f} s"


SCENARIOS = {scenario.__name__: scenario for scenario in (scikit_learn, pastes, uploads, weights, saved_board)}


async def bystander(server, number, heavy_work, times):
    await asyncio.sleep(PERIOD * number / BYSTANDERS)
    browser = await Browser().open(server)
    reply, _ = await browser.post("act", {"page": "explore", "link": board_link(6, 5, number)})
    for edit in range(MOST_EDITS):
        action = {"page": "explore", "call": ["set_cell", "pred:0:0", bool(edit % 2)]}
        request = {"page": "explore", "state": reply["state"], "actions": [action], "known_rows": list(reply["rows"])}
        reply, seconds = await browser.post("act", request)
        times.append(seconds * 1000)
        if heavy_work.done():
            return
        await asyncio.sleep(PERIOD - seconds)


async def measure(scenario):
    budget = 200 if scenario is uploads else 2_000
    server = Server(env={"AVGLENS_MEMORY_MB": str(budget)})
    # In another process, so that the heavy visitors do not hold up the stopwatch.
    with server, ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as others:
        Tab(server.port).do("data", "data_sample", "one", "python").wait().do("explore")
        before, times = megabytes(server, with_worker=False), []
        heavy_work = asyncio.wrap_future(others.submit(scenario, server.port))
        bystanders = [bystander(server, number, heavy_work, times) for number in range(BYSTANDERS)]
        peaks = [peak_memory(server, heavy_work, with_worker) for with_worker in (False, True)]
        outcome, peak, peak_with_worker, *_ = await asyncio.gather(heavy_work, *peaks, *bystanders)
    median, p99 = np.percentile(times, [50, 99])
    verdict = f"goal {GOAL_MS} ms{'' if p99 < GOAL_MS else '  MISSED'}"
    print(f"{scenario.__doc__}: {outcome}")
    print(f"  {len(times):,} edits: median {median:.0f} ms, p99 {p99:.0f} ms, slowest {max(times):.0f} ms; {verdict}")
    verdict = f"budget {budget:,}{'' if peak - before <= budget else '  MISSED'}"
    print(f"  memory in MB: up by {peak - before:,.0f}, {verdict};", end=" ")
    print(f"{peak_with_worker:,.0f} in all, with the process that reads", flush=True)


if __name__ == "__main__":
    for name in sys.argv[1:] or SCENARIOS:
        asyncio.run(measure(SCENARIOS[name]))
