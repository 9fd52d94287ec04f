"""The work that the build does in Pyodide, so that no visitor's browser has to."""

import py_compile
import re
from html import unescape
from pathlib import Path

import msgspec

from avglens.hosts.site import answering
from avglens.locales import LANGUAGES
from avglens.ui import templating
from avglens.ui.page import PAGES
from avglens.ui.respond import Reply, Request, respond

_STAGE = Path("/site")
_OPENINGS = _STAGE / "openings"
_ADDRESS = "https://root.invalid/"  # opening.js puts the site's own in its place


def main() -> None:
    answering.TEMPLATES.mkdir()
    answering.start()
    templating.compile_all()
    _OPENINGS.mkdir()
    for code in LANGUAGES:
        _answer_opening(code)
    for source in sorted(_STAGE.rglob("*.py")):
        # Without docstrings, but for Pyodide's own, which it reads as it starts.
        optimize = 0 if "_pyodide" in source.parts else 2
        mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(str(source), f"{source}c", doraise=True, optimize=optimize, invalidation_mode=mode)
        source.unlink()


def _answer_opening(code: str) -> None:
    """The answers that opening.js gives."""
    for name, link in ((code, ""), (f"{code}-link", f"?lang={code}")):
        reply = respond(Request(PAGES[0], _ADDRESS, [code], link=link, known_rows=set()), answering.RESOURCES)
        (_OPENINGS / f"opening-{name}.json").write_bytes(msgspec.json.encode(reply))
    assert isinstance(reply, Reply) and reply.figure
    html = "".join([reply.html, *filter(None, reply.rows.values())])
    figures = sorted({unescape(figure) for figure in re.findall(r'data-figure="(.*?)"', html)})
    request = msgspec.json.encode({"inputs": msgspec.Raw(reply.figure.inputs), "wanted": figures})
    (_OPENINGS / f"previews-{code}.json").write_text(answering.preview(request.decode()), "utf-8")
