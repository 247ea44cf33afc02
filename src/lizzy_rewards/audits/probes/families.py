"""A family is a function from a right answer to its probes. Add a new one to FAMILIES."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest

from lizzy_rewards.audits.cases import Case, Probe
from lizzy_rewards.audits.probes import (
    by_rule,
    dressing,
    edge_cases,
    edits,
    episodes,
    every_place,
    free_text,
    in_place,
    no_answer,
    numbers,
    operators,
    rewrites,
)
from lizzy_rewards.audits.reading.origins import Origin

FAMILIES: list[Callable[[Origin], Iterable[Case]]] = [
    no_answer.derive,
    in_place.derive,
    numbers.derive,
    edits.derive,
    free_text.derive,
    every_place.derive,
    operators.derive,
    dressing.derive,
    rewrites.derive,
    edge_cases.derive,
]


def derive(origins: Sequence[Origin], most: int) -> list[Case]:
    """Try each probe on its first few origins. Beyond `most`, each probe's last tries are dropped."""
    tries: dict[tuple[Probe | None, str], list[Case]] = defaultdict(list)
    for origin in origins:
        families = [by_rule.derive] if origin.is_open_ended or origin.is_code else FAMILIES
        for family in [*families, episodes.derive]:
            for case in family(origin):
                same = tries[case.probe, case.part]
                if case.probe and len(same) < case.probe.tries and case.sample != origin.case.sample:
                    same.append(case)
    # An answer with many fields must not crowd out the probes that have no field.
    without_a_field_first = sorted(tries, key=lambda key: bool(key[1]))
    in_turn = zip_longest(*(tries[key] for key in without_a_field_first))
    return [case for cases in in_turn for case in cases if case][:most]
