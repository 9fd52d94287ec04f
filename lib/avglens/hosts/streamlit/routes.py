"""The routes that the component calls, added to Streamlit's server."""

import asyncio
import gc
import gzip
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from avglens.errors import InputError
from avglens.hosts.streamlit.bodies import received
from avglens.hosts.streamlit.greeting import greet
from avglens.hosts.streamlit.scripts import plotly_gzipped, script
from avglens.hosts.streamlit.workers import Superseded, Workers
from avglens.ui import respond
from avglens.ui.board import previews
from avglens.ui.heavy import is_heavy
from avglens.ui.state.memory import HEAVY_BYTES, IDLE_SECONDS, LEAVING_SECONDS, MAX_UPLOAD_BYTES, Resources
from avglens.ui.state.rooms import Rooms

_MAX_REQUEST_BYTES = 50 * 10**6
_SWEEP_SECONDS = 5
# An edit lets go of the interpreter many times, and a busy thread keeps it this long each time. Python's own is 5 ms.
_SWITCH_SECONDS = 0.0005
# At Python's own 700 objects, an edit is collected several times over. A full collection stalls every edit while it
# walks the fractions of all large data, so it stays rare.
_COLLECTION_THRESHOLDS = (10_000, 2, 350)

_ROOMS = Rooms()
RESOURCES = Resources(rooms=_ROOMS)
_workers = Workers()
# After a restart a whole hall arrives at once, and each of its threads would compile the templates.
_is_warm = asyncio.Event()


class _Hold(msgspec.Struct):
    tokens: list[str]
    leaving: bool


async def _act(request: Request) -> Response:
    return await _answer(request, respond.Request, respond.respond)


async def _previews(request: Request) -> Response:
    return await _answer(request, previews.PreviewRequest, previews.previews)


async def _hold(request: Request) -> Response:
    async with received(request, _MAX_REQUEST_BYTES, RESOURCES.memory) as body:
        asked = _decode(body, _Hold)
    seconds = LEAVING_SECONDS if asked.leaving else IDLE_SECONDS
    RESOURCES.memory.claim(asked.tokens, request.headers["x-avglens"], seconds)
    return Response("null", media_type="application/json")


async def _upload(request: Request) -> Response:
    headers = request.headers
    async with received(request, MAX_UPLOAD_BYTES, RESOURCES.memory) as content:
        pass  # its reservation ends here, and the store counts it from now on
    try:
        token = RESOURCES.memory.put(content, len(content), headers["x-avglens"], headers.get("x-avglens-token", ""))
    except InputError:
        raise HTTPException(507) from None
    return Response(msgspec.json.encode(token), media_type="application/json")


async def _answer(request: Request, kind: type[Any], answer: Callable[[Any, Resources], object]) -> Response:
    async with received(request, _MAX_REQUEST_BYTES, RESOURCES.memory) as body:
        asked = _decode(body, kind)
        await _is_warm.wait()

        def work() -> bytes:
            # Compressed here, since Streamlit would compress it harder.
            return gzip.compress(msgspec.json.encode(answer(asked, RESOURCES)), 1, mtime=0)

        try:
            if len(body) >= HEAVY_BYTES or is_heavy(asked, RESOURCES):
                reply = await _workers.heavy(work, (request.headers["x-avglens"], request.url.path), asked)
            else:
                reply = await _workers.quick(work)
        except Superseded:
            raise HTTPException(503) from None
    return Response(reply, media_type="application/json", headers={"Content-Encoding": "gzip"})


def _decode(body: bytes, kind: type[Any]) -> Any:
    try:
        return msgspec.json.decode(body, type=kind)
    except msgspec.DecodeError as error:
        raise HTTPException(400, str(error)) from None


def _warm_up() -> None:
    for page, link in (("explore", ""), ("check", "?ask=1"), ("check", "?ask=room")):
        respond.respond(respond.Request(page, link=link), Resources(rooms=Rooms()))
    gc.freeze()  # a full collection would otherwise walk every imported module, and stall an edit for 50 ms


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    async def look_after_server() -> None:
        try:
            await asyncio.gather(run_in_threadpool(plotly_gzipped), run_in_threadpool(_warm_up))
        finally:
            _is_warm.set()
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            RESOURCES.memory.release_expired()
            _ROOMS.release_expired()

    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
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
    Route("/{prefix:path}avglens/scripts/{name}", script),
]
