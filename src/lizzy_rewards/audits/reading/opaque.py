"""Guessing what a webhook, a grader or a judge does with a reference, since these cannot tell the audit."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from lizzy_rewards.scoring.traits import Traits
from lizzy_rewards.scoring.verifiers.base import UnusableReference
from lizzy_rewards.scoring.verifiers.checks.code_tests.constants import constant_code
from lizzy_rewards.scoring.verifiers.checks.code_tests.references import read_tests
from lizzy_rewards.scoring.verifiers.checks.instructions import listed_constraints


def like_the_check_for(reference: Any, traits: Traits) -> Traits:
    """Where `code_tests` or `instructions` can read the reference, the reward is audited as that check is."""
    if _can_read(read_tests, reference):
        return replace(traits, constant_code=constant_code)
    if _can_read(listed_constraints, reference):
        return replace(traits, open_ended=True)
    return traits


def _can_read(read: Callable[[Any], object], reference: Any) -> bool:
    try:
        read(reference)
    except UnusableReference:
        return False
    return True
