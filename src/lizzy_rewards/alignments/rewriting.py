"""What a model is shown when it rewrites a rubric, and how its reply is read."""

from collections.abc import Sequence
from importlib.resources import files

from lizzy_rewards.alignments.labels import Rated
from lizzy_rewards.core import strict_json
from lizzy_rewards.errors import shorten
from lizzy_rewards.messages import Message, text_of
from lizzy_rewards.scoring.kinds.judge.prompt import reference_as_text
from lizzy_rewards.scoring.model_output.json_values import outermost_values
from lizzy_rewards.scoring.model_output.reasoning import split_reasoning
from lizzy_rewards.scoring.types import Scored

FORMAT = {
    "type": "json_schema",
    "json_schema": {
        "name": "rubric",
        "strict": True,
        "schema": {
            "type": "object",
            "properties": {"reasoning": {"type": "string"}, "rubric": {"type": "string"}},
            "required": ["reasoning", "rubric"],
            "additionalProperties": False,
        },
    },
}
_INSTRUCTIONS = files(__package__).joinpath("rewriting.txt").read_text(encoding="utf-8").strip()
_LONGEST_TEXT = 1500  # Eight cases then fit in a small model's context.
_LONGEST_REMARK = 500


def rewriting_messages(
    rubric: str, choices: dict[str, float], cases: Sequence[tuple[Rated, Scored]]
) -> list[Message]:
    shown = [
        {
            "prompt": _transcript(rated.sample.messages),
            "answer": _transcript(rated.sample.episode()),
            "reference": shorten(reference_as_text(rated.sample.reference), _LONGEST_REMARK) or None,
            "people_say": "good" if rated.is_good else "bad",
            "comments": [shorten(comment, _LONGEST_REMARK) for comment in rated.comments],
            "judges_score": result.score,
            "judges_reasons": shorten(result.explanation or "", _LONGEST_REMARK),
        }
        for rated, result in cases
    ]
    material = strict_json.dumps({"rubric": rubric, "verdicts": choices, "cases": shown})
    return [{"role": "system", "content": _INSTRUCTIONS}, {"role": "user", "content": material}]


def rubric_in(reply: str) -> str | None:
    for found in reversed(list(outermost_values(split_reasoning(reply).answer))):
        rubric = found.value.get("rubric") if isinstance(found.value, dict) else None
        if isinstance(rubric, str) and rubric.strip():
            return rubric.strip()
    return None


def _transcript(turns: Sequence[Message]) -> str:
    lines = []
    for turn in turns:
        calls = [strict_json.dumps(call["function"]) for call in turn.get("tool_calls", ())]
        lines += [f"[{turn['role']}] {text_of(turn)}", *calls]
    return shorten("\n".join(lines), _LONGEST_TEXT)
