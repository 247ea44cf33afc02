"""Running a user's `grade(sample, item)`."""

import ast
import sys
from collections.abc import Iterator
from typing import Any

from .candidate import MODULE, new_module
from .faults import CANDIDATE_FILE, Fault, fault_of

_LONGEST_EXPLANATION = 20_000


def review(source: str) -> list[str]:
    """Returns what is wrong with the imports for which the source has a substitute."""
    replaced = list(_try_imports(ast.parse(source, CANDIDATE_FILE)))
    _load(source)
    return replaced


def grade(source: str, sample: Any, item: Any) -> dict[str, Any]:
    # A grader that hides a missing module would give every answer its fallback score.
    if "except" in source or "suppress" in source:
        list(_try_imports(ast.parse(source, CANDIDATE_FILE)))
    function = _load(source)
    lines = _watch_returns(function)
    result = function(sample, item)
    if not isinstance(result, dict):
        result = {"score": result}
    explanation = result.get("explanation")
    return {
        "score": _number(result["score"]),
        "explanation": explanation and str(explanation)[:_LONGEST_EXPLANATION],
        "line": lines[-1] if lines else None,
    }


def _load(source: str) -> Any:
    names = new_module(MODULE)
    exec(compile(source, CANDIDATE_FILE, "exec", dont_inherit=True), names)
    if not callable(names.get("grade")):
        raise Fault("it defines no function grade(sample, item)")
    return names["grade"]


def _try_imports(node: ast.AST) -> Iterator[str]:
    """Raises for a missing module, unless a handler imports another in its place."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        exec(compile(ast.Module([node], []), CANDIDATE_FILE, "exec"), {})
    elif isinstance(node, ast.Try):
        try:
            yield from _try_each(node.body + node.orelse)
        except ImportError as error:
            if not any(map(_imports, node.handlers)):
                raise
            yield str(fault_of(error))
            yield from _try_each(node.handlers)
        yield from _try_each(node.finalbody)
    elif not isinstance(node, ast.expr):
        yield from _try_each(list(ast.iter_child_nodes(node)))


def _try_each(nodes: list[Any]) -> Iterator[str]:
    for node in nodes:
        yield from _try_imports(node)


def _imports(handler: ast.ExceptHandler) -> bool:
    """Whether it begins with an import and goes on, and so does not just report the failure."""
    gives_up = any(isinstance(node, ast.Return) for node in ast.walk(handler))
    return isinstance(handler.body[0], ast.Import | ast.ImportFrom) and not gives_up


def _watch_returns(function: Any) -> list[int]:
    """The lines at which it returns. Python has the means from 3.12."""
    lines: list[int] = []
    monitoring = getattr(sys, "monitoring", None)
    if monitoring and hasattr(function, "__code__"):
        returning = monitoring.events.PY_RETURN
        monitoring.use_tool_id(0, "grade")
        monitoring.register_callback(0, returning, lambda *_: lines.append(sys._getframe(1).f_lineno))
        monitoring.set_local_events(0, function.__code__, returning)
    return lines


def _number(value: Any) -> float | None:
    if value is not None and not hasattr(value, "__float__"):
        raise TypeError(f"grade() returned a {type(value).__name__}, and not a number")
    return None if value is None else float(value)
