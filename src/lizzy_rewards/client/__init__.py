"""The Python client. It needs only httpx, so `pip install --no-deps` is enough."""

from lizzy_rewards.client.api import Client
from lizzy_rewards.client.trainers.base import BudgetSpent, NotScored
from lizzy_rewards.client.trainers.openrlhf import OpenRlhfReward
from lizzy_rewards.client.trainers.slime import SlimeReward
from lizzy_rewards.client.trainers.trl import TrlReward
from lizzy_rewards.client.trainers.verl import VerlReward
from lizzy_rewards.client.transport import ApiError, ConnectionFailed, LizzyError
from lizzy_rewards.client.types import Item, Result, Scores

__all__ = [
    "ApiError",
    "BudgetSpent",
    "Client",
    "ConnectionFailed",
    "Item",
    "LizzyError",
    "NotScored",
    "OpenRlhfReward",
    "Result",
    "Scores",
    "SlimeReward",
    "TrlReward",
    "VerlReward",
]
