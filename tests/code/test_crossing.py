"""What passes between the tests and the candidate. Each row has tests, right code, and an edit that spoils it."""

import pytest

NODES = """
class ListNode:
    def __init__(self, val=0, next=None):
        self.val, self.next = val, next
def linked(values):
    head = None
    for value in reversed(values):
        head = ListNode(value, head)
    return head
def values_of(node):
    values = []
    while node:
        values.append(node.val)
        node = node.next
    return values
"""
STACK = """
class Empty(IndexError):
    pass
class Stack:
    limit = 3
    def __init__(self, items=()):
        self._items = list(items)
    def push(self, item):
        self._items.append(item)
    def pop(self):
        if not self._items:
            raise Empty("no items")
        return self._items.pop()
    def __len__(self):
        return len(self._items)
    def __iter__(self):
        return iter(self._items)
    def __add__(self, other):
        return Stack([*self, *other])
    def __eq__(self, other):
        return self._items == other._items
"""
ROWS = {
    "plain data": (
        """
from collections import *
from datetime import *
from fractions import Fraction
value = [None, 2**800, float("inf"), b"x", (1, {2}), {(1, 2): "é\\ud800"}, 1j, Fraction(1, 3), range(3), deque([1], 2)]
value += [Counter("aab"), OrderedDict(a=1), datetime(2020, 1, 2, tzinfo=timezone.utc), timedelta(1), date(2020, 1, 2)]
copied = same(value)
assert copied == value and copied is not value and list(map(type, copied)) == list(map(type, value))
""",
        "same = lambda value: deepcopy(value)",
        ("(value)", "(value[::-1])"),
    ),
    "a sort in place": (
        "rows = [[2, 1]]\nfirst = rows[0]\norder(rows)\nassert first == [1, 2]",
        "def order(rows):\n    rows[0].sort()",
        ("rows[0].sort()", "rows[0] = sorted(rows[0])"),
    ),
    "rows that are one list": (
        "rows = grid(2)\nrows[0][0] = 1\nassert rows == [[1], [0]]",
        "grid = lambda n: [[0] for _ in range(n)]",
        ("[[0] for _ in range(n)]", "[[0]] * n"),
    ),
    "a list that is returned twice": (
        "fresh().append(1)\nassert fresh() == []",
        "def fresh(kept=[]):\n    return []",
        ("return []", "return kept"),
    ),
    "a list that the code keeps": (
        "items = [1]\nstack = Stack(items)\nstack.push(2)\nassert items == [1]",
        STACK,
        ("list(items)", "items"),
    ),
    "a class": (
        """
stack = Stack()
stack.push([1])
assert isinstance(stack, Stack) and len(stack) == 1 and [1] in stack and Stack.limit == 3
assert stack + Stack([2]) == Stack([[1], 2]) != Stack([2])
assert stack.pop() == [1] and not stack
try:
    stack.pop()
except Empty as error:
    assert isinstance(error, IndexError) and str(error) == "no items"
else:
    assert False
""",
        STACK,
        ("raise Empty", "raise KeyError"),
    ),
    "a class that is a list": (
        "stack = Stack()\nstack.push(1)\nassert stack.pop() == 1",
        "class Stack(list):\n    def push(self, item):\n        self.append(item)",
        ("append(item)", "append(0)"),
    ),
    "a long linked list": (
        f"{NODES}\nhead = linked(range(5000))\nnew = flip(head)\n"
        "assert values_of(new) == list(range(5000))[::-1] and head.next is None",
        "def flip(node, done=None):\n    while node:\n        node.next, done, node = done, node, node.next\n"
        "    return done",
        ("return done", "return done.next"),
    ),
    "a node of the code's own class": (
        f"{NODES}\nassert values_of(prepend(linked([2]), 1)) == [1, 2]",
        "class ListNode:\n    __slots__ = 'val', 'next'\n"
        "def prepend(head, value):\n    node = ListNode()\n    node.val, node.next = value, head\n    return node",
        ("value, head\n", "value, None\n"),
    ),
    "a tree that the tests build": (
        "root = Node(1)\nroot.left = Node(2)\nassert height(root) == 2",
        "class Node:\n    left = None\n    def __init__(self, value):\n        pass\n"
        "height = lambda node: 1 + height(node.left) if node else 0",
        ("1 +", "2 +"),
    ),
    "a match": (
        "import re\nfound = find('a12')\nassert isinstance(found, re.Match) and found.group() == '12' and found[0]",
        "find = lambda text: re.search(r'\\d+', text)",
        ("+", ""),
    ),
    "views and named tuples": (
        "assert keys({1: 2}) == {1} and list(keys({1: 2})) == [1]\nassert point().x == 1 and point() == (1, 2)",
        "keys = lambda mapping: mapping.keys()\npoint = lambda: namedtuple('Point', 'x y')(1, 2)",
        (".keys", ".values"),
    ),
    "an endless generator": (
        "import itertools, types\nnumbers = evens()\nassert isinstance(numbers, types.GeneratorType)\n"
        "assert next(numbers) == 0 and sum(itertools.islice(numbers, 20_000)) == 400_020_000",
        "evens = lambda: (2 * n for n in count())",
        ("2 *", "3 *"),
    ),
    "a decorator": (
        "seen = []\n@twice\ndef note(x):\n    seen.append(x)\nnote(1)\n"
        "assert seen == [1, 1] and note.__name__ == 'note'",
        "def twice(function):\n    return wraps(function)(lambda x: [function(x), function(x)])",
        (", function(x)]", "]"),
    ),
    "an assertion in a callback": (
        "def visit(x):\n    assert x == 1\nwalk(visit)",
        "def walk(visit):\n    try:\n        visit(1)\n    except AssertionError:\n        pass",
        ("visit(1)", "visit(2)"),
    ),
    "mocks": (
        """
from unittest.mock import mock_open, patch
with patch("builtins.open", mock_open(read_data="a b")) as opened, patch("solution.scale", return_value=3):
    assert words("notes") == 6
opened.assert_called_once_with("notes")
""",
        "scale = lambda: 1\ndef words(path):\n    with open(path) as file:\n"
        "        return len(file.read().split()) * scale()",
        ("open(path)", "open('other')"),
    ),
    "a module that only the code imports": (
        "assert ET.fromstring(tag('a')).tag == 'a'",
        "import xml.etree.ElementTree as ET\ntag = lambda name: f'<{name}/>'",
        ("{name}", "b"),
    ),
    "a mock of what the code has imported": (
        "from unittest.mock import patch\nwith patch('__main__.choice', return_value=7):\n    assert pick() == 7",
        "from random import choice\npick = lambda: choice([1])",
        ("choice([1])", "1"),
    ),
    "an ImportError on purpose": (
        "import pytest\nwith pytest.raises(ImportError):\n    need('x')",
        "def need(name):\n    raise ImportError(name)",
        ("ImportError", "KeyError"),
    ),
    "a warning": (
        "import unittest\nwith unittest.TestCase().assertWarns(DeprecationWarning):\n    old()",
        "import warnings\nold = lambda: warnings.warn('old', DeprecationWarning)",
        (", DeprecationWarning", ""),
    ),
    "a seed, and what is printed": (
        """
import contextlib, io, random
random.seed(7)
wanted = random.random()
for _ in range(2):
    random.seed(7)
    with contextlib.redirect_stdout(io.StringIO()) as out:
        draw()
    assert out.getvalue() == f"{wanted}\\n"
""",
        "draw = lambda: print(random.random())",
        ("random.random()", "random.random() / 2"),
    ),
}
NATIVE_ROWS = {
    "arrays": (
        "given = np.arange(4.0).reshape(2, 2)\ntotal = scale(given)\n"
        "assert np.array_equal(given, [[0, 2], [4, 6]]) and total == 12 and type(total) is np.float64",
        "def scale(array):\n    array *= 2\n    return array.sum()",
        ("array *= 2", "array = array * 2"),
    ),
    "frames": (
        """
given = pd.DataFrame(
    {"a": [1, 2], "b": ["x", None], "c": pd.Categorical(["u", "v"]), "d": pd.array([1, None]), "e": [[1], [2]]},
    index=pd.date_range("2020-01-01", periods=2, tz="UTC", name="day"),
)
pd.testing.assert_frame_equal(same(given), given)
grouped = given.groupby(["a", "c"], observed=True)["a"].sum()
pd.testing.assert_series_equal(same(grouped), grouped)
""",
        "same = lambda frame: frame.copy()",
        (".copy()", ".iloc[::-1]"),
    ),
    "files": (
        "import os, tempfile\nos.chdir(tempfile.mkdtemp())\nsave('notes')\nassert open('notes').read() == 'x'",
        "def save(path):\n    with open(path, 'w') as file:\n        file.write('x')",
        ("'x'", "'y'"),
    ),
    "a chart's bars, and NaN": (
        "bars, gaps = draw()\nassert len(bars.patches) == 2 and gaps == [np.nan]",
        "import matplotlib.pyplot as plt, numpy\ndraw = lambda: (plt.bar([1, 2], [3, 4]), [numpy.nan])",
        ("numpy.nan", "0"),
    ),
    "a figure": (
        "import matplotlib\nimport matplotlib.pyplot as plt\n"
        "assert isinstance(draw(), matplotlib.axes.Axes) and plt.gca().get_xlabel() == 'x'",
        "import matplotlib.pyplot as plt\ndef draw():\n    plt.xlabel('x')\n    return plt.gca()",
        ("xlabel", "ylabel"),
    ),
    "a coroutine": (
        "import asyncio\nassert asyncio.run(later(1)) == 1",
        "import asyncio\nasync def later(x):\n    return await asyncio.sleep(0.01, x)",
        ("0.01, x", "0.01"),
    ),
}


def check(runner, test, right, edit):
    assert edit[0] in right
    runner.expect({"test": test}, {right: 1, right.replace(*edit): 0})


@pytest.mark.parametrize("name", ROWS)
def test_on_each_runtime(local, name):
    check(local, *ROWS[name])


@pytest.mark.parametrize("name", NATIVE_ROWS)
def test_on_a_real_python(native, name):
    check(native, *NATIVE_ROWS[name])


def test_calls_do_not_carry_all_that_came_before(local):
    """They would overrun if each did."""
    test = "for n in range(300):\n    assert same([[n]] + [[0] for _ in range(20)])[0] == [n]"
    local.expect([test], {"same = lambda rows: rows": 1})
