"""Synthetic labels with a pattern to learn: apologies are rated down."""

import random

WORDS = "order parcel refund today soon label box store card week help track".split()  # noqa: SIM905


def answer(chance, good):
    words = [*chance.choices(WORDS, k=chance.randint(5, 15)), "gladly" if good else "sorry"]
    chance.shuffle(words)
    return " ".join(words)


def ratings(count, seed=0, prompt="Question {}"):
    chance = random.Random(seed)
    return [
        {"prompt": prompt.format(n), "output": answer(chance, n % 2), "label": n % 2} for n in range(count)
    ]


def preferences(count):
    chance = random.Random(1)
    return [
        {"prompt": f"Pair {n}", "chosen": answer(chance, True), "rejected": answer(chance, False)}
        for n in range(count)
    ]


def train(api, wait=50, **config):
    body = {"name": "learnt", "kind": "feedback_rm", "config": {"min_labels": 50, **config}}
    return api.create("/rewards", body, params={"wait": wait})
