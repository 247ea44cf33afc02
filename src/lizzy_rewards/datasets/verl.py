"""A dataset version as the Parquet that verl trains from."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Iterator
from typing import IO, Any

from lizzy_rewards.core import strict_json
from lizzy_rewards.errors import Conflict
from lizzy_rewards.validation import JsonObject

_BLOCK_BYTES = 1 << 20


async def as_parquet(name: str, pages: AsyncIterator[list[tuple[JsonObject, str]]]) -> Iterator[bytes]:
    """From pages of the `grpo` export. It is written whole first, so that a call that verl cannot take is an error."""
    try:
        import pyarrow as pa
        from pyarrow import parquet
    except ImportError:
        raise Conflict(
            "The server lacks pyarrow. Install it with the 'parquet' extra.", "format", "extra_missing"
        ) from None

    def texts(*names: str) -> list[tuple[str, Any]]:
        return [(name, pa.string()) for name in names]

    schema = pa.schema(
        [
            ("data_source", pa.string()),
            ("prompt", pa.list_(pa.struct(texts("role", "content")))),
            ("reward_model", pa.struct(texts("style", "ground_truth"))),
            (
                "extra_info",
                pa.struct(
                    [("index", pa.int64()), *texts("split", "call", "reference_json", "metadata_json")]
                ),
            ),
        ]
    )
    file = tempfile.TemporaryFile()  # noqa: SIM115 - `_blocks` closes it
    try:
        with parquet.ParquetWriter(file, schema) as writer:
            written = 0
            async for page in pages:
                rows = [_row(name, written + number, row, split) for number, (row, split) in enumerate(page)]
                await asyncio.to_thread(
                    lambda some: writer.write_table(pa.Table.from_pylist(some, schema)), rows
                )
                written += len(rows)
    except BaseException:
        file.close()
        raise
    return _blocks(file)


def _row(name: str, index: int, row: JsonObject, split: str) -> JsonObject:
    is_plain = all(isinstance(turn["content"], str) and "tool_calls" not in turn for turn in row["prompt"])
    if row["tools"] or not is_plain:
        message = (
            f"{row['call']} has tools or media. verl takes those from its own config and columns, so its student "
            "would be shown another prompt. Export it as grpo, or freeze a version without such calls."
        )
        raise Conflict(message, "format", "not_plain_text")
    reference = strict_json.loads(row["reference_json"])
    return {
        "data_source": name,
        "prompt": [{"role": turn["role"], "content": turn["content"]} for turn in row["prompt"]],
        # `VerlReward` reads `reference_json`, which keeps its type. This is for verl's own logs and rewards.
        "reward_model": {
            "style": "rule",
            "ground_truth": reference if isinstance(reference, str) else row["reference_json"],
        },
        "extra_info": {
            "index": index,
            "split": split,
            **{key: row[key] for key in ("call", "reference_json", "metadata_json")},
        },
    }


def _blocks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while block := file.read(_BLOCK_BYTES):
            yield block
