"""Finding this side's own copy of a class that the other side names. The name is never trusted."""

import numbers
import sys
import types
from typing import Any

from . import arrays
from .shapes import SHAPES

_SIMPLE = (bool, int, float, str, type(None))
_UNNAMED = {
    kind.__name__: kind
    for kind in (
        types.FunctionType,
        types.GeneratorType,
        type(None),
        types.BuiltinFunctionType,
    )
}
# Their exceptions skip a test, or end it as if it had passed.
_RUNNERS = ("unittest", "pytest", "_pytest", __name__.partition(".")[0])


def is_data(kind: type) -> bool:
    if issubclass(kind, tuple) and kind.__dictoffset__:  # It has fields beside its members.
        return False
    shapes = [*SHAPES.values(), *(shape for _, shape in arrays.shapes_in_use())]
    return kind in _SIMPLE or any(issubclass(kind, shape.type) for shape in shapes)


def own_class(module: str, name: str) -> Any:
    """From a module that is imported already, or else None."""
    found = vars(sys.modules[module]).get(name) if module in sys.modules else None
    if module == "builtins":
        found = _UNNAMED.get(name, found)
    is_usable = isinstance(found, type) and found.__module__.partition(".")[0] not in _RUNNERS
    return found if is_usable else None


def is_safe_to_share(kind: type) -> bool:
    """The other side's word is enough to use this class itself: it holds data, or is an exception."""
    return issubclass(kind, Exception | SystemExit) or (is_data(kind) and _is_a_library_s(kind))


def may_pass_for(kind: type) -> bool:
    """Real data never arrives as a stand-in, so one that claims such a class lies."""
    return not is_data(kind) and not issubclass(kind, numbers.Number | type)


def new_exception(name: str, base: Any) -> type:
    is_usable = isinstance(base, type) and issubclass(base, Exception)
    return type(name, (base if is_usable else Exception,), {"__str__": _own_words})


def rebuild_exception(kind: Any, arguments: tuple[Any, ...], fields: Any, text: str) -> BaseException:
    error: BaseException = kind.__new__(kind)
    error.args = arguments
    if kind.__module__ == "builtins":
        try:
            error = kind(*arguments)
        except TypeError:
            error.args = (text,)
    vars(error).update({name: value for name, value in fields if not hasattr(kind, name)}, _text=text)
    return error


def _own_words(error: BaseException) -> str:
    return str(vars(error).get("_text", BaseException.__str__(error)))


def _is_a_library_s(kind: type) -> bool:
    """And not a subclass from elsewhere, which may compare in its own way."""
    known = {getattr(shape.type, "__module__", None) for shape in SHAPES.values()}
    return kind.__module__ in known or kind.__module__.partition(".")[0] in ("numpy", "pandas")
