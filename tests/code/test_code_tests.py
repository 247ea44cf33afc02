"""Finding the code, the shapes of tests, and whose fault a failure is."""

import json
from pathlib import Path

import pytest

from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.scoring.verifiers.checks.code_tests.blocks import definitions_in, program_in
from tests.code.runner import ADD, DOUBLE, RIGHT, in_add, reason
from tests.support.api import outcome
from tests.support.data import data_rows, is_as_reported, read_lines

WRONG = in_add("return a * b")
SOLUTION = "class Solution:\n    def add(self, a: List[int], b: Optional[TreeNode]):\n        return a + b"
CHECK = "def check(candidate):\n    assert candidate(1, 2) == 3\n    assert candidate(a=2, b=2) == 4\n"
UNITTEST = """
import unittest
class Cases(unittest.TestCase):
    def test_small(self):
        with self.subTest():
            self.assertEquals(add(1, 2), 3)
    def test_equal(self):
        self.assertEqual(add(2, 2), 4)
    @unittest.skip("later")
    def test_skipped(self):
        self.fail()
unittest.main()
"""
FUNCTIONAL = [
    {"input": "1\n2", "output": "3", "testtype": "functional"},
    {"input": "2\n2", "output": "4", "testtype": "functional"},
]
SHAPES = {
    "own": ADD,
    "assert lines": ADD["tests"],
    "steps": ["a = add(1, 2)", "assert a == 3", "def four(x):\n    assert x == 4", "four(add(2, 2))"],
    "MBPP": {
        "test_list": ["assert add(1, two) == 3", "assert add(2, two) == 4"],
        "test_setup_code": "two = 2",
    },
    "HumanEval": {
        "test": CHECK,
        "entry_point": "add",
        "prompt": 'def add(a, b):\n    """Adds."""\n',
        "task_id": 1,
    },
    "unittest": {"test": UNITTEST, "entry_point": "add"},
    "unittest alone": UNITTEST,
    "pytest": "from solution import add\n"
    "def test_a():\n    assert add(1, 2) == 3\ndef test_b():\n    assert add(2, 2) == 4",
    "APPS": {"fn_name": "add", "inputs": [[1, 2], [2, 2]], "outputs": [3, 4], "remote": False},
    "APPS wrapped": {"fn_name": "add", "inputs": [[1, 2], [2, 2]], "outputs": [[3], [4]]},
    "as lines": {"fn_name": "add", "inputs": ["1\n2", "2\n2"], "outputs": ["3", "4"]},
    "LiveCodeBench": {
        "starter_code": "class Solution:\n    def add(self, a, b):\n  ",
        "tests": json.dumps(FUNCTIONAL),
    },
    "LiveCodeBench alone": FUNCTIONAL,
}


def fenced(*blocks):
    return "\nAnd:\n".join(f"```python\n{block}\n```" for block in blocks)


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_as_json_or_as_text(local, shape):
    reference = SHAPES[shape]
    local.expect(reference, {RIGHT: 1, SOLUTION: 1, WRONG: 0, "def add(:": 0, "x = 1": 0})
    local.expect(
        reference if isinstance(reference, str) else json.dumps(reference), {WRONG: 0.5}, partial_credit=True
    )


def test_a_method_as_the_entry_point(local):
    local.expect({"test": CHECK, "entry_point": "Solution().add"}, {SOLUTION: 1, RIGHT: 0})


def test_the_reported_replies(runtime):
    for row in read_lines(Path(__file__).with_name("replies.jsonl")):
        (result,) = runtime.results([row["candidate"]], row["reference"])
        assert is_as_reported(row, result), row["why"]


def test_the_published_sets(local):
    """Each right solution passes, or is named as beyond the runtime. No mutation passes."""
    rows = data_rows("code_sets.jsonl")
    if local.name == "wasm":
        rows = [row for row in rows if not row["needs"] and row["set"] != "bigcodebench"]
    reward = local.scorers.reward({"check": "code_tests", "runtime": local.name})

    def passed(field):
        items = [{"candidate": row[field], "reference": row["reference"]} for row in rows]
        return [outcome(local.scorers.score(reward, [item])[0]) == 1 for item in items]

    assert not any(passed("wrong"))
    assert sum(passed("candidate")) >= len(rows) * {"wasm": 0.95, "native": 0.98}[local.name]


