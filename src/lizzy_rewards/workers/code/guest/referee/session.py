"""Asking interpreters, passing their messages on, and keeping their time."""

from time import monotonic
from typing import Any, NamedTuple, Protocol, get_args

from ..faults import Fault, Kind
from ..wire import FOR_THE_PEER, decode, encode

_TICK_S = 0.02
_LONGEST_REASON = 600


class Limits(NamedTuple):
    test_s: float  # of CPU, for one test
    setup_s: float  # for loading code, with its imports
    item_s: float
    memory_bytes: int
    output_bytes: int
    disk_bytes: int
    processes: int


class Usage(NamedTuple):
    cpu_s: float  # since any fixed moment
    is_waiting: bool


class Channel(Protocol):
    """The referee's end of one interpreter."""

    def send(self, message: str) -> None: ...

    def receive(self, timeout_s: float) -> str | None:
        """None if it is still at work. Raises `Fault` if it has died."""

    def printed(self) -> str: ...


class Machine(Protocol):
    """Where interpreters run."""

    def start(self, stdin: str | None = None) -> Channel: ...

    def usage(self) -> Usage:
        """Raises `Fault` if they have passed a limit other than time."""

    def clear(self) -> None:
        """Ends every interpreter."""


class Stopped(Fault):
    """The interpreters cannot go on."""


class Overran(Stopped):
    pass


class Session:
    """One item's interpreters. Time is CPU time, so that a busy machine fails nobody. Sleep counts too."""

    def __init__(self, machine: Machine, limits: Limits) -> None:
        self.machine = machine
        self.limits = limits
        self._next_look = monotonic() + _TICK_S
        self._cpu_s: float | None = None
        self._used_s = 0.0

    def ask(
        self, asked: Channel, operation: str, limit_s: float, peer: Channel | None = None, **given: Any
    ) -> Any:
        """The result, which is JSON from untrusted code."""
        started_s = self._used_s
        reply = self._exchange(asked, encode([operation, given]), started_s, limit_s)
        while reply.startswith(FOR_THE_PEER):
            if peer is None:
                raise Stopped("it called the sandbox's host")
            reply = self._exchange(peer, reply, started_s, limit_s)
            if not reply.startswith(FOR_THE_PEER):
                fault = _fault_in(_parsed(reply))
                raise Stopped(str(fault), "unsupported" if fault.kind == "unsupported" else "failed")
            reply = self._exchange(asked, reply, started_s, limit_s)
        answer = _parsed(reply)
        if "result" not in answer:
            raise _fault_in(answer)
        return answer["result"]

    def ask_candidate(self, candidate: Channel, operation: str, limit_s: float, **given: Any) -> Any:
        """It cannot put the blame on the tests."""
        try:
            return self.ask(candidate, operation, limit_s, **given)
        except Fault as fault:
            if fault.kind != "unsupported":
                fault.kind = "failed"
            raise

    def _exchange(self, channel: Channel, message: str, started_s: float, limit_s: float) -> str:
        channel.send(message)
        while True:
            reply = channel.receive(max(self._next_look - monotonic(), 0.001))
            if monotonic() >= self._next_look:
                self._look(may_be_waiting=reply is None)
                if self._used_s - started_s > limit_s:
                    raise Overran(f"it used more than {limit_s:g} s of CPU")
                if self._used_s > self.limits.item_s:
                    raise Overran(f"its tests take more than {self.limits.item_s:g} s in all", "unsupported")
            if reply is not None:
                return reply

    def _look(self, may_be_waiting: bool) -> None:
        usage = self.machine.usage()
        spent_s = 0 if self._cpu_s is None else max(0, usage.cpu_s - self._cpu_s)
        self._used_s += spent_s or (_TICK_S if may_be_waiting and usage.is_waiting else 0)
        self._cpu_s = usage.cpu_s
        self._next_look = monotonic() + _TICK_S


def _parsed(reply: str) -> dict[str, Any]:
    try:
        answer = decode(reply)
    except (ValueError, RecursionError):
        answer = None
    return answer if isinstance(answer, dict) else {}


def _fault_in(answer: dict[str, Any]) -> Fault:
    fault = answer.get("fault")
    if not isinstance(fault, dict) or fault.get("kind") not in get_args(Kind):
        return Stopped("its result cannot be read")
    message = str(fault.get("message"))[:_LONGEST_REASON].encode(errors="replace").decode()
    line = fault.get("line")
    return Fault(message, fault["kind"], line if type(line) is int else None)
