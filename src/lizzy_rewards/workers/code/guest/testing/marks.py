"""pytest's marks and parameters."""

from typing import Any, NamedTuple


class Skipped(BaseException):
    """The test has left itself out."""


class Param(NamedTuple):
    values: tuple[Any, ...]
    marks: list[Any]
    named: dict[str, Any]


def param(*values: Any, marks: Any = (), id: str | None = None) -> Param:
    return Param(values, [marks] if isinstance(marks, Mark) else list(marks), {})


class Mark:
    def __init__(self, name: str, *args: Any, **kwargs: Any) -> None:
        self.name = name
        self.args = args
        self.kwargs = kwargs

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if len(args) == 1 and callable(args[0]) and not kwargs:
            args[0].pytestmark = [*marks_of(args[0]), self]
            return args[0]
        return Mark(self.name, *args, **kwargs)

    def rows(self) -> list[Param]:
        return _rows(*self.args, **self.kwargs)


class Marks:
    def __getattr__(self, name: str) -> Mark:
        return Mark(name)


def marks_of(target: Any) -> list[Mark]:
    return list(getattr(target, "pytestmark", ()))


def is_left_out(marks: list[Mark]) -> bool:
    """A test that is expected to fail tells nothing about the candidate."""
    return any(mark.name in ("skip", "skipif", "xfail") and (not mark.args or mark.args[0]) for mark in marks)


def _rows(argnames: Any, argvalues: Any, **_: Any) -> list[Param]:
    is_text = isinstance(argnames, str)
    names = [name.strip() for name in argnames.split(",") if name.strip()] if is_text else list(argnames)
    is_single = is_text and len(names) == 1
    rows = []
    for given in argvalues:
        row = given if isinstance(given, Param) else param(given) if is_single else param(*given)
        rows.append(row._replace(named=dict(zip(names, row.values, strict=True))))
    return rows