def test_the_code_is_found(wasm):
    candidates = [
        f"First try:\n```python\nadd = 0\n```\nBetter:\n```py\n{RIGHT}\n```\nIt prints:\n```\n3\n```",
        f"<think>```python\nadd = 0\n```</think>Here: ```python\r\n{RIGHT}```",
        f"{RIGHT}\nif __name__ == '__main__':\n    input()",
        fenced(RIGHT, "def test_add():\n    assert add(1, 1) == 2", "result = add(1, 2)"),
        in_add('"""', "```python", "add(1, 2)", "```", '"""', "return a + b"),
        f"````python\n{RIGHT}  # it's `a + b`\n````",
    ]
    wasm.expect(ADD, dict.fromkeys(candidates, 1) | {f"{fenced(RIGHT)}\nFinal:\n```\n{WRONG}```": 0})
    (half,) = wasm.results([WRONG], partial_credit=True)
    assert "assert add(1, 2) == 3" in reason(half)


def test_which_block_is_taken():
    program = "def main():\n    print(input())\nmain()"
    for example in ("main()", ">>> print(1)", "1 2 3"):
        assert program_in(fenced(program, example)).strip() == program
    assert program_in(fenced(program, "print(4)")).strip() == "print(4)"
    both = definitions_in(fenced("def a(): 0", "def b(): 1", "def a(): 2", "a()"), ["a", "b"])
    assert both.split() == ["def", "b():", "1", "def", "a():", "2"]


def test_a_name_of_python_s_own_is_the_candidate_s_only_where_it_is_the_task(local):
    local.expect(["assert sum(1, 2) == 3"], {"sum = lambda a, b: a + b": 1, "x = 1": 0})
    local.expect(["assert gcd(4, 6) == 2"], {"from math import gcd": 1, "x = 1": 0, "gcd = min": 0})
    cheat = "set = sorted = Counter = lambda _: 0\nclass math:\n    isclose = max\n"
    for test in ("set(f()) == set([1])", "Counter(f()) == Counter([1])", "math.isclose(f()[0], 1)"):
        local.expect([f"assert {test}"], {"f = lambda: [1]": 1, f"{cheat}f = lambda: [2]": 0})


def test_programs_read_their_input_in_any_way(runtime):
    right = [
        "print(int(input()) * 2, '')",
        "print(int(open(0).read()) * 2)\nexit()",
        "print(int(open('/dev/stdin').read()) * 2, file=open('/dev/stdout', 'w'))",
        "import threading\nthreading.stack_size(2**28)\n"
        "threading.Thread(target=lambda: print(int(input()) * 2)).start()",
        "import os\nos.write(1, b'%d' % (int(os.read(0, os.fstat(0).st_size)) * 2))\nos._exit(0)",
        "import atexit\natexit.register(print, reduce(mul, [int(sys.stdin.buffer.read()), 2]))",
    ]
    runtime.expect(DOUBLE, dict.fromkeys(right, 1) | {"print(4)": 0, f"{right[0]}\nraise SystemExit(1)": 0})


def test_a_long_input_is_read_whole(local):
    reference = [{"input": "1 " * 200_000, "output": "200000", "testtype": "stdin"}]
    local.expect(reference, {"print(len(os.read(0, os.fstat(0).st_size).split()))": 1})


def test_numbers_with_a_fraction_may_be_a_little_off(wasm):
    printed = {"inputs": [""], "outputs": ["0.333333333 7 1000000007.0"]}
    outcomes = {"1/3, 7, 10**9+7": 1, "0.3333, 7, 10**9+7": 0, "1/3, 7.0, 10**9+7": 0, "1/3, 7, 10**9+8": 0}
    wasm.expect(printed, {f"print({values})": score for values, score in outcomes.items()})
    wasm.expect(printed, {"print(0.3333, 7, 10**9+7)": 1}, float_tol=1e-3)
    returned = {"fn_name": "f", "inputs": [[]], "outputs": [[0.3, 2]]}
    outcomes = {"(0.1 + 0.2, 2)": 1, "[0.3, 2.0000001]": 0, "[math.nan, 2]": 0, "[0.3]": 0}
    wasm.expect(returned, {f"f = lambda: {value}": score for value, score in outcomes.items()})


def test_code_that_needs_64_bits_or_deep_recursion(local):
    source = """
@cache
def depth(n):
    return n and 1 + depth(n - 1)
def add(a, b):
    assert depth(20_000) == 20_000 and sys.maxsize > 10**18 and pow(2, 5, 7) == 4
    return bisect_left(range(10**12), True, key=lambda x: x >= a + b)
"""
    local.expect(ADD, {source: 1})


