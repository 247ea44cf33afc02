"""`pytest.approx`."""

import cmath
from collections.abc import Mapping
from numbers import Number
from typing import Any

_RELATIVE = 1e-6
_ABSOLUTE = 1e-12


class Approx:
    __array_ufunc__ = None  # An array then leaves the comparison to this class.

    def __init__(self, expected: Any, rel: Any = None, abs: Any = None, nan_ok: bool = False) -> None:
        self._expected = expected
        self._relative = rel if rel is not None else _RELATIVE if abs is None else 0
        self._absolute = _ABSOLUTE if abs is None else abs
        self._allows_nan = nan_ok

    def __eq__(self, actual: object) -> bool:
        return self._is_close(actual, self._expected)

    def __repr__(self) -> str:
        return f"approx({self._expected!r})"

    def _is_close(self, actual: Any, expected: Any) -> bool:
        if _is_an_array(actual) and isinstance(expected, Number):
            return bool(actual.size) and all(self._is_close(one, expected) for one in actual.ravel().tolist())
        actual = actual.tolist() if _is_an_array(actual) else actual
        expected = expected.tolist() if _is_an_array(expected) else expected
        if isinstance(expected, Mapping):
            has_the_keys = isinstance(actual, dict) and actual.keys() == expected.keys()
            return has_the_keys and all(self._is_close(actual[key], expected[key]) for key in expected)
        if isinstance(expected, list | tuple):
            is_as_long = isinstance(actual, list | tuple) and len(actual) == len(expected)
            return is_as_long and all(map(self._is_close, actual, expected))
        if isinstance(expected, Number) and isinstance(actual, Number) and not isinstance(expected, bool):
            return self._are_near(actual, expected)
        return bool(actual == expected)

    def _are_near(self, actual: Any, expected: Any) -> bool:
        if actual == expected:
            return True
        if not cmath.isfinite(expected):
            return self._allows_nan and cmath.isnan(expected) and cmath.isnan(actual)
        tolerance = max(float(self._relative) * abs(complex(expected)), float(self._absolute))
        return abs(complex(actual) - complex(expected)) <= tolerance


def _is_an_array(value: Any) -> bool:
    return type(value).__name__ in ("ndarray", "Series") and hasattr(type(value), "tolist")
