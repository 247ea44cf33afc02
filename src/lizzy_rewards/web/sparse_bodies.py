"""Parsing large bodies that hold few values, as batches of long rollouts do."""

import asyncio
from typing import Any

from lizzy_rewards.core import strict_json
from lizzy_rewards.settings import Settings

_TURNS_TO_ANSWER = 6  # of the event loop, from a worker's last result to the response


class SparseBodies:
    """One call to a parser would hold the interpreter in a thread too, and handing it over only adds time.

    So they are parsed on the event loop, one at a time, and what became ready meanwhile is answered first.
    """

    def __init__(self, settings: Settings) -> None:
        self._reader = strict_json.SparseReader(settings.max_json_depth, settings.max_json_containers)
        self._turn = asyncio.Lock()

    async def parse(self, parts: list[bytes]) -> Any:
        """The body's content, or else None, and then `parts` still holds the body."""
        async with self._turn:
            parts[:] = [b"".join(parts)]
            if (content := self._reader.read(parts[0])) is not None:
                parts.clear()
            for _ in range(_TURNS_TO_ANSWER):
                await asyncio.sleep(0)
        return content