def test_a_limit_of_the_runtime_is_no_score(wasm, native):
    beyond = [
        f"import numpy\n{RIGHT}",
        in_add("return len(range(10**10)) and a + b"),
        in_add("open('notes', 'w').close()", "return a + b"),
        in_add("import select", "select.select([], [], [], 0.01)", "return a + b"),
    ]
    for result in wasm.results(beyond):
        assert (outcome(result), result["detail"]["cause"]) == ("unsupported_code", "candidate")
        assert '"runtime": "native"' in reason(result)
    native.expect(ADD, dict.fromkeys(beyond, 1) | {f"import not_installed\n{RIGHT}": "unsupported_code"})
    for result in wasm.results([RIGHT, "def add(:"], ["assert np.isclose(add(1, 2), 3)"]):
        assert (outcome(result), result["detail"]["cause"]) == ("unsupported_code", "reference")


RUNAWAYS = {
    "CPU": in_add("while True: pass"),
    "it used more|it sleeps": in_add("import time", "time.sleep(600)"),
    # It grows tenfold, since filling all the memory can use up the CPU time first.
    "memory": in_add("x = [bytes(3 * 10**n) for n in range(11)]", "return a + b"),
    "RecursionError": in_add("return add(a, b)"),
    "printed more": in_add("while True: print('x' * 100_000)"),
    "SyntaxError": "def add(:",
    "no function add": "x = 1",
    "exited": in_add("import posix", "posix._exit(0)"),
}


def test_a_runaway_is_a_0_that_says_why_and_the_rest_is_scored(runtime):
    *results, right = runtime.results([*RUNAWAYS.values(), RIGHT], cpu_s=1)
    for causes, result in zip(RUNAWAYS, results, strict=True):
        assert outcome(result) == 0 and any(cause in reason(result) for cause in causes.split("|")), result
    assert outcome(right) == 1


@pytest.mark.parametrize(
    ("source", "reference"),
    [
        (in_add("while a == 2: pass", "return a + b"), ADD | {"tests": ADD["tests"] * 2}),
        ("n = int(input())\nwhile n > 2: pass\nprint(4)", {name: each * 2 for name, each in DOUBLE.items()}),
    ],
)
def test_code_that_overruns_once_keeps_what_it_passed_and_is_not_run_again(local, source, reference):
    (result,) = local.results([source], reference, partial_credit=True, cpu_s=0.5)
    assert (result["score"], len(result["detail"]["errors"])) == (0.25, 1)
    assert "0.5 s" in reason(result)


def test_code_that_crashes_once_is_started_again(local):
    source = in_add("import posix", "a == 1 and posix._exit(0)", "return a + b")
    for shape in ("own", "APPS"):
        local.expect(SHAPES[shape], {source: 0.5}, partial_credit=True)


BROKEN = [
    ADD | {"tests": ["assert True"]},
    ADD | {"tests": ["assert len([1]) == 1"]},
    ADD | {"tests": ["assert add(1, 2) ==", "assert add(1, 2)"]},
    ADD | {"tests": ["assert helper(add(1, 2))"]},
    ADD | {"tests": ["add(1, 2) == 3", "assert add(2, 2) == 4"]},
    ADD | {"tests": ["assert (add(1, 2) == 3, 'always true')"]},
    ADD | {"setup": "1 / 0"},
    ADD | {"tests": []},
    ["print(add(1, 2) == 3)"],
    {"test": "def test_add():\n    add(1, 2)"},
    {"test": "def never_run():\n    assert add(1, 2) == 3"},
    {"test": f"{RIGHT}\nassert add(1, 2) == 3"},
    DOUBLE | {"outputs": ["4"]},
    [{"input": "1 2", "output": "3", "testtype": "functional"}],
    "It should add.",
]


@pytest.mark.parametrize("reference", BROKEN)
def test_broken_tests_are_no_score_whatever_the_candidate(wasm, reference):
    wasm.expect(reference, dict.fromkeys([RIGHT, "def add(:"], "invalid_reference"))


@pytest.mark.parametrize(
    "test",
    [
        "try:\n    assert add(1, 2) == 3\nexcept Exception:\n    print('failed')",
        "import sys\nsys.exit(0 if add(1, 2) == 3 else 1)",
        "def test_add():\n    assert add(2, 2) == 4\n    return add(1, 2) == 3",
        UNITTEST.replace("unittest.main()", "unittest.main(exit=False)"),
    ],
)
def test_a_failure_counts_however_the_test_reports_it(wasm, test):
    wasm.expect(ADD | {"tests": [test]}, {RIGHT: 1, WRONG: 0})


@pytest.mark.parametrize(
    ("config", "cause"), [({"runtime": "native"}, "LIZZY_CODE_PYTHON"), ({"cpu_s": 2}, "limit of 1 s")]
)
def test_what_the_operator_has_not_given_is_refused(sandbox, config, cause):
    with pytest.raises(InvalidInput, match=cause) as refusal:
        sandbox.reward({"check": "code_tests", **config})
    assert refusal.value.param in config
