"""One object of every kind, and a valid request for every route."""

from tests.support.api import GOOD_TICKET, TICKET


def populate(api):
    """The ID of an object in each collection."""
    return {"rewards": api.reward(TICKET), "calls": api.call(output=GOOD_TICKET)}


def valid_bodies(ids):
    """Bodies by operation. Each names other objects in one way, so a route may have several."""
    return {
        "create_reward": [{"name": "n", "kind": "verifier", "config": TICKET}],
        "test_reward": [{"candidate": GOOD_TICKET}, {"call": ids["calls"]}],
        "score": [{"items": [{"candidate": GOOD_TICKET}]}],
        "create_call": [{"prompt": "p", "output": "o"}],
    }
