"""Tokens and what they cost."""

from dataclasses import dataclass
from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from lizzy_rewards.validation import Input

BYTES_PER_TOKEN = 4


class Price(Input):
    """USD per million tokens."""

    input: float = Field(ge=0, le=1e9, description="USD per million tokens that the judge reads.")
    output: float = Field(ge=0, le=1e9, description="USD per million tokens that the judge writes.")

    def of(self, input_tokens: float, output_tokens: float) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1e6


class Usage(TypedDict):
    input_tokens: Annotated[int, Field(description="Tokens that judges read.")]
    output_tokens: Annotated[int, Field(description="Tokens that judges wrote.")]
    cost_usd: Annotated[float | None, Field(description="Null if a judge has no price.")]
    estimated: NotRequired[
        Annotated[
            bool,
            Field(
                description="True if a judge reported no token counts or did not answer, so that they were estimated."
            ),
        ]
    ]


@dataclass(slots=True)
class Meter:
    """What judges have used so far."""

    ran: bool = False
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float = 0
    unpriced: bool = False
    unpriced_calls: int = 0
    estimated: bool = False  # a server did not report its tokens

    def add(self, other: "Meter") -> None:
        self.ran |= other.ran
        self.calls += other.calls
        self.input_tokens += other.input_tokens
        self.output_tokens += other.output_tokens
        self.cost_usd += other.cost_usd
        self.unpriced |= other.unpriced
        self.unpriced_calls += other.unpriced_calls
        self.estimated |= other.estimated

    def usage(self) -> Usage | None:
        if not self.ran:
            return None
        cost = None if self.unpriced else round(self.cost_usd, 12)
        usage = Usage(input_tokens=self.input_tokens, output_tokens=self.output_tokens, cost_usd=cost)
        return {**usage, "estimated": True} if self.estimated else usage


def estimate_tokens(text: str) -> int:
    return -(-len(text.encode()) // BYTES_PER_TOKEN)
