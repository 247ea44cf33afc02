"""The containers that both sides hold. Each message carries what changed in them, so they act as shared.

A list that is sorted in place, or returned twice, is then the same list on the other side too.
"""

import sys
from collections.abc import Callable
from typing import Any

from .shapes import Container

PLAIN = {type(None), bool, int, float, str}


class _Entry:
    __slots__ = ("members", "shape", "value")

    def __init__(self, value: Any, shape: Container) -> None:
        self.value = value
        self.shape = shape
        self.members: list[Any] | None = None  # as they were last sent or received

    def holders(self) -> int:
        return sys.getrefcount(self.value)


_UNHELD = _Entry([], Container(list, iter, print)).holders()


class Heap:
    def __init__(self, step: int) -> None:
        """One side numbers its containers upwards, and the other downwards."""
        self._step = step
        self._last = 0
        self._entries: dict[int, _Entry] = {}
        self._numbers: dict[int, int] = {}  # by `id`
        self._new: list[Any] = []
        self._due: list[int] = []

    def number_of(self, value: Any, name: str, shape: Container) -> int:
        if id(value) not in self._numbers:
            self._last += self._step
            self._add(self._last, value, shape)
            self._new.append([self._last, name, shape.header(value)])
            self._due.append(self._last)
        return self._numbers[id(value)]

    def get(self, number: int) -> Any:
        return self._entries[number].value

    def changes(self, pack: Callable[[Any], Any]) -> list[Any]:
        """The containers that are new, the members of those that changed, and those that this side let go."""
        changed = []
        self._due = list(self._entries)
        for number in self._due:  # Packing adds to it, so a long chain needs no recursion.
            entry = self._entries[number]
            members = pack_all(entry.shape.members(entry.value), pack)
            if members != entry.members:
                entry.members = members
                changed.append([number, members])
        new = self._new
        self._new = []
        return [new, changed, self._drop_unheld()]

    def apply(self, changes: list[Any], shape_of: Callable[[str], Any], unpack: Callable[[Any], Any]) -> None:
        new, changed, _ = changes
        for number, name, header in new:
            shape = shape_of(name)
            self._add(number, (shape.blank or shape.type)(*header), shape)
        for number, members in reversed(changed):  # A key must be whole before it is hashed.
            entry = self._entries[number]
            entry.shape.fill(entry.value, unpack_all(members, unpack))
            entry.members = members

    def forget(self, numbers: list[int]) -> None:
        for number in numbers:
            del self._numbers[id(self._entries.pop(number).value)]

    def _add(self, number: int, value: Any, shape: Container) -> None:
        self._entries[number] = _Entry(value, shape)
        self._numbers[id(value)] = number

    def _drop_unheld(self) -> list[int]:
        """Otherwise each call would cost as much as all before it. A holder comes before what it holds."""
        dropped = []
        for number in self._due:
            if self._entries[number].holders() <= _UNHELD:
                self.forget([number])
                dropped.append(number)
        return dropped


def pack_all(values: Any, pack: Callable[[Any], Any]) -> list[Any]:
    members = list(values)
    return members if PLAIN.issuperset(map(type, members)) else list(map(pack, members))


def unpack_all(members: list[Any], unpack: Callable[[Any], Any]) -> list[Any]:
    return members if PLAIN.issuperset(map(type, members)) else list(map(unpack, members))
