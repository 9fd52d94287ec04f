"""A visitor without a browser: it keeps the state between requests, as the page's script does."""

import json
import re
from html import unescape

import msgspec

from avglens.ui.respond import Request, respond
from avglens.ui.state.memory import Resources
from avglens.ui.state.tab import TabState

ADDRESS = "http://127.0.0.1:8501/"


class Visitor:
    """Each has a server to itself, unless `resources` is given."""

    def __init__(self, link="", page="explore", languages=("en",), address=ADDRESS, progress="{}", resources=None):
        self.page, self.languages, self.address = page, list(languages), address
        self.reply, self.progress = {"state": "{}"}, progress
        self.resources = resources or Resources()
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
        return self._send(actions=[[self.page, *call]])

    def upload(self, *call, files):
        """`files` maps each name to its bytes."""
        return self.do(*call, [[name, self.memory.put(content, len(content))] for name, content in files.items()])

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
        return [json.loads(unescape(plot)) for plot in re.findall(r"data-plot='(.*?)'", self.html)]

    @property
    def state(self):
        return msgspec.json.decode(self.reply["state"], type=TabState)

    @property
    def board(self):
        return self.state.boards["main"].board

    def effect(self, name):
        return next(effect for effect in self.reply["effects"] if effect["effect"] == name)

    def _send(self, **fields):
        request = Request(self.page, self.address, self.languages, self.reply["state"], self.progress, **fields)
        self.reply = msgspec.json.decode(msgspec.json.encode(respond(request, self.resources)))
        self.progress = self.reply["progress"] or self.progress
        return self


def plain(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", re.sub(r"</(p|div|li|td|th|h\d|button)>", " ", html))).split())
