"""The routes that the component calls, added to Streamlit's server."""

import asyncio
import gc
import gzip
from collections.abc import AsyncIterator, Callable
from concurrent import futures
from contextlib import asynccontextmanager
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from avglens.errors import InputError
from avglens.hosts.streamlit.greeting import greet
from avglens.ui import assets, respond
from avglens.ui.board import previews
from avglens.ui.state.memory import IDLE_SECONDS, LEAVING_SECONDS, Resources

_SCRIPTS = {script.name: script for script in (*assets.SCRIPTS, Path(__file__).with_name("host.js"))}
PLOTLY_FILE = f"plotly-{version('plotly')}.js"
MAX_UPLOAD_BYTES = 200 * 2**20
_MAX_REQUEST_BYTES = 50 * 10**6
_SWEEP_SECONDS = 5
_TURN_SECONDS = 0.02

RESOURCES = Resources()
_workers = futures.ThreadPoolExecutor(32)


class _Hold(msgspec.Struct):
    tokens: list[str]
    leaving: bool


async def _act(request: Request) -> Response:
    return await _answer(respond.respond, await _decode(request, respond.Request))


async def _previews(request: Request) -> Response:
    return await _answer(previews.previews, await _decode(request, previews.PreviewRequest))


async def _hold(request: Request) -> Response:
    asked = await _decode(request, _Hold)
    seconds = LEAVING_SECONDS if asked.leaving else IDLE_SECONDS
    RESOURCES.memory.claim(asked.tokens, request.headers["x-avglens"], seconds)
    return Response("null", media_type="application/json")


async def _upload(request: Request) -> Response:
    content, headers = await _body(request, MAX_UPLOAD_BYTES), request.headers
    try:
        token = RESOURCES.memory.put(content, len(content), headers["x-avglens"], headers.get("x-avglens-token", ""))
    except InputError:
        raise HTTPException(507) from None
    return Response(msgspec.json.encode(token), media_type="application/json")


async def _script(request: Request) -> Response:
    name = request.path_params["name"]
    if name == PLOTLY_FILE:
        headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
        return Response(await run_in_threadpool(_plotly_gzipped), media_type="text/javascript", headers=headers)
    if name not in _SCRIPTS:
        raise HTTPException(404)
    return FileResponse(_SCRIPTS[name], media_type="text/javascript", headers={"Cache-Control": "no-cache"})


async def _answer(work: Callable[[Any, Resources], object], asked: object) -> Response:
    # Compressed here, since Streamlit would compress it harder.
    job = _workers.submit(lambda: gzip.compress(msgspec.json.encode(work(asked, RESOURCES)), 1, mtime=0))
    # Blocking the event loop is meant: quick requests then take turns instead of fighting for the interpreter.
    # A slow one, such as a large file's, goes on in the background and holds up no one for long.
    futures.wait([job], _TURN_SECONDS)
    reply = job.result() if job.done() else await asyncio.wrap_future(job)
    return Response(reply, media_type="application/json", headers={"Content-Encoding": "gzip"})


async def _decode(request: Request, kind: type[Any]) -> Any:
    try:
        return msgspec.json.decode(await _body(request, _MAX_REQUEST_BYTES), type=kind)
    except msgspec.DecodeError as error:
        raise HTTPException(400, str(error)) from None


async def _body(request: Request, limit: int) -> bytes:
    # Another site's page cannot send this header without a permission that the server never gives.
    # Its value is the id of the tab.
    if "x-avglens" not in request.headers:
        raise HTTPException(403)
    if "content-length" not in request.headers:
        raise HTTPException(411)
    if int(request.headers["content-length"]) > limit:
        raise HTTPException(413)
    return await request.body()


@cache
def _plotly_gzipped() -> bytes:
    """From the installed package, without importing it. Packed once, not for each student."""
    package = find_spec("plotly")
    assert package and package.origin
    return gzip.compress((Path(package.origin).parent / "package_data" / "plotly.min.js").read_bytes(), 3)


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    async def look_after_server() -> None:
        await run_in_threadpool(_plotly_gzipped)
        await run_in_threadpool(respond.respond, respond.Request("explore"), Resources())  # compiles its templates
        gc.freeze()  # a full collection would otherwise walk every imported module, and stall an edit for 50 ms
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            RESOURCES.memory.release_expired()

    greet()
    task = asyncio.create_task(look_after_server())
    yield
    task.cancel()


# Any prefix, since Streamlit does not put server.baseUrlPath before an app's own routes.
ROUTES = [
    Route("/{prefix:path}avglens/act", _act, methods=["POST"]),
    Route("/{prefix:path}avglens/previews", _previews, methods=["POST"]),
    Route("/{prefix:path}avglens/hold", _hold, methods=["POST"]),
    Route("/{prefix:path}avglens/upload", _upload, methods=["POST"]),
    Route("/{prefix:path}avglens/scripts/{name}", _script),
]
