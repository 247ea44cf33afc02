"""Users' regular expressions. Compiling and matching have no bound, so both run in workers."""

import regex

from lizzy_rewards.errors import InvalidInput

_FLAGS = {"i": regex.IGNORECASE, "m": regex.MULTILINE, "s": regex.DOTALL, "x": regex.VERBOSE}


def compile_pattern(pattern: str, param: str, flags: str = "") -> "regex.Pattern[str]":
    try:
        return regex.compile(pattern, sum(_FLAGS[flag] for flag in set(flags)), cache_pattern=False)
    except (regex.error, ValueError, KeyError, OverflowError, RecursionError) as error:
        raise InvalidInput(f"The pattern does not compile: {error}.", param, "invalid_pattern") from None
