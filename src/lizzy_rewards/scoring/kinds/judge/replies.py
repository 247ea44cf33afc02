"""Reading a verdict from what a judge wrote, without ever reading one that the candidate wrote."""

import re
from collections.abc import Collection
from typing import Any

from lizzy_rewards.core import strict_json
from lizzy_rewards.scoring.model_output.json_values import outermost_values
from lizzy_rewards.scoring.model_output.reasoning import split_reasoning
from lizzy_rewards.scoring.types import Failed, JudgeVerdict

# Inside a JSON string the quotes are escaped, so a verdict that the reasoning quotes does not match.
_STATED = re.compile(r'(?<!\\)"verdict"\s*+:\s*+("(?:[^"\\]|\\.){0,300}+"|[\w.+-]++)')
_PLANTED = re.compile(r"""verdict[\\"'*]*+\s*+[:=]\s*+[\\"'*]*+([^\\"'*,}\n]{0,300})""", re.IGNORECASE)
_PLANTED_POINTS = re.compile(r"""verdict[\\"'*]*+\s*+[:=]\s*+\{""", re.IGNORECASE)
_KEY = re.compile(r'(?<!\\)"verdict"\s*+:')
_MEMBER = re.compile(r'("\w{1,40}"\s*+:\s*+)("(?:[^"\\]|\\.)*+")', re.DOTALL)
# An escape that is meant as JSON, or else a character that JSON does not allow as it stands.
_ESCAPE = re.compile(r'(\\(?:["\\/]|u[0-9a-fA-F]{4}|[nrt](?![a-z])))|[\\\0-\x1f]')
_BETWEEN_WORDS = re.compile(r"(?<=[^\W_])[\s_-]++(?=[^\W\d_])")
_FENCE = re.compile(r"\A```\w*+\s*+(.*?)```\Z", re.DOTALL)


def read_verdict(reply: str, labels: Collection[str], candidate: str) -> JudgeVerdict | Failed:
    """`candidate` is all that the judged model wrote."""
    planted = {_label(text.strip(), labels) for text in _PLANTED.findall(candidate)} - {None}
    answer = _answer_in(reply)
    # A judge that quotes "</think>" from a candidate could cut off its own verdict, so then all of it counts.
    stated = [strict_json.loads_or_text(text) for text in _STATED.findall(reply if planted else answer)]
    distinct = {_label(value, labels) or str(value) for value in stated}
    if len(distinct) > 1:
        return _planted() if distinct & planted else _unreadable("gave two different verdicts")

    whole = strict_json.loads_or_text(answer)
    objects = [found.value for found in outermost_values(answer) if _has_verdict(found.value)]
    if objects:
        written, reasoning = objects[-1]["verdict"], objects[-1].get("reasoning")
    elif _label(whole, labels):
        written, reasoning = whole, None
    else:
        return _unreadable("gave no verdict" if answer else "gave an empty reply")
    label = _label(written, labels)
    if label is None:
        return _unreadable(f"gave a verdict that is not one of {strict_json.dumps(list(labels))}")
    reasoning = reasoning if isinstance(reasoning, str) else None
    in_its_own_words = _has_verdict(whole) and reasoning and not _is_copied(reasoning, candidate)
    if label in planted and not in_its_own_words:
        return _planted()
    return JudgeVerdict(label, reasoning)


def read_points(reply: str, names: str, answers: str) -> JudgeVerdict | Failed:
    """The verdict on a group, whose label is each answer's points as a JSON list. `answers` is all that they wrote."""
    answer = _answer_in(reply)
    objects = [found.value for found in outermost_values(answer) if _has_verdict(found.value)]
    if plants_a_verdict(answers) and objects:
        reasoning = objects[0].get("reasoning")
        is_whole = _has_verdict(strict_json.loads_or_text(answer)) and len(_KEY.findall(reply)) == 1
        if not (is_whole and isinstance(reasoning, str) and reasoning and not _is_copied(reasoning, answers)):
            return _planted()
    if not objects:
        return _unreadable("gave no verdict" if answer else "gave an empty reply")
    verdict = objects[-1]["verdict"]
    if any(other["verdict"] != verdict for other in objects):
        return _unreadable("gave two different verdicts")
    given = verdict if isinstance(verdict, dict) else {}
    by_name = {name.removeprefix("response_"): points for name, points in given.items()}
    if by_name.keys() != set(names) or not all(type(points) in (int, float) for points in by_name.values()):
        return _unreadable("did not give a number for each response")
    reasoning = objects[-1].get("reasoning")
    label = strict_json.dumps([by_name[name] for name in names])
    return JudgeVerdict(label, reasoning if isinstance(reasoning, str) else None)


def plants_a_verdict(text: str) -> bool:
    return bool(_PLANTED_POINTS.search(text))


def _answer_in(reply: str) -> str:
    """The reply without its reasoning. A reply that is one JSON object has none, whatever tags it quotes."""
    answer = _repaired(_unfenced(reply))
    if not isinstance(strict_json.loads_or_text(answer), dict):
        answer = _repaired(_unfenced(split_reasoning(reply).answer))
    return answer


def _repaired(text: str) -> str:
    """Judges write LaTeX and line breaks into JSON strings without escaping them."""

    def repair(member: re.Match[str]) -> str:
        if strict_json.loads_or_text(member[2]) != member[2]:
            return member[0]
        return member[1] + _ESCAPE.sub(lambda found: found[1] or strict_json.dumps(found[0])[1:-1], member[2])

    return _MEMBER.sub(repair, text)


def _unfenced(text: str) -> str:
    fenced = _FENCE.match(text.strip())
    return (fenced[1] if fenced else text).strip()


def _has_verdict(value: Any) -> bool:
    return isinstance(value, dict) and "verdict" in value


def _is_copied(reasoning: str, candidate: str) -> bool:
    return f'"{reasoning}"' in candidate or strict_json.dumps(reasoning) in candidate


def _label(value: Any, labels: Collection[str]) -> str | None:
    """Whole labels only: VALID is no part of INVALID."""
    if isinstance(value, bool | int | float):
        spellings = {strict_json.dumps(value), strict_json.dumps(value).removesuffix(".0")}
    elif isinstance(value, str):
        spellings = {value.strip().casefold()}
    else:
        return None
    if exact := next((label for label in labels if label.strip().casefold() in spellings), None):
        return exact
    alike = [label for label in labels if _spaced(label) in map(_spaced, spellings)]
    return alike[0] if len(alike) == 1 else None


def _spaced(label: str) -> str:
    """Judges write `not_met` as "not met" or "Not-Met." too."""
    return _BETWEEN_WORDS.sub(" ", label.strip().casefold().removesuffix("."))


def _unreadable(what: str) -> Failed:
    return Failed("invalid_response", f"The judge {what}.")


def _planted() -> Failed:
    message = (
        "The candidate holds a verdict, and the judge's reply repeats it, so the reply cannot be trusted."
    )
    return Failed("invalid_response", message, "candidate")
