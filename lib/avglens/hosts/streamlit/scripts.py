"""The scripts that the browser loads: ours, and plotly.js from the installed package."""

import gzip
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response

from avglens.ui import assets

_HOST_SCRIPTS = (Path(__file__).with_name("host.js"), Path(__file__).parents[1] / "window.js")
MODULES = {script.name: script for script in (*assets.SCRIPTS, *_HOST_SCRIPTS)}
PLOTLY_FILE = f"plotly-{version('plotly')}.js"
# Chromium then compiles it on another thread, and the page stands still for little over half as long.
_COMPILE_AHEAD = b"//# allFunctionsCalledOnLoad\n"


async def script(request: Request) -> Response:
    name = request.path_params["name"]
    if name == PLOTLY_FILE:
        headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
        return Response(await run_in_threadpool(plotly_gzipped), media_type="text/javascript", headers=headers)
    if name not in MODULES:
        raise HTTPException(404)
    return FileResponse(MODULES[name], media_type="text/javascript", headers={"Cache-Control": "no-cache"})


@lru_cache(maxsize=32)
def gzipped_once(content: bytes) -> bytes:
    """For a file that every student fetches."""
    return gzip.compress(content, 6, mtime=0)


@cache
def plotly_gzipped() -> bytes:
    return gzipped_once(_COMPILE_AHEAD + assets.plotly_script())
