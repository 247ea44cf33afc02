"""What goes into a scorer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from lizzy_rewards.messages import Message, Tool, ToolCall, assistant_message, text_of
from lizzy_rewards.scoring.model_output.reasoning import SplitText, split_reasoning, with_opening


@dataclass(slots=True)
class Sample:
    """One candidate, with what is known of the request that it answers."""

    text: str
    tool_calls: tuple[ToolCall, ...] = ()
    ends_in_call: bool = False
    messages: Sequence[Message] = ()
    tools: Sequence[Tool] = ()
    reference: Any = None
    metadata: dict[str, Any] | None = None
    tokens: int | None = None  # the candidate's length, by the trainer's tokenizer
    is_oversized: bool = False  # it had too many parts or calls to be read
    cut_off: bool = False  # sampling hit its length limit
    in_reasoning: bool | None = None  # the text starts inside reasoning; None where that is not known
    opening: str = ""  # the marker with which the prompt opened that reasoning
    group: str | None = None  # names the candidates that training compares with this one
    source: str | None = None  # the set of tasks that it comes from, in a mix of several
    turns: Sequence[Message] = ()  # an episode's messages, as they came. `episode` gives them for scoring
    group_size: int = 1  # for a reward that compares groups, counting those that never reach its judge

    def with_text(self, text: str) -> "Sample":
        return replace(self, text=text)

    @property
    def whole_text(self) -> str:
        """The text, behind the opening marker where the chat template wrote that."""
        return with_opening(self.text, self.opening) if self.in_reasoning else self.text

    @property
    def may_start_inside(self) -> bool:
        return self.in_reasoning is not False

    def reply(self) -> SplitText:
        """The text without its reasoning."""
        return split_reasoning(self.whole_text, self.may_start_inside)

    def episode(self) -> list[Message]:
        """All that followed the prompt. A single answer is an episode of one message."""
        if not self.turns:
            return [assistant_message(self.text, self.tool_calls)]
        turns = list(self.turns)
        spoken = self._spoken()
        # `text` is the last thing that the assistant said, and whoever changes it changes that turn.
        if spoken and text_of(turns[spoken[-1]]) != self.text:
            turns[spoken[-1]] = turns[spoken[-1]] | {"content": self.text}
        return turns

    def replies(self) -> dict[int, "Sample"]:
        """Each of the assistant's turns that has text, as an answer by itself, under its place in the episode."""
        turns = self.episode()
        alone = replace(self, tool_calls=(), ends_in_call=False, turns=())
        return {index: alone.with_text(text_of(turns[index])) for index in self._spoken()}

    def episode_without_reasoning(self) -> list[Message]:
        if not self.turns:
            return [assistant_message(self.reply().visible, self.tool_calls)]
        turns = self.episode()
        for index, turn in self.replies().items():
            turns[index] = turns[index] | {"content": turn.reply().visible}
        return turns

    def _spoken(self) -> list[int]:
        return [
            index for index, turn in enumerate(self.turns) if turn["role"] == "assistant" and text_of(turn)
        ]
