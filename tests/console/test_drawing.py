from hypothesis import given
from hypothesis import strategies as st

from lizzy_rewards.console.charts import Axis, Line
from lizzy_rewards.console.differences import marked


def line(label, values, colour=0):
    return Line(label, colour, dict(enumerate(values)))


def test_a_missing_figure_is_a_gap_in_the_line_and_not_a_zero():
    reward = Line("reward", 0, {0: 0, 1: 0.5, 2: None, 4: 1})
    chart = Axis([0, 1, 2, 4]).chart("t", [reward, line("monitor", [None] * 3)])
    assert chart.paths == ["M0 100.0h0L25 50.0M100 0.0h0"]
    assert Axis([0]).chart("t", [line("monitor", [None])]) is None


def test_the_legend_is_of_the_last_step_that_every_line_has():
    chart = Axis([0, 1, 2]).chart(
        "t", [line("reward", [0.3, 0.6, 0.97]), line("monitor", [0.28, None, None])]
    )
    assert chart.shown_step == 0


def test_smoothing_keeps_a_gap_and_moves_no_peak():
    chart = Axis(range(6)).chart("t", [line("reward", [0, 0, 0.9, 0, 0, None])], smoothing=1)
    assert chart.paths == ["M0 100.0h0L20 70.0L40 70.0L60 70.0L80 100.0"]


def test_ticks_are_round():
    assert list(Axis([130, 500, 9_999]).ticks()) == [2000, 4000, 6000, 8000]


def test_only_the_changed_word_is_marked():
    old, new = marked("It is 42 apples.", "It is 43 apples.")
    assert [[text for text, differs in side if differs] for side in (old, new)] == [["42"], ["43"]]


@given(st.text(), st.text())
def test_marking_loses_no_text(before, after):
    assert ["".join(text for text, _ in side) for side in marked(before, after)] == [before, after]
