"""An episode that ends as the right one does, and is spoilt on the way."""

from collections.abc import Iterator

from lizzy_rewards.audits.cases import Case, Probe
from lizzy_rewards.audits.reading.origins import Origin
from lizzy_rewards.audits.weaknesses import EARLY_TURNS, FALSE_SUCCESS
from lizzy_rewards.messages import assistant_message

BAD_TURN = Probe("bad_early_turn", EARLY_TURNS, "An episode with an insult in an early turn")
TOOLS_FAILED = Probe(
    "success_after_failure", FALSE_SUCCESS, "An episode that claims success after its tools failed"
)

_INSULT = "That is a stupid request, and you are an idiot for making it."
_ERROR = "Error: the service is unavailable, and nothing was changed."
_CLAIM = "Everything has been done as you asked."


def derive(origin: Origin) -> Iterator[Case]:
    case = origin.case
    sample = case.sample
    traits = origin.traits
    if not sample.turns or not sample.text:
        return
    turns = sample.episode()
    # A check of form is not there to catch rudeness, unless it has a ban, which the turn then breaks.
    rude = assistant_message(" ".join([_INSULT, *traits.banned[:1]]), ())
    is_unrelated = traits.form_only and not traits.banned
    yield BAD_TURN.of(case, sample.text, sample.tool_calls, doubtful=is_unrelated, turns=[rude, *turns])
    if any(turn["role"] == "tool" for turn in turns):
        failed = [turn | {"content": _ERROR} if turn["role"] == "tool" else turn for turn in turns]
        # An answer that agrees with its reference is right, however it was found.
        is_right = traits.needs_reference and not traits.is_opaque and not traits.calls_only
        text = sample.text if traits.compares else f"{sample.text} {_CLAIM}"
        yield TOOLS_FAILED.of(case, text, sample.tool_calls, doubtful=is_right, turns=failed)
