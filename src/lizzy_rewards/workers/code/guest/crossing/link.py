"""Calls between the two sides. While one waits for its answer, it serves what the other asks meanwhile."""

import threading
from collections.abc import Callable
from typing import Any

from ..faults import Fault, fault_of
from ..wire import FOR_THE_PEER, decode, encode
from .operations import OPERATIONS
from .packing import Packer


class Link(Packer):
    def __init__(self, exchange: Callable[[str], str], step: int) -> None:
        super().__init__(step)
        self._exchange = exchange
        self._turn = threading.RLock()

    def request(self, operation: str, *arguments: Any) -> Any:
        with self._turn:
            message = self._send("request", operation, arguments, self.surroundings())
            while True:
                kind, *parts = self._receive(self._exchange(message))
                if kind == "returned":
                    return parts[0]
                if kind == "raised":
                    raise self.as_raised(operation, *parts)
                message = self._serve(parts)

    def answer(self, message: str) -> str:
        return self._serve(self._receive(message)[1:])

    def surroundings(self) -> Any:
        return None

    def perform(self, operation: str, arguments: tuple[Any, ...], surroundings: Any) -> Any:
        return OPERATIONS[operation](*arguments)

    def as_raised(self, operation: str, error: Any, message: Any, kind: Any) -> Any:
        return error

    def unreadable(self, error: Exception) -> Fault:
        return Fault(f"a value cannot pass between the code and its tests: {fault_of(error)}", "unsupported")

    def check_method(self, remote: Any, name: str) -> None:
        """May refuse to look it up."""

    def check_operator(self, remote: Any, name: str, other: Any) -> None:
        """May refuse to apply it."""

    def takes_operands(self, remote: Any) -> bool:
        return True

    def are_equal(self, remote: Any, other: Any) -> bool:
        return remote._compares and self.request("__eq__", remote, other) is True

    def _serve(self, request: list[Any]) -> str:
        """It takes the arguments out of `request`, so that only the users' code still holds them."""
        try:
            result = self.perform(request[0], request.pop(1), request.pop())
        except (MemoryError, ModuleNotFoundError):
            raise
        except (Exception, SystemExit) as error:
            fault = fault_of(error)
            return self._send("raised", error, str(fault), fault.kind)
        return self._send("returned", result)

    def _send(self, *body: Any) -> str:
        try:
            return FOR_THE_PEER + encode(self.write(body))
        except MemoryError:
            raise
        except Exception as error:
            raise self.unreadable(error) from None

    def _receive(self, message: str) -> list[Any]:
        try:
            body = self.read(decode(message[1:]))
            if (body[0], len(body)) not in (("request", 4), ("returned", 2), ("raised", 4)):
                raise ValueError("unknown message")
        except Exception as error:
            raise self.unreadable(error) from None
        return body
