"""uvicorn's HTTP, which here reads little of a body until the app asks for it.

Left to itself it reads up to 256 KiB of each connection, and a step's rollouts come on 16,000 at once.
"""

import asyncio
from typing import Any, cast

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

# All connections share these, since each read is copied out before the next begins.
_FOR_THE_START = memoryview(bytearray(2 * 1024))
_FOR_A_BODY = memoryview(bytearray(256 * 1024))


class HttpProtocol(asyncio.BufferedProtocol):
    """It is no subclass of uvicorn's, because uvloop would then ignore `get_buffer`."""

    def __init__(self, **options: Any) -> None:
        self._http = HttpToolsProtocol(**options)
        self._buffer = _FOR_THE_START

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        http = self._http
        earlier = http.cycle
        http.data_received(bytes(self._buffer[:nbytes]))
        is_in_a_body = http.cycle is not None and http.cycle.more_body
        if is_in_a_body and http.cycle is not earlier:
            http.flow.pause_reading()  # uvicorn resumes when the app asks for the body, or has answered.
        self._buffer = _FOR_A_BODY if is_in_a_body else _FOR_THE_START

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._http.connection_made(cast(asyncio.Transport, transport))

    def connection_lost(self, exc: Exception | None) -> None:
        self._http.connection_lost(exc)

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()
