"""What judges cost, and the caps on it."""

import asyncio
import itertools
from concurrent.futures import ThreadPoolExecutor

import pytest

from lizzy_rewards.client import BudgetSpent, Client, TrlReward
from tests.support import eventually
from tests.support.aligning import A_CENT_A_CALL
from tests.support.api import GOOD_TICKET, TICKET, refusal
from tests.support.endpoint import judge_at, verdict
from tests.support.runs import finish, start

NUMBERS = itertools.count()


def answers(count):
    """No two alike, so that no verdict is cached."""
    return [{"candidate": f"Answer {next(NUMBERS)}", "prompt": "p"} for _ in range(count)]


@pytest.fixture
def provider(endpoint):
    async def answer(seen):
        await asyncio.sleep(0.01)
        return verdict("5")

    return endpoint(answer)


def priced(api, provider, **config):
    return api.reward(judge_at(provider, price=A_CENT_A_CALL, **config), "judge")


def calls_by(api, name):
    return {line[name]: line["calls"] for line in api.ok("GET", "/usage", params={"group_by": name})["data"]}


def test_usage_equals_what_the_provider_served(server, api, provider):
    judge, monitor = priced(api, provider), priced(api, provider, rubric="Is it true?")
    whole = api.reward({"parts": [{"reward": judge}]}, "composite")
    unpriced = api.reward(judge_at(provider, rubric="Is it kind?"), "judge")
    key = api.create("/keys", {"role": "scorer"})
    trainer = server.client(key["token"])
    run = start(trainer, whole, monitor=monitor)
    repeated = answers(5)
    trainer.score(whole, repeated + answers(3), run=run, step=0)
    ended = finish(trainer, run)
    api.score(whole, repeated)
    api.score(unpriced, answers(2))
    body = {
        "dataset_version": api.dataset([{"prompt": "q", "output": str(n)} for n in range(4)]),
        "rewards": [judge],
    }
    api.create("/evaluations", body, params={"wait": 50})

    usage = api.ok("GET", "/usage")
    served = len(provider.seen)
    assert served == 8 + 8 + 2 + 4
    totals = {
        "calls": served,
        "input_tokens": 100 * served,
        "output_tokens": 20 * served,
        "unpriced_calls": 2,
    }
    assert usage["total"] == totals | {"cost_usd": 0.2} and usage["data"][0]["day"] == usage["until"]
    assert calls_by(api, "reward") == {whole: 8, monitor: 8, unpriced: 2, judge: 4}
    assert calls_by(api, "run") == {run: 16, None: 6}
    assert calls_by(api, "key") == {key["id"]: 16, key["created_by"]: 6}
    assert (ended["cost_usd"], ended["monitor_cost_usd"]) == (0.16, 0.08)
    assert api.ok("GET", "/usage", params={"run": run, "reward": monitor})["total"]["calls"] == 8
    assert api.ok("GET", "/usage", params={"until": "2020-01-01"})["data"] == []
    assert server.api(project=api.project, live=True).ok("GET", "/usage")["total"]["calls"] == 0


def test_past_the_daily_cap_paid_scoring_is_a_402_and_never_a_score(server, api, provider):
    judge = priced(api, provider)
    api.ok("PUT", "/settings", {"max_cost_usd_per_day": 0.1})
    paid = answers(4)
    api.score(judge, paid)
    either = api.reward(
        {"parts": [{"reward": api.reward(TICKET)}, {"reward": judge}], "combine": "max"}, "composite"
    )
    for path, body in (
        (f"/rewards/{judge}/score", {"items": answers(50)}),
        (f"/rewards/{either}/score", {"items": answers(1)}),
        (f"/rewards/{judge}/test", answers(1)[0]),
        (f"/rewards/{judge}/score/slime?on_error=0", {"response": "New", "prompt": "p"}),
    ):
        assert refusal(api.post(path, json=body))[:2] == (402, "budget_exhausted"), path
    assert len(provider.seen) == 10
    assert [one["score"] for one in api.score(judge, paid) + api.score(either, [GOOD_TICKET])] == [1] * 5
    body = {"dataset_version": api.dataset([{"prompt": "q", "output": "o"}]), "rewards": [judge]}
    assert api.create("/evaluations", body, params={"wait": 50})["status"] == "budget_exhausted"
    (event,) = api.everything("/events", type="budget.reached")
    assert event["data"]["max_cost_usd"] == 0.1

    unpriced = api.post(f"/rewards/{api.reward(judge_at(provider), 'judge')}/test", json=answers(1)[0])
    assert unpriced.status_code == 402 and "no price" in unpriced.text
    free = api.reward(judge_at(provider, price={"input": 0, "output": 0}), "judge")
    assert api.score(free, answers(1))[0]["score"] == 1
    api.ok("PUT", "/settings", {"max_cost_usd_per_day": 1})
    eventually(lambda: api.post(f"/rewards/{judge}/test", json=answers(1)[0]).is_success)


