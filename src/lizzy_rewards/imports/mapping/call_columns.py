"""What the columns of a file of calls are usually named."""

from lizzy_rewards.imports.mapping.columns import missing
from lizzy_rewards.imports.mapping.names import normal

NAMES = ("model", "tag", "external_id", "group")
USUAL = {
    "prompt": ("prompt", "question", "query", "input", "instruction"),
    "output": ("output", "response", "completion"),
    "reference": ("reference", "expected", "ground_truth"),
    "label": ("label", "rating"),
    "messages": ("messages", "conversations", "conversation"),
    "tools": ("tools", "functions"),
    **{name: (name,) for name in ("request", "system", "history", "chosen", "rejected", "rater", "comment")},
    **{name: (name,) for name in (*NAMES, "metadata", "occurred_at")},
}
FURTHER = {
    "prompt": ("problem", "inputs", "input_messages", "gen_ai.input.messages"),
    "output": ("outputs", "candidate", "output_messages", "gen_ai.output.messages"),
    "reference": ("expected_output", "expected_answer", "reference_answer", "reward_model.ground_truth"),
    "messages": ("contents",),
    "request": ("body", "responses_create_params"),
    "system": ("system_instruction",),
    "chosen": ("preferred_output",),
    "rejected": ("non_preferred_output",),
    "reference_json": ("reference_json",),
    "metadata": ("metadata_json",),
}
_OFTEN_JUST_TEXT = ("body", "contents")


def settle(candidates: dict[str, list[str]], names: list[str]) -> None:
    prompts = {normal(name): name for name in candidates.get("prompt", ())}
    if prompts.keys() == {"instruction", "input"}:  # Alpaca
        candidates |= {"prompt": [prompts["instruction"]], "input": [prompts["input"]]}
    # Beside a model's output, "answer" is what it should have said.
    if "output" in candidates and "reference" not in candidates and "reference_json" not in candidates:
        taken = {name for columns in candidates.values() for name in columns}
        answers = [name for name in names if normal(name) == "answer" and name not in taken]
        if answers:
            candidates["reference"] = answers
    # Columns that this row format does not use are kept as metadata.
    unused = ["reference_json"] if "reference" in candidates else []
    for field in ("request", "messages"):
        is_a_guess = any(normal(name) in _OFTEN_JUST_TEXT for name in candidates.get(field, ()))
        if is_a_guess and len(candidates.keys() & {"prompt", "messages", "request"}) > 1:
            del candidates[field]
    if candidates.keys() >= {"chosen", "rejected"}:
        unused += ["output", "label", "request"]
        if "prompt" in candidates:
            unused.append("messages")
    else:
        unused += ["chosen", "rejected"]
        if "request" in candidates:
            unused += ["messages", "prompt", "input", "system", "history"]
        elif "messages" in candidates:
            unused += ["prompt", "input"]
        elif "prompt" not in candidates:
            raise missing("prompt", names)
    for field in unused:
        candidates.pop(field, None)
