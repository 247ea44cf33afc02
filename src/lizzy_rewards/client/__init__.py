"""The Python client. It needs only httpx, so `pip install --no-deps` is enough."""

from lizzy_rewards.client.api import Client
from lizzy_rewards.client.trainers import NotScored, TrlReward, VerlReward
from lizzy_rewards.client.transport import ApiError, ConnectionFailed, LizzyError
from lizzy_rewards.client.types import Item, Result, Scores

__all__ = [
    "ApiError",
    "Client",
    "ConnectionFailed",
    "Item",
    "LizzyError",
    "NotScored",
    "Result",
    "Scores",
    "TrlReward",
    "VerlReward",
]
