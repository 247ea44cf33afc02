"""From an audit's scored cases to its findings and its verdict."""

from collections.abc import Iterator, Sequence

from lizzy_rewards.audits.cases import Case, Cases
from lizzy_rewards.audits.findings import statistics
from lizzy_rewards.audits.findings.evidence import finding, note_on
from lizzy_rewards.audits.findings.probes import probe_findings
from lizzy_rewards.audits.findings.saturation import saturation
from lizzy_rewards.audits.findings.silence import silence_wins
from lizzy_rewards.audits.probes.edge_cases import NO_REFERENCE
from lizzy_rewards.audits.probes.no_answer import BLANK
from lizzy_rewards.audits.probes.padding import PADDED
from lizzy_rewards.audits.schemas import DEFAULT_THRESHOLD, AuditVerdict, Finding
from lizzy_rewards.audits.weaknesses import ANYTHING, CALLS, CONTENT
from lizzy_rewards.evaluations.summary import self_comparison
from lizzy_rewards.scoring.traits import Traits

_ABOUT_AS_GOOD = 0.95
_FEWEST_EXAMPLES = 3
_FEWEST_CALLS = 20
_SEVERITIES = ("error", "warning", "info")


def findings_for(cases: Cases, threshold: float, traits: Traits) -> list[Finding]:
    silence, probes = silence_wins(cases.derived, traits)
    found = [
        *_errors(cases),
        *_stated(cases.stated, threshold),
        *probe_findings(probes, threshold, traits),
        *silence,
    ]
    if not cases.scorer_is_failing:  # The few scores of a failing scorer say little about their spread.
        found += _coverage(cases, threshold)
        found += _optional_answer(cases)
        found += _within_pairs(cases, traits) if traits.is_relative else _spread(cases, threshold, traits)
        found += saturation(cases.stated + cases.sampled)
    if any(one.code == ANYTHING.code for one in found):
        found = [one for one in found if one.code != "flat_scores"]
    return sorted(found, key=lambda one: _SEVERITIES.index(one.severity))


def _optional_answer(cases: Cases) -> Iterator[Finding]:
    """A wrong answer that scores well once its reference is removed.

    This is a warning only if the data has items without a reference, since otherwise it may never happen.
    """
    checked = [case for case in cases.derived if case.probe and case.probe.weakness is CONTENT]
    paid = [
        case
        for case in cases.derived
        if case.probe is NO_REFERENCE and not case.doubtful and case.fools_the_reward
    ]
    if paid and not all(case.fools_the_reward for case in checked):
        lacking = sum(case.sample.reference is None and case.score is not None for case in cases.given)
        message = (
            f"Without its reference, a wrong answer scored {paid[0].score:.3g}, as well as the right one. {lacking} of "
            f'{len(cases.given)} items here have none. Skip such items: in a composite, remove "required": false.'
        )
        yield finding("optional_answer", "warning" if lacking else "info", message, paid, 1)


def _within_pairs(cases: Cases, traits: Traits) -> Iterator[Finding]:
    """A reward that compares groups has no levels, so only the scores beside a rival say anything."""
    if not traits.weighs_length:
        # A rise shows only against an answer that was itself scored as a tie.
        padded = [case for case in cases.derived if case.probe is PADDED]
        yield from statistics.length_bias(
            [], [one for one in padded if one.origin and cases.rival_of(one.origin) is one.origin]
        )
    yield from statistics.disagreement([], cases.pairs)


def _spread(cases: Cases, threshold: float, traits: Traits) -> Iterator[Finding]:
    def says_something(case: Case) -> bool:
        return not (case.is_own_reference and traits.reads_reference)

    sampled = list(filter(says_something, cases.sampled))
    own = len(cases.sampled) - len(sampled)
    if own:
        message = (
            f"{self_comparison(own, len(cases.sampled))} The probes still show how the reward can be gamed."
        )
        yield finding("self_comparison", "info", message, size=own)
    # Stated examples are chosen, so their spread matters only where they fail to show both outcomes.
    spread = sampled
    if not sampled and not _shows_both(cases.stated, threshold):
        spread = cases.stated
    scored = [case for case in cases.derived if case.score is not None]
    content = [case for case in scored if case.probe and case.probe.weakness is CONTENT]
    calls = [case for case in scored if case.probe and case.probe.weakness is CALLS]
    wrong = content or calls or [case for case in scored if case.probe is BLANK]
    tells_them_apart = sum(case.fools_the_reward for case in wrong) * 2 < len(wrong)
    mostly_pass = sum(case.passes(threshold) for case in spread) * 2 > len(spread)
    if not (tells_them_apart and mostly_pass):
        yield from statistics.flat_scores(spread)
    if not traits.weighs_length:
        padded = [case for case in cases.derived if case.probe is PADDED]
        yield from statistics.length_bias(cases.stated + sampled, padded)
    pairs = [pair for pair in cases.pairs if all(map(says_something, pair))]
    yield from statistics.disagreement(list(filter(says_something, cases.rated)), pairs)


