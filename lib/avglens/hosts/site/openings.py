"""The opening page's answers, made by the build, which opening.js gives while Python starts."""

import hashlib
import json
import re
from html import unescape
from itertools import product

import msgspec

from avglens.hosts.site import answering
from avglens.locales import LANGUAGES
from avglens.ui.page import PAGES
from avglens.ui.respond import QueuedAction, Reply, Request, respond

_ADDRESS = "https://root.invalid/"  # opening.js puts the site's own in its place
_OF_THE_TAB = ("state", "seen", "link")  # without these, many requests share one file


def opening_files() -> dict[str, bytes]:
    """openings.json lists the answers, and names the other files. Each is for a new tab and for its reload."""
    files, openings = {}, []

    def kept(content: bytes) -> str:
        name = f"opening-{hashlib.sha256(content).hexdigest()[:12]}.json"
        files[name] = content
        return name

    for code, link in product(LANGUAGES, ["", *(f"?lang={code}" for code in LANGUAGES)]):
        pages = []
        for progress in _kinds_of_progress():
            reply = _reply(Request(PAGES[0], _ADDRESS, [code], progress=progress, link=link, known_rows=set()))
            page = msgspec.structs.asdict(reply)
            tab = {field: page.pop(field) for field in _OF_THE_TAB}
            pages.append({"progress": json.loads(progress), "file": kept(msgspec.json.encode(page))})
        openings.append(
            {"language": code, "link": link, "tab": tab, "pages": pages, "previews": kept(_previews(reply))}
        )
    return files | {"openings.json": msgspec.json.encode(openings)}


def _kinds_of_progress() -> tuple[str, str]:
    """Before and after the welcome is closed. No other progress shows on this page."""
    after = _reply(Request(PAGES[0], actions=[QueuedAction(PAGES[0], ["leave_welcome", PAGES[0]])])).progress
    assert after
    return json.dumps({key: {} for key in json.loads(after)}), after


def _reply(request: Request) -> Reply:
    reply = respond(request, answering.RESOURCES)
    assert isinstance(reply, Reply)
    return reply


def _previews(reply: Reply) -> bytes:
    assert reply.figure
    html = "".join([reply.html, *filter(None, reply.rows.values())])
    figures = sorted({unescape(figure) for figure in re.findall(r'data-figure="(.*?)"', html)})
    return answering.preview(json.dumps({"inputs": json.loads(reply.figure.inputs), "wanted": figures})).encode()
