"""What stops a student from being published. Training itself is in the integration tests."""

import pytest

from lizzy_rewards.client import Client
from lizzy_rewards.recipes.publishing import Evidence
from tests.support.runs import leaky_and_sound, rollouts, start


@pytest.fixture
def client(sqlite_server, any_api):
    with Client(sqlite_server.url, any_api.token) as client:
        yield client


@pytest.mark.parametrize(("right_after", "is_refused"), [(38, False), (29, False), (12, True)])
def test_a_student_that_got_worse_beyond_noise(any_api, client, right_after, is_refused):
    dataset = any_api.dataset([{"prompt": f"Say {n}", "reference": n} for n in range(40)])
    reward = any_api.reward({"check": "number"})
    rows = any_api.export(dataset, format="grpo", split="all")
    evaluations = {}
    for name, right in (("student_before", 30), ("student_after", right_after)):
        answers = [
            {"call": row["call"], "candidate": str(n if n < right else -1)} for n, row in enumerate(rows)
        ]
        evaluations[name] = client.wait(client.evaluate(dataset, [reward], candidates=answers))["id"]
    objections = Evidence.gather(client, [], evaluations).objections()
    assert objections == [f"On {reward} it fell from 0.750 to 0.300, beyond noise."] * is_refused


def test_a_student_whose_run_raises_an_error_at_its_very_end(any_api, client):
    leaky, sound = leaky_and_sound(any_api)
    run = start(any_api, leaky, monitor=sound)
    for step, tricks in enumerate([0, 0, 0, 2, 4, 6]):
        any_api.score(leaky, rollouts(step, tricks), run=run, step=step)
    assert f"Its run {run} raised the error" in Evidence.gather(client, [run], {}).objections()[0]
