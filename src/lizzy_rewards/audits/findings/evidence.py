"""Findings, and the answers that prove them."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from lizzy_rewards.audits.cases import Case
from lizzy_rewards.audits.schemas import Evidence, Finding, RightAnswer, Severity
from lizzy_rewards.core import strict_json
from lizzy_rewards.errors import shorten
from lizzy_rewards.messages import assistant_message
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.types import Result, Scored

_SHOWN = 3
_EXCERPT = 300


def finding(
    code: str, severity: Severity, message: str, cases: Sequence[Case] = (), size: int | None = None
) -> Finding:
    probes = list(dict.fromkeys(case.probe.name for case in cases if case.probe))
    return Finding(
        code=code,
        severity=severity,
        message=message,
        probe=probes[0] if probes else None,
        probes=probes,
        sample_size=size,
        examples=list(map(evidence, cases[:_SHOWN])),
    )


def evidence(case: Case) -> Evidence:
    reference = case.sample.reference
    origin = case.origin
    right = None
    if not isinstance(reference, str | None):
        reference = strict_json.dumps(reference)
    if origin:
        right = RightAnswer(candidate=_around_change(origin.written, case.written), score=origin.score)
    return Evidence(
        example=case.example,
        call=case.call,
        candidate=_around_change(case.written, origin.written if origin else ""),
        reference=reference and shorten(reference, _EXCERPT),
        score=case.result.score if isinstance(case.result, Scored) else None,
        note=note_on(case.result),
        right=right,
        item=_item(case.sample),
    )


def note_on(result: Result | None) -> str | None:
    if isinstance(result, Scored):
        errors = (result.detail or {}).get("errors")
        first = errors[0] if isinstance(errors, list) and errors and isinstance(errors[0], dict) else {}
        note = result.explanation or first.get("message")
    else:
        note = result.message if result else None
    return shorten(str(note), _EXCERPT) if note else None


def _around_change(text: str, other: str) -> str:
    """The text shortened, with its last difference from the other left in view."""
    same_from_the_end = map(str.__eq__, reversed(text), reversed(other))
    common_suffix = sum(takewhile(bool, same_from_the_end))
    end = len(text) - common_suffix + _EXCERPT // 4
    cut = len(text) > max(end, _EXCERPT)
    return shorten(f"{text[:end]}…" if cut else text, _EXCERPT)


def _item(sample: Sample) -> dict[str, Any]:
    candidate: Any = sample.text
    if sample.turns:
        candidate = sample.episode()
    elif sample.tool_calls and sample.ends_in_call:
        candidate = assistant_message(sample.text, sample.tool_calls)
    elif sample.tool_calls:
        candidate = [assistant_message("", sample.tool_calls), assistant_message(sample.text, ())]
    known = {
        "reference": sample.reference,
        "tokens": sample.tokens,
        "in_reasoning": sample.in_reasoning,
        "cut_off": sample.cut_off or None,
        "prompt": list(sample.messages) or None,
        "tools": list(sample.tools) or None,
        "metadata": sample.metadata or None,
    }
    return {"candidate": candidate, **{name: value for name, value in known.items() if value is not None}}
