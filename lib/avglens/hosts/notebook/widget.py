"""The widget, which answers its views' requests. Its state, which a notebook may save, holds no data."""

import gzip
import logging
import re
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import msgspec
import traitlets

from avglens.errors import InputError
from avglens.locales import say
from avglens.metrics import Report
from avglens.teaching.displays import by_media_type
from avglens.ui import assets, respond
from avglens.ui.board import previews
from avglens.ui.state.memory import MAX_UPLOAD_BYTES, Resources

_FOLDER = Path(__file__).parent
# The pages are laid out for these, which Streamlit's own page supplies elsewhere.
_FONTS = {"Source Sans": "SourceSansVF-Upright", "Source Code Pro": "SourceCodeVF-Upright"}
_RELATIVE_IMPORT = re.compile(r"""(?<=["'])\./(?=[\w-]+\.js["'])""")


class BoardWidget(anywidget.AnyWidget):
    _esm = (_FOLDER / "view.js").read_text("utf-8")
    height = traitlets.Int().tag(sync=True)
    starting = traitlets.Unicode().tag(sync=True)  # what shows until the kernel has answered

    def __init__(self, report: Report, resources: Resources, height: int) -> None:
        super().__init__(height=height, starting=say("display.notebook.starting"))
        resources.in_notebook = True
        self._resources = resources
        self._without_widgets = by_media_type(report)
        self._arriving: dict[str, list[memoryview]] = {}
        self.on_msg(self._receive)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """With the table, for where the saved notebook is only read."""
        data, metadata = super()._repr_mimebundle_() or ({}, {})
        return data | self._without_widgets, metadata

    def _receive(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        """A body comes in parts. Every view gets every reply, and knows its own by the id."""
        self._arriving.setdefault(message["id"], []).extend(buffers)
        if message["is_last"]:
            body = b"".join(self._arriving.pop(message["id"]))
            try:
                self.send({"id": message["id"]}, [self._answer(message, body)])
            except InputError:  # only an upload raises it, where there is no room
                self.send({"id": message["id"], "trouble": "full"})
            except Exception:
                logging.getLogger(__name__).exception("A request failed")
                self.send({"id": message["id"], "trouble": "failed"})

    def _answer(self, message: dict[str, Any], body: bytes) -> bytes:
        match message["name"]:
            case "act":
                return _packed(respond.respond(msgspec.json.decode(body, type=respond.Request), self._resources))
            case "previews":
                asked = msgspec.json.decode(body, type=previews.PreviewRequest)
                return _packed(previews.previews(asked, self._resources))
            case "upload":
                return _packed(self._resources.memory.put(body, len(body), message["tab"], message["token"]))
            case "plotly":
                return _plotly()
            case _:
                return _page()


def _packed(reply: object) -> bytes:
    return gzip.compress(msgspec.json.encode(reply), 1)


@cache
def _plotly() -> bytes:
    return _packed(assets.plotly_script().decode())


@cache
def _page() -> bytes:
    """A script made from text has no folder, so its imports are renamed to the keys of an import map."""
    scripts = {
        f"avglens/{script.name}": _RELATIVE_IMPORT.sub("avglens/", script.read_text("utf-8"))
        for script in (*assets.SCRIPTS, _FOLDER / "notebook_host.js")
    }
    media = assets.installed("streamlit") / "static/static/media"
    fonts = {family: file.read_bytes() for family, stem in _FONTS.items() for file in media.glob(f"{stem}*")}
    styles = assets.style_sheet() + (_FOLDER / "notebook.css").read_text("utf-8")
    waiting = f'<p class="notice info">{escape(say("display.notebook.starting"))}</p>'
    page = {"scripts": scripts, "styles": styles, "fonts": fonts, "waiting": waiting}
    return _packed(page | {"uploadLimit": MAX_UPLOAD_BYTES})
