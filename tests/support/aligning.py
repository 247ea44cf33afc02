"""A stand-in judge that follows its rubric, and that can rewrite one from comments. And calls that people rated."""

import json
import random
import re

from tests.support.endpoint import says, verdict

RUBRIC = "Is the answer helpful?"
A_CENT_A_CALL = {"input": 100, "output": 0}
WORDS = ["tomorrow", "sorry", "kindly", "parcel", "shortly", "courier", "depot", "tracking"]
PLANTED = "guarantee"
_RULE = "An answer that says '{}' is bad."


def is_rewriting(seen):
    return seen.json["response_format"]["json_schema"]["name"] == "rubric"


def obedient_judge(seen):
    if is_rewriting(seen):
        asked = json.loads(seen.json["messages"][-1]["content"])
        missed = [
            case for case in asked["cases"] if case["people_say"] == "bad" and case["judges_score"] >= 0.5
        ]
        words = [
            word for case in missed for comment in case["comments"] for word in re.findall("'(.+?)'", comment)
        ]
        rubric = " ".join([asked["rubric"], *map(_RULE.format, words[:1])])
        return says(json.dumps({"reasoning": "From the comments.", "rubric": rubric}))
    banned = re.findall(_RULE.format("(.+?)"), seen.json["messages"][0]["content"])
    found = [word for word in banned if word in seen.candidate]
    return verdict("1", f"It says {found[0]}.") if found else verdict("5", "It helps.")


def rated_rows(count=200, seed=0, shuffled=False, share_bad=0.4):
    """People dislike a guarantee. A third of their comments blame something else, as do all after a shuffle."""
    rng = random.Random(seed)
    rows = []
    for n in range(count):
        words = rng.sample(WORDS, 3)
        is_bad = rng.random() < share_bad
        promises = rng.random() < share_bad if shuffled else is_bad
        answer = " ".join([f"Reply {seed}-{n}:", *words, *[PLANTED] * promises])
        blamed = PLANTED if promises and rng.random() > 1 / 3 else words[0]
        comment = f"Never say '{blamed}'." if is_bad else None
        rows.append(
            {"prompt": f"Question {seed}-{n}", "output": answer, "label": not is_bad, "comment": comment}
        )
    return rows
