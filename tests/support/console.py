"""The console over plain HTTP, and a valid request for each of its routes."""

import html
import json
import re
from dataclasses import dataclass, field

import httpx

from lizzy_rewards.console.routes import routers
from tests.support.api import GOOD_TICKET, NO_TLS, TICKET

_COLLECTIONS = {"datasets": "dataset_versions", "proposals": "recipes/proposals"}


class Console(httpx.Client):
    def __init__(self, url, verify=NO_TLS):
        super().__init__(base_url=f"{url}/console", timeout=120, verify=verify, trust_env=False)

    def sign_in(self, token):
        response = self.post("/sign-in", data={"key": token})
        assert response.status_code == 303, response.text
        return response

    def page(self, path, **params):
        response = self.get(path, params=params or None)
        assert response.status_code == 200, response.text
        return response.text

    def submit(self, path, fields):
        """As the page's script sends a form. The answer has `location`, `html` or `error`."""
        return self.post(path, data=fields, headers={"X-Console-Form": "1"}).json()


def text_of(page):
    return html.unescape(re.sub("<[^>]*>", "", page))


def as_config(config, kind="verifier"):
    return {"kind": kind, "config": json.dumps(config), "config:format": "json"}


@dataclass
class Step:
    method: str
    pattern: str
    path: str
    fields: dict = field(default_factory=dict)  # the query of a GET, or the form of a POST

    def send(self, console, **options):
        if self.pattern.endswith("/import"):
            return console.post(self.path, content=json.dumps(self.fields), **options)
        fields = {"params" if self.method == "GET" else "data": self.fields}
        return console.request(self.method, self.path, **fields, **options)


def every_step(ids):
    """For each route that needs a session. What ends or erases an object comes last."""
    steps, known = [], _valid_fields(ids)
    for route in (route for router in routers[1:] for route in router.routes):
        pattern, (method,) = route.path.removeprefix("/console"), route.methods
        if not pattern.startswith(("/sign-", "/static", "/{path")):
            first = pattern.partition("/{id}")[0].strip("/")
            path = pattern.format(id=ids.get(_COLLECTIONS.get(first, first)))
            if pattern == "/label/undo":
                path += f"?undo={ids['feedback']}"
            steps += [
                Step(method, pattern, path, fields) for fields in known.get(f"{method} {pattern}", [{}])
            ]
    last = ("/finish", "/label/undo", "/delete", "/imports/{id}/undo")
    return sorted(steps, key=lambda step: [step.pattern.endswith(end) for end in reversed(last)])


def _valid_fields(ids):
    reward, call, dataset = ids["rewards"], ids["calls"], ids["dataset_versions"]
    subject = {"dataset_version": dataset, "rewards": reward, "rewards:format": "list"}
    saved = as_config(TICKET) | {"_reward": reward, "candidate": GOOD_TICKET}
    unsaved = as_config({"parts": [{"reward": reward}]}, "composite")
    return {
        "GET /playground": [{}, {"reward": reward}, {"call": call}],
        "GET /label": [{}, {"call": call}],
        "GET /evaluations/{id}/comparison": [{"with": ids["evaluations"]}],
        "POST /rewards/{id}": [{"name": "renamed"}],
        "POST /rewards/{id}/secrets": [{"secret": "whsec_c2VjcmV0c2VjcmV0c2VjcmV0c2VjcmV0"}],
        "POST /playground/score": [saved, unsaved],
        "POST /playground/sample": [saved | {"sample": 5, "sample:format": "number"}],
        "POST /playground/examples": [saved | {"expect": "pass"}],
        "POST /playground/config": [as_config(TICKET)],
        "POST /playground/save": [saved, unsaved | {"name": "n"}],
        "POST /audits": [{"reward": reward, "dataset_version": dataset}],
        "POST /calls/import": [{"prompt": "p", "output": "o"}],
        "POST /feedback/import": [{"call": call, "rating": "up"}],
        "POST /label": [{"call": call, "rating": "up"}],
        "POST /feedback": [{"call": call, "rating": "up"}],
        "POST /references": [{"_calls": call, "reference": "r", "_back": "/calls"}],
        "POST /datasets": [{"name": "n"}],
        "POST /evaluations": [subject],
        "POST /evaluations/{id}/disagreements": [{"call": call, "rating": "up"}],
        "POST /rewards/{id}/alignments": [
            {"dataset_version": dataset, "max_cost_usd": 0, "max_cost_usd:format": "number"}
        ],
        "POST /calls/erase": [{"filter.tag": "no such tag"}],
        "POST /keys": [{"role": "scorer"}],
        "POST /event_endpoints": [{"url": "http://127.0.0.1:1", "format": "slack"}],
        "POST /runs": [{"name": "n", "reward": reward}],
        "POST /runs/{id}/replay": [{"reward": reward}],
        "POST /proposals": [
            subject | {"objective": "cost", "max_cost_usd": 1, "max_cost_usd:format": "number"}
        ],
    }
