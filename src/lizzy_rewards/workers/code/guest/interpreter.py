"""One interpreter's answers to the referee, whichever part it is given."""

import sys
from collections.abc import Callable
from typing import Any

from . import candidate, grader
from .crossing.sides import CandidateSide
from .faults import fault_of
from .testing.suite import Suite
from .wire import FOR_THE_PEER, decode, encode

_DEEPEST_RECURSION = 50_000  # Judges allow deep recursion, and solutions count on it.


class Interpreter:
    def __init__(self, exchange: Callable[[str], str]) -> None:
        """`exchange` sends a message in the middle of an operation, and returns the next one."""
        sys.setrecursionlimit(_DEEPEST_RECURSION)
        if hasattr(sys, "set_int_max_str_digits"):
            sys.set_int_max_str_digits(0)
        self._as_candidate = CandidateSide(exchange)
        suite = Suite(exchange)
        self._operations: dict[str, Callable[..., Any]] = {
            "load": candidate.load,
            "run_program": candidate.run_program,
            "call": candidate.call,
            "review": grader.review,
            "grade": grader.grade,
            "read_tests": suite.read,
            "set_up": suite.set_up,
            "run_test": suite.run,
            "check_use": suite.check_use,
        }

    def answer(self, message: str) -> str:
        try:
            if message.startswith(FOR_THE_PEER):
                return self._as_candidate.answer(message)
            operation, arguments = decode(message)
            return encode({"result": self._operations[operation](**arguments)})
        except BaseException as error:
            return encode({"fault": fault_of(error).as_json()})