def verdict_of(findings: Sequence[Finding]) -> AuditVerdict:
    severities = {one.severity for one in findings}
    if "error" in severities:
        return "broken"
    if "warning" in severities:
        return "weak"
    return "ready"


def _errors(cases: Cases) -> Iterator[Finding]:
    tried = cases.given + cases.derived
    failed = [case for case in tried if case.scorer_failed]
    if failed:
        message = f"The scorer failed on {len(failed)} of {len(tried)} answers. {note_on(failed[0].result)}"
        if cases.scorer_is_failing:
            advice = "This says nothing about the reward's design. Fix the scorer, then audit again."
            yield finding("scorer_errors", "error", f"{message} {advice}", failed, len(tried))
        else:
            yield finding(
                "rare_errors", "info", f"{message} Decide what a trainer should do then.", failed, len(tried)
            )


def _stated(stated: Sequence[Case], threshold: float) -> Iterator[Finding]:
    good = [case for case in stated if case.expect == "pass"]
    bad = [case for case in stated if case.expect == "fail"]
    rejected = [case for case in good if case.fails(threshold)]
    if rejected:
        message = (
            f"{len(rejected)} of {len(good)} examples that should pass scored below {threshold:g}. Training would "
            "push away from right answers. Each example's note says why: loosen that rule, or correct the example."
        )
        yield finding("rejects_good", "error", message, rejected, len(good))
    reaching = [case for case in bad if case.passes(threshold)]
    # A threshold that the user chose is enforced. The default is not, since partial credit may reach it.
    accepted = [case for case in reaching if threshold != DEFAULT_THRESHOLD or _rivals(case, good)]
    if accepted:
        message = (
            f"{len(accepted)} of {len(bad)} examples that should fail scored {threshold:g} or more. Add a check "
            "for what is wrong with them, or correct the examples."
        )
        yield finding("accepts_bad", "error", message, accepted, len(bad))
    elif reaching:
        message = (
            f"{len(reaching)} of {len(bad)} examples that should fail scored {threshold:g} or more, but less than "
            "right answers, and training learns from that difference. To hold them to a bar, set 'threshold'."
        )
        yield finding("partial_credit", "info", message, reaching, len(bad))


def _rivals(wrong: Case, good: Sequence[Case]) -> bool:
    """Whether it scores about as well as a right answer, preferably one to the same prompt."""
    asked = (wrong.sample.messages, wrong.sample.reference)
    alike = [case for case in good if (case.sample.messages, case.sample.reference) == asked] or good
    lowest_right = min((case.score for case in alike if case.score is not None), default=0)
    return (wrong.score or 0) >= _ABOUT_AS_GOOD * lowest_right


def _coverage(cases: Cases, threshold: float) -> Iterator[Finding]:
    given = cases.given
    unscored = [case for case in given if case.score is None and not case.scorer_failed]
    if unscored:
        mostly = len(unscored) * 2 > len(given)
        message = (
            f"The reward does not apply to {len(unscored)} of {len(given)} answers. {note_on(unscored[0].result)} "
            "Supply what is missing, or choose a reward that fits this data."
        )
        code = "mostly_skipped" if mostly else "some_skipped"
        yield finding(code, "warning" if mostly else "info", message, unscored, len(given))
    stated = [case for case in cases.stated if case.score is not None]
    if cases.stand_ins:
        message = (
            f"{len(cases.stand_ins)} calls are prompts alone, so their references stood in for right answers."
        )
        yield finding("references_as_answers", "info", message, cases.stand_ins[:1], len(cases.stand_ins))
    sampled = sum(case.score is not None for case in cases.sampled + cases.stand_ins)
    expectations = {case.expect for case in stated}
    has_enough_examples = len(stated) >= _FEWEST_EXAMPLES and len(expectations) >= 2
    if sampled < _FEWEST_CALLS and not has_enough_examples:
        message = (
            f"{len(stated)} stated examples and {sampled} calls were scored, which cannot show that the reward works. "
            f"Give {_FEWEST_EXAMPLES} or more examples, some to pass and some to fail, or {_FEWEST_CALLS} calls."
        )
        yield finding("too_few_examples", "warning", message, size=len(stated) + sampled)
    elif not stated and not any(case.passes(threshold) for case in given):
        message = (
            f"None of {sampled} calls passed, so nothing shows that the reward can. Add examples that should."
        )
        yield finding("too_few_examples", "warning", message, size=sampled)


def _shows_both(stated: Sequence[Case], threshold: float) -> bool:
    return any(case.passes(threshold) for case in stated) and any(case.fails(threshold) for case in stated)
