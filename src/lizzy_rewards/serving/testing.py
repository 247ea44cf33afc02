"""The three modes of a test, and what it warns of."""

import asyncio
from collections.abc import Sequence

from sqlalchemy import Select, select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.calls.finding import newest_ids
from lizzy_rewards.calls.records import sample_of
from lizzy_rewards.core.filters import CallFilter
from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.sizes import SIZE_OF
from lizzy_rewards.db.tables import CallRow
from lizzy_rewards.errors import Conflict, InvalidInput
from lizzy_rewards.rewards.examples import InlineFields
from lizzy_rewards.scoring.items import read_sample, read_samples
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.types import Notice
from lizzy_rewards.serving.schemas import TestSubject

_FIELDS_OF_MODE = {
    "candidate": [*InlineFields.model_fields, "rivals"],
    "call": ["call"],
    "sample": ["sample", "filter"],
}


def mode_of(test: TestSubject) -> str:
    given = test.model_fields_set
    modes = [mode for mode in _FIELDS_OF_MODE if mode in given]
    advice = "Send exactly one of 'candidate', 'call' and 'sample'."
    if not modes:
        raise InvalidInput(f"There is nothing to test. {advice}", "candidate", "missing_field")
    if len(modes) > 1:
        raise InvalidInput(f"'{modes[0]}' and '{modes[1]}' do not go together. {advice}", modes[1])
    for mode, fields in _FIELDS_OF_MODE.items():
        for name in fields:
            if mode != modes[0] and name in given:
                raise InvalidInput(f"'{name}' goes with '{mode}', not with '{modes[0]}'.", name)
    return modes[0]


async def _sampled(session: AsyncSession, scope: Scope, test: TestSubject) -> Select[CallRow]:
    wanted = test.filter or CallFilter()
    ids = await newest_ids(session, scope, wanted, test.sample or 0, CallRow.output.is_not(None))
    return select(CallRow).where(CallRow.id.in_(ids)).order_by(CallRow.id.desc())


async def sample_size(database: Database, scope: Scope, test: TestSubject) -> int:
    """The bytes of the calls that `sample` takes."""
    if not test.sample:
        return 0
    async with database.read() as session:
        sampled = await _sampled(session, scope, test)
        return sum(filter(None, await session.scalars(sampled.with_only_columns(SIZE_OF[CallRow]))))


async def gather_samples(
    database: Database, scope: Scope, test: TestSubject
) -> list[tuple[str | None, Sample | None]]:
    """The samples to score, each beside the ID of the call that it comes from. A prompt alone has none."""
    if test.candidate is not None:
        return [(None, sample) for sample in await asyncio.to_thread(_inline_samples, test)]
    async with database.read() as session:
        if test.call is not None:
            rows: Sequence[CallRow] = [await scope.get(session, CallRow, test.call, "call")]
        else:
            rows = (await session.scalars(await _sampled(session, scope, test))).all()
    if not rows:
        where = "match the filter" if test.filter else "are stored in this project and mode"
        raise Conflict(f"No calls with an output {where}. Add some with POST /calls.", "sample", "no_calls")
    return [(row.id, sample_of(row, row.reference) if row.output else None) for row in rows]


def _inline_samples(test: TestSubject) -> list[Sample]:
    item = dict(test) | {"group": "test" if test.rivals else None}
    rivals = [item | {"candidate": rival, "cut_off": None} for rival in test.rivals or ()]
    return [read_sample(item), *read_samples(rivals, "rivals")]


def warnings_for(scores: Sequence[float]) -> list[Notice]:
    if len(scores) > 1 and len(set(scores)) == 1:
        message = (
            f"All {len(scores)} scored calls got {scores[0]:g}. A reward that does not tell answers apart "
            "cannot guide training: revise it, or test on more varied calls."
        )
        return [Notice(code="flat_scores", message=message)]
    return []
