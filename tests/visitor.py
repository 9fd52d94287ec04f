"""A visitor without a browser: it keeps the state between requests, as the page's script does."""

import json
import re
import secrets
import time
from copy import copy
from html import unescape

import msgspec

from avglens.ui.respond import Request, Retry, respond
from avglens.ui.state.memory import Resources
from avglens.ui.state.packing import unpacked
from avglens.ui.state.tab import TabState

ADDRESS = "http://127.0.0.1:8501/"


class Visitor:
    """Each has a server to itself, unless `resources` is given."""

    def __init__(self, link="", page="explore", languages=("en",), address=ADDRESS, progress="{}", resources=None):
        self.page, self.languages, self.address = page, list(languages), address
        self.reply, self.progress = {"state": "{}"}, progress
        self.resources = resources or Resources()
        self.tab, self.files = "tab", {}
        self.open(link)

    @property
    def memory(self):
        return self.resources.memory

    def open(self, link):
        return self._send(link=link)

    def go(self, page):
        self.page = page
        return self._send()

    def do(self, *call):
        return self.do_at_once(call)

    def do_at_once(self, *calls):
        """As after a spell offline: each call was made on the page as it is now."""
        seen = self.reply.get("seen")
        return self._send(actions=[{"page": self.page, "call": call, "seen": seen} for call in calls])

    def upload(self, *call, files):
        """`files` maps each name to its bytes."""
        tokens = {name: self.memory.put(content, len(content), self.tab) for name, content in files.items()}
        self.files |= {token: files[name] for name, token in tokens.items()}
        return self.do(*call, list(tokens.items()))

    def paste(self, first, second=""):
        fields = {"first": first, "second": second}
        for name, text in list(fields.items()):
            fields[f"{name}_token"] = token = secrets.token_hex()
            self.files[token] = text.encode()
        return self.do("data_paste", fields)

    def wait(self):
        """Asks again while the page is waiting for work in the background."""
        deadline = time.monotonic() + 120
        while any(effect["effect"] == "refresh" for effect in self.reply["effects"]):
            assert time.monotonic() < deadline
            time.sleep(0.02)
            self._send()
        return self

    def restart_server(self):
        self.resources = Resources()
        return self

    def duplicate_tab(self):
        twin = copy(self)
        twin.tab, twin.files = f"{self.tab} again", {}
        return twin.go(self.page)

    @property
    def html(self):
        return self.reply["html"]

    @property
    def text(self):
        return plain(re.sub(r"<p [^>]*data-trouble.*?</p>", "", self.html))

    @property
    def errors(self):
        return [unescape(text) for text in re.findall(r'role="alert">(.*?)</p>', self.html, re.S)]

    @property
    def figures(self):
        return {unescape(figure): text for figure, text in re.findall(r'data-figure="(.*?)"[^>]*>(.*?)<', self.html)}

    @property
    def plots(self):
        """Those that the HTML carries whole."""
        return self._plots("data-plot=")

    @property
    def layers_under_figure(self):
        return self._plots("data-live=")[0]["layers"]

    def _plots(self, kind):
        pattern = rf"""<div class="plot" role="img" {kind}"(.*?)".*?data-canvas='(.*?)'>(.*?)</div>"""
        return [
            {
                "id": unescape(figure),
                "canvas": json.loads(unescape(canvas)),
                "layers": [json.loads(unescape(layer)) for layer in re.findall(r"value='(.*?)'", layers)],
            }
            for figure, canvas, layers in re.findall(pattern, self.html)
        ]

    @property
    def state(self):
        return msgspec.json.decode(unpacked(self.reply["state"]), type=TabState)

    @property
    def board(self):
        return self.state.boards["main"].board

    def effect(self, name):
        return next(effect for effect in self.reply["effects"] if effect["effect"] == name)

    def _respond(self, request):
        return respond(request, self.resources)

    def _send(self, **fields):
        fields |= {"page": self.page, "address": self.address, "languages": self.languages, "tab": self.tab}
        fields |= {"state": self.reply["state"], "progress": self.progress, "uploads": list(self.files)}
        request = msgspec.json.decode(msgspec.json.encode(fields), type=Request)
        while isinstance(reply := self._respond(request), Retry):
            if content := self.files.get(reply.upload):
                self.memory.put(content, len(content), self.tab, reply.upload)
            else:
                time.sleep(0.01)
        self.reply = msgspec.json.decode(msgspec.json.encode(reply))
        self.progress = self.reply["progress"] or self.progress
        return self


def plain(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", re.sub(r"</(p|div|li|td|th|h\d|button)>", " ", html))).split())
