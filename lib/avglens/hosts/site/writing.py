"""Lays the site out. A folder is named after its content, so no page can load files of two builds."""

import hashlib
import json
import shutil
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from avglens.hosts.site.building import Files
from avglens.locales import LANGUAGES, say, speaking
from avglens.ui.page import PAGES, path_of
from avglens.ui.state.memory import BROWSER_UPLOAD_BYTES

_HERE = Path(__file__).parent
_PYTHON_FILES = ("pyodide.asm.wasm", "libraries.pack", "app.pack")
_templates = Environment(loader=FileSystemLoader(_HERE), autoescape=True, undefined=StrictUndefined)


def write_site(runtime: Files, app: Files, target: Path) -> None:
    """Replaces `target`."""
    runtime_folder = _named("runtime", runtime)
    settings = {
        "runtime": runtime_folder,
        "uploadLimit": BROWSER_UPLOAD_BYTES,
        "pythonBytes": sum(len((runtime | app)[name]) for name in _PYTHON_FILES),
    }
    app = dict(app)
    openings = json.loads(app.pop("openings.json"))
    scripts = [name for name in app if name.endswith(".js") and name != "worker.js"]

    def pages(app_folder: str) -> Files:
        return {
            f"{name}.html": _templates.get_template("page.html")
            .render(
                root="../" if path_of(name) else "",
                app=app_folder,
                scripts=scripts,
                settings=settings | {"page": name, "openings": openings if name == PAGES[0] else []},
                in_every_language=_in_every_language,
            )
            .encode()
            for name in PAGES
        }

    app_folder = _named("app", app | pages(""))
    app = app | pages(app_folder)  # these copies are the ones that open offline
    files = {runtime_folder + name: file for name, file in runtime.items() if name != "licences.txt"}
    files |= {app_folder + name: file for name, file in app.items()}
    build = {"name": app_folder, "files": list(files), "pages": {path_of(n): f"{app_folder}{n}.html" for n in PAGES}}
    service_worker = (_HERE / "offline.js").read_text("utf-8")
    files["offline.js"] = service_worker.replace('"writing.py fills this in"', repr(json.dumps(build))).encode()
    files["licences.txt"] = runtime["licences.txt"]
    files |= {str(Path(path_of(name), "index.html")): app[f"{name}.html"] for name in PAGES}

    if target.exists():
        shutil.rmtree(target)
    for name, file in files.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes(file)


def _named(kind: str, files: Files) -> str:
    digests = {name: hashlib.sha256(file).hexdigest() for name, file in files.items()}
    return f"{kind}-{hashlib.sha256(json.dumps(digests, sort_keys=True).encode()).hexdigest()[:12]}/"


def _in_every_language(key: str) -> dict[str, str]:
    sentences = {}
    for code in LANGUAGES:
        with speaking(code):
            sentences[code] = say(key)
    return sentences
