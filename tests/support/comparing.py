"""Judges that compare. An answer's worth is the last number in it."""

import json
import re

from tests.support.endpoint import says

_RESPONSE = re.compile(r"<response_(\w)-(\w{16})>\n(.*?)\n</response_\1-\2>", re.DOTALL)


def responses_in(seen):
    return {name: text for name, _, text in _RESPONSE.findall(seen.json["messages"][-1]["content"])}


def worth(text):
    return int(["0", *re.findall(r"worth (\d+)", text)][-1])


def comparing(prefers_the_first=lambda: False):
    def answer(seen):
        points = {name: worth(text) for name, text in responses_in(seen).items()}
        if prefers_the_first():
            points["A"] = max(points.values()) + 1
        verdict = points
        if "comparing two" in seen.json["messages"][0]["content"]:
            verdict = "tie" if points["A"] == points["B"] else max(points, key=points.get)
        return says(json.dumps({"reasoning": "Because.", "verdict": verdict}))

    return answer


def answers(*worths, prompt="Why?", **fields):
    return [{"candidate": f"It is worth {one}.", "prompt": prompt, **fields} for one in worths]
