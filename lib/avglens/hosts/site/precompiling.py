"""The work that the build does in Pyodide, so that no visitor's browser has to."""

import py_compile
import sys
from pathlib import Path

from avglens.hosts.site import answering
from avglens.hosts.site.openings import opening_files
from avglens.ui import templating

_STAGE = Path("/site")


def main() -> None:
    answering.TEMPLATES.mkdir()
    answering.start()
    templating.compile_all()
    (_STAGE / "openings").mkdir()
    for name, file in opening_files().items():
        (_STAGE / "openings" / name).write_bytes(file)
    (_STAGE / "copyright.txt").write_text(sys.copyright, "utf-8")
    for source in sorted(_STAGE.rglob("*.py")):
        # Without docstrings, but for Pyodide's own, which it reads as it starts.
        optimize = 0 if "_pyodide" in source.parts else 2
        mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(str(source), f"{source}c", doraise=True, optimize=optimize, invalidation_mode=mode)
        source.unlink()
