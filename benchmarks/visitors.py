"""Visitors without a browser, on loopback. They post as the page's script does."""

import asyncio
import gzip
import http.client
import json
import re
import secrets
import time
from contextlib import suppress

import psutil


class Browser:
    """For edits that are timed: a connection of its own, and as little work as possible."""

    async def open(self, server):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", server.port)
        return self

    async def post(self, route, request):
        """The reply, and the seconds until its last byte."""
        body, start = json.dumps(request).encode(), time.perf_counter()
        head = (
            f"POST /avglens/{route} HTTP/1.1\r\nHost: 127.0.0.1\r\nX-Avglens: 1\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        self.writer.write(head.encode() + body)
        length = re.search(rb"content-length: (\d+)", await self.reader.readuntil(b"\r\n\r\n"))[1]
        content = await self.reader.readexactly(int(length))
        seconds = time.perf_counter() - start
        return json.loads(gzip.decompress(content)), seconds


class Tab:
    """For heavy work: it keeps the state, and asks again while the page says so."""

    def __init__(self, port):
        self.port, self.id, self.reply = port, secrets.token_hex(), {"state": "{}"}

    def post(self, route, body):
        """None where the server's memory is full."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        connection.request("POST", f"/avglens/{route}", body, {"X-Avglens": self.id})
        response = connection.getresponse()
        content = response.read()
        connection.close()
        if response.status == 507:
            return None
        assert response.status == 200, response.status
        return json.loads(gzip.decompress(content) if response.getheader("content-encoding") else content)

    def do(self, page, *call):
        """Without a call, it only opens the page."""
        actions = [{"page": page, "call": call}] if call else []
        request = {"page": page, "tab": self.id, "state": self.reply["state"], "actions": actions}
        while "retry" in (reply := self.post("act", json.dumps(request))):
            time.sleep(0.5)
        self.page, self.reply = page, reply
        return self

    def wait(self, seconds=100):
        deadline = time.monotonic() + seconds
        while any(effect["effect"] == "refresh" for effect in self.reply["effects"]) and time.monotonic() < deadline:
            time.sleep(0.25)
            self.do(self.page)
        return self

    def load(self, content):
        self.do("data", "data_upload", 0, [["labels.csv", self.post("upload", content)]]).wait()
        assert "data-headline" in self.reply["html"], "the file was not read"
        return self

    def leave(self):
        self.post("hold", json.dumps({"tokens": self.reply["holds"], "leaving": True}))


def megabytes(server, with_worker=True):
    main, total = psutil.Process(server.process.pid), 0
    for process in [main, *main.children()] if with_worker else [main]:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 1e6


async def peak_memory(server, work, with_worker=True):
    peak = 0
    while not work.done():
        peak = max(peak, megabytes(server, with_worker))
        await asyncio.sleep(0.1)
    return peak
