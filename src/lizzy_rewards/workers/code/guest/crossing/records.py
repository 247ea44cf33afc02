"""Objects such as a linked list's nodes, which cross as a class's name and fields."""

from typing import Any

from .shapes import Container, flat_items, paired


def fields_of(value: Any) -> dict[str, Any]:
    fields = dict(getattr(value, "__dict__", ()))
    for base in type(value).__mro__:
        slots = vars(base).get("__slots__", ())
        for name in [slots] if isinstance(slots, str) else slots:
            if hasattr(value, name) and not name.startswith("__"):
                fields[name] = getattr(value, name)
    return fields


def has_only_fields(kind: type) -> bool:
    has_methods = any(callable(getattr(kind, name, None)) for name in dir(kind) if name[0] != "_")
    return type(kind) is type and not has_methods and "__call__" not in dir(kind)


class Records:
    """Each side builds a record from its own class of that name."""

    def __init__(self) -> None:
        self.classes: dict[str, type] = {}
        self.shape = Container(
            object,
            lambda value: flat_items(fields_of(value)),
            _fill,
            lambda value: [type(value).__name__],
            lambda name: object.__new__(self.classes[name]),
        )


def _fill(record: Any, members: list[Any]) -> None:
    getattr(record, "__dict__", {}).clear()
    for name, value in paired(members).items():
        # A field must not take the place of a method, which the tests trust.
        if not name.startswith("__") and not callable(getattr(type(record), name, None)):
            object.__setattr__(record, name, value)
