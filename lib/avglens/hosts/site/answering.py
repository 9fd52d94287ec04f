"""What worker.js calls in the visitor's browser. Each answer is JSON."""

import gc
from pathlib import Path
from typing import Any

import msgspec
from jinja2 import FileSystemBytecodeCache

from avglens.ui import templating
from avglens.ui.board.previews import PreviewRequest, previews
from avglens.ui.respond import Request, respond
from avglens.ui.state.memory import IDLE_SECONDS, Resources

RESOURCES = Resources(in_browser=True)
TEMPLATES = Path(__file__).with_name("compiled_templates")


def start() -> None:
    templating.keep_compiled_in(FileSystemBytecodeCache(str(TEMPLATES)))
    gc.freeze()
    gc.set_threshold(10_000)  # at Python's own, an edit is collected several times over
    gc.enable()


def act(body: str) -> str:
    return _as_json(respond(msgspec.json.decode(body, type=Request), RESOURCES))


def preview(body: str) -> str:
    return _as_json(previews(msgspec.json.decode(body, type=PreviewRequest), RESOURCES))


def upload(buffer: Any, tab: str, token: str) -> str:
    content = buffer.to_bytes()
    return _as_json(RESOURCES.memory.put(content, len(content), tab, token))


def claim(tokens: list[str], tab: str) -> str:
    RESOURCES.memory.claim(tokens, tab, IDLE_SECONDS)
    RESOURCES.memory.release_expired()
    return _as_json(None)


def _as_json(answer: object) -> str:
    return msgspec.json.encode(answer).decode()
