import pytest

from teachflow import values as v
from teachflow.diagnostics import Cancelled, ScriptError, limits

HUGE = 2_000_000_000


def doubling(value):
    while True:
        value = v.BINARY["+"](value, value)


def squaring(value):
    while True:
        value = v.BINARY["*"](value, value)


@pytest.mark.parametrize(
    "action",
    [
        lambda: v.BINARY["*"]("a", HUGE),
        lambda: v.BINARY["*"]([1], HUGE),
        lambda: v.BINARY["**"](2, HUGE),
        lambda: v.BINARY["<<"](v.BigInt(1), HUGE),
        lambda: v.BINARY["+"](v.number_literal("1e999999999"), 1),
        lambda: v.call_method(v.make_range(1, HUGE), "toList", ()),
        lambda: v.call_method([v.make_range(1, HUGE)], "flatten", ()),
        lambda: v.call_method([v.make_range(1, 100)] * 10, "combinations", ()),
        lambda: v.call_method("a", "padLeft", (HUGE,)),
        lambda: v.call_method("%2000000000s", "formatted", ("a",)),
        lambda: v.interpolate(v.make_range(1, HUGE)),
        lambda: v.set_index([], HUGE, 1),
        lambda: doubling("ab"),
        lambda: doubling([1]),
        lambda: squaring(v.BigInt(3)),
    ],
)
def test_something_huge_is_refused(action, monkeypatch):
    monkeypatch.setenv("TEACHFLOW_MAX_COLLECTION", "100000")
    monkeypatch.setenv("TEACHFLOW_MAX_STRING", "100000")
    limits.refresh()
    with pytest.raises(ScriptError) as caught:
        action()
    assert caught.value.diagnostic.code == "limit"


def test_a_match_that_backtracks_without_end_is_refused(monkeypatch):
    monkeypatch.setenv("TEACHFLOW_MAX_MATCH", "1")
    with pytest.raises(ScriptError, match="1 seconds for one match"):
        v.BINARY["==~"]("a" * 80 + "b", "(a|aa)+")


def test_a_slow_match_gives_its_answer():
    assert v.call_method("a" * 28 + "b", "find", ("(a|aa)+$|b",)) == "b"


def test_a_range_is_lazy():
    numbers = v.make_range(1, HUGE)
    assert v.call_method(numbers, "size", ()) == HUGE
    assert v.call_method(numbers, "take", (2,)) == [1, 2]
    assert v.get_index(numbers, -1) == HUGE
    assert v.is_case(numbers, HUGE - 1)


@pytest.mark.parametrize(
    "action",
    [
        lambda: v.FUNCTIONS["sleep"](HUGE),
        lambda: v.call_method(v.make_range(1, HUGE), "sum", ()),
        lambda: v.call_method(HUGE, "times", (v.Closure(abs, 1),)),
        lambda: v.BINARY["==~"]("a" * 32 + "b", "(a|aa)+"),
        lambda: v.call_method("sleep 1000", "execute", ()),
    ],
)
def test_long_work_can_be_cancelled(action):
    def cancel():
        raise Cancelled

    with v.activate(v.RuntimeContext(checkpoint=cancel)), pytest.raises(Cancelled):
        action()
