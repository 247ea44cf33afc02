from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tests.support.api import TICKET, refusal

REWARD = {"name": "n", "kind": "verifier", "config": TICKET}
KEY = {"Idempotency-Key": "k"}


def test_fifty_concurrent_creates_over_two_processes_make_one_reward(postgres, new_server):
    url = postgres.new_database()
    servers = [new_server(url).launch() for _ in range(2)]
    token = servers[0].wait_until_ready().api().token
    clients = [server.wait_until_ready().client(token) for server in servers]
    for path, body in (("/rewards", REWARD), ("/calls", {"prompt": "p", "output": "o", "external_id": "x"})):
        together = Barrier(50)

        def create(n, path=path, body=body, together=together):
            together.wait()
            return clients[n % 2].post(path, json=body, headers={"Idempotency-Key": path})

        with ThreadPoolExecutor(50) as pool:
            responses = list(pool.map(create, range(50)))
        assert {(response.status_code, response.content) for response in responses} == {
            (201, responses[0].content)
        }
        assert sum("Idempotent-Replayed" in response.headers for response in responses) == 49
        assert clients[0].everything(path) == [responses[0].json()]


def test_a_replay_is_the_first_answer_whatever_the_key_order(api):
    first = api.create("/rewards", REWARD, headers=KEY)
    api.ok("PATCH", f"/rewards/{first['id']}", {"name": "renamed"})
    assert api.create("/rewards", dict(reversed(REWARD.items())), headers=KEY) == first


def test_anything_else_under_a_used_key_is_refused(server, api):
    api.create("/rewards", REWARD | {"metadata": {"n": 1}}, headers=KEY)
    pilot = server.api("pilot", api.project)
    for client, path, body in (
        (api, "/rewards", REWARD | {"metadata": {"n": True}}),
        (api, "/calls", {"prompt": "p", "output": "o"}),
        (pilot, "/rewards", REWARD | {"metadata": {"n": 1}}),
    ):
        assert refusal(client.post(path, json=body, headers=KEY))[:2] == (422, "idempotency_key_reused")


def test_keys_are_kept_apart_by_project_and_mode(server, api):
    clients = (api, server.api(), server.api(project=api.project, live=True))
    assert len({client.create("/rewards", REWARD, headers=KEY)["id"] for client in clients}) == 3


def test_a_refused_request_uses_up_no_key(api):
    api.call(external_id="taken")
    call = {"prompt": "p", "output": "o"}
    assert api.post("/calls", json=call | {"external_id": "taken"}, headers=KEY).status_code == 409
    assert api.post("/calls", json=call, headers=KEY).status_code == 201


def test_a_key_has_a_bounded_length_and_scoring_ignores_it(api):
    too_long = {"Idempotency-Key": "k" * 256}
    assert refusal(api.post("/rewards", json=REWARD, headers=too_long))[::2] == (400, "Idempotency-Key")
    reward = api.create("/rewards", REWARD, headers=KEY)["id"]
    for headers in (KEY, too_long):
        assert api.post(f"/rewards/{reward}/test", json={"candidate": ""}, headers=headers).status_code == 200
