"""Each runtime beside a bare Python process for each item, on the same cores. Run with `make bench-code`."""

import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lizzy_rewards.client import Client
from tests.support.data import data_rows
from tests.support.server import Server

ROUNDS = 5
TARGET = 0.8
KNAPSACK = """
def best(count, room):
    values = [0] * (room + 1)
    for item in range(1, count + 1):
        for left in range(room, item - 1, -1):
            values[left] = max(values[left], values[left - item] + item * 7 % 13)
    return values[room]
"""


def workloads():
    rows = data_rows("code_solutions.jsonl")
    heavy = {"entry_points": ["best"], "tests": ["assert best(300, 5000) > best(10, 50)"]}
    return {
        "HumanEval": [{"candidate": row["canonical"], "reference": row["reference"]} for row in rows],
        "CPU-heavy": [{"candidate": KNAPSACK, "reference": heavy}] * 16,
    }


def as_script(item):
    """The code and its tests in one file, with nothing to keep them apart."""
    code = item["candidate"].removeprefix("```python").rstrip().removesuffix("```")
    return "\n".join([item["reference"].get("setup", ""), code, *item["reference"]["tests"]])


def bare_s(python, items):
    def run(item):
        subprocess.run([python, "-c", as_script(item)], check=True, stdout=subprocess.DEVNULL)

    started = time.perf_counter()
    with ThreadPoolExecutor(os.cpu_count()) as processes:
        list(processes.map(run, items))
    return time.perf_counter() - started


def served_s(client, reward, items):
    started = time.perf_counter()
    assert client.score(reward, items)["mean_score"] == 1
    return time.perf_counter() - started


def compare(client, python, name, items):
    """The better runtime's speed, as a multiple of the bare processes'."""
    ratios = []
    for runtime in ("wasm", "native"):
        reward = client.create_reward(runtime, "verifier", {"check": "code_tests", "runtime": runtime})["id"]
        served_s(client, reward, items[:16])  # The workers start.
        pairs = [(bare_s(python, items), served_s(client, reward, items)) for _ in range(ROUNDS)]
        ratios.append(statistics.median(bare / served for bare, served in pairs))
        each_s = statistics.median(served for _, served in pairs) / len(items)
        print(
            f"{name}, {runtime}: {ratios[-1]:.2f} times as fast as bare, {1 / each_s:.1f} a second",
            flush=True,
        )
    return max(ratios)


def main():
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        venv.create(
            folder / "empty", symlinks=True
        )  # No package that happens to be installed slows its start.
        python = folder / "empty/bin/python"
        server = stack.enter_context(contextlib.closing(Server(folder, code_python=python))).start()
        client = stack.enter_context(Client(server.url, server.api().token))
        missed = [
            name for name, items in workloads().items() if compare(client, python, name, items) < TARGET
        ]
    sys.exit(f"Below {TARGET}: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
