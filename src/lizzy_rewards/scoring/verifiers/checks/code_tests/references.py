"""Reading tests as code sets publish them."""

import re
import textwrap
from typing import Annotated, Any, TypeVar

from pydantic import ConfigDict, Field

from lizzy_rewards.core import strict_json
from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.scoring.verifiers.base import UnusableReference
from lizzy_rewards.scoring.verifiers.checks.code_tests.forms import Calls, Programs, Suite, Tests
from lizzy_rewards.validation import Input, parse

T = TypeVar("T", bound=Input)

_MOST_TESTS = 1000
_NAME = r"[^\W\d]\w*"
_SHAPES = (
    "must be tests: a list of assert lines, a source of unittest or pytest cases, {test, entry_point}, "
    "{test_list}, {inputs, outputs}, [{input, output}] or {entry_points, tests}"
)
_ASSERTS = re.compile(r"(?:^|[;:])[ \t]*+(?:assert\b|self\.assert|with .*raises\()|\.assert\w*+\(", re.M)
_CHECK = re.compile(r"^def check\((\w+)\):[ \t]*\n", re.M)
_METHOD = re.compile(rf"^[ \t]*+def (?!_)({_NAME})", re.M)

Name = Annotated[str, Field(pattern=f"^{_NAME}$")]
Several = Annotated[list[Any], Field(min_length=1, max_length=_MOST_TESTS)]
Lines = Annotated[list[str], Field(min_length=1, max_length=_MOST_TESTS)]


class _Published(Input):
    """A row of a set has other fields too."""

    model_config = ConfigDict(extra="ignore")


class _Own(Input):
    entry_points: list[Name] = Field(min_length=1)
    tests: Lines
    setup: str = ""


class _AssertLines(_Published):
    test_list: Lines
    test_setup_code: str = ""
    test_imports: list[str] = []


class _Source(_Published):
    test: str
    entry_point: Annotated[str, Field(pattern=rf"^{_NAME}(\(\)\.{_NAME})?$")] | None = None
    prompt: str = ""


class _Pairs(_Published):
    inputs: Several
    outputs: Several
    fn_name: Name | None = None


class _Case(_Published):
    input: Any
    output: Any
    testtype: str = "stdin"
    metadata: dict[str, Any] = {}


class _Cases(_Published):
    tests: Annotated[list[_Case], Field(min_length=1, max_length=_MOST_TESTS)]
    starter_code: str = ""


def read_tests(value: Any) -> Tests:
    value = _unwrapped(value)
    if isinstance(value, str) and _ASSERTS.search(value):
        value = {"test": value}
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        value = {"tests": value}
    elif isinstance(value, list) and any(isinstance(line, str) and _ASSERTS.search(line) for line in value):
        value = {"test_list": value}
    if not isinstance(value, dict):
        raise UnusableReference(_SHAPES)
    # A table that mixes sets gives every row every column.
    given = {name: one for name, one in value.items() if one not in (None, "", [])}
    if "entry_points" in given:
        own = _parsed(_Own, given)
        return Suite(own.setup, own.tests, own.entry_points, is_strict=True)
    if "test_list" in given:
        lines = _parsed(_AssertLines, given | {"test_list": _unwrapped(given["test_list"])})
        return Suite(
            "\n".join([*lines.test_imports, lines.test_setup_code]), list(map(_dedented, lines.test_list))
        )
    if "test" in given:
        return _from_source(_parsed(_Source, given))
    if "inputs" in given:
        return _from_pairs(_parsed(_Pairs, given))
    if "tests" in given:
        return _from_cases(_parsed(_Cases, given | {"tests": _unwrapped(given["tests"])}))
    raise UnusableReference(_SHAPES)


def _unwrapped(value: Any) -> Any:
    return strict_json.loads_or_text(value) if isinstance(value, str) else value


def _parsed(model: type[T], given: dict[str, Any]) -> T:
    try:
        return parse(model, given)
    except InvalidInput as error:
        raise UnusableReference(f"holds no usable tests. {error.message.removesuffix('.')}") from None


def _dedented(source: str) -> str:
    return textwrap.dedent(source) if source[:1].isspace() else source


def _from_source(given: _Source) -> Suite:
    source = given.test.replace("\r\n", "\n")
    if given.entry_point is None:
        return Suite(source)
    names = [given.entry_point.partition("(")[0]]
    check = _CHECK.search(source)
    if check is None or re.search(r"^check\(", source, re.M):
        return Suite(source, [], names, _helpers(given.prompt))
    body = [line for line in source[check.end() :].split("\n") if line.strip()[:1] not in ("", "#")]
    if len(body) > _MOST_TESTS or not body or not all(line.startswith("    assert ") for line in body):
        return Suite(source, [f"check({given.entry_point})"], names, _helpers(given.prompt))
    # Each assertion is a test of its own, with its own time and its share of partial credit.
    setup = f"{source[: check.start()]}\n{check[1]} = {given.entry_point}"
    tests = [line.strip() for line in body if not re.match(r"\s*assert True\s*(,|$)", line)]
    return Suite(setup, tests, names, _helpers(given.prompt))


def _helpers(prompt: str) -> str:
    """Some sets keep the task's wording under this name, and not code."""
    try:
        compile(prompt, "<prompt>", "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return ""
    return prompt


def _from_pairs(given: _Pairs) -> Tests:
    if len(given.inputs) != len(given.outputs):
        raise UnusableReference("needs one output for each input")
    if given.fn_name is None:
        return Programs(list(map(_text, given.inputs)), list(map(_text, given.outputs)))
    if all(isinstance(one, str) for one in given.inputs):
        return _from_json_lines(given.fn_name, given.inputs, given.outputs)
    if not all(isinstance(one, list) for one in given.inputs):
        raise UnusableReference("needs a list of arguments as each input")
    # APPS wraps the results of some problems in lists of one, and then it wraps all of them.
    may_be_wrapped = all(isinstance(one, list) and len(one) == 1 for one in given.outputs)
    accepted = [[one, *one] if may_be_wrapped else [one] for one in given.outputs]
    return Calls(given.fn_name, given.inputs, accepted)


def _from_cases(given: _Cases) -> Tests:
    inputs = [case.input for case in given.tests]
    outputs = [case.output for case in given.tests]
    if given.tests[0].testtype != "functional":
        return Programs(list(map(_text, inputs)), list(map(_text, outputs)))
    named = _METHOD.findall(given.starter_code.rpartition("class Solution")[2])
    name = named[0] if named else given.tests[0].metadata.get("func_name")
    return _from_json_lines(name if isinstance(name, str) else None, inputs, outputs)


def _from_json_lines(name: str | None, inputs: list[Any], outputs: list[Any]) -> Calls:
    try:
        arguments = [list(map(strict_json.loads, _text(one).strip().split("\n"))) for one in inputs]
        results = [strict_json.loads(one) if isinstance(one, str) else one for one in outputs]
    except strict_json.NotJson:
        raise UnusableReference(
            "needs one JSON value on each line of a function's input and output"
        ) from None
    return Calls(name, arguments, [[one] for one in results])


def _text(value: Any) -> str:
    """TACO has some as a list of lines."""
    lines = value if isinstance(value, list) else [value]
    if not all(isinstance(line, str | int | float) for line in lines):
        raise UnusableReference("needs text as each input and output, or else 'fn_name'")
    return "\n".join(map(str, lines)).replace("\r\n", "\n")
