"""The range in which a grader or a webhook gives its own scores."""

from typing import Annotated

from pydantic import AfterValidator, Field


def _check_order(ends: list[float]) -> list[float]:
    if ends[0] >= ends[1]:
        raise ValueError("must be the lowest value and then the highest")
    return ends


ScoreRange = Annotated[
    list[Annotated[float, Field(ge=-1e12, le=1e12)]],
    Field(min_length=2, max_length=2),
    AfterValidator(_check_order),
]
