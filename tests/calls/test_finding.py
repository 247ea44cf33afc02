"""Calls are found by their words, their metadata and when they occurred, wherever a filter is taken."""

import pytest

from lizzy_rewards.core.terms import terms_of_call, terms_of_search
from tests.support.api import TICKET, calling, refusal


@pytest.mark.parametrize(
    ("text", "search", "is_found"),
    [
        ("Where is my REFUND?", "refund where", True),
        ("Where is my refund?", "refund parcel", False),
        ("Two refunds", "refund", False),
        ("Un café à Zürich", "CAFE zurich", True),
        ("Straße ｆｕｌｌ", "strasse full", True),
        ("Write to (ann.lee@example.com).", "ann.lee@example.com", True),
        ("Ann wrote to bo.lee@example.com", "ann.lee@example.com", False),
        ("我想申请退款，订单A17", "退款", True),
        ("我想申请退款，订单A17", "款 订单a17", True),
        ("退货的款项", "退款", False),
        ("注文をキャンセルしたい", "キャンセル", True),
        ("カラス", "ガラス", False),
        ("환불을 원합니다", "환불", True),
        ("ฉันต้องการคืนเงิน", "คืนเงิน", True),
        ("मुझे किताब चाहिए", "किताब", True),
        ("मुझे किताब चाहिए", "कातिब", False),
    ],
)
def test_what_a_search_matches(text, search, is_found):
    terms = terms_of_call([{"role": "user", "content": text}], None, {})
    assert (terms_of_search(search) <= set(terms)) is is_found


def found(api, **params):
    page = api.ok("GET", "/calls", params=params | {"count": True})
    assert page["total_count"] == len(page["data"])
    return [call["external_id"] for call in page["data"]]


def test_a_search_reads_prompts_answers_and_tool_calls_of_its_own_project(server, api):
    api.call("我想申请退款", "Of course.", external_id="posted", metadata={"note": "hidden"})
    parts = [
        {"type": "text", "text": "See the parcel"},
        {"type": "image_url", "image_url": {"url": "hidden"}},
    ]
    api.load(
        [
            {"prompt": [{"role": "user", "content": parts}], "output": "No 退款.", "external_id": "parts"},
            {"prompt": "Hi", "output": calling(("track", {"note": "lost\nparcel"})), "external_id": "tool"},
        ]
    )
    server.api().call("退款 parcel")
    assert found(api, search="退款") == ["parts", "posted"]
    assert found(api, search="parcel") == ["tool", "parts"]
    assert found(api, search="track lost") == ["tool"]
    for no_text in ("hidden", "user", '" OR parcel*'):
        assert found(api, search=no_text) == []
    assert "total_count" not in api.ok("GET", "/calls")
    assert refusal(api.get("/calls", params={"search": "?!"})) == (400, "invalid_value", "search")


def test_pages_of_a_search_hold_each_match_once_however_old(api):
    words = {0: "rare", 5100: "rare"}
    api.load([{"prompt": f"{words.get(n, 'usual')} {n}", "output": "o"} for n in range(5200)])
    assert len(api.ok("GET", "/calls", params={"search": "rare"})["data"]) == 2
    first = api.ok("GET", "/calls", params={"search": "rare", "limit": 1})
    rest = api.ok("GET", "/calls", params={"search": "rare", "starting_after": first["data"][0]["id"]})
    assert first["has_more"] and [call["messages"][0]["content"] for call in rest["data"]] == ["rare 0"]
    usual = api.ok("GET", "/calls", params={"search": "usual", "count": True})
    assert usual["total_count"] == 5198 and usual["data"][0]["messages"][0]["content"] == "usual 5199"


def test_metadata_is_matched_as_it_is_now(api):
    first = api.call(external_id="a", metadata={"user": {"id": 7}, "plan": "pro", "nul": "\0"})
    api.call(external_id="b", metadata={"user.id": "7", "plan": "Pro plus", "trial": True})
    assert found(api, **{"metadata[user.id]": 7}) == ["b", "a"]
    assert found(api, **{"metadata[user.id]": 7, "metadata[plan]": "pro"}) == ["a"]
    assert found(api, **{"metadata[trial]": True}) == ["b"]

    api.ok("PATCH", f"/calls/{first}", {"metadata": {"plan": "free"}})
    assert found(api, **{"metadata[plan]": "pro"}) == []
    row = {"prompt": "Where is my order?", "output": "On its way.", "external_id": "a", "plan": "team"}
    imported = api.load([row], on_duplicate="update")
    assert found(api, **{"metadata[plan]": "team"}) == ["a"]
    api.ok("DELETE", f"/imports/{imported['id']}")
    assert found(api, **{"metadata[plan]": "team"}) == []
    assert found(api, **{"metadata[plan]": "free"}, search="order") == ["a"]


@pytest.mark.parametrize("metadata", [{}, {"user": None}, {"user": {}}, {"user": [7]}])
def test_a_metadata_filter_that_would_match_everything_is_refused(any_api, metadata):
    response = any_api.post("/dataset_versions", json={"name": "d", "filter": {"metadata": metadata}})
    assert refusal(response) == (400, "invalid_value", "filter.metadata")


def test_when_a_call_occurred(api):
    api.call(external_id="posted", occurred_at="2025-03-01T12:00:00+02:00")
    api.load(
        "prompt,output,external_id,occurred_at\np,o,seconds,1740826800\np,o,text,2025-03-02 09:00\np,o,now,\n"
    )
    times = {
        call["external_id"]: (call["occurred_at"], call["created_at"]) for call in api.everything("/calls")
    }
    assert [times[name][0] for name in ("posted", "seconds")] == [
        "2025-03-01T10:00:00Z",
        "2025-03-01T11:00:00Z",
    ]
    assert times["now"][0] == times["now"][1]
    assert found(api, occurred_after="2025-03-01T10:30:00Z", occurred_before="2025-04-01") == [
        "text",
        "seconds",
    ]
    for wrong in ("20250301", "03/01/2025", "2999-01-01"):
        assert (
            "occurred_at"
            in api.upload(f"prompt,output,occurred_at\np,o,{wrong}\n").json()["error"]["message"]
        )


def test_every_filter_works_wherever_one_is_taken(api):
    rows = [
        {
            "prompt": f"{'refund' if n % 2 else 'parcel'} {n}",
            "output": f"answer {n}",
            "label": n % 7 < 3,
            "plan": "pro" if n % 3 else "free",
            "occurred_at": "2025-06-01" if n < 200 else "2024-06-01",
        }
        for n in range(240)
    ]
    api.load(rows)
    expected = sum(1 for n in range(200) if n % 2 and n % 3)
    wanted = {"search": "refund", "metadata": {"plan": "pro"}, "occurred_after": "2025-01-01"}
    query = {"search": "refund", "metadata[plan]": "pro", "occurred_after": "2025-01-01"}
    assert len(api.everything("/calls", **query)) == expected
    assert api.ok("GET", "/feedback/counts", params=query)["labels"] == expected
    assert api.create("/dataset_versions", {"name": "d", "filter": wanted})["counts"]["total"] == expected
    tested = api.ok("POST", f"/rewards/{api.reward(TICKET)}/test", {"sample": 5, "filter": wanted})
    newest = api.ok("GET", "/calls", params=query | {"limit": 5})["data"]
    assert [one["call"] for one in tested["results"]] == [call["id"] for call in newest]
    learner = {"name": "n", "kind": "feedback_rm", "config": {"filter": wanted, "min_labels": 50}}
    assert api.create("/rewards", learner, params={"wait": 50})["model"]["labels"] == expected
