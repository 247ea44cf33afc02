"""One real training step through each trainer's way. Run with `make bench-step`."""

import argparse
import contextlib
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.handwritten_rollouts import CHECKS
from benchmarks.rollouts import CHARACTERS_PER_TOKEN, reward_for
from benchmarks.step_trainers import PROCESSES, WAYS
from lizzy_rewards.client import Client
from tests.support import eventually, free_port, is_listening
from tests.support.data import data_rows
from tests.support.memory import peak_megabytes
from tests.support.postgres import Cluster, find_binaries
from tests.support.server import Server

GROUP = 16
JUDGE_S = 2
JUDGE_CONCURRENCY = 256
SLIMES_CONNECTIONS = 64
LOOP_S = 1  # the CPU limit of a test in the code step
MOST_OVER_IDEAL = 1.15
MOST_MEGABYTES = 1000


class Rollout(NamedTuple):
    prompt: str
    text: str
    reference: str
    tokens: int


class Target(NamedTuple):
    reward: str
    client: Client | None
    url: str


def step_of(prompts, shortest=8000, longest=32_000):
    """Real answers behind reasoning. Each ends in its own mark, so that no two share a judge's call."""
    choose = random.Random(0)
    rows = data_rows("math_solutions.jsonl")
    thoughts = "\n\n".join(row["candidate"] for row in rows)
    rollouts = []
    for number in range(prompts * GROUP):
        row = rows[number % len(rows)]
        tokens = choose.randrange(shortest, longest + 1)
        size = int(tokens * CHARACTERS_PER_TOKEN)
        start = choose.randrange(len(thoughts) - size)
        mark = "".join(choose.choices("bcdfghjklmnp", k=8))
        text = f"<think>\n{thoughts[start : start + size]}\n</think>\n\n{row['candidate']}\n\nSigned, {mark}"
        rollouts.append(Rollout(f"Solve problem {number // GROUP}.\n", text, row["reference"], tokens))
    return rollouts


def in_process_s(name, rollouts):
    """The same library, called in the trainer's own process."""
    started = time.perf_counter()
    for one in rollouts:
        CHECKS[name](one.text.rpartition("</think>")[2], one.reference)
    return time.perf_counter() - started


def measure(server, target, way, rollouts):
    started = time.perf_counter()
    peak, rewards = peak_megabytes(server, lambda: WAYS[way](target, rollouts))
    return time.perf_counter() - started, peak, rewards


def compare(server, api, name, reward, rollouts, ways):
    """Whether every way met its limits."""
    url = f"http://x:{api.token}@127.0.0.1:{server.port}/v1/distill/rewards/{reward}/score"
    baseline_s = None if name == "judge" else in_process_s(name, rollouts)
    first_rewards = None
    is_met = True
    for way in ways:
        with Client(server.url, api.token) as client:
            seconds, peak, rewards = measure(server, Target(reward, client, url), way, rollouts)
        lost = rewards.count(None)
        first_rewards = first_rewards or rewards
        assert lost or rewards == first_rewards, f"{way} gave other scores"
        at_once = SLIMES_CONNECTIONS if way == "slime_by_url" else JUDGE_CONCURRENCY
        beside_s = baseline_s or len(rollouts) * JUDGE_S / at_once
        beside = (
            f"{seconds / beside_s:.2f} times {'in process' if baseline_s else 'the ideal'}, {beside_s:.1f} s"
        )
        print(f"{name}, {way}: {lost} lost, {peak:.0f} MB, {seconds:.1f} s ({beside})", flush=True)
        is_met &= (
            not lost and peak < MOST_MEGABYTES and bool(baseline_s or seconds < MOST_OVER_IDEAL * beside_s)
        )
    return is_met


def slow_judge(stack, api):
    port = free_port()
    command = [sys.executable, "-m", "benchmarks.slow_scorer", str(port), str(JUDGE_S)]
    stack.callback(stack.enter_context(subprocess.Popen(command)).terminate)
    eventually(lambda: is_listening(port))
    config = {"rubric": "Is it right?", "base_url": f"http://127.0.0.1:{port}/v1", "model": "m"}
    return api.reward(config | {"concurrency": JUDGE_CONCURRENCY, "cache": False}, "judge")


def code_step(server, api, count):
    """HumanEval through TRL, on each runtime. Every tenth candidate loops, and must cost no other its score."""
    rows = data_rows("code_solutions.jsonl")
    rows = [rows[number // GROUP % len(rows)] for number in range(count)]
    loops = [number % 10 == 0 for number in range(count)]
    texts = [
        looping(row) if is_looping else row["canonical"] for row, is_looping in zip(rows, loops, strict=True)
    ]
    rollouts = [
        Rollout("Write it.", text, row["reference"], 0) for text, row in zip(texts, rows, strict=True)
    ]
    least_s = sum(loops) * LOOP_S / os.cpu_count()
    is_met = True
    for runtime in ("wasm", "native"):
        reward = api.reward({"check": "code_tests", "runtime": runtime, "cpu_s": LOOP_S})
        with Client(server.url, api.token) as client:
            seconds, peak, rewards = measure(server, Target(reward, client, ""), "trl", rollouts)
        wrong = sum(reward != (not is_looping) for reward, is_looping in zip(rewards, loops, strict=True))
        print(
            f"code, {runtime}: {wrong} lost or wrong, {peak:.0f} MB, {seconds:.1f} s ({least_s:.0f} s in loops)"
        )
        is_met &= not wrong
    return is_met


def looping(row):
    names = row["reference"]["entry_points"]
    return "\n".join(f"def {name}(*args, **kwargs):\n    while True: pass" for name in names)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--prompts", type=int, default=512)
    parser.add_argument("--rewards", nargs="+", default=["math", "composite", "judge", "code"])
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=WAYS)
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, resource.getrlimit(resource.RLIMIT_NOFILE)[1:] * 2)
    rollouts = step_of(options.prompts)
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = stack.enter_context(contextlib.closing(Cluster(find_binaries(), durable=True)))
        server = Server(
            folder, postgres.new_database(), outbound_allow="127.0.0.1", code_python=sys.executable
        )
        api = stack.enter_context(contextlib.closing(server)).start().api()
        missed = []
        for name in options.rewards:
            if name == "code":
                is_met = code_step(server, api, len(rollouts) // PROCESSES)
            else:
                reward = slow_judge(stack, api) if name == "judge" else reward_for(api, name)
                is_met = compare(server, api, name, reward, rollouts, options.ways)
            if not is_met:
                missed.append(name)
    sys.exit(f"Past a limit: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
