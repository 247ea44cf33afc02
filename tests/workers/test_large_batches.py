"""A large batch is checked in place, in workers or in both, by how costly the earlier ones were."""

import json

from tests.support.api import outcome

SIZE = 200


def call(number, count):
    one = {"name": "add", "arguments": {"number": number}}
    return f"<tool_call>{json.dumps(one)}</tool_call>" * count


def test_each_item_keeps_its_score_as_batches_turn_costly_and_cheap_again(any_api):
    reward = any_api.reward({"check": "tool_call"})
    for turn, calls in enumerate([8] * 6 + [0] * 10):
        right = [(n + turn) % 3 == 0 for n in range(SIZE)]
        items = [
            {
                "candidate": call(n, calls) if is_right else call(-1, max(1, calls)),
                "reference": [{"name": "add", "arguments": {"number": n}}] * calls,
            }
            for n, is_right in enumerate(right)
        ]
        assert [outcome(result) for result in any_api.score(reward, items)] == right, turn
