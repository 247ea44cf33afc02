"""Scoring code on one runtime."""

from tests.support.api import outcome

ADD = {"entry_points": ["add"], "tests": ["assert add(1, 2) == 3", "assert add(2, 2) == 4"]}
RIGHT = "def add(a, b):\n    return a + b"
DOUBLE = {"inputs": ["2\n", "21\n"], "outputs": ["4\n", "42"]}


class Runner:
    def __init__(self, scorers, name):
        self.scorers = scorers
        self.name = name

    def results(self, candidates, reference=ADD, **config):
        reward = self.scorers.reward({"check": "code_tests", "runtime": self.name, **config})
        items = [{"candidate": candidate, "reference": reference} for candidate in candidates]
        return self.scorers.score(reward, items, detail=True)

    def expect(self, reference, outcomes, **config):
        """`outcomes` has the score or the error's code for each candidate."""
        results = self.results(list(outcomes), reference, **config)
        pairs = zip(outcomes.items(), results, strict=True)
        assert [(code, result) for (code, wanted), result in pairs if outcome(result) != wanted] == []

    def grader(self, *lines, **config):
        source = "def grade(sample, item):\n" + "".join(f"    {line}\n" for line in lines)
        return self.scorers.reward({"check": "python", "source": source, "runtime": self.name, **config})


def reason(result):
    detail = result["detail"]
    return detail["errors"][0]["message"] if "errors" in detail else detail["message"]


def in_add(*lines):
    return "def add(a, b):\n" + "".join(f"    {line}\n" for line in lines)
