"""Code that does no work, with which an audit tries the tests."""

from contextlib import suppress
from typing import Any

from lizzy_rewards.scoring.verifiers.base import UnusableReference
from lizzy_rewards.scoring.verifiers.checks.code_tests.forms import Programs
from lizzy_rewards.scoring.verifiers.checks.code_tests.references import read_tests

_SOLUTION = (
    "class Solution:\n    def __getattr__(self, name):\n        return lambda *args, **kwargs: {value}"
)


def constant_code(reference: Any, value: str) -> str:
    """Code that gives the same value whatever the reference's tests ask."""
    with suppress(UnusableReference):
        tests = read_tests(reference)
        if not isinstance(tests, Programs):
            return "\n".join(_constant(name, value) for name in tests.names())
    return f"print({value})"


def _constant(name: str, value: str) -> str:
    if name == "Solution":
        return _SOLUTION.format(value=value)
    return f"def {name}(*args, **kwargs):\n    return {value}"
