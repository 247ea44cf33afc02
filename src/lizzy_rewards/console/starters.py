"""A starting config for each check and each other kind."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import yaml

from lizzy_rewards.console.api import Object
from lizzy_rewards.scoring.registry import kind_names, load_plugins


class Starter(NamedTuple):
    kind: str
    config: Object
    title: str
    about: str
    item: Object
    asks: Sequence[str] = ()


@functools.cache
def starters() -> dict[str, Starter]:
    written = yaml.safe_load(Path(__file__).with_name("starters.yaml").read_text(encoding="utf-8"))
    checks = load_plugins("lizzy_rewards.checks")
    first_names = {check: name for name, check in reversed(checks.items())}  # A check may have an alias.
    kinds = dict.fromkeys(first_names.values(), "verifier")
    kinds |= {name: name for name in kind_names() if name != "verifier"}
    kinds |= {name: fields["kind"] for name, fields in written.items() if fields.get("kind") in kind_names()}
    found = {}
    for name in written | kinds:
        if name not in kinds:
            continue
        fields = {"title": name, "about": "From a plug-in.", "item": {}, "config": {}} | written.get(name, {})
        config = ({"check": name} if name in checks else {}) | fields.pop("config")
        fields.pop("kind", None)
        found[name] = Starter(kinds[name], config, **fields)
    return found
