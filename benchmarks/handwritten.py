"""The reward server that a team would write itself: no keys, no database, no access log."""

import json

from fastapi import FastAPI
from jsonschema import Draft202012Validator
from pydantic import BaseModel

from benchmarks.ticket import SCHEMA

app = FastAPI()
validator = Draft202012Validator(SCHEMA)


class Item(BaseModel):
    candidate: str


class Batch(BaseModel):
    items: list[Item]


class Scores(BaseModel):
    scores: list[float]


def score_of(candidate: str) -> float:
    try:
        return float(validator.is_valid(json.loads(candidate)))
    except ValueError:
        return 0.0


@app.post("/score")
async def score(batch: Batch) -> Scores:
    return Scores(scores=[score_of(item.candidate) for item in batch.items])
