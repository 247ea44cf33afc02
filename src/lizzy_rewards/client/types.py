"""What the client sends and returns. Objects are the API's own JSON, which /docs describes in full."""

from typing import Any, Literal, TypedDict

Object = dict[str, Any]


class _Candidate(TypedDict):
    candidate: str | Object | list[Object]


class Item(_Candidate, total=False):
    prompt: str | list[Object] | None
    reference: Any
    tools: list[Object] | None
    metadata: Object | None
    tokens: int | None
    in_reasoning: bool | None
    cut_off: bool | None
    group: str | None
    source: str | None
    unknown: list[Literal["prompt", "metadata", "tokens", "group"]]


class _ResultBase(TypedDict):
    status: Literal["scored", "skipped", "error"]
    score: float | None


class Result(_ResultBase, total=False):
    explanation: str | None
    detail: Object | None


class _InRun(TypedDict, total=False):
    alerts: list[str]
    stop: bool


class Scores(_InRun):
    reward: str
    revision: int | None
    results: list[Result]
    mean_score: float | None
    usage: Object | None
