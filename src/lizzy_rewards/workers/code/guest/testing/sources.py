"""What can be told from the tests' source before it runs. Compiled code is read, since that is much quicker."""

import ast
import dis
import re
import symtable
import warnings
from collections.abc import Iterator
from types import CodeType
from typing import Any

from ..candidate import all_code
from ..faults import TESTS_FILE, Fault, fault_of

ON_FAILURE = "__assertion_failed__"

_RAISE = dis.opmap["RAISE_VARARGS"]
_ASSERTING_NAME = re.compile(r"assert|fail|raises$|exit$")


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        with warnings.catch_warnings(record=True) as warned:
            try:
                tree: Any = _with_watched_assertions(text) if "except" in text else text
                self.code: CodeType = compile(tree, TESTS_FILE, "exec", dont_inherit=True)
                table = symtable.symtable(text, TESTS_FILE, "exec")
            except (SyntaxError, ValueError) as error:
                raise Fault(str(fault_of(error, TESTS_FILE)), "broken") from None
        if any("assertion is always true" in str(warning.message) for warning in warned):
            raise Fault("an assertion in parentheses is always true", "broken")
        self.bound = {one.get_name() for one in table.get_symbols() if one.is_assigned() or one.is_imported()}
        self.used = set(_global_names(table))
        self.asserts = any(map(_asserts, all_code(self.code)))
        self.asserts_at_once = _asserts(self.code)

    def calls(self, name: str) -> bool:
        return bool(re.search(rf"(?<![\w.])(?<!def ){name}\s*\(", self.text))

    def line(self, number: int | None) -> str:
        lines = self.text.split("\n")
        return lines[number - 1].strip() if number and number <= len(lines) else ""


def _global_names(table: symtable.SymbolTable) -> Iterator[str]:
    is_top = table.get_name() == "top"
    for symbol in table.get_symbols():
        if symbol.is_referenced() and (is_top or symbol.is_global()):
            yield symbol.get_name()
    for child in table.get_children():
        yield from _global_names(child)


def _asserts(code: CodeType) -> bool:
    """An `assert` compiles to a `raise`."""
    return _RAISE in code.co_code[::2] or any(map(_ASSERTING_NAME.match, code.co_names))


def _with_watched_assertions(text: str) -> ast.Module:
    """An assertion that fails inside `try` is reported, unless a handler goes on to check something else."""
    tree = ast.parse(text, TESTS_FILE)
    for block in ast.walk(tree):
        if isinstance(block, ast.Try) and not _holds(block.handlers, ast.Assert):
            for assertion in _holds(block.body, ast.Assert):
                report = ast.Name(ON_FAILURE, ast.Load())
                message = ast.Call(report, [assertion.msg or ast.Constant("")], [])
                assertion.msg = ast.copy_location(message, assertion)
    return ast.fix_missing_locations(tree)


def _holds(statements: list[Any], kind: type) -> list[Any]:
    return [node for statement in statements for node in ast.walk(statement) if isinstance(node, kind)]
