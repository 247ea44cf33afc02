"""The names that contest code uses without importing them."""

import builtins
import importlib
from typing import Any

# Where two have a name in common, the later one's stands.
_EVERYTHING_FROM = (
    *("typing", "string", "operator", "functools", "itertools"),
    *("math", "bisect", "heapq", "collections"),
)
_MODULES = (*_EVERYTHING_FROM, "copy", "datetime", "io", "json", "os", "random", "re", "sys")


class ListNode:
    def __init__(self, val: Any = 0, next: Any = None) -> None:
        self.val = val
        self.next = next


class TreeNode:
    def __init__(self, val: Any = 0, left: Any = None, right: Any = None) -> None:
        self.val = val
        self.left = left
        self.right = right


def exported_by(name: str) -> dict[str, Any]:
    module = importlib.import_module(name)
    names = getattr(module, "__all__", dir(module))
    return {name: vars(module)[name] for name in names if name[0] != "_" and name in vars(module)}


def contest_names() -> dict[str, Any]:
    """A built-in keeps its meaning, so `pow` still takes a modulus."""
    names: dict[str, Any] = {"ListNode": ListNode, "TreeNode": TreeNode}
    for name in _EVERYTHING_FROM:
        names |= exported_by(name)
    names |= {name: importlib.import_module(name) for name in _MODULES}
    names["deepcopy"] = names["copy"].deepcopy
    return {name: value for name, value in names.items() if name not in vars(builtins)}
