"""Code that knows the examples in a prompt and nothing else. Tests that it passes can be passed without work."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from lizzy_rewards.scoring.verifiers.base import UnusableReference
from lizzy_rewards.scoring.verifiers.checks.code_tests.forms import Programs
from lizzy_rewards.scoring.verifiers.checks.code_tests.references import read_tests

_LONGEST_PROMPT = 20_000
_LONGEST_LITERAL = 400
_MOST_EXAMPLES = 20
_GIVES = re.compile(r"[ \t`#]*(?:={1,2}>?|-{1,2}>|→|➞|(?:should )?returns?|is\b|\n)[\s`]*")
_LITERAL_END = re.compile(r"[\])}'\"]|\w\b")
_NOT_A_LITERAL = (SyntaxError, ValueError, TypeError, MemoryError, RecursionError)


def example_code(reference: Any, prompt: str) -> str | None:
    """None if the reference holds no tests, or the prompt shows no example."""
    try:
        tests = read_tests(reference)
    except UnusableReference:
        return None
    prompt = prompt[:_LONGEST_PROMPT]
    if isinstance(tests, Programs):
        return _program(tests, prompt)
    examples = {name: list(_calls_shown(name, prompt)) for name in tests.names()}
    if not any(examples.values()):
        return None
    return "\n".join(
        f"def {name}(*given):\n    return next((value for shown, value in {pairs!r} if shown == given), None)"
        for name, pairs in examples.items()
    )


def _program(tests: Programs, prompt: str) -> str | None:
    def spaced(text: str) -> str:
        return f" {' '.join(text.split())} "

    words = spaced(prompt)
    pairs = zip(tests.inputs, tests.outputs, strict=True)
    shown = {
        spaced(given): wanted for given, wanted in pairs if spaced(given) in words and spaced(wanted) in words
    }
    return f"print({shown!r}.get(' ' + ' '.join(open(0).read().split()) + ' '))" if shown else None


def _calls_shown(name: str, prompt: str) -> Iterator[tuple[Any, Any]]:
    """The arguments and the result of each, as in `f(1, 2) == 3` or a doctest."""
    for call in list(re.finditer(rf"\b{name}\(", prompt))[:_MOST_EXAMPLES]:
        rest = prompt[call.end() :][:_LONGEST_LITERAL]
        for closing in re.finditer(r"\)", rest):
            gives = _GIVES.match(rest, closing.end())
            if gives:
                with suppress(*_NOT_A_LITERAL):
                    arguments = tuple(ast.literal_eval(f"[{rest[: closing.start()]}]"))
                    yield arguments, _leading_literal(rest[gives.end() :].partition("\n")[0])
                    break


def _leading_literal(text: str) -> Any:
    for end in reversed([found.end() for found in _LITERAL_END.finditer(text)]):
        with suppress(*_NOT_A_LITERAL):
            return ast.literal_eval(text[:end])
    raise ValueError(text)
