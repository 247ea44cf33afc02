"""A method for each step from a log file to a proposal. `request` reaches every other route."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, Literal

import httpx

from lizzy_rewards.client.batches import score_all
from lizzy_rewards.client.transport import ApiError, ConnectionFailed, Transport, encode
from lizzy_rewards.client.types import Item, Object, Scores

_COLLECTIONS = {
    "rwd": "/rewards",
    "aud": "/audits",
    "eval": "/evaluations",
    "run": "/runs",
    "aln": "/alignments",
    "era": "/erasures",
}
_UPLOAD_BLOCK = 1 << 18


class Client:
    """Without arguments, it reads LIZZY_BASE_URL and LIZZY_API_TOKEN.

    It waits out a server or scorer that is busy or away, until `patience_s` passes with no progress.
    `retries` limits the number of such tries too.
    """

    def __init__(
        self,
        base_url: str | None = None,
        token: str | None = None,
        *,
        timeout_s: float = 330,
        retries: int | None = None,
        patience_s: float = 900,
    ) -> None:
        self._transport = Transport(base_url, token, timeout_s, retries, patience_s)

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._transport.close()

    def request(self, method: str, path: str, body: Object | None = None, **params: Any) -> Object:
        """`path` is under /v1/distill."""
        answer: Object = self._transport.send(
            method, path, None if body is None else encode(body), params
        ).json()
        return answer

    def iterate(self, path: str, **filters: Any) -> Iterator[Object]:
        """Every object of a list, newest first."""
        page: Object = {"has_more": True, "data": [{"id": None}]}
        while page["has_more"]:
            page = self.request("GET", path, limit=100, starting_after=page["data"][-1]["id"], **filters)
            yield from page["data"]

    def wait(self, job: Object, on_progress: Callable[[Object], None] | None = None) -> Object:
        """A job such as an evaluation, a finishing run or a reward in training, once it has ended."""
        path = f"{_COLLECTIONS[job['id'].partition('_')[0]]}/{job['id']}"
        while job["status"] in ("running", "finishing") or job.get("training"):
            if on_progress:
                on_progress(job)
            job = self.request("GET", path, wait=1 if on_progress else 25)
        return job

    def reward_id(self, reward: str) -> str:
        """The ID of a reward that is named by its lookup key. Every method takes either."""
        if reward.startswith("rwd_"):
            return reward
        for found in self.request("GET", "/rewards", lookup_key=reward)["data"]:
            return str(found["id"])
        # What is not found is not repeated, since it may be an API key in the wrong place.
        message = "No reward in this key's project and mode has that ID or lookup key."
        raise ApiError(404, {"error": {"code": "resource_missing", "message": message, "param": "id"}})

    def create_reward(self, name: str, kind: str, config: Object, **fields: Any) -> Object:
        if kind == "composite" and isinstance(config.get("parts"), list):
            config = config | {"parts": [self._with_id(part) for part in config["parts"]]}
        return self.request("POST", "/rewards", {"name": name, "kind": kind, "config": config, **fields})

    def get_reward(self, reward: str) -> Object:
        return self.request("GET", f"/rewards/{self.reward_id(reward)}")

    def update_reward(self, reward: str, **changes: Any) -> Object:
        return self.request("PATCH", f"/rewards/{self.reward_id(reward)}", changes)

    def apply(self, rewards: Sequence[Object], *, dry_run: bool = False) -> Object:
        """Create or revise rewards by their lookup keys: all of them, or none."""
        return self.request("POST", "/rewards/apply", {"rewards": list(rewards), "dry_run": dry_run})

    def test(self, reward: str, **body: Any) -> Object:
        """Pass `candidate`, `call` or `sample`. A scorer's failure is in the results, not raised."""
        return self._test(f"/rewards/{self.reward_id(reward)}/test", body)

    def test_config(self, kind: str, config: Object, **body: Any) -> Object:
        """As `test`, for a config that is not saved and holds no secret."""
        return self._test("/rewards/test", {"kind": kind, "config": config, **body})

    def _test(self, path: str, body: Object) -> Object:
        try:
            return self.request("POST", path, body)
        except ApiError as error:
            if error.status != 424:
                raise
            return error.body

    def score(
        self,
        reward: str,
        items: Iterable[Item | str],
        *,
        revision: int | None = None,
        detail: bool = False,
        run: str | None = None,
        step: int | None = None,
    ) -> Scores:
        """Any number of items, in order and at one revision. A scorer's failure is in the results, not raised."""
        whole = [Item(candidate=item) if isinstance(item, str) else item for item in items]
        fields = {"detail": detail, **({"run": run, "step": step} if run else {})}
        return score_all(self._transport, self.reward_id(reward), revision, whole, fields)

    def import_file(
        self,
        file: str | Path,
        into: Literal["calls", "feedback"] = "calls",
        on_progress: Callable[[int], None] | None = None,
        **options: Any,
    ) -> Object:
        """`on_progress` is told how many bytes have been sent."""
        path = Path(file)
        piped = None if path.is_file() else path.read_bytes()  # a pipe cannot be read again for a retry

        def blocks() -> Iterator[bytes]:
            with path.open("rb") as source:
                while block := source.read(_UPLOAD_BLOCK):
                    yield block
                    if on_progress:
                        on_progress(source.tell())

        answer: Object = self._transport.send(
            "POST", f"/{into}/import", blocks if piped is None else piped, options
        ).json()
        return answer

    def create_dataset(self, name: str | None = None, **fields: Any) -> Object:
        """Pass `calls`, `filter` or `evaluation`. With `without`, the name is that of the evaluated version."""
        return self.request("POST", "/dataset_versions", {"name": name, **self._with_id(fields)})

    def export(
        self,
        dataset: str,
        *,
        split: Literal["train", "holdout", "all"] | None = None,
        format: Literal["sft", "grpo", "dpo"] = "sft",
    ) -> Iterator[Object]:
        """Without `split`, the training split."""
        path, rest = f"/dataset_versions/{dataset}/export", b""
        with closing(
            self._transport.send("GET", path, params={"split": split, "format": format}, stream=True)
        ) as response:
            try:
                for part in response.iter_bytes():  # not iter_lines, which also splits at U+2028
                    *lines, rest = (rest + part).split(b"\n")
                    yield from map(json.loads, lines)
            except httpx.TransportError as error:
                raise ConnectionFailed("The export was cut off.") from error

    def download(
        self, dataset: str, file: str | Path, *, split: str | None = None, format: str = "verl"
    ) -> None:
        """An export in any format, as a file that appears only once it is whole."""
        path = f"/dataset_versions/{dataset}/export"
        partial = Path(f"{file}.partial")
        with closing(
            self._transport.send("GET", path, params={"split": split, "format": format}, stream=True)
        ) as response:
            try:
                with partial.open("wb") as sink:
                    sink.writelines(response.iter_bytes())
                partial.replace(file)
            except httpx.TransportError as error:
                raise ConnectionFailed("The export was cut off.") from error
            finally:
                partial.unlink(missing_ok=True)

    def audit(self, reward: str, **fields: Any) -> Object:
        """Start an audit of `examples`, a `dataset_version` or both. See `wait`."""
        return self.request("POST", "/audits", {"reward": self.reward_id(reward), **fields})

    def evaluate(self, dataset: str, rewards: Sequence[str | Object], **fields: Any) -> Object:
        """Start an evaluation. A reward may be `{reward, revision}`. See `wait`."""
        return self._evaluate(rewards, {"dataset_version": dataset, **fields})

    def follow(self, rewards: Sequence[str | Object], **fields: Any) -> Object:
        """Start an evaluation of calls as they come. Pass `filter` to choose them. It runs until it is canceled."""
        return self._evaluate(rewards, {"follow": True, **fields})

    def _evaluate(self, rewards: Sequence[str | Object], body: Object) -> Object:
        chosen = [self.reward_id(one) if isinstance(one, str) else self._with_id(one) for one in rewards]
        return self.request("POST", "/evaluations", body | {"rewards": chosen})

    def rate(self, external_id: str, rating: Literal["up", "down"], **fields: Any) -> Object:
        """A thumb on the call with this response or trace ID, which need not have arrived yet."""
        return self.request("POST", "/feedback", {"external_id": external_id, "rating": rating, **fields})

    def erase(self, filter: Object, *, dry_run: bool = False) -> Object:
        """Start erasing the calls that match, everywhere. See `wait`."""
        return self.request("POST", "/calls/erase", {"filter": filter}, dry_run=dry_run)

    def align(self, reward: str, dataset: str, *, max_cost_usd: float, **fields: Any) -> Object:
        """Start a search for a rubric with which a judge agrees with people. See `wait`."""
        body = {"dataset_version": dataset, "max_cost_usd": max_cost_usd, **fields}
        return self.request("POST", f"/rewards/{self.reward_id(reward)}/alignments", body)

    def tasks(self, parent: str, *, flag: str | None = None, reward: str | None = None) -> Iterator[Object]:
        """Those of an evaluation or a run, most doubtful first."""
        collection = "runs" if parent.startswith("run_") else "evaluations"
        return self.iterate(
            f"/{collection}/{parent}/tasks", flag=flag, reward=reward and self.reward_id(reward)
        )

    def compare(
        self,
        evaluation: str,
        baseline: str | None = None,
        *,
        reward: str | None = None,
        baseline_reward: str | None = None,
    ) -> Object:
        """Name the rewards where an evaluation has several."""
        named = {"reward": reward, "baseline_reward": baseline_reward}
        ids = {side: self.reward_id(name) for side, name in named.items() if name}
        return self.request("GET", f"/evaluations/{evaluation}/comparison", None, baseline=baseline, **ids)

    def propose(
        self,
        dataset: str,
        *,
        objective: str,
        max_cost_usd: float,
        rewards: Sequence[str] | None,
        **fields: Any,
    ) -> Object:
        """An empty `rewards` is deliberately none. None is not decided yet."""
        body = {"dataset_version": dataset, "objective": objective, "max_cost_usd": max_cost_usd, **fields}
        return self.request(
            "POST",
            "/recipes/proposals",
            body | {"rewards": None if rewards is None else list(map(self.reward_id, rewards))},
        )

    def report_progress(self, proposal: str, status: str, **fields: Any) -> Object:
        """For whoever carries a proposal out. Pass `stage`, `run`, `evaluations`, `student` or `message`."""
        return self.request("POST", f"/recipes/proposals/{proposal}/progress", {"status": status, **fields})

    def usage(self, *group_by: str, **filters: Any) -> Object:
        """What judges cost, by `day`, `reward`, `run` or `key`."""
        return self.request("GET", "/usage", None, group_by=list(group_by) or None, **filters)

    def create_key(self, role: str, **fields: Any) -> Object:
        """Its `token` is None if the answer was lost and the request repeated. Then revoke it, and make another."""
        return self.request("POST", "/keys", {"role": role, **fields})

    def create_run(self, reward: str, *, monitor: str | Object | None = None, **fields: Any) -> Object:
        return self.request("POST", "/runs", self._run_body(reward, monitor, fields))

    def open_run(
        self, name: str, reward: str, *, monitor: str | Object | None = None, **fields: Any
    ) -> Object:
        """The reward's open run of this name, which is made if there is none. Processes that race get the same."""
        body = self._run_body(reward, monitor, fields | {"name": name})
        named = list(self.iterate("/runs", name=name, reward=body["reward"]))
        for run in named:
            if run["status"] == "open":
                return run
        key = hashlib.sha256(encode([body, [run["id"] for run in named]])).hexdigest()
        while True:
            created = self._transport.send(
                "POST", "/runs", encode(body), headers={"Idempotency-Key": key}
            ).json()
            try:
                return self.request("GET", f"/runs/{created['id']}")
            except ApiError as error:
                if error.status != 404:
                    raise
                key = f"after {created['id']}"  # It was made under this key before, and deleted since.

    def finish_run(
        self, run: str, *, when_idle_s: int | None = None, patience_s: float | None = None
    ) -> Object:
        """At once, or else once no rollouts have come for `when_idle_s`. See `wait`."""
        body = encode({"when_idle_s": when_idle_s})
        patience = self._transport.new_patience(patience_s)
        answer: Object = self._transport.send("POST", f"/runs/{run}/finish", body, patience=patience).json()
        return answer

    def replay(self, run: str, reward: str, **fields: Any) -> Object:
        """Start scoring a run's kept rollouts with this reward. See `wait`."""
        return self.request("POST", f"/runs/{run}/replay", {"reward": self.reward_id(reward), **fields})

    def peek(self, path: str, **params: Any) -> Object | None:
        """A GET for what is nice to have: it is tried once, for a second, and gives None if that fails."""
        found: Object | None = self._transport.peek(path, params)
        return found

    def _run_body(self, reward: str, monitor: str | Object | None, fields: Object) -> Object:
        watching = self.reward_id(monitor) if isinstance(monitor, str) else self._with_id(monitor)
        return {"reward": self.reward_id(reward), "monitor": watching, **fields}

    def _with_id(self, fields: Any) -> Any:
        is_named = isinstance(fields, dict) and isinstance(fields.get("reward"), str)
        return fields | {"reward": self.reward_id(fields["reward"])} if is_named else fields
