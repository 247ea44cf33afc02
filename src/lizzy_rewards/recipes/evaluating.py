"""Having each model answer the holdout, and storing what its answers score."""

from collections.abc import Sequence
from typing import Any

from accelerate import PartialState
from accelerate.utils import gather_object
from tqdm import tqdm

from lizzy_rewards.client import ApiError, Client, LizzyError
from lizzy_rewards.client.types import Object
from lizzy_rewards.recipes.student import Student


def answers_of(
    student: Student, model: Any, rows: Sequence[Object], params: Object, name: str
) -> list[Object]:
    """Each process answers its share, and all get the whole."""
    processes = PartialState()
    own = rows[processes.process_index :: processes.num_processes]
    size = params.get("sampling_batch_size", 1)
    answers: list[Object] = []
    for start in tqdm(range(0, len(own), size), name, disable=not processes.is_main_process):
        answers += student.answer(model, own[start : start + size], params["max_completion_tokens"])
    return sorted(gather_object(answers), key=lambda answer: answer["call"])


def evaluate(
    client: Client, proposal: Object, params: Object, name: str, answers: Sequence[Object] | None
) -> str:
    """Without `answers`, it scores the calls' own. Returns the evaluation's ID."""
    fields = {"split": params["split"], "name": name, "max_cost_usd": budget_of(proposal)}
    while True:
        try:
            started = client.evaluate(
                proposal["dataset_version"], params["rewards"], candidates=answers, **fields
            )
            break
        except ApiError as error:
            if error.status != 413 or not answers or len(answers) == 1:
                raise
            answers = answers[::2]  # They must fit in one request. The card says how many were scored.
    evaluation = client.wait(started)
    if evaluation["status"] != "succeeded":
        cause = (evaluation["failure"] or {}).get("message", "")
        raise LizzyError(
            f"The evaluation of {name}, {evaluation['id']}, is {evaluation['status']}. {cause}".strip()
        )
    return str(evaluation["id"])


def budget_of(proposal: Object) -> float | None:
    """For a run's or an evaluation's judges. None if they cannot be counted."""
    judges = proposal["assumptions"].get("judges")
    return proposal["max_cost_usd"] if judges and all(judge["price"] for judge in judges) else None
