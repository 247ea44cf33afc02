"""Only modules that are imported before the snapshot exist in the sandbox, so this imports all that can work."""

import contextlib
import importlib
import importlib.util
import os
import pkgutil
import sys

_LEFT_OUT = {
    *("antigravity", "this", "idlelib", "tkinter", "turtle", "turtledemo", "test", "ensurepip", "venv"),
    *("pydoc_data", "_pyrepl", "curses", "__main__", "__hello__", "__phello__", "sitecustomize"),
}
_WITH_SUBMODULES = (
    *("encodings", "collections", "json", "urllib", "html", "xml", "email", "unittest", "string", "re"),
    *("concurrent", "importlib", "pathlib", "rapidfuzz"),
)


def import_all() -> None:
    os.environ["RAPIDFUZZ_IMPLEMENTATION"] = "python"
    for name in sorted(sys.stdlib_module_names - _LEFT_OUT):
        _try_import(name)
    importlib.import_module("rapidfuzz")
    for package in _WITH_SUBMODULES:
        for module in pkgutil.walk_packages(sys.modules[package].__path__, f"{package}.", lambda _: None):
            if not module.name.endswith("__main__"):
                _try_import(module.name)
    os.environ.clear()
    sys.path.clear()


def _try_import(name: str) -> None:
    with contextlib.suppress(Exception):
        importlib.import_module(name)
