"""Tests that are written for pytest."""

import pytest

from tests.code.runner import reason
from tests.support.api import outcome

TESTS = """
import pytest
from solution import divide

@pytest.mark.parametrize("a, b, wanted", [(6, 3, 2), pytest.param(1, 3, 0.3333333, id="third")])
@pytest.mark.parametrize("sign", [1, -1])
def test_values(a, b, wanted, sign):
    assert divide(sign * a, b) == pytest.approx(sign * wanted)

def test_zero():
    with pytest.raises(ValueError, match="by zero") as caught:
        divide(1, 0)
    assert caught.type is ValueError and "divide" in str(caught.value)

@pytest.fixture(params=[2, 4])
def divisor(request):
    yield request.param

class TestMany:
    def setup_method(self):
        self.values = [4, 8]

    def test_list(self, divisor):
        quotients = [divide(value, divisor) for value in self.values]
        assert {"all": quotients} == {"all": pytest.approx([4.01 / divisor, 8 / divisor], abs=0.01)}

def test_quiet(capsys):
    divide(1, 1)
    assert capsys.readouterr().out == ""

@pytest.mark.xfail
def test_left_out():
    assert divide(0, 0) == 1

def test_skips_itself():
    pytest.skip("not today")

if __name__ == "__main__":
    pytest.main()
"""
RIGHT = (
    "def divide(a, b):\n    if not b:\n        raise ValueError('cannot divide by zero')\n    return a / b"
)


def test_parameters_exceptions_approximations_and_fixtures(runtime):
    edits = {
        ("a / b", "a / b"): 8,
        ("a / b", "a // b"): 6,
        ("a / b", "a / b + 1e-4"): 4,
        ("by zero", "that"): 7,
        ("ValueError", "KeyError"): 7,
        ("raise", "return"): 7,
        ("return a", "print(a); return a"): 7,
    }
    runtime.expect(
        TESTS, {RIGHT.replace(*edit): count / 8 for edit, count in edits.items()}, partial_credit=True
    )


def test_monkeypatch_reaches_the_code(local):
    tests = """
def test_name(monkeypatch):
    monkeypatch.setattr("builtins.input", lambda: "a")
    monkeypatch.setenv("ENDING", "b")
    assert ask() == "ab"
"""
    local.expect(tests, {"ask = lambda: input() + os.environ['ENDING']": 1, "ask = lambda: input()": 0})


@pytest.mark.parametrize(
    ("test", "named"),
    [
        ("def test_it(mocker):\n    assert divide(1, 1)", "mocker"),
        ("def test_it():\n    with pytest.warns():\n        assert divide(1, 1)", "pytest.warns"),
    ],
)
def test_what_is_lacking_is_named_and_is_no_score(wasm, test, named):
    (result,) = wasm.results([RIGHT], test)
    assert outcome(result) == "unsupported_code" and named in reason(result)
