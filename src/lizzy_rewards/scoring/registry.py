"""Reward kinds and verifier checks, found through entry points: built-in ones and plug-ins alike."""

import logging
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from importlib.metadata import entry_points
from typing import Any, TypeVar

from pydantic import BaseModel

from lizzy_rewards.errors import InvalidInput, shorten
from lizzy_rewards.scoring.sandbox.pool import WorkerPool
from lizzy_rewards.scoring.types import Notice, Scorer
from lizzy_rewards.settings import Settings
from lizzy_rewards.validation import JsonObject, suggest

T = TypeVar("T")
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Facilities:
    """The long-lived things that scorers share."""

    settings: Settings
    workers: WorkerPool


@dataclass(frozen=True)
class Blueprint:
    """All that is needed to build one revision's scorer, which then looks nothing up."""

    reward_id: str
    revision: int
    livemode: bool
    config: JsonObject


@dataclass(frozen=True)
class Review:
    """A config that passed its checks: what to store, and what looked doubtful."""

    config: JsonObject
    warnings: list[Notice] = field(default_factory=list)


class Kind(ABC):
    def __init__(self, facilities: Facilities) -> None:
        self.facilities = facilities

    @abstractmethod
    def config_models(self) -> list[type[BaseModel]]:
        """The shapes that a config may take, for the OpenAPI document."""

    @abstractmethod
    async def review(self, config: JsonObject) -> Review:
        """Check a config in full. Raises `InvalidInput` with a `param` relative to the config."""

    @abstractmethod
    def build(self, blueprint: Blueprint) -> Scorer:
        """The scorer for a config that passed `review`."""


def load_kinds(facilities: Facilities) -> dict[str, Kind]:
    return {name: kind(facilities) for name, kind in load_plugins("lizzy_rewards.kinds").items()}


def load_plugins(group: str) -> dict[str, Any]:
    """Built-in entries come first and keep their names. A plug-in that fails to load is left out."""
    loaded: dict[str, Any] = {}
    entries = sorted(
        entry_points(group=group), key=lambda e: (not e.value.startswith("lizzy_rewards."), e.name)
    )
    for entry in entries:
        if entry.name in loaded:
            log.warning("Ignoring %s: the name '%s' is taken in %s.", entry.value, entry.name, group)
            continue
        try:
            loaded[entry.name] = entry.load()
        except Exception:
            log.exception("Could not load %s from %s.", entry.value, group)
    return loaded


def pick(known: dict[str, T], name: Any, param: str) -> T:
    if name is None:
        raise InvalidInput(f"'{param}' is required. {suggest('', known)}", param, "missing_field")
    if not isinstance(name, str):
        raise InvalidInput(f"'{param}' must be a string. {suggest('', known)}", param)
    if name not in known:
        raise InvalidInput(f"Unknown {param} '{shorten(name, 60)}'. {suggest(name, known)}", param)
    return known[name]
