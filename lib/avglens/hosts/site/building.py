"""The site's files: those that change with a pinned version, and those that change with the app."""

import gzip
import json
import subprocess
import tempfile
from pathlib import Path

from avglens.hosts.site.licences import licences
from avglens.hosts.site.runtimes import unpacked
from avglens.hosts.site.trimming import gather
from avglens.ui import assets

Files = dict[str, bytes]

_HERE = Path(__file__).parent
_SCRIPTS = (_HERE.parent / "window.js", *(_HERE / f"{name}.js" for name in ("host", "opening", "python", "worker")))
_EMPTY_ZIP = b"PK\x05\x06" + bytes(18)
_AS_THEY_ARE = {
    "pyodide.js": ("pyodide", "pyodide.mjs"),  # some servers do not know .mjs
    "pyodide.asm.js": ("pyodide", "pyodide.asm.mjs"),
    "pyodide.asm.wasm": ("pyodide", "pyodide.asm.wasm"),
    "plotly.js": ("plotly.js-basic-dist-min", "plotly-basic.min.js"),
    "sans.woff2": ("source-sans", "WOFF2/VF/SourceSans3VF-Upright.ttf.woff2"),
    "code.woff2": ("source-code-pro", "WOFF2/VF/SourceCodeVF-Upright.ttf.woff2"),
}


def site_files(downloads: Path) -> tuple[Files, Files]:
    """The runtime's and the app's."""
    runtime = {
        name: (unpacked(package, downloads) / path).read_bytes() for name, (package, path) in _AS_THEY_ARE.items()
    }
    app = {script.name: script.read_bytes() for script in (*assets.SCRIPTS, *_SCRIPTS)}
    app["style.css"] = ((_HERE / "site.css").read_text("utf-8") + assets.style_sheet()).encode()
    pyodide = unpacked("pyodide", downloads).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        stage = Path(scratch)
        gather(downloads, stage)
        subprocess.run(["node", _HERE / "precompile.mjs", pyodide, stage], check=True)
        runtime["libraries.pack"] = _packed(_files_in(stage / "libraries"))
        app["app.pack"] = _packed(_files_in(stage / "app"))
        app |= _files_in(stage / "openings")
        runtime["licences.txt"] = licences(downloads, (stage / "copyright.txt").read_text("utf-8"))
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    runtime["pyodide-lock.json"] = json.dumps(lock | {"packages": {}}).encode()
    runtime["python_stdlib.zip"] = _EMPTY_ZIP  # Pyodide asks for it, but the pack holds its files in less room
    return runtime, app


def _files_in(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _packed(files: Files) -> bytes:
    """A line of names and sizes, then the files. worker.js unpacks it while Python itself is still loading."""
    sizes = json.dumps({name: len(file) for name, file in files.items()})
    return gzip.compress(b"".join([sizes.encode(), b"\n", *files.values()]), mtime=0)