def test_a_trainer_stops_at_its_runs_cap_and_can_go_on(sqlite_server, any_api, provider):
    judge = priced(any_api, provider)
    run = start(any_api, judge, max_cost_usd=0.05)
    with Client(sqlite_server.url, any_api.token) as client:
        reward = TrlReward(judge, client=client, run=run, on_error=0, finish_run=False)
        step = (["p"] * 8, [one["candidate"] for one in answers(8)])
        with pytest.raises(BudgetSpent, match=r"has spent its budget of \$0.05"):
            reward(*step)
        stopped = any_api.ok("GET", f"/runs/{run}")
        assert (stopped["cost_usd"], stopped["counts"]["rollouts"]) == (0.05, 0)
        assert stopped["warnings"][0]["code"] == "budget_exhausted"
        assert any_api.score(judge, answers(1))[0]["score"] == 1  # outside the run

        assert any_api.ok("PATCH", f"/runs/{run}", {"max_cost_usd": 1})["warnings"] == []
        eventually(
            lambda: any_api.post(f"/rewards/{judge}/score", json={"items": answers(1), "run": run}).is_success
        )
        assert reward(*step) == [1] * 8
    unpriced = {"reward": any_api.reward(judge_at(provider), "judge"), "max_cost_usd": 1}
    assert refusal(any_api.post("/runs", json=unpriced))[1] == "unpriced_judge"


def test_a_monitor_goes_on_once_the_daily_cap_is_raised(any_api, provider):
    reward = any_api.reward(TICKET)
    any_api.ok("PUT", "/settings", {"max_cost_usd_per_day": 0})
    run = start(any_api, reward, monitor=priced(any_api, provider))
    any_api.score(reward, answers(4), run=run, step=0)
    eventually(lambda: any_api.everything(f"/runs/{run}/steps", settled=True))
    any_api.ok("PUT", "/settings", {"max_cost_usd_per_day": None})
    any_api.score(reward, answers(4), run=run, step=1)
    eventually(lambda: len(any_api.everything(f"/runs/{run}/steps", settled=True)) == 2)
    assert finish(any_api, run)["counts"]["monitored"] == len(provider.seen) == 4


@pytest.mark.parametrize("whose", ["project", "run"])
def test_a_cap_holds_on_two_replicas_and_after_a_restart(new_server, postgres, provider, whose):
    url = postgres.new_database()
    replicas = [new_server(url).start() for _ in range(2)]
    apis = [replicas[0].api()]
    apis.append(replicas[1].client(apis[0].token))
    concurrency = 8
    judge = priced(apis[0], provider, concurrency=concurrency)
    fields = {"run": start(apis[0], judge, max_cost_usd=3)} if whose == "run" else {}
    apis[0].ok("PUT", "/settings", {"max_cost_usd_per_day": None if fields else 3})

    def score(api):
        return api.post(f"/rewards/{judge}/score", json={"items": answers(20), **fields}).status_code

    with ThreadPoolExecutor(8) as threads:
        statuses = list(threads.map(score, apis * 30))
    assert set(statuses) == {200, 402}
    served = len(provider.seen)
    print(f"{served} calls for a cap of 300")
    assert 300 <= served <= 300 + 2 * concurrency
    assert apis[1].ok("GET", "/usage")["total"]["calls"] == served
    assert len(apis[0].everything("/events", type="budget.reached")) == 1
    replicas[0].kill()
    replicas[0].start()
    assert (score(apis[0]), len(provider.seen)) == (402, served)


def test_a_normal_stop_loses_no_call(new_server, provider):
    server = new_server().start()
    api = server.api()
    api.score(priced(api, provider), answers(3))
    server.stop()
    assert server.sql("SELECT calls FROM usage") == [(3,)]
