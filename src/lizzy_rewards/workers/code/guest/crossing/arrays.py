"""The shapes of NumPy's and pandas' data. Pickle would let the sender choose what the receiver runs."""

import functools
import importlib
import sys
from collections.abc import Iterator
from typing import Any

from .shapes import Container, Value

Shapes = dict[str, Value | Container]


def shapes_in_use() -> Iterator[tuple[str, Value | Container]]:
    """Only a library that has been imported can have made a value."""
    for library, shapes in _LIBRARIES.items():
        if library in sys.modules:
            yield from ((f"{library}.{name}", shape) for name, shape in shapes().items())


def shape_named(name: str) -> Value | Container:
    library, _, kind = name.partition(".")
    return _LIBRARIES[library]()[kind]


@functools.cache
def _numpy() -> Shapes:
    numpy: Any = importlib.import_module("numpy")

    def describe(dtype: Any) -> Any:
        return dtype.descr if dtype.names else dtype.str

    def dtype_of(described: Any) -> Any:
        return numpy.dtype(described if isinstance(described, str) else list(map(tuple, described)))

    def members(array: Any) -> Any:
        return array.ravel().tolist() if array.dtype.hasobject else [array.tobytes()]

    def fill(array: Any, members: list[Any]) -> None:
        if array.dtype.hasobject:
            for place, member in zip(numpy.ndindex(array.shape), members, strict=True):
                array[place] = member
        elif array.size:
            array[...] = numpy.frombuffer(members[0], array.dtype).reshape(array.shape)

    return {
        "array": Container(
            numpy.ndarray,
            members,
            fill,
            lambda array: [array.shape, describe(array.dtype)],
            lambda shape, described: numpy.zeros(shape, dtype_of(described)),
        ),
        "scalar": Value(
            (numpy.number, numpy.bool_, numpy.datetime64, numpy.void),
            lambda value: [value.tobytes(), describe(value.dtype)],
            lambda data, described: numpy.frombuffer(data, dtype_of(described))[0],
        ),
        "dtype": Value(numpy.dtype, lambda dtype: [describe(dtype)], dtype_of),
    }


@functools.cache
def _pandas() -> Shapes:
    pandas: Any = importlib.import_module("pandas")
    numpy: Any = importlib.import_module("numpy")

    def column(values: Any) -> tuple[Any, Any]:
        """Its type and its cells, from a Series, an Index or an array."""
        if isinstance(values.dtype, numpy.dtype) and not values.dtype.hasobject:
            return values.dtype, numpy.asarray(values).tobytes()
        return values.dtype, tuple(values)

    def series(dtype: Any, cells: Any) -> Any:
        if isinstance(cells, bytes):
            return pandas.Series(numpy.frombuffer(cells, dtype).copy())
        return pandas.Series(list(cells), dtype=dtype)

    def fill_series(old: Any, members: list[Any]) -> None:
        index, name, cells = members
        pandas.Series.__init__(old, series(*cells).set_axis(index), name=name)

    def frame_members(frame: Any) -> list[Any]:
        return [frame.index, frame.columns, *(column(cells) for _, cells in frame.items())]

    def fill_frame(old: Any, members: list[Any]) -> None:
        index, names, *columns = members
        new = pandas.DataFrame({at: series(*cells) for at, cells in enumerate(columns)}, range(len(index)))
        pandas.DataFrame.__init__(old, new.set_axis(index).set_axis(names, axis=1))

    def index(cells: Any, name: Any, frequency: str | None) -> Any:
        built = pandas.Index(series(*cells), dtype=cells[0], name=name, tupleize_cols=False)
        return type(built)(built, freq=frequency) if frequency else built

    def timestamp(moment: Any, zone: str | None) -> Any:
        return pandas.Timestamp(moment, tz="UTC").tz_convert(zone) if zone else pandas.Timestamp(moment)

    return {
        "DataFrame": Container(pandas.DataFrame, frame_members, fill_frame),
        "Series": Container(
            pandas.Series, lambda value: [value.index, value.name, column(value)], fill_series
        ),
        "RangeIndex": Value(
            pandas.RangeIndex,
            lambda value: [value.start, value.stop, value.step, value.name],
            lambda start, stop, step, name: pandas.RangeIndex(start, stop, step, name=name),
        ),
        "MultiIndex": Value(
            pandas.MultiIndex,
            lambda value: map(value.get_level_values, range(value.nlevels)),
            lambda *levels: pandas.MultiIndex.from_arrays(levels),
        ),
        "Index": Value(
            pandas.Index,
            lambda value: [column(value), value.name, getattr(getattr(value, "freq", None), "freqstr", None)],
            index,
        ),
        "array": Value(pandas.api.extensions.ExtensionArray, column, lambda *cells: series(*cells).array),
        "categories": Value(
            pandas.CategoricalDtype, lambda dtype: [dtype.categories, dtype.ordered], pandas.CategoricalDtype
        ),
        "dtype": Value(
            pandas.api.extensions.ExtensionDtype, lambda dtype: [str(dtype)], pandas.api.types.pandas_dtype
        ),
        "NA": Value(type(pandas.NA), lambda _: [], lambda: pandas.NA),
        "NaT": Value(type(pandas.NaT), lambda _: [], lambda: pandas.NaT),
        "Timestamp": Value(
            pandas.Timestamp, lambda value: [value.asm8, value.tz and str(value.tz)], timestamp
        ),
        "Timedelta": Value(pandas.Timedelta, lambda value: [value.asm8], pandas.Timedelta),
        "Period": Value(pandas.Period, lambda value: [str(value), value.freqstr], pandas.Period),
        "Interval": Value(
            pandas.Interval, lambda value: [value.left, value.right, value.closed], pandas.Interval
        ),
    }


_LIBRARIES = {"pandas": _pandas, "numpy": _numpy}
