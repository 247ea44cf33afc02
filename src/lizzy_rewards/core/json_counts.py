"""Telling how much a JSON text holds, without building it."""

_BACKSLASH = ord("\\")
_CHUNK = 1 << 18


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
    """Every value but the outermost follows a bracket or a comma, and every container opens with a bracket."""
    if len(data) <= most:
        return True
    import numpy

    codes, marks = numpy.frombuffer(data, numpy.uint8), 0
    for start in range(0, len(data), _CHUNK):
        chunk = codes[start : start + _CHUNK]
        marks += int(numpy.count_nonzero(chunk | 0x20 == ord("{")))  # [ differs in one bit
        marks += int(numpy.count_nonzero(chunk == ord(",")))
        if marks > most:
            return _is_mostly_strings(data, most)
    return True


def _is_mostly_strings(data: bytes, most_outside: int) -> bool:
    """Whether few bytes stand outside strings. Skipping from quote to quote is far quicker than counting."""
    end, outside, is_inside = -1, 0, False
    for _ in range(len(data) // 128):
        start, end = end, data.find(b'"', end + 1)
        if not is_inside:
            outside += (end if end >= 0 else len(data)) - start
        if end < 0:
            return outside <= most_outside
        escapes = end
        while is_inside and data[escapes - 1] == _BACKSLASH and end - escapes < 8:
            escapes -= 1
        if end - escapes == 8:
            return False
        is_inside ^= (end - escapes) % 2 == 0
    return False
