"""Stand-ins for the other side's objects and classes. What is done to one is done to the original."""

import inspect
from collections.abc import Callable, Iterator
from typing import Any

from .operations import FORWARDED, OPERATORS

_READABLE = ("__name__", "__qualname__", "__annotations__", "__dict__")
_TAKEN_SINGLY = 64  # items of an iterator, which stays lazy for that long


class Mirror(type):
    """The class of a remote class's stand-in."""

    _link: Any

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        return cls._link.request("call", cls, args, tuple(kwargs.items()))

    def __getattr__(cls, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return cls._link.request("getattr", cls, name)

    def __setattr__(cls, name: str, value: Any) -> None:
        cls._link.request("setattr", cls, name, value)

    def __getitem__(cls, key: Any) -> Any:
        return cls._link.request("__getitem__", cls, key)

    def __iter__(cls) -> Iterator[Any]:
        return _iterate(cls, cls._link)

    def __instancecheck__(cls, value: Any) -> bool:
        """A named tuple arrives as data, under its class's name."""
        return cls in type(value).__mro__ or type(value).__name__ == cls.__name__


class Remote:
    __slots__ = ()
    _link: Any
    _compares: bool  # Its class has an equality of its own.

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name not in _READABLE:
            raise AttributeError(name)
        self._link.check_method(self, name)
        return self._link.request("getattr", self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        self._link.request("setattr", self, name, value)

    def __delattr__(self, name: str) -> None:
        self._link.request("delattr", self, name)

    def __eq__(self, other: object) -> bool:
        return self is other or bool(self._link.are_equal(self, other))

    def __hash__(self) -> int:
        return hash(type(self)) if self._compares else id(self)

    def __copy__(self) -> Any:
        return self._link.request("copy", self)

    def __deepcopy__(self, memo: Any) -> Any:
        return self._link.request("deepcopy", self)


def mirror(link: Any, name: str, module: str, base: Any, specials: list[str], real: type | None) -> Mirror:
    """`real` is this side's own copy of a library's class, for which `isinstance` should hold."""
    members = {special: _METHODS[special] for special in specials if special in _METHODS}
    members |= {"_link": link, "__module__": module, "__slots__": (), "_compares": "__eq__" in specials}
    members["__doc__"] = property(lambda self: link.request("getattr", self, "__doc__"))
    if "__call__" in specials:
        members["__signature__"] = property(_signature)
        members["__code__"] = _call.__code__  # `inspect` and `mock` read its flags.
    if real:
        members["__class__"] = property(lambda _: real)
    return Mirror(name, (base or Remote,), members)


def _forward(name: str) -> Callable[..., Any]:
    return lambda self, *arguments: self._link.request(name, self, *arguments)


def _operator(name: str) -> Callable[..., Any]:
    def operate(self: Remote, other: Any) -> Any:
        self._link.check_operator(self, name, other)
        return self._link.request(name, self, other)

    return operate


def _call(self: Remote, *args: Any, **kwargs: Any) -> Any:
    return self._link.request("call", self, args, tuple(kwargs.items()))


def _iterate(remote: Any, link: Any) -> Iterator[Any]:
    iterator = link.request("iterate", remote)
    count = 0
    while taken := link.request("take", iterator, 1 if count < _TAKEN_SINGLY else count // 2):
        count += len(taken)
        yield from taken


def _contains(self: Any, item: Any) -> bool:
    if self._link.takes_operands(self):
        return bool(self._link.request("__contains__", self, item))
    return any(member == item for member in self)


def _leave(self: Remote, kind: Any, error: BaseException | None, _: Any) -> bool:
    """A context manager cannot hide an assertion that failed inside it."""
    if error and not isinstance(error, Exception):
        return False
    is_handled = self._link.request("__exit__", self, kind, error, None)
    return bool(is_handled) and not isinstance(error, AssertionError)


def _bind(self: Any, instance: Any, owner: Any = None) -> Any:
    return self if instance is None else lambda *args, **kwargs: self(instance, *args, **kwargs)


def _signature(self: Remote) -> inspect.Signature:
    parameters = self._link.request("signature", self)
    return inspect.Signature([inspect.Parameter(name, kind, **dict(rest)) for name, kind, rest in parameters])


_METHODS: dict[str, Any] = {
    **{name: _forward(name) for name in FORWARDED},
    **{name: _operator(name) for name in OPERATORS},
    "__call__": _call,
    "__iter__": lambda self: _iterate(self, self._link),
    "__contains__": _contains,
    "__exit__": _leave,
    "__get__": _bind,
}
SPECIALS = (*_METHODS, "__eq__")
