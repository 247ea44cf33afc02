import re

import pytest

from tests.support.api import TICKET, calling
from tests.support.console import as_config, every_step, text_of
from tests.support.endpoint import judge_at, scores, verdict
from tests.support.runs import finish, start
from tests.support.world import populate

MARKUP = "\"'></pre></textarea></title><xss onload=a()>**b** {{ 7 * 7 }}"
OLD_SECRET = "whsec_" + "b2xk" * 8
NEW_SECRET = "whsec_" + "bmV3" * 8


def links_in(page):
    return {text_of(link).removeprefix("/console") for link in re.findall('href="(/console/[^"]*)"', page)}


def test_every_page_keeps_text_as_text_and_every_link_leads_somewhere(console, any_api, endpoint):
    api, detail = any_api, {"parts": [{"reward": MARKUP, "status": MARKUP}], "errors": [{"path": MARKUP}]}

    def answer(seen):
        said = {"score": 1, "explanation": MARKUP, "detail": detail}
        return {"results": [{"id": item["id"], **said} for item in seen.json["items"]]}

    item = {"prompt": MARKUP, "candidate": MARKUP, "reference": MARKUP, "metadata": {MARKUP: MARKUP}}
    config = {"url": endpoint(answer).url, "secret": "whsec_c2VjcmV0c2VjcmV0c2VjcmV0c2VjcmV0"}
    body = {"name": MARKUP, "description": MARKUP, "examples": [item | {"expect": "pass"}]}
    reward = api.create("/rewards", body | {"kind": "webhook", "config": config})["id"]
    api.call(MARKUP, calling((MARKUP, MARKUP), text=MARKUP), tag=MARKUP, model=MARKUP, reference=MARKUP)
    api.load([{"prompt": MARKUP, "output": MARKUP, MARKUP: 1}])
    run = start(api, reward, name=MARKUP, monitor=api.reward(TICKET))
    api.score(reward, [item | {"group": MARKUP}], run=run)
    finish(api, run)
    populate(api, reward)

    seen, waiting, shown_on = set(), {"/rewards"}, set()
    while waiting:
        seen.add(path := waiting.pop())
        page = console.page(path)
        assert "<xss" not in page and "c2VjcmV0" not in page, path
        shown_on |= {path.split("?")[0].split("/")[1]} if MARKUP in text_of(page) else set()
        waiting |= {link for link in links_in(page) if not link.startswith("/static")} - seen
    assert shown_on >= {"rewards", "playground", "audits", "calls", "label", "imports", "evaluations", "runs"}


def test_odd_queries_give_a_page_or_a_refusal(console, any_api):
    names = (
        "reward revision example audit finding run step call with change bin status starting_after undo start"
    )
    for step in every_step(populate(any_api)):
        for value in (MARKUP, "-1", "\0") if step.method == "GET" else ():
            for chosen in (
                names.split(),
                ["bin", "undo", "example", "revision", "min_step", "search", "tag"],
            ):
                response = console.get(step.path, params=dict.fromkeys(chosen, value) | step.fields)
                assert response.status_code in (200, 303, 400, 404) and "<xss" not in response.text, step


def test_a_long_answer_is_all_there_and_hidden_characters_are_shown(console, any_api):
    answer = "\n<b>start</b> " + "x" * 1_000_000 + "\x1b\u202e end"
    page = console.page(f"/calls/{any_api.call(output=answer)}")
    assert answer.replace("\x1b", "␛").replace("\u202e", "⟨U+202E⟩") in text_of(page)


@pytest.mark.parametrize("path", ["/rewards", "/sign-in", "/no-such-page"])
def test_the_content_policy_allows_only_our_own_files(console, path):
    response = console.get(path)
    policy = response.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none';") and set(re.findall(r"(?<=\w) ([^;]+)", policy)) == {
        "'none'",
        "'self'",
    }
    assert response.headers["Cache-Control"] == "no-store" and "&lt;code" not in response.text


def test_the_server_too_refuses_to_spend_money_without_a_click(console, endpoint):
    judge = endpoint(lambda _: verdict("5"))
    answer = console.submit("/playground/score", as_config(judge_at(judge), "judge") | {"_automatic": "1"})
    assert "only on a click" in answer["error"]["message"] and not judge.seen


def test_a_failure_is_not_shown_as_a_score(console):
    shown = console.submit("/playground/score", as_config({"check": "number"}) | {"candidate": "4"})["html"]
    assert "skipped" in shown and 'class="score' not in shown


def test_a_secret_is_set_and_is_sent_to_no_other_endpoint(console, any_api, endpoint):
    hook, other = endpoint(scores(lambda _: 1)), endpoint(scores(lambda _: 1))
    reward = any_api.reward({"url": hook.url, "secret": OLD_SECRET}, "webhook")
    assert "location" in console.submit(f"/rewards/{reward}/secrets", {"secret": NEW_SECRET})
    moved = as_config({"url": other.url}, "webhook") | {"_reward": reward}
    assert "belongs to one URL" in console.submit("/playground/score", moved)["error"]["message"]
    pasted = as_config({"url": other.url, "secret": NEW_SECRET}, "webhook")
    for path, fields in (("config", {}), ("score", {"_curl": "1"}), ("save", {"_curl": "1"})):
        assert "bmV3" not in str(console.submit(f"/playground/{path}", pasted | fields))
    assert "bmV3" not in console.page(f"/rewards/{reward}") and not other.seen


def test_a_form_that_is_sent_twice_stores_one_object(console, any_api):
    fields = as_config(TICKET) | {"name": "n", "_once": "abc"}
    assert console.submit("/playground/save", fields) == console.submit("/playground/save", fields)
    assert len(any_api.everything("/rewards")) == 1


def test_a_config_is_tried_on_recent_calls_and_an_example_is_removed(console, any_api):
    any_api.load([{"prompt": f"q{n}", "output": f"It is {n}.", "reference": 1} for n in range(4)])
    fields = as_config({"check": "number"}) | {"sample": "4", "sample:format": "number"}
    assert "a mean of 0.25" in console.submit("/playground/sample", fields)["html"]

    reward = any_api.reward({"check": "number"})
    for candidate in ("1", "2"):
        console.submit("/playground/examples", {"_reward": reward, "candidate": candidate, "expect": "pass"})
    first = re.search(r'name="example" value="(\w+)"', console.page(f"/rewards/{reward}"))[1]
    answers = [console.submit(f"/rewards/{reward}/examples/remove", {"example": first}) for _ in range(2)]
    assert [list(answer) for answer in answers] == [["location"], ["error"]]
    assert [one["candidate"] for one in any_api.ok("GET", f"/rewards/{reward}")["examples"]] == ["2"]


def test_each_bar_of_a_histogram_leads_to_the_rows_that_it_counts(console, any_api, endpoint):
    reward = any_api.reward({"url": endpoint(scores(float)).url, "secret": OLD_SECRET}, "webhook")
    dataset = any_api.dataset([{"prompt": "p", "output": str(n / 20)} for n in range(21)])
    body = {"dataset_version": dataset, "rewards": [reward]}
    evaluation = any_api.create("/evaluations", body, params={"wait": 50})
    pages = [console.page(f"/evaluations/{evaluation['id']}", bin=bin) for bin in range(10)]
    assert [page.count("<tr data-row") for page in pages] == evaluation["summaries"][0]["histogram"]


def test_a_row_shows_the_text_of_a_prompt_that_ends_in_an_image(console, any_api):
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
    any_api.call([{"role": "user", "content": [{"type": "text", "text": "What is this?"}, image]}])
    assert "What is this? [image_url]" in console.page("/calls")
