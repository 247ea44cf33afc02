"""The `length` check."""

from typing import Any, ClassVar, Literal

from pydantic import Field

from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.traits import Traits
from lizzy_rewards.scoring.types import Skipped
from lizzy_rewards.scoring.verifiers.base import INLINE_CHARS, PASS, Check, Grade, TextConfig, fail, problem
from lizzy_rewards.scoring.verifiers.words import words_of

_NO_TOKENS = Skipped("missing_tokens", "This reward counts tokens, and the item has no 'tokens'.")


class LengthConfig(TextConfig):
    sees_only_the_answer: ClassVar[bool] = True

    check: Literal["length"]
    strip_reasoning: bool = Field(
        False, description="Leave out the model's reasoning, which otherwise counts."
    )
    unit: Literal["words", "characters", "tokens"] = Field(
        "words", description="`tokens` are the item's own count."
    )
    min: int = Field(1, ge=0, description="Anything shorter scores 0.")
    max: int | None = Field(None, ge=1, description="Anything longer scores 0.")
    buffer: int = Field(
        0, ge=0, description="The score falls in a line to 0 over this many units before `max`."
    )
    allow_tool_calls: bool = Field(
        True, description="Tool calls count toward the length. Without it, they score 0."
    )

    def traits(self) -> Traits:
        reads = frozenset(["tokens"] if self.unit == "tokens" else [])
        return Traits(form_only=True, weighs_length=True, reads=reads)

    def inline_chars(self) -> int:
        return 8 * INLINE_CHARS


class LengthCheck(Check[LengthConfig]):
    Config = LengthConfig

    def prepare(self) -> None:
        config = self.config
        if config.max is not None and config.max < config.min:
            raise InvalidInput("'max' is below 'min'.", "max")
        if config.buffer > (config.max or 0):
            raise InvalidInput("'buffer' needs a 'max' that is at least as large.", "buffer")
        if config.unit == "tokens" and config.turns in ("every", "mean"):
            raise InvalidInput("'tokens' counts the whole candidate, so 'turns' cannot apply.", "turns")
        if config.unit == "tokens":
            for name in ("strip_reasoning", "extract"):
                if getattr(config, name):
                    message = f"'tokens' counts the whole candidate, so '{name}' cannot apply."
                    raise InvalidInput(message, name)

    def grade(self, text: str, expected: None, sample: Sample) -> Any:
        if sample.cut_off:
            return fail("output was cut off at the length limit")
        config = self.config
        text = " ".join(filter(None, [text.strip(), *(call.as_text() for call in sample.tool_calls)]))
        if config.unit == "tokens":
            size = sample.tokens
        elif config.unit == "words":
            size = len(words_of(text))
        else:
            size = len(text)
        if size is None:
            return _NO_TOKENS
        if size < config.min:
            return fail(f"output has {size:,} {config.unit}, and needs {config.min:,}")
        if config.max is None or size <= config.max - config.buffer:
            return PASS
        score = max(0, config.max - size) / config.buffer if config.buffer else 0
        return Grade(
            score, [problem(f"output has {size:,} {config.unit}, over {config.max - config.buffer:,}")]
        )
