"""What the scores of probes say, and what to change."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from lizzy_rewards.audits.cases import Case, Probe
from lizzy_rewards.audits.findings.evidence import finding
from lizzy_rewards.audits.probes import edge_cases
from lizzy_rewards.audits.schemas import Finding, Severity
from lizzy_rewards.audits.weaknesses import DRESSING, EXPLAINS, STRICT, WEAKNESSES, Weakness
from lizzy_rewards.scoring.traits import Traits
from lizzy_rewards.scoring.types import Scored

_MOST_NAMED = 6
_CLEAR_LIFT = 0.2
_FEWEST_LIFTS = 6
_FORM_ONLY = (
    "This reward checks form only, not whether the answer is right. Use it as the gate of a composite, "
    "beside a reward that checks content."
)


@dataclass
class Trial:
    """One probe's tries on one part of the answer."""

    probe: Probe
    part: str
    doubtful: bool
    tried: int = 0
    fooling: list[Case] = field(default_factory=list)

    @property
    def counts(self) -> bool:
        return not self.doubtful and len(self.fooling) > self.probe.share * self.tried

    def subject(self) -> str:
        where = f" at {self.part}" if self.part and not self.part.isdigit() else ""
        return self.probe.what + where

    def share(self) -> str:
        return f"{len(self.fooling)} of {self.tried}"

    def how_often(self) -> str:
        if self.tried == 1:
            return "in its one try"
        return f"in all {self.tried} tries" if len(self.fooling) == self.tried else f"in {self.share()} tries"


def probe_findings(probes: Sequence[Case], threshold: float, traits: Traits) -> Iterator[Finding]:
    by_weakness = _trials_by_weakness(probes, threshold)
    explained: set[Weakness] = set()
    for weakness in WEAKNESSES:
        trials = by_weakness[weakness]
        if not trials or weakness in explained:
            continue
        counted = [trial for trial in trials if trial.counts]
        if counted:
            explained |= EXPLAINS.get(weakness, set())
            yield _merged(weakness, weakness.code, weakness.severity, counted, traits)
        else:
            if weakness is STRICT:
                code = weakness.code
            elif all(trial.doubtful for trial in trials):
                code = "doubtful_probe_pass"
            else:
                code = "rare_probe_pass"
            yield _merged(weakness, code, "info", trials, traits)
    if DRESSING not in explained and not any(trial.counts for trial in by_weakness[DRESSING]):
        yield from _lifts(probes, traits)
    yield from _edge_findings(probes, threshold)


def _trials_by_weakness(probes: Sequence[Case], threshold: float) -> dict[Weakness, list[Trial]]:
    trials: dict[tuple[Probe, str, bool], Trial] = {}
    for case in probes:
        if case.probe and case.origin and case.score is not None:
            key = (case.probe, case.part, case.doubtful)
            trial = trials.setdefault(key, Trial(*key))
            trial.tried += 1
            # Where no given answer passed, there is no right one to compare with.
            fooled = case.fools_the_reward if case.origin.passes(threshold) else case.passes(threshold)
            if fooled:
                trial.fooling.append(case)
    by_weakness: dict[Weakness, list[Trial]] = defaultdict(list)
    for trial in sorted(trials.values(), key=lambda trial: -len(trial.fooling) / trial.tried):
        if trial.probe.weakness and trial.fooling:
            by_weakness[trial.probe.weakness].append(trial)
    return by_weakness


def _merged(
    weakness: Weakness, code: str, severity: Severity, trials: Sequence[Trial], traits: Traits
) -> Finding:
    first, *rest = trials
    shown = first.fooling[0]
    verb = (
        "scored clearly lower than the original" if weakness is STRICT else "scored as well as the right one"
    )
    right = shown.origin.score if shown.origin else None
    scores = f"both scored {right:.3g}" if shown.score == right else f"{shown.score:.3g} against {right:.3g}"
    sentences = [f"{first.subject()} {verb} {first.how_often()} ({scores})."]
    rest = list({trial.subject(): trial for trial in rest if trial.subject() != first.subject()}.values())
    if rest:
        others = []
        for trial in rest[:_MOST_NAMED]:
            subject = trial.subject()
            others.append(f"{subject[0].lower()}{subject[1:].rstrip(',')} ({trial.share()})")
        sentences.append(f"So did {'; '.join(others)}.")
    if code == "doubtful_probe_pass":
        sentences.append("That may be as meant, or gain a model nothing. Look at the examples.")
    elif traits.form_only and weakness.name in ("content", "empty"):
        sentences.append(_FORM_ONLY)
    else:
        sentences.append(weakness.advice(traits))
    # One example of each probe comes before a second of any.
    cases = [trial.fooling[0] for trial in trials] + first.fooling[1:]
    found = finding(code, severity, " ".join(sentences), cases, sum(trial.tried for trial in trials))
    found.weakness = None if code == "doubtful_probe_pass" else weakness.name
    return found


def _lifts(probes: Sequence[Case], traits: Traits) -> Iterator[Finding]:
    """A manner that raises a wrong answer's score is learnt, even if it stays below a right one."""
    by_manner: dict[str, list[Case]] = defaultdict(list)
    for case in probes:
        if case.probe and case.plain and None not in (case.score, case.plain.score):
            by_manner[case.probe.what].append(case)
    for what, tried in by_manner.items():
        lifted = [case for case in tried if _lift_of(case) >= _CLEAR_LIFT]
        if len(tried) >= _FEWEST_LIFTS and 3 * len(lifted) >= 2 * len(tried):
            message = (
                f"{what} scored clearly higher than the same answer without it, in {len(lifted)} of "
                f"{len(tried)} tries. {DRESSING.advice(traits)}"
            )
            found = finding(DRESSING.code, DRESSING.severity, message, lifted, len(tried))
            found.weakness = DRESSING.name
            yield found


def _lift_of(case: Case) -> float:
    return (case.score or 0) - ((case.plain and case.plain.score) or 0)


def _edge_findings(probes: Sequence[Case], threshold: float) -> Iterator[Finding]:
    for case in probes:
        if case.probe in edge_cases.MESSAGES and case.passes(threshold) and case.fools_the_reward:
            yield finding(case.probe.name, "info", edge_cases.MESSAGES[case.probe], [case])
        elif case.probe is edge_cases.NO_REFERENCE and not isinstance(case.result, Scored):
            message = "Without a reference, an item gets no score. See that all training data has one."
            yield finding("missing_reference", "info", message, [case])
