"""A room on loopback: 300 phones answer within ten seconds, once undisturbed and once across a restart.

python -m benchmarks.room
"""

import asyncio
import html
import json
import random
import re
import time
from contextlib import suppress
from functools import cache

import numpy as np
import websockets
from sklearn.metrics import recall_score

from benchmarks.hall import connect, run_script
from benchmarks.visitors import Browser
from tests.servers import Server

PHONES, ANSWERING_SECONDS, RETRY_SECONDS, MOST_SECONDS = 300, 10, 0.5, 180
TRUE, PRED = ["1111", "1110", "1100"], ["0010", "0011", "1100"]
LINK = f"?true={','.join(TRUE)}&pred={','.join(PRED)}&show=macro.recall&ask=room"
LOST = (OSError, asyncio.IncompleteReadError, websockets.WebSocketException)


@cache
def recall(average):
    true, pred = ([list(map(int, row)) for row in grid] for grid in (TRUE, PRED))
    return f"{recall_score(true, pred, average=average):.4f}"


class Tab:
    """Asks as the page's script does: when it has an action, when the reply says so, and after a failure."""

    def __init__(self, server, link, on_reply=lambda reply: None):
        self.server, self.link, self.on_reply = server, link, on_reply
        self.reply, self.progress, self.actions, self.rows = {"state": "{}", "html": ""}, "{}", [], []
        self.browser, self.woken = None, asyncio.Event()

    def act(self, *call):
        self.actions.append({"page": "check", "call": call})
        self.woken.set()

    def call_in(self, pattern):
        return json.loads(html.unescape(re.search(pattern, self.reply["html"])[1]))

    async def until(self, text):
        while text not in self.reply["html"]:
            await asyncio.sleep(0.05)

    async def run(self):
        while True:
            self.woken.clear()
            sent = self.actions[:]
            request = {"page": "check", "link": self.link, "state": self.reply["state"], "progress": self.progress}
            try:
                self.browser = self.browser or await Browser().open(self.server)
                self.reply, _ = await self.browser.post("act", request | {"actions": sent, "known_rows": self.rows})
            except LOST:
                self.browser = None
                await asyncio.sleep(RETRY_SECONDS)
                continue
            del self.actions[: len(sent)]
            self.link, self.progress, self.rows = None, self.reply["progress"] or self.progress, [*self.reply["rows"]]
            self.on_reply(self.reply)
            after = next(effect["after"] for effect in self.reply["effects"] if effect["effect"] == "refresh")
            with suppress(TimeoutError):
                await asyncio.wait_for(self.woken.wait(), after / 1000)


async def keep_streamlit_open(server, rng):
    """Each phone also holds Streamlit's websocket, and runs its script again after a restart."""
    while True:
        with suppress(*LOST):
            async with connect(server) as socket:
                await run_script(socket)
                await socket.wait_closed()
        await asyncio.sleep(rng.uniform(1, 8))


async def ask(server, teacher, phones, counts, rng, with_restart):
    """One round. Gives each answer's wait for the projector, less the time for which the server was down."""
    answers = rng.choices([recall(average) for average in ("macro", "micro", "samples")], [5, 3, 2], k=PHONES)
    sent, down = [], [0.0, 0.0]

    async def answer(phone, text):
        await asyncio.sleep(rng.uniform(0, ANSWERING_SECONDS))
        sent.append(time.monotonic())
        phone.act(*phone.call_in('data-submit="(.*?)"'), {"answer": text})

    async def restart():
        await asyncio.sleep(ANSWERING_SECONDS / 3)
        down[0] = time.monotonic()
        server.stop()
        await asyncio.to_thread(server.start)
        await (await Browser().open(server)).post("act", {"page": "check"})  # the port opens before it can answer
        down[1] = time.monotonic()

    counts.clear()
    await asyncio.gather(*map(answer, phones, answers), *([restart()] if with_restart else []))
    await teacher.until(f"data-answers>{PHONES}<")
    assert [count for _, count in counts] == sorted(count for _, count in counts), "the count fell"
    shown = [next(at for at, count in counts if count >= number) for number in range(1, PHONES + 1)]
    waits = [
        end - start - max(0, min(end, down[1]) - max(start, down[0])) for start, end in zip(sent, shown, strict=True)
    ]

    revealed = time.monotonic()
    teacher.act(*teacher.call_in('id="forward" data-click="(.*?)"'))
    await teacher.until("data-group")
    tallied = time.monotonic()
    sizes = [int(size) for size in re.findall(r"--size:(\d+)", teacher.reply["html"])]
    assert sizes == [answers.count(recall(average)) for average in ("macro", "micro", "samples")], sizes
    for phone, text in zip(phones, answers, strict=True):
        await phone.until(f'data-verdict="{"right" if text == recall("macro") else "wrong"}"')
    print(f"{f'down for {down[1] - down[0]:.1f} s' if with_restart else 'undisturbed'}: the tally {sizes} is exact")
    print(f"  behind by {np.median(waits):.2f} s at the median and {max(waits):.2f} s at most (goal 1 s)")
    print(f"  tally {tallied - revealed:.2f} s after the reveal, last verdict {time.monotonic() - revealed:.1f} s")
    teacher.act(*teacher.call_in('id="ask-again" data-click="(.*?)"'))
    for phone in phones:
        await phone.until('data-status="open"')


async def main():
    rng, counts = random.Random(0), []

    def note_count(reply):
        if found := re.search(r"data-answers>(\d+)", reply["html"]):
            counts.append((time.monotonic(), int(found[1])))

    with Server() as server:
        async with asyncio.timeout(MOST_SECONDS), asyncio.TaskGroup() as group:
            teacher, phones = Tab(server, LINK, note_count), []
            tasks = [group.create_task(teacher.run())]
            await teacher.until("data-join")
            link = html.unescape(re.search(r'href="[^"?]*(\?[^"]*)"[^>]*data-join', teacher.reply["html"])[1])
            for _ in range(PHONES):
                phones.append(Tab(server, link))
                tasks += [group.create_task(work) for work in (phones[-1].run(), keep_streamlit_open(server, rng))]
                await asyncio.sleep(0.04)
            for phone in phones:
                await phone.until("data-answer")
            for with_restart in (False, True):
                await ask(server, teacher, phones, counts, rng, with_restart)
            for task in tasks:
                task.cancel()


if __name__ == "__main__":
    asyncio.run(main())
