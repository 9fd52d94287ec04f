"""The work that the build does in Pyodide, so that no visitor's browser has to."""

import py_compile
from pathlib import Path

import msgspec

from avglens.hosts.site import answering
from avglens.locales import LANGUAGES
from avglens.ui import templating
from avglens.ui.page import PAGES
from avglens.ui.respond import Request, respond

_STAGE = Path("/site")
_ADDRESS = "https://root.invalid/"  # host.js puts the site's own in its place


def main() -> None:
    answering.TEMPLATES.mkdir()
    answering.start()
    templating.compile_all()
    (_STAGE / "openings").mkdir()
    for code in LANGUAGES:
        for name, link in ((code, ""), (f"{code}-link", f"?lang={code}")):
            request = Request(PAGES[0], _ADDRESS, [code], link=link, known_rows=set())
            reply = respond(request, answering.RESOURCES)
            (_STAGE / "openings" / f"opening-{name}.json").write_bytes(msgspec.json.encode(reply))
    for source in sorted(_STAGE.rglob("*.py")):
        # Without docstrings, but for Pyodide's own, which it reads as it starts.
        optimize = 0 if "_pyodide" in source.parts else 2
        mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(str(source), f"{source}c", doraise=True, optimize=optimize, invalidation_mode=mode)
        source.unlink()
