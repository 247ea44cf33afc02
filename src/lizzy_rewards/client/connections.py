"""An HTTP client for each request in flight.

One httpx pool looks over all of its connections for every request, which takes longer than the request
once a trainer's threads have opened a few hundred.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import httpx


class Connections:
    def __init__(self, token: str, timeout: httpx.Timeout) -> None:
        self._headers = {"Authorization": f"Bearer {token}"}
        self._timeout = timeout
        self._tls = httpx.create_ssl_context()
        self._all: list[httpx.Client] = []
        self._idle: list[httpx.Client] = []

    @contextmanager
    def borrow(self) -> Iterator[httpx.Client]:
        try:
            client = self._idle.pop()
        except IndexError:
            client = httpx.Client(headers=self._headers, timeout=self._timeout, verify=self._tls)
            self._all.append(client)
        try:
            yield client
        finally:
            self._idle.append(client)

    def close(self) -> None:
        for client in self._all:
            client.close()
