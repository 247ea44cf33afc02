"""Tests use names that they do not define. This tells which of them are the candidate's."""

import builtins
import contextlib
import importlib
import math
import re
import sys
from typing import Any

from ..candidate import MODULE
from ..contest import exported_by
from .sources import Source

_ALIASES = {"np": "numpy", "pd": "pandas", "plt": "matplotlib.pyplot", "sns": "seaborn"}
_PACKAGES = {"numpy", "pandas", "pytest", "scipy", "matplotlib"}
# The candidate must not supply what an answer is compared with.
_USUAL = {
    **{name: value for name, value in exported_by("typing").items() if name[0].isupper()},
    **exported_by("collections"),
    **{name: getattr(math, name) for name in ("inf", "nan", "pi", "isclose", "isnan", "isinf")},
    "deepcopy": importlib.import_module("copy").deepcopy,
}
_CALLED_FIRST = re.compile(r"(?:\bassert|\s=)[\s(]*(\w+)\(")
_IMPORTED = re.compile(r"^import (\w+)\s*$", re.M)
_DEFINES_A_HELPER = re.compile(r"^def (?!test)", re.M)


def usual_value(name: str, text: str) -> Any:
    """The module or the helper that tests mean by this name, or None."""
    module = _ALIASES.get(name, name)
    if module not in sys.stdlib_module_names and module not in _PACKAGES and name not in _ALIASES:
        return _USUAL.get(name)
    members = re.findall(rf"(?<![\w.]){name}\.(\w+)", text)
    if not members or re.search(rf"(?<![\w.]){name}\(", text):
        return None
    imported = importlib.import_module(module)
    return imported if hasattr(imported, members[0]) or hasattr(imported, "__path__") else None


def import_submodules(text: str) -> None:
    """Tests that import only a package may use a part of it that the candidate has loaded."""
    packages = {name for name in _IMPORTED.findall(text) if name not in sys.stdlib_module_names}
    for package in packages - {"pytest", MODULE}:
        for member in set(re.findall(rf"(?<![\w.]){package}\.([a-z]\w*)\.", text)):
            with contextlib.suppress(ImportError):
                importlib.import_module(f"{package}.{member}")


def free_names(sources: list[Source]) -> set[str]:
    used = {name for source in sources for name in source.used if not name.startswith("__")}
    return used.difference(*(source.bound for source in sources))


def sort_out(free: set[str], text: str, has_entry_points: bool) -> tuple[dict[str, Any], list[str]]:
    """The usual helpers by name, and the names that are left for the candidate."""
    usual = {name: usual_value(name, text) for name in free if name not in vars(builtins)}
    wanted = sorted(name for name, value in usual.items() if value is None)
    if not (wanted or has_entry_points or _DEFINES_A_HELPER.search(text)):
        # The task is to write a `sum` or a `Counter` of one's own.
        wanted = [name for name in _CALLED_FIRST.findall(text) if name in free][:1]
    return {name: value for name, value in usual.items() if name not in wanted}, wanted
