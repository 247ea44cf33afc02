"""Served reward models, against stand-ins that answer as each server's source does."""

import math

import pytest
from aiohttp import web

from lizzy_rewards.errors import InvalidInput
from tests.support.api import outcome, refusal
from tests.support.comparing import answers, worth

TEMPLATE = "{{ bos_token }}{% for m in messages %}<|{{ m.role }}|>{{ m.content }}{% endfor %}"
LONGEST = 500


def vllm(seen):
    body = seen.json
    assert seen.raw.path == "/classify" and "truncate_prompt_tokens" not in body
    texts = body.get("input") or [str(body["messages"])]
    if max(map(len, texts)) > LONGEST:
        return web.json_response(
            {"error": {"message": "This model's maximum context length is 9 tokens."}}, status=400
        )
    logit = float if body.get("use_activation") is False else lambda _: 1.0
    return {
        "data": [
            {"index": n, "probs": [logit(worth(text))], "num_classes": 1} for n, text in enumerate(texts)
        ][::-1]
    }


def sglang(seen):
    assert seen.raw.path == "/classify"
    if max(map(len, seen.json["text"])) > LONGEST:
        message = "Input length (99 tokens) exceeds the maximum allowed length (9 tokens)."
        return web.json_response({"error": {"message": message}}, status=400)
    return [{"embedding": [worth(text)], "meta_info": {}} for text in seen.json["text"]]


def tei(seen):
    body = seen.json
    assert (
        seen.raw.path == "/predict"
        and body["raw_scores"]
        and all(isinstance(one, list) for one in body["inputs"])
    )
    texts = [" ".join(one) for one in body["inputs"]]
    if len(texts) > 4:
        return web.json_response(
            {"error": f"batch size {len(texts)} > maximum allowed batch size 4"}, status=422
        )
    if max(map(len, texts)) > LONGEST and body.get("truncate") is False:
        return web.json_response({"error": "`inputs` must have less than 9 tokens. Given: 99"}, status=422)
    return [[{"score": worth(text), "label": "LABEL_0"}] for text in texts]


SERVERS = {"vllm": vllm, "sglang": sglang, "tei": tei}


def served(endpoint, server, **config):
    return {"base_url": endpoint.url, "server": server, **config}


@pytest.mark.parametrize("template", [None, TEMPLATE])
@pytest.mark.parametrize("server", SERVERS)
def test_raw_values_become_scores_and_nothing_is_cut(scorers, endpoint, server, template):
    model = endpoint(SERVERS[server])
    reward = scorers.reward(served(model, server, center=3, scale=2, chat_template=template), "reward_model")
    worths = [0, 1, 2, 3, 4, 5, 5, 9000]
    *results, long = scorers.score(
        reward, [*answers(*worths), {"candidate": "word " * 200, "prompt": "Why?"}], detail=True
    )
    assert [one["detail"]["raw"] for one in results] == worths
    assert [one["score"] for one in results] == pytest.approx(
        [1 / (1 + math.exp((3 - raw) / 2)) for raw in worths]
    )
    assert (outcome(long), long["detail"]["cause"]) == ("context_too_long", "candidate")
    (long_prompt,) = scorers.score(reward, answers(1, prompt="word " * 200))
    assert (outcome(long_prompt), long_prompt["detail"]["cause"]) == ("context_too_long", "scorer")


def test_texts_go_in_batches_once_each_through_the_template_and_without_reasoning(scorers, endpoint):
    model = endpoint(sglang)
    reward = scorers.reward(
        served(model, "sglang", chat_template=TEMPLATE, batch_size=2, concurrency=1), "reward_model"
    )
    items = [
        *answers(1, 2, 1),
        {"candidate": "<think>Hm.</think>Yes.", "prompt": "Why?"},
        {"candidate": "<think>Hm"},
    ]
    assert outcome(scorers.score(reward, items)[-1]) == 0
    texts = [f"<|user|>Why?<|assistant|>{said}" for said in ("It is worth 1.", "It is worth 2.", "Yes.")]
    assert [seen.json["text"] for seen in model.seen] == [texts[:2], texts[2:]]


@pytest.mark.parametrize(
    "reply",
    [
        [],
        [{"embedding": [1, 2]}],
        [{"embedding": ["1"]}],
        [{"embedding": []}],
        {"embedding": [1]},
        [{"embedding": [None]}],
    ],
)
def test_a_reply_of_another_shape_is_no_score(scorers, endpoint, reply):
    reward = scorers.reward(served(endpoint(lambda _: reply), "sglang"), "reward_model")
    assert outcome(scorers.test(reward, "Yes.")) == "invalid_response"


@pytest.mark.parametrize(
    "template",
    [
        "{% for",
        "{{ messages.__class__.__mro__ }}",
        "{{ messages[0].content }}",
        "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
    ],
)
def test_a_template_that_cannot_work_is_refused(scorers, endpoint, template):
    with pytest.raises(InvalidInput) as refused:
        scorers.reward(served(endpoint(sglang), "sglang", chat_template=template), "reward_model")
    assert refused.value.param == "chat_template"


def test_its_key_is_a_secret_and_its_address_is_guarded(any_api, new_server, endpoint):
    model = endpoint(lambda seen: web.json_response({"error": seen.headers["authorization"]}, status=401))
    asked = {"name": "r", "kind": "reward_model", "config": served(model, "sglang", api_key="top-secret")}
    reward = any_api.create("/rewards", asked)
    result = any_api.test(reward["id"], "Yes.")
    assert (
        model.seen[0].headers["authorization"] == "Bearer top-secret"
        and outcome(result) == "scorer_unavailable"
    )
    assert "top-secret" not in str([reward, result]) and reward["warnings"][0]["code"] == "no_chat_template"
    guarded = new_server(outbound_allow="").start().api()
    assert refusal(guarded.post("/rewards", json=asked))[::2] == (400, "config.base_url")


def test_an_audit_says_how_to_undo_saturation(any_api, endpoint):
    model = endpoint(vllm)
    examples = [
        item | {"expect": "pass" if n > 3 else "fail"} for n, item in enumerate(answers(*range(10, 50, 5)))
    ]

    def advice(**config):
        asked = {
            "reward": any_api.reward(served(model, "vllm", **config), "reward_model"),
            "examples": examples,
        }
        findings = any_api.create("/audits", asked, params={"wait": 50})["findings"]
        return [one["message"].partition("Set ")[2] for one in findings if one["code"] == "saturated_scores"]

    assert advice() == ['"center": 27.5 and "scale": 10.2.']
    assert advice(center=27.5, scale=10.2) == []
