"""Telling how much a JSON text holds, without building it."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from numpy import uint8
    from numpy.typing import NDArray

_MOST_BACKSLASHES = 8
_CHUNK = 1 << 18
# A sample of a text at the limit shows 400 marks on average, and under 260 less than once in 10**13.
_MARKS_AT_LIMIT, _CLEARLY_FEWER = 400, 260
_BYTES_PER_DRAW = 128  # A denser sample would take as long as counting.


def count_containers(data: str, enough: int) -> int:
    """Count arrays and objects without building them. The count is approximate, but on the right side of `enough`."""
    upper_bound = data.count("[") + data.count("{")
    if upper_bound <= enough:
        return upper_bound
    data = data.replace("\\\\", "").replace('\\"', "")
    count = in_string = 0
    for start in range(0, len(data), _CHUNK):
        pieces = data[start : start + _CHUNK].split('"')
        outside = "".join(pieces[in_string::2])
        count += outside.count("[") + outside.count("{")
        if count > enough:
            break
        in_string = (in_string + len(pieces) - 1) % 2
    return count


def surely_has_few_values(data: bytes, most: int) -> bool:
    """Every value but the outermost follows a bracket or a comma, and every container opens with a bracket.

    So those marks are counted, unless a random sample of the bytes leaves no doubt.
    """
    if len(data) <= most:
        return True
    import numpy

    codes, marks = numpy.frombuffer(data, numpy.uint8), 0
    if most >= _MARKS_AT_LIMIT * _BYTES_PER_DRAW:
        places = numpy.random.default_rng().integers(len(data), size=_MARKS_AT_LIMIT * len(data) // most + 1)
        if _count_marks(codes[places]) < _CLEARLY_FEWER:
            return True
    for start in range(0, len(data), _CHUNK):
        if (marks := marks + _count_marks(codes[start : start + _CHUNK])) > most:
            return _is_mostly_strings(data, most)
    return True


def _count_marks(codes: "NDArray[uint8]") -> int:
    import numpy

    brackets = codes | 0x20 == ord("{")  # [ differs in one bit
    return int(numpy.count_nonzero(brackets) + numpy.count_nonzero(codes == ord(",")))


def _is_mostly_strings(data: bytes, most_outside: int) -> bool:
    """Whether surely few bytes stand outside strings. It gives up where quotes are many, to stay quick."""
    import numpy

    codes, found, room = numpy.frombuffer(data, numpy.uint8), [], len(data) // 128
    for start in range(0, len(data), _CHUNK):
        found.append((codes[start : start + _CHUNK] == ord('"')).nonzero()[0] + start)
        if (room := room - len(found[-1])) < 0:
            return False
    quotes = numpy.concatenate(found)
    is_escaped, behind_backslashes = numpy.zeros(len(quotes), bool), numpy.arange(len(quotes))
    for back in range(1, _MOST_BACKSLASHES + 1):
        behind_backslashes = behind_backslashes[codes[quotes[behind_backslashes] - back] == ord("\\")]
        is_escaped[behind_backslashes] ^= True
    ends = quotes[~is_escaped]
    return not len(behind_backslashes) and len(data) - int((ends[1::2] - ends[:-1:2]).sum()) <= most_outside
