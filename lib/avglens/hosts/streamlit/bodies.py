"""Receiving a request's body, within the memory budget."""

import asyncio
import io
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from avglens.errors import InputError
from avglens.ui.state.memory import HEAVY_BYTES, MemoryStore

_SILENCE_SECONDS = 60
_LARGE_CHUNK_BYTES = 2**16
_LARGE_CHUNK_TURN = asyncio.Lock()


@asynccontextmanager
async def received(request: Request, limit: int, memory: MemoryStore) -> AsyncIterator[bytes]:
    """A large body has room reserved from before its first byte until the block ends."""
    # Another site's page cannot send this header without a permission that the server never gives.
    # Its value is the id of the tab.
    if "x-avglens" not in request.headers:
        raise HTTPException(403)
    if "content-length" not in request.headers:
        raise HTTPException(411)
    size = int(request.headers["content-length"])
    if size > limit:
        raise HTTPException(413)
    with ExitStack() as stack:
        if size >= HEAVY_BYTES:
            try:
                stack.enter_context(memory.reserving(size))
            except InputError:
                async for _ in _chunks(request):  # a browser that is cut off while sending takes it for a lost network
                    pass
                raise HTTPException(507) from None
        body = io.BytesIO(bytes(size))  # filled in place, since joining the chunks would hold them twice
        async for chunk in _chunks(request):
            body.write(chunk)
        yield body.getvalue()


async def _chunks(request: Request) -> AsyncIterator[bytes]:
    """A sender that has gone, even without a word, gives its room back."""
    stream = request.stream()
    while True:
        try:
            async with asyncio.timeout(_SILENCE_SECONDS):
                chunk = await anext(stream)
        except StopAsyncIteration:
            return
        except (TimeoutError, ClientDisconnect):
            raise HTTPException(503) from None  # which the page answers by sending it again
        if len(chunk) >= _LARGE_CHUNK_BYTES:  # one to a round of the event loop, however many are being sent
            async with _LARGE_CHUNK_TURN:
                await asyncio.sleep(0)
        yield chunk
