"""The fixtures that come with pytest and that published tests use."""

import collections
import contextlib
import io
import os
import pkgutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any

_ABSENT = object()
_Captured = collections.namedtuple("_Captured", ["out", "err"])


class MonkeyPatch:
    patched: list[tuple[Any, str]] = []  # The candidate's side is told of these.

    def __init__(self, stack: contextlib.ExitStack) -> None:
        self._stack = stack

    def setattr(self, target: Any, name: Any, value: Any = _ABSENT, raising: bool = True) -> None:
        if value is _ABSENT:
            value = name
            path, _, name = target.rpartition(".")
            target = pkgutil.resolve_name(path)
        self._stack.callback(setattr, target, name, getattr(target, name, None))
        setattr(target, name, value)
        self.patched.append((target, name))
        self._stack.callback(self.patched.pop)

    def setitem(self, mapping: Any, key: Any, value: Any) -> None:
        self.delitem(mapping, key)
        mapping[key] = value

    def delitem(self, mapping: Any, key: Any, raising: bool = True) -> None:
        if key in mapping:
            self._stack.callback(mapping.__setitem__, key, mapping.pop(key))
        else:
            self._stack.callback(mapping.pop, key, None)

    def setenv(self, name: str, value: Any) -> None:
        self.setitem(os.environ, name, str(value))

    def delenv(self, name: str, raising: bool = True) -> None:
        self.delitem(os.environ, name)

    def chdir(self, path: Any) -> None:
        self._stack.callback(os.chdir, Path.cwd())
        os.chdir(path)


class _Folder(type(Path())):  # type: ignore[misc]
    """The little of `py.path.local` that tests use."""

    def join(self, *parts: str) -> Any:
        return self.joinpath(*parts)

    def write(self, text: str) -> None:
        self.write_text(text)

    def read(self) -> Any:
        return self.read_text()

    def mkdir(self, name: str) -> Any:
        Path(self, name).mkdir()
        return self.join(name)

    @property
    def strpath(self) -> str:
        return str(self)


def monkeypatch() -> Iterator[MonkeyPatch]:
    with contextlib.ExitStack() as stack:
        yield MonkeyPatch(stack)


def capsys() -> Iterator[Any]:
    out = io.StringIO()
    err = io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        yield SimpleNamespace(readouterr=lambda: _Captured(_emptied(out), _emptied(err)))


def tmp_path() -> Path:
    return Path(tempfile.mkdtemp())


def tmpdir() -> Path:
    return _Folder(tempfile.mkdtemp())


def _emptied(stream: io.StringIO) -> str:
    text = stream.getvalue()
    stream.seek(0)
    stream.truncate()
    return text


USUAL: dict[str, Callable[..., Any]] = {
    "monkeypatch": monkeypatch,
    "capsys": capsys,
    "capfd": capsys,
    "tmp_path": tmp_path,
    "tmpdir": tmpdir,
}
