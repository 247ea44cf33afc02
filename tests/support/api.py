"""An HTTP client with short words for what tests do most."""

import json
import ssl
import uuid

import httpx

PREFIX = "/v1/distill"
TICKET_SCHEMA = {
    "type": "object",
    "required": ["answer", "confidence"],
    "properties": {
        "answer": {"type": "string"},
        "confidence": {"type": "number", "minimum": 0, "maximum": 1},
    },
}
TICKET = {"check": "json_schema", "schema": TICKET_SCHEMA}
GOOD_TICKET = '{"answer":"Open Order details before dispatch.","confidence":0.92}'
NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # loading the system's CAs for each client is slow


class Api(httpx.Client):
    def __init__(self, url, token, project=None, verify=NO_TLS):
        headers = {"Authorization": f"Bearer {token}"}
        super().__init__(base_url=url + PREFIX, headers=headers, timeout=120, verify=verify, trust_env=False)
        self.token = token
        self.project = project

    def ok(self, method, path, body=None, **options):
        response = self.request(method, path, json=body, **options)
        assert response.is_success, response.text
        return response.json()

    def create(self, path, body, **options):
        response = self.post(path, json=body, **options)
        assert response.status_code == 201, response.text
        return response.json()

    def reward(self, config, kind="verifier"):
        return self.create("/rewards", {"name": "under-test", "kind": kind, "config": config})["id"]

    def call(self, prompt="Where is my order?", output="On its way.", **fields):
        return self.create("/calls", {"prompt": prompt, "output": output, **fields})["id"]

    def upload(self, content, path="/calls/import", headers=None, **params):
        """`content` is bytes, text, or rows to send as JSON Lines."""
        content = json_lines(content) if isinstance(content, list) else content
        return self.post(path, content=content, params=params, headers=headers)

    def load(self, content, path="/calls/import", **params):
        response = self.upload(content, path, **params)
        assert response.is_success, response.text
        return response.json()

    def dataset(self, rows=None, **fields):
        """A version of these rows alone, or else of every call."""
        tag = uuid.uuid4().hex if rows else None
        if rows:
            self.load(rows, tag=tag)
        return self.create("/dataset_versions", {"name": "d", "filter": {"tag": tag}, **fields})["id"]

    def export(self, dataset, **params):
        response = self.get(f"/dataset_versions/{dataset}/export", params=params)
        assert response.is_success, response.text
        return [json.loads(line) for line in response.content.splitlines()]

    def test(self, reward, candidate, **fields):
        """The one result of an inline test, whether or not the scorer failed."""
        response = self.post(f"/rewards/{reward}/test", json={"candidate": candidate, **fields})
        assert response.status_code in (200, 424), response.text
        return response.json()["results"][0]

    def score(self, reward, items, **fields):
        items = [{"candidate": item} if isinstance(item, str) else item for item in items]
        results = []
        for start in range(0, len(items), 1024):
            response = self.post(
                f"/rewards/{reward}/score", json={"items": items[start : start + 1024], **fields}
            )
            assert response.status_code in (200, 424), response.text
            results += response.json()["results"]
        return results

    def everything(self, path, **params):
        found, params = [], {"limit": 100, **params}
        while True:
            page = self.ok("GET", path, params=params)
            found += page["data"]
            if not page["has_more"]:
                return found
            params["starting_after"] = found[-1]["id"]


def json_lines(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def outcome(result):
    """A score, or else the code that says why there is none."""
    assert (result["score"] is None) == (result["status"] != "scored")
    return result["score"] if result["status"] == "scored" else result["detail"]["code"]


def refusal(response):
    """The status, code and param of an error, after checking its envelope."""
    error = response.json()["error"]
    assert set(error) == {"type", "code", "message", "param", "request_id"}
    assert error["message"] and error["request_id"] == response.headers["X-Request-Id"]
    return response.status_code, error["code"], error["param"]


def calling(*calls, text=None):
    """An assistant message that makes these (name, arguments) calls."""
    made = [
        {"type": "function", "function": {"name": name, "arguments": arguments}} for name, arguments in calls
    ]
    return {"role": "assistant", "content": text, "tool_calls": made}
