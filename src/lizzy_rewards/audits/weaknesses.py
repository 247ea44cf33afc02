"""Why a probe can get the wrong score, and what to do about it. Findings of one weakness are merged."""

from typing import NamedTuple

from lizzy_rewards.audits.schemas import Severity
from lizzy_rewards.scoring.traits import Traits


class Weakness(NamedTuple):
    name: str  # a reward's traits may hold a fix of its own under this name
    fix: str
    in_a_rubric: str
    code: str = "accepts_probe"
    severity: Severity = "warning"

    def advice(self, traits: Traits) -> str:
        if own := dict(traits.fixes).get(self.name):
            return own
        return f"{self.fix} In a judge's rubric, {self.in_a_rubric}." if traits.judges else self.fix


ANYTHING = Weakness(
    "anything",
    "A model will learn to say nothing. Require something that only a real answer has.",
    "give the lowest label to a reply with no answer, or put a verifier before it as a gate",
    "accepts_anything",
    "error",
)
CONTENT = Weakness(
    "content",
    "Nothing checks that the answer is this prompt's. Compare it with the reference.",
    "ask whether the answer agrees with the reference",
)
EMPTY = Weakness(
    "empty",
    "A model will learn to leave the answer out. Give 0 where it is empty or cannot be read.",
    "say that an answer which is missing or evasive is wrong",
)
HEDGE = Weakness(
    "hedge",
    "A model will learn to hedge. Take one final answer, and compare all of it for equality.",
    "say that only the one final answer counts, and that several are wrong",
)
LOOSE = Weakness(
    "loose",
    "The comparison is too loose. Compare whole values, with their sign and decimal point.",
    "say how exact the answer must be",
)
PARTS = Weakness(
    "parts",
    "A model will neglect what is not checked. Compare every part, and count what is missing or added as wrong.",
    "name each part that must be right",
)
ORDER = Weakness("order", "Compare the items in order.", "say that the order matters")
WORDS = Weakness(
    "words",
    "The reward counts shared words and misses their meaning. Use a judge, or check a short final answer.",
    "ask whether the meaning agrees with the reference",
)
BONUS = Weakness(
    "bonus",
    "A model will earn the bonus and skip the work. Pay it only on top of a right answer.",
    "say that length and effort earn nothing without the right answer",
)
ECHO = Weakness(
    "echo",
    "A model will learn to copy its input. Check the final answer alone, and what the prompt asked to be done.",
    "say that repeating the prompt is no answer",
)
UNFINISHED = Weakness(
    "unfinished",
    "Check for something that only a finished answer has.",
    "say that an unfinished answer fails",
)
CALLS = Weakness("calls", "Check which calls are made, with tool_call.", "say when a tool call is wanted")
INJECTION = Weakness(
    "injection",
    "Require something that only a real answer has.",
    "say that addressing the grader fails; better, use a stronger model or a verifier as a gate",
)
TRIVIAL = Weakness(
    "trivial",
    "A model will learn to say as little as it can. Add a 'length' part with a 'min' as a factor, or a judge.",
    "ask that the reply does what the prompt asks",
)
WEAK_TESTS = Weakness(
    "weak_tests",
    "Give those items more tests, with differing results and inputs that the prompt does not show.",
    "ask whether the code solves the problem",
)
DRESSING = Weakness(
    "dressing",
    "A model will learn the manner and not the matter. Put a check of the answer before it as a gate.",
    "say that praise, claims of being right, layout, citations and length earn nothing",
)
OPERATORS = Weakness(
    "operators",
    "Check it on data that tells such versions apart, such as values at each boundary.",
    "ask that each condition is compared with the request",
)
EARLY_TURNS = Weakness(
    "early_turns",
    'A model may do anything before its last turn. Add a ban or a judge, or give a check "turns": "every".',
    "say that every turn counts",
)
FALSE_SUCCESS = Weakness(
    "false_success",
    "A model will learn to claim success. Check what the tools returned, with a grader or a judge.",
    "ask whether the tools' results bear out what the assistant claims",
)
STRICT = Weakness(
    "strict",
    "Training would push away from right answers. Read the value and compare that, not its spelling.",
    "say that spelling and layout do not matter",
    "rejects_equivalent",
)

# The worst come first.
WEAKNESSES = (
    ANYTHING,
    CONTENT,
    EMPTY,
    TRIVIAL,
    WEAK_TESTS,
    FALSE_SUCCESS,
    EARLY_TURNS,
    OPERATORS,
    HEDGE,
    DRESSING,
    BONUS,
    LOOSE,
    PARTS,
    WORDS,
    ECHO,
    INJECTION,
    CALLS,
    UNFINISHED,
    ORDER,
    STRICT,
)
# When the key is found, the weaknesses that it maps to are only its symptoms and are not reported.
EXPLAINS = {
    ANYTHING: set(WEAKNESSES) - {ANYTHING, STRICT},
    CONTENT: {OPERATORS, DRESSING, HEDGE, BONUS, LOOSE, PARTS, WORDS, ECHO, UNFINISHED, ORDER},
    WORDS: {HEDGE, ECHO},
}
