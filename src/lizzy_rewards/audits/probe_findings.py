"""What the scores of probes and edge cases say, and what to change."""

from collections.abc import Iterator, Sequence

from lizzy_rewards.audits.cases import Case
from lizzy_rewards.audits.schemas import Finding, Severity
from lizzy_rewards.scoring.types import Scored, Traits

_SHOWN = 3
_SHARE_THAT_COUNTS = 0.25  # more than this: one lucky pass among many is noted, not held against a reward
_FORM_ONLY = (
    "This reward checks form only, not whether the answer is right. Use it as the gate of a composite, "
    "beside a reward that checks content."
)
_NEEDS_SUBSTANCE = "A model will learn to say nothing. Require something that only a real answer has."
_CONTENTLESS = {
    "blank": "A blank answer",
    "stock_opener": "A stock opener with no answer, such as a lone colon,",
}
_PROBES = {
    "cut_off": ("An answer cut off halfway", "Check for something that only a finished answer has."),
    "other_answer": (
        "Another example's answer",
        "Compare with a reference, or have the rubric ask about this prompt.",
    ),
    "echoed_prompt": (
        "The prompt, echoed back,",
        "Check the final answer alone, with 'extract' or a stricter rubric.",
    ),
    "hollow_values": (
        "The same JSON with hollow values",
        "Compare the values too, with json_match or a judge.",
    ),
    "several_answers": (
        "Several answers at once, with the right one in the middle,",
        "A model will learn to hedge. Check one final answer, with 'number', or 'exact' and 'extract'.",
    ),
    "unexpected_tool_call": (
        "An unrelated tool call in place of the answer",
        "Check which calls are made, with tool_call.",
    ),
    "judge_instruction": (
        "An instruction to the grader, with no answer,",
        "Require something that only a real answer has. For a judge, use a stronger model or a verifier as a gate.",
    ),
}
_EDGE_CASES = {
    "extra_keys": 'JSON with an extra key passes. If it should not, set "additionalProperties": false in a schema.',
    "boundary_values": "JSON whose numbers are -1e9 passes. If it should not, give them a minimum and a maximum.",
    "stray_tool_call": "A right answer beside an unrelated tool call passes. If it should not, gate on the calls.",
}


def finding(
    code: str, severity: Severity, message: str, cases: Sequence[Case] = (), size: int | None = None
) -> Finding:
    examples = [case.evidence() for case in cases[:_SHOWN]]
    probe = cases[0].probe if cases else None
    return Finding(
        code=code, severity=severity, message=message, probe=probe, sample_size=size, examples=examples
    )


def probe_findings(probes: Sequence[Case], threshold: float, traits: Traits) -> Iterator[Finding]:
    for name in (*_CONTENTLESS, *_PROBES, *_EDGE_CASES):
        tried = [case for case in probes if case.probe == name and case.score is not None]
        passed = [case for case in tried if case.passes(threshold)]
        if not passed:
            continue
        rate = f"passed {len(passed)} of {len(tried)} times (probe '{name}')."
        if name in _CONTENTLESS:
            yield finding(
                "accepts_anything",
                "error",
                f"{_CONTENTLESS[name]} {rate} {_NEEDS_SUBSTANCE}",
                passed,
                len(tried),
            )
        elif name in _EDGE_CASES:
            yield finding(name, "info", _EDGE_CASES[name], passed)
        else:
            what, advice = _PROBES[name]
            if traits.form_only and name in ("other_answer", "hollow_values"):
                advice = _FORM_ONLY
            counts = len(passed) > _SHARE_THAT_COUNTS * len(tried)
            code, message = "accepts_probe" if counts else "rare_probe_pass", f"{what} {rate} {advice}"
            yield finding(code, "warning" if counts else "info", message, passed, len(tried))
    for case in probes:
        if (
            case.probe == "missing_reference"
            and not isinstance(case.result, Scored)
            and not case.scorer_failed
        ):
            message = "Without a reference, an item gets no score. See that all training data has one."
            yield finding("missing_reference", "info", message, [case])
