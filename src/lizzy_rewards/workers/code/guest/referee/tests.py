"""Running each form of tests. A runner yields, for each test, its fault, or None for a pass."""

from collections.abc import Iterator
from typing import Any

from ..faults import Fault
from .outputs import prints_the_same, returns_the_same, shown
from .session import Channel, Session, Stopped


class Runner:
    total = 0  # less those that skip themselves

    def __init__(self, session: Session, job: dict[str, Any]) -> None:
        self._session = session
        self._limits = session.limits
        self._job = job

    def run(self) -> Iterator[Fault | None]:
        raise NotImplementedError


class Programs(Runner):
    def run(self) -> Iterator[Fault | None]:
        self.total = len(self._job["inputs"])
        for given, wanted in zip(self._job["inputs"], self._job["outputs"], strict=True):
            yield self._run_one(given, wanted)

    def _run_one(self, given: str, wanted: str) -> Fault | None:
        try:
            program = self._session.machine.start(given)
            self._session.ask_candidate(
                program, "run_program", self._limits.test_s, source=self._job["source"]
            )
            printed = program.printed()
        except Fault as fault:
            return fault
        finally:
            self._session.machine.clear()
        if prints_the_same(printed, wanted, self._job["float_tol"]):
            return None
        return Fault(f"for {shown(given)} it printed {shown(printed)}, not {shown(wanted)}")


class Calls(Runner):
    """The expected values stay with the referee."""

    def run(self) -> Iterator[Fault | None]:
        self.total = len(self._job["inputs"])
        candidate = None
        for arguments, accepted in zip(self._job["inputs"], self._job["outputs"], strict=True):
            candidate = candidate or self._load()
            try:
                yield self._run_one(candidate, arguments, accepted)
            except Stopped as fault:
                self._session.machine.clear()
                candidate = None
                yield fault
            except Fault as fault:
                yield fault

    def _load(self) -> Channel:
        candidate = self._session.machine.start()
        self._session.ask_candidate(candidate, "load", self._limits.setup_s, source=self._job["source"])
        return candidate

    def _run_one(self, candidate: Channel, arguments: list[Any], accepted: list[Any]) -> Fault | None:
        value = self._session.ask_candidate(
            candidate, "call", self._limits.test_s, name=self._job["name"], arguments=arguments
        )
        if any(returns_the_same(value, wanted, self._job["float_tol"]) for wanted in accepted):
            return None
        return Fault(f"for {shown(arguments)} it returned {shown(value)}, not {shown(accepted[-1])}")


class Suite(Runner):
    """The tests run in one interpreter, and the candidate in another."""

    def run(self) -> Iterator[Fault | None]:
        count = self.total = self._set_up()
        is_stopped = has_failed = False
        for index in range(count):
            if is_stopped:
                self._session.machine.clear()
                self._set_up()
                is_stopped = False
            try:
                if self._ask_tests("run_test", self._limits.test_s, index=index):
                    yield None
                else:
                    self.total -= 1
            except Fault as fault:
                is_stopped = isinstance(fault, Stopped)
                has_failed = True
                yield fault
        if not has_failed:
            self._ask_tests("check_use", self._limits.setup_s)

    def _set_up(self) -> int:
        session = self._session
        self._tests = session.machine.start()
        self._candidate = session.machine.start()
        suite = self._job["suite"]
        session.ask(self._tests, "read_tests", self._limits.setup_s, **suite)
        # Tests run even without a candidate, so that broken ones are found whatever it is.
        self._load_fault: Fault | None = None
        try:
            source = self._job["source"]
            session.ask_candidate(
                self._candidate, "load", self._limits.setup_s, source=source, prompt=suite["prompt"]
            )
        except Stopped:
            raise
        except Fault as fault:
            self._load_fault = fault
        return int(self._ask_tests("set_up", self._limits.setup_s, has_candidate=not self._load_fault))

    def _ask_tests(self, operation: str, limit_s: float, **given: Any) -> Any:
        try:
            return self._session.ask(self._tests, operation, limit_s, self._candidate, **given)
        except Fault as fault:
            if self._load_fault and fault.kind == "failed":
                raise self._load_fault from None
            raise
