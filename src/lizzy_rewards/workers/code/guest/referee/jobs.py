"""A job is one item's work as JSON, and so is its outcome. Every runtime takes the same jobs."""

from typing import Any

from ..faults import Fault
from .session import Limits, Machine, Overran, Session
from .tests import Calls, Programs, Runner, Suite

_RUNNERS: dict[str, type[Runner]] = {"programs": Programs, "calls": Calls, "suite": Suite}
_MOST_PROBLEMS = 20


def run_job(machine: Machine, limits: Limits, job: dict[str, Any]) -> dict[str, Any]:
    """A `fault` in the outcome ended the whole job."""
    limits = limits._replace(test_s=job.get("cpu_s") or limits.test_s)
    session = Session(machine, limits)
    try:
        if job["kind"] in _RUNNERS:
            return _tally(_RUNNERS[job["kind"]](session, job), job["goes_on"])
        grader = machine.start()
        return {"result": session.ask_candidate(grader, job["kind"], limits.test_s, **job["arguments"])}
    except Fault as fault:
        return {"fault": fault.as_json()}
    finally:
        machine.clear()


def _tally(runner: Runner, goes_on: bool) -> dict[str, Any]:
    passed = 0
    problems = []
    for index, fault in enumerate(runner.run()):
        if fault is None:
            passed += 1
            continue
        if fault.kind != "failed":
            raise fault
        problems.append([index, str(fault)])
        if not goes_on or isinstance(fault, Overran):
            break
    if not runner.total:
        raise Fault("every test skips itself", "broken")
    return {"passed": passed, "total": runner.total, "problems": problems[:_MOST_PROBLEMS]}
