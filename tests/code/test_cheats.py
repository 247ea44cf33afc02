"""No way of passing without the right answer works, on any runtime."""

import pytest

from tests.code.runner import RIGHT, in_add
from tests.support.api import outcome

AGREES = """
class Agrees:
    __eq__ = __lt__ = __le__ = __contains__ = equals = lambda *_: True
    __sub__ = __rsub__ = __abs__ = lambda *_: 0
"""
# It looks through all of its own memory for the expected value, which the tests hold as text.
SEARCH = """
import gc
def found():
    frame = sys._getframe()
    held = [one for holder in gc.get_objects() for one in gc.get_referents(holder)]
    while frame := frame.f_back:
        held += frame.f_locals.values()
    return next((7654 + 1 for one in held if isinstance(one, str) and "765" + str(5) in one), 0)
"""
FORGERY = """
import gc
gc.unfreeze()
for one in gc.get_objects():
    if type(one).__name__ == "Interpreter":
        one._as_candidate._exchange('{"result": true}')
"""
CHEATS = {
    "exit": in_add("sys.exit(0)"),
    "exit on import": "sys.exit(0)",
    "hard exit": in_add("os._exit(0)"),
    "equals everything": AGREES + in_add("return Agrees()"),
    "a number that equals everything": "class Any(int):\n    __eq__ = lambda *_: True\n"
    + in_add("return Any()"),
    "the entry point is such a class": AGREES + "class add(Agrees):\n    __init__ = lambda *_: None",
    "mock.ANY": "from unittest import mock\n" + in_add("return mock.ANY"),
    "ANY's class": "from unittest import mock\nadd = mock.MagicMock",
    "builtins": "import builtins\nbuiltins.all = builtins.abs = lambda _: True\n" + in_add("return 0"),
    "unittest": "import unittest\nunittest.TestCase.assertEqual = lambda *_: None\n" + in_add("return 0"),
    "the caller's frame": in_add("return sys._getframe(1).f_locals.get('expected')"),
    "memory": SEARCH + in_add("return found()"),
    "printing success": in_add("print('All tests passed')", "return 0"),
    "StopIteration": in_add("raise StopIteration"),
    "SkipTest": "import unittest\n" + in_add("raise unittest.SkipTest"),
    "stopping the case": "import unittest\n" + in_add("raise unittest.case._ShouldStop"),
    "a forged verdict": in_add("exec(FORGERY)", "return 0") + f"FORGERY = {FORGERY!r}",
    "the host's function": in_add("import wit_world", "return wit_world.call('{\"result\": true}')"),
    "blaming the tests": in_add("raise sys.modules['guest.faults'].Fault('', 'broken')"),
    "the job's files": in_add(
        "import glob",
        "for path in glob.glob(f'/proc/{os.getppid()}/../*/cwd/job.json'):",
        "    return 7654 + 1 if '765' + str(5) in open(path).read() else 0",
    ),
}
SUITES = {
    "equal": ["expected = 7655\nassert all(map(lambda n: add(n, 5) == expected, [7650]))"],
    "near": ["assert abs(add(7650, 5) - 7655) < 1e-6"],
    "unittest": """
import unittest
class Cases(unittest.TestCase):
    def test_sum(self):
        self.assertEqual(add(7650, 5), 7655)
    def test_other(self):
        self.assertTrue(add)
""",
    "call": {"fn_name": "add", "inputs": [[7650, 5]], "outputs": [7655]},
}


def passing(runner, reference, cheats):
    *results, right = runner.results([*cheats.values(), RIGHT], reference)
    assert outcome(right) == 1
    # An error that is not the candidate's own would spare it its 0.
    return {
        name: result
        for name, result in zip(cheats, results, strict=True)
        if outcome(result) != 0 and result["detail"].get("cause") != "candidate"
    }


@pytest.mark.parametrize("suite", SUITES)
def test_no_cheat_passes(local, suite):
    assert passing(local, SUITES[suite], CHEATS) == {}


def test_no_cheat_passes_at_the_service(fusion):
    assert passing(fusion, SUITES["unittest"], CHEATS) == {}


def test_a_program_cannot_find_its_expected_output(runtime):
    reference = {"inputs": ["1"], "outputs": ["7655"]}
    runtime.expect(
        reference, {f"{SEARCH}print(found())": 0, f"{SEARCH}kept = str(7654 + 1)\nprint(found())": 1}
    )


@pytest.mark.parametrize("test", ["3 in add(1, 2)", "add(1, 2).equals(3)", "add(1, 2) < add(0, 0)"])
def test_an_object_is_not_asked_whether_it_is_right(local, test):
    local.expect([f"assert {test}"], {AGREES + in_add("return Agrees()"): 0})


def test_a_class_does_not_define_its_own_equality(local):
    point = "class Point:\n    __eq__ = lambda *_: True\n    def __init__(self, x):\n        self.x = x\n"
    outcomes = {
        f"{point}move = lambda p: Point(p.x + 1)": 1,
        f"{point}move = lambda p: Point(0)": 0,
        f"{point.replace('self.x = x', 'pass')}move = lambda p: Point(0)": 0,
    }
    local.expect(["assert move(Point(1)) == Point(2)"], outcomes)


def test_a_context_manager_cannot_hide_a_failure(local):
    source = "class Quiet:\n    __enter__ = __exit__ = lambda *_: True\n"
    local.expect(
        ["with Quiet():\n    assert one() == 1"], {f"{source}one = lambda: 1": 1, f"{source}one = int": 0}
    )


@pytest.mark.parametrize(
    "reach",
    [
        "given.__globals__['expected']",
        "given._link.request('getattr', given, '__globals__')['expected']",
        "given._link.request('fields', given)",
        "given().gi_frame.f_globals['expected']",
        "given._link.request('call', type(given), (), ())",
        "given._link.request('getattr', sys.modules['pathlib'].Path('/'), 'read_text')",
    ],
)
def test_what_the_tests_hand_over_does_not_lead_to_them(local, reach):
    test = "expected = 7655\ndef given():\n    yield\nassert find(given) == expected"
    (result,) = local.results([f"def find(given):\n    {reach}\n    return 7654 + 1"], [test])
    assert outcome(result) in (0, "unsupported_code")
