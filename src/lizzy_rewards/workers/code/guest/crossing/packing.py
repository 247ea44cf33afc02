"""Turning values into JSON and back. What is not data stays where it is, and crosses as a handle."""

import importlib
import types
from collections.abc import Mapping, Sequence, Set
from typing import Any

from ..faults import Fault
from . import arrays, classes
from .heap import PLAIN, Heap, pack_all, unpack_all
from .mirrors import SPECIALS, Mirror, mirror
from .records import Records
from .shapes import NAMED_TUPLE, SHAPES, Container, Value

_COMMON: dict[type, str] = {list: "list", dict: "dict", tuple: "tuple", set: "set"}
_NEVER_SHOWN = (types.FrameType, types.CodeType, types.TracebackType)  # They lead to the tests themselves.
_COPIED_AS = ((Mapping, dict), (Sequence, list), (Set, set))


class Packer:
    def __init__(self, step: int) -> None:
        self.records = Records()
        self._heap = Heap(step)
        self._own: list[Any] = []  # what the other side has handles to
        self._own_numbers: dict[int, int] = {}
        self._shown: set[type] = set()  # classes that were sent for their own sake
        self._new_classes: list[Any] = []
        self._theirs: dict[int, Any] = {}
        self._their_numbers: dict[int, int] = {}

    def is_a_record(self, kind: type) -> bool:
        return kind.__name__ in self.records.classes

    def expect_record(self, name: str) -> None:
        """Hears the name of a record's class before one is built."""

    def class_named(self, module: str, name: str) -> Any:
        return classes.own_class(module, name)

    def module_named(self, name: str) -> Any:
        return importlib.import_module(name)

    def write(self, body: tuple[Any, ...]) -> list[Any]:
        packed = pack_all(body, self._pack)
        changes = self._heap.changes(self._pack)
        new_classes = self._new_classes
        self._new_classes = []
        return [new_classes, changes, packed]

    def read(self, message: list[Any]) -> list[Any]:
        new_classes, changes, packed = message
        for described in new_classes:
            self._meet_class(*described)
        for _, name, header in changes[0]:
            if name == "record":
                self.expect_record(*header)
        self._heap.apply(changes, self._shape_named, self._unpack)
        body = unpack_all(packed, self._unpack)
        self._heap.forget(changes[2])
        return body

    def _pack(self, value: Any) -> Any:
        kind = type(value)
        if kind in PLAIN:
            return value
        if kind in _COMMON:
            return self._pack_data(value, _COMMON[kind], SHAPES[_COMMON[kind]])
        if id(value) in self._their_numbers:
            return ["yours", self._their_numbers[id(value)]]
        if issubclass(kind, type):
            self._shown.add(value)
            return ["class", self._pack_class(value)]
        if issubclass(kind, BaseException):
            return self._pack_exception(value)
        if self.is_a_record(kind) and not classes.is_data(kind):
            return self._pack_data(value, "record", self.records.shape)
        return self._pack_as_data(value) or self._pack_other(value)

    def _pack_as_data(self, value: Any) -> Any:
        kind = type(value)
        if issubclass(kind, tuple) and hasattr(kind, "_fields"):
            return self._pack_data(value, "namedtuple", NAMED_TUPLE)
        if issubclass(kind, tuple) and getattr(value, "__dict__", None):  # as a chart's bars
            return None
        for name, shape in (*arrays.shapes_in_use(), *SHAPES.items()):
            if issubclass(kind, shape.type):
                return None if self._has_own_methods(kind, shape) else self._pack_data(value, name, shape)
        if issubclass(kind, int | float | str):
            return ["plain", value]
        for abstract, concrete in _COPIED_AS:
            if issubclass(kind, abstract) and kind not in self._shown:
                return self._pack(concrete(value))
        return None

    def _has_own_methods(self, kind: type, shape: Value | Container) -> bool:
        """As a `Stack(list)` that the tests asked for by name."""
        return isinstance(shape, Container) and kind in self._shown and not classes.is_safe_to_share(kind)

    def _pack_data(self, value: Any, name: str, shape: Value | Container) -> list[Any]:
        if isinstance(shape, Container):
            return ["shared", self._heap.number_of(value, name, shape)]
        return ["value", name, pack_all(shape.members(value), self._pack)]

    def _pack_other(self, value: Any) -> list[Any]:
        if value is NotImplemented:
            return ["not_implemented"]
        if isinstance(value, types.ModuleType):
            return ["module", value.__name__]
        if isinstance(value, types.CoroutineType):
            return ["coroutine", self._pack(lambda: importlib.import_module("asyncio").run(value))]
        if isinstance(value, _NEVER_SHOWN):
            raise Fault(f"a {type(value).__name__} cannot pass between the code and its tests")
        return ["object", self._pack_class(type(value)), self._number_of(value)]

    def _pack_exception(self, error: BaseException) -> list[Any]:
        # An OSError keeps its file's name apart from its arguments.
        arguments = error.__reduce__()[1] if isinstance(error, OSError) else error.args
        fields = tuple(item for item in vars(error).items() if item[0][0] != "_")
        return ["error", self._pack_class(type(error)), self._pack((arguments, fields, str(error)))]

    def _pack_class(self, kind: type) -> list[Any]:
        if id(kind) in self._their_numbers:
            return ["yours", self._their_numbers[id(kind)]]
        if id(kind) not in self._own_numbers:
            has_base = kind.__base__ not in (None, object, BaseException)
            base = self._pack_class(kind.__base__) if kind.__base__ and has_base else None
            specials = [name for name in SPECIALS if _has_special(kind, name)]
            is_error = issubclass(kind, BaseException)
            self._new_classes.append(
                [self._number_of(kind), kind.__name__, str(kind.__module__), base, specials, is_error]
            )
        return ["mine", self._own_numbers[id(kind)]]

    def _number_of(self, value: Any) -> int:
        if id(value) not in self._own_numbers:
            self._own_numbers[id(value)] = len(self._own)
            self._own.append(value)
        return self._own_numbers[id(value)]

    def _unpack(self, packed: Any) -> Any:
        match packed:
            case ["shared", number]:
                return self._heap.get(number)
            case ["value", name, members]:
                return self._shape_named(name).build(*unpack_all(members, self._unpack))
            case ["yours", number]:
                return self._own_value(number)
            case ["class", kind]:
                return self._class_of(kind)
            case ["object", kind, number]:
                return self._handle(self._class_of(kind), number)
            case ["error", kind, parts]:
                return classes.rebuild_exception(self._error_class(kind), *self._unpack(parts))
            case ["plain", int() | float() | str() as value]:
                return value
            case ["module", name]:
                return self.module_named(name)
            case ["coroutine", run]:
                return _awaited(self._unpack(run))
            case ["not_implemented"]:
                return NotImplemented
            case None | int() | float() | str():
                return packed
        raise ValueError("unknown form")

    def _shape_named(self, name: str) -> Any:
        shape = {"record": self.records.shape, "namedtuple": NAMED_TUPLE}.get(name) or SHAPES.get(name)
        return shape or arrays.shape_named(name)

    def _own_value(self, number: int) -> Any:
        return self._own[number]

    def _class_of(self, packed: list[Any]) -> Any:
        owner, number = packed
        return self._own_value(number) if owner == "yours" else self._theirs[number]

    def _error_class(self, packed: list[Any]) -> Any:
        owner, number = packed
        kind = self._own[number] if owner == "yours" else self._theirs[number]
        return kind if issubclass(kind, Exception | SystemExit) else RuntimeError

    def _meet_class(
        self, number: int, name: str, module: str, base: Any, specials: list[str], is_error: bool
    ) -> None:
        own = self.class_named(module, name)
        if own and classes.is_safe_to_share(own):
            self._theirs[number] = own
        elif is_error:
            self._keep(number, classes.new_exception(name, base and self._error_class(base)))
        else:
            parent = self._theirs.get(base[1]) if base and base[0] == "mine" else None
            parent = parent if isinstance(parent, Mirror) else None
            real = own if own and classes.may_pass_for(own) else None
            self._keep(number, mirror(self, name, module, parent, specials, real))

    def _handle(self, kind: Any, number: int) -> Any:
        if not issubclass(type(kind), Mirror):
            raise ValueError("data cannot be a handle")
        if number not in self._theirs:
            self._keep(number, object.__new__(kind))
        return self._theirs[number]

    def _keep(self, number: int, stand_in: Any) -> None:
        if number in self._theirs:
            raise ValueError("a handle is taken")
        self._theirs[number] = stand_in
        self._their_numbers[id(stand_in)] = number


def _has_special(kind: type, name: str) -> bool:
    owner = next((base for base in kind.__mro__ if name in vars(base)), None)
    if owner is object:
        return name in ("__str__", "__repr__", "__format__")
    return owner is not None and vars(owner)[name] is not None


async def _awaited(run: Any) -> Any:
    return run()
