"""Capture, following and search as the calls grow. Run with `make bench-capture`; ARGS may name one database."""

import contextlib
import itertools
import json
import random
import string
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.support import eventually
from tests.support.postgres import Cluster, find_binaries
from tests.support.server import Server
from tests.support.spans import AS_PROTOBUF, TRACES, as_protobuf, chat, litellm_entry, span

SIZES = {"postgres": 1_000_000, "sqlite": 100_000}
LEAST_CALLS_A_SECOND = 500
LONGEST_SEARCH_S = 1
LONGEST_LAG_S = 60
SENDERS = 4
RNG = random.Random(0)
WORDS = ["".join(RNG.choices(string.ascii_lowercase, k=RNG.randint(3, 8))) for _ in range(50_000)]
CHINESE = ["".join(chr(0x4E00 + RNG.randrange(3000)) for _ in range(2)) for _ in range(20_000)]
BY_ZIPF = list(itertools.accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def text(words, is_chinese):
    vocabulary = CHINESE if is_chinese else WORDS
    return ("" if is_chinese else " ").join(
        RNG.choices(vocabulary, cum_weights=BY_ZIPF[: len(vocabulary)], k=words)
    )


def exchanges(count):
    """Of 120 words, and a fifth of them in Chinese."""
    return [(text(80, n % 5 == 0), text(40, n % 5 == 0)) for n in range(count)]


def spans(count):
    user = {"user.id": f"customer-{RNG.randrange(10**6)}"}
    body = as_protobuf(*(span(chat(*pair, **user)) for pair in exchanges(count)))
    return TRACES, body, AS_PROTOBUF


def entries(count):
    listed = [litellm_entry(*pair, metadata={"padding": "x" * 8000}) for pair in exchanges(count)]
    return "/capture/litellm", json.dumps(listed).encode(), {}


def rate(api, make, batch, calls):
    """The bodies are made beforehand, so that the senders take little of the server's cores."""
    requests = [make(batch) for _ in range(calls // batch)]
    started = time.perf_counter()
    with ThreadPoolExecutor(SENDERS) as threads:
        for response in threads.map(lambda one: api.post(one[0], content=one[1], headers=one[2]), requests):
            assert response.is_success, response.text
    return len(requests) * batch / (time.perf_counter() - started)


def slowest_of_three(api, **params):
    times = []
    for _ in range(3):
        started = time.perf_counter()
        page = api.ok("GET", "/calls", params=params)
        times.append(time.perf_counter() - started)
    return max(times), page


def measure(server, size):
    """Returns what missed its floor."""
    api = server.api()
    missed = []
    api.call("needle 针线活", "The oldest call.", metadata={"user": "the first"})
    rate(api, spans, 500, 2000)  # The workers start.
    for name, make, batch in (
        ("spans", spans, 500),
        ("spans", spans, 20),
        ("spans", spans, 1),
        ("LiteLLM", entries, 500),
    ):
        print(
            f"  {name} in batches of {batch}: {rate(api, make, batch, 1000 if batch == 1 else 10_000):,.0f} a second"
        )
    while (left := size - api.ok("GET", "/capture")["stored"] - 10_000) > 0:
        rate(api, spans, 500, min(left, 20_000))

    reward = api.reward({"check": "length", "max": 500})
    evaluation = api.create("/evaluations", {"follow": True, "rewards": [reward], "sample_rate": 0.1})["id"]
    last_rate = rate(api, spans, 500, 10_000)
    started = time.perf_counter()
    eventually(lambda: len(set(api.ok("GET", f"/evaluations/{evaluation}")["progress"].values())) == 1, 600)
    lag_s = time.perf_counter() - started
    print(
        f"  the last 10,000 of {size:,}, with a tenth followed: {last_rate:,.0f} a second, scored {lag_s:.1f} s later"
    )
    missed += ["capture"] * bool(server.database_url and last_rate < LEAST_CALLS_A_SECOND)
    missed += ["following"] * (lag_s > LONGEST_LAG_S)

    searches = {
        "the commonest word": {"search": WORDS[0]},
        "a word in one call of 400": {"search": WORDS[3500]},
        "three common words": {"search": " ".join(WORDS[60:63])},
        "a word of the oldest call": {"search": "needle"},
        "the commonest with that one": {"search": f"{WORDS[0]} needle"},
        "common words that never meet": {"search": f"{WORDS[0]} {CHINESE[0]}"},
        "common Chinese": {"search": CHINESE[0]},
        "rare Chinese": {"search": CHINESE[5000]},
        "Chinese of the oldest call": {"search": "针线"},
        "one customer": {"metadata[user]": "the first"},
    }
    for name, params in searches.items():
        page_s, _ = slowest_of_three(api, **params)
        counted_s, page = slowest_of_three(api, **params, count=True)
        print(
            f"  {name}: {page_s:.2f} s, and {counted_s:.2f} s with the count of {page['total_count']:,}",
            flush=True,
        )
        missed += [name] * (page_s > LONGEST_SEARCH_S)
    return missed


def main(backends):
    missed = []
    for backend in backends:
        with contextlib.ExitStack() as stack:
            url = None
            if backend == "postgres":
                cluster = stack.enter_context(contextlib.closing(Cluster(find_binaries(), durable=True)))
                url = cluster.new_database()
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            server = stack.enter_context(contextlib.closing(Server(folder, url).start()))
            print(backend, flush=True)
            missed += measure(server, SIZES[backend])
    sys.exit(f"Missed: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main(sys.argv[1:] or list(SIZES))
