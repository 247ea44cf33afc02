"""Agreement with public labels, through the HTTP API."""

import json

import pytest

from tests.support.api import outcome
from tests.support.data import data_path, data_rows

# Right answers, as the data's own notes say.
LABELLED_WRONG = {"math_solutions.jsonl": [*range(25, 33), 584]}


@pytest.mark.parametrize(("draft", "cases"), [("draft2020-12", 1242), ("draft7", 898)])
def test_json_schema_suite(any_api, draft, cases):
    agreed, wrong = 0, []
    for file in sorted(data_path(f"json-schema-suite/{draft}").glob("*.json")):
        for group in json.loads(file.read_text()):
            schema = group["schema"]
            if "localhost:1234" in json.dumps(schema):
                continue
            if draft == "draft7" and isinstance(schema, dict):
                schema = {"$schema": "http://json-schema.org/draft-07/schema#", **schema}
            reward = any_api.reward({"check": "json_schema", "schema": schema, "check_formats": False})
            results = any_api.score(
                reward, [json.dumps(case["data"]) for case in group["tests"]], detail=True
            )
            for case, result in zip(group["tests"], results, strict=True):
                if outcome(result) == case["valid"] != bool(result["detail"]["errors"]):
                    agreed += 1
                else:
                    wrong.append((file.name, group["description"], case["description"]))
    assert (agreed, wrong) == (cases, [])


@pytest.mark.parametrize(
    ("check", "file", "rows", "at_least"),
    [
        ("number", "gsm8k_solutions.jsonl", 2596, 2596),
        ("math", "math_solutions.jsonl", 800, 800),
        ("tool_call", "tool_calls.jsonl", 673, 667),
    ],
)
def test_agreement_with_labels(any_api, check, file, rows, at_least):
    labelled = data_rows(file)
    for line in LABELLED_WRONG.get(file, []):
        labelled[line - 1]["correct"] = True
    items = [{"candidate": row["candidate"], "reference": row["reference"]} for row in labelled]
    results = any_api.score(any_api.reward({"check": check}), items)
    wrong = {
        line: (outcome(result), row["reference"])
        for line, (row, result) in enumerate(zip(labelled, results, strict=True), 1)
        if outcome(result) != row["correct"]
    }
    print(f"{check}: {rows - len(wrong)} of {rows}", wrong)
    assert len(labelled) == rows
    assert rows - len(wrong) >= at_least


def constraints_one_by_one(rows):
    items = []
    for row in rows:
        for name, arguments in zip(
            *map(row["reference"].get, ("instruction_id_list", "kwargs")), strict=True
        ):
            items.append(
                {
                    "candidate": row["candidate"],
                    "reference": {"instruction_id_list": [name], "kwargs": [arguments]},
                }
            )
    return items, [followed for row in rows for followed in row["followed"]]


def test_open_instruct_s_instructions(any_api):
    # In these lines the label goes against the words of the instruction, as docs/verifiers.md lists.
    mislabelled = [14, 23, 27, 32, 40, 74, 75, 76, 79, 80, 85, 86, 95, 107, 121]
    rows = data_rows("more_instructions.jsonl")
    for line in mislabelled:
        rows[line - 1]["followed"][0] ^= True
    items, labels = constraints_one_by_one(rows)
    assert list(map(outcome, any_api.score(any_api.reward({"check": "instructions"}), items))) == labels


def test_instructions(any_api):
    items, labels = constraints_one_by_one(data_rows("instructions.jsonl"))
    results = any_api.score(any_api.reward({"check": "instructions"}), items)
    wrong = [
        item["reference"]
        for item, r, label in zip(items, results, labels, strict=True)
        if outcome(r) != label
    ]
    print(f"instructions: {len(labels) - len(wrong)} of {len(labels)}", wrong)
    assert len(labels) - len(wrong) >= 828


def test_choices(any_api):
    rows = data_rows("choices.jsonl")
    items = [{"candidate": row["candidate"], "reference": letter} for row in rows for letter in "ABCDEFGHIJ"]
    scores = iter(map(outcome, any_api.score(any_api.reward({"check": "choice"}), items)))
    read = ["".join(letter for letter in "ABCDEFGHIJ" if next(scores)) or None for _ in rows]
    wrong = [
        (row["chosen"], letter, row["candidate"][-90:])
        for row, letter in zip(rows, read, strict=True)
        if letter != row["chosen"]
    ]
    print(f"choice: {len(rows) - len(wrong)} of {len(rows)}", *wrong, sep="\n")
    assert len(rows) - len(wrong) >= 570


def test_similarity(any_api):
    from sklearn.metrics import roc_auc_score

    rows = data_rows("short_answers.jsonl")
    items = [{"candidate": row["candidate"], "reference": row["reference"]} for row in rows]
    scores = [result["score"] for result in any_api.score(any_api.reward({"check": "similarity"}), items)]
    print("similarity:", area := roc_auc_score([row["label"] for row in rows], scores))
    assert area >= 0.81


def test_episodes(any_api):
    rows = data_rows("airline_episodes.jsonl")
    look_ups = [
        "get_user_details",
        "get_reservation_details",
        "search_direct_flight",
        "search_onestop_flight",
    ]
    look_ups += ["list_all_airports", "calculate", "think", "transfer_to_human_agents"]
    items = [{"candidate": row["traj"], "reference": row["info"]["task"]["actions"]} for row in rows]
    results = any_api.score(any_api.reward({"check": "tool_call", "ignore_tools": look_ups}), items)
    print(
        "episodes:", agreed := sum(outcome(r) == row["reward"] for r, row in zip(results, rows, strict=True))
    )
    assert agreed >= 45


def test_code(any_api, sandbox):
    rows, reward = data_rows("code_solutions.jsonl"), any_api.reward({"check": "code_tests"})
    canonical, written = (
        any_api.score(
            reward, [{"candidate": row[side], "reference": row["reference"]} for row in rows], detail=True
        )
        for side in ("canonical", "candidate")
    )
    assert [(n, result) for n, result in enumerate(canonical) if outcome(result) != 1] == []
    wrong = [
        (n, r) for n, (r, row) in enumerate(zip(written, rows, strict=True)) if outcome(r) != row["label"]
    ]
    print(f"code_tests: {len(rows) - len(wrong)} of {len(rows)}", wrong)
    assert len(rows) - len(wrong) >= 163
