import copy
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from teachflow import values as v
from teachflow.diagnostics import ScriptError


class Clock:
    now = 0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    clock = Clock()
    with v.activate(v.RuntimeContext(journal=v.Journal(clock))):
        yield clock


def test_an_unchanged_value_is_not_copied(clock):
    item, other = [{"id": 1}], []
    v.call_method(other, "add", [1])
    assert v.ambient().journal.as_of(item, 0) is item


def test_a_shared_map_is_rebuilt_inside_each_item(clock):
    meta = {"id": "a"}
    item = v.Tuple([meta, v.Bag([meta])])
    clock.now = 1
    v.set_property(meta, "id", "b")
    clock.now = 4
    v.set_property(meta, "n", 1)
    journal = v.ambient().journal
    assert v.show(journal.as_of(item, 1)) == "[[id:a], [[id:a]]]"
    assert v.show(journal.as_of(item, 2)) == "[[id:b], [[id:b]]]"
    assert type(journal.as_of(item, 1)[1]) is v.Bag
    assert journal.as_of(item, 5) is item
    assert [(change.container is meta, change.clock) for change in journal.changes] == [(True, 1), (True, 4)]


def test_sorting_a_sorted_list_is_no_change(clock):
    items = [1, 2]
    v.call_method(items, "sort", [])
    assert v.ambient().journal.changes == []


SMALL = st.integers(0, 5)
CHANGES = st.tuples(
    st.integers(0, 2),
    st.sampled_from(
        [
            "add",
            "leftShift",
            "putAt",
            "put",
            "remove",
            "removeAt",
            "sort",
            "unique",
            "clear",
            "pop",
            "push",
            "addAll",
            "removeAll",
        ]
    ),
    st.lists(SMALL | st.lists(SMALL, max_size=2), max_size=2),
    st.booleans(),
)


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(CHANGES, min_size=20, max_size=60))
def test_every_earlier_state_can_be_rebuilt(changes):
    clock = Clock()
    state = [[3, 1, 2], {2: "x", 1: "y"}, v.ValueSet([4, 0])]
    seen = [v.show(state)]
    with v.activate(v.RuntimeContext(journal=v.Journal(clock))) as run:
        for which, name, args, ticks in changes:
            try:
                v.call_method(state[which], name, copy.deepcopy(args))
            except ScriptError:
                continue
            if ticks:
                clock.now += 1
                seen.append(v.show(state))
    assert [v.show(run.journal.as_of(state, time)) for time in range(len(seen))] == seen


def peak_memory(action):
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_appending_logs_a_length_not_a_copy(clock):
    total = []

    def accumulate():
        for clock.now in range(3000):
            v.BINARY["<<"](total, 0)

    assert peak_memory(accumulate) < 3000 * 500
    assert len(v.ambient().journal.as_of(total, 1234)) == 1234


def test_many_changes_in_one_tick_fold_into_one_copy(clock):
    counts = {"a": 0}
    assert peak_memory(lambda: all(v.set_index(counts, "a", n) is None for n in range(20_000))) < 200_000
    assert v.ambient().journal.as_of(counts, 0) == {"a": 0}


def test_short_lived_lists_are_forgotten_and_live_ones_are_not(clock):
    kept = []
    v.BINARY["<<"](kept, 1)
    for clock.now in range(5000):
        v.BINARY["<<"]([], 1)
    assert len(v.ambient().journal.changes) < 600
    assert v.ambient().journal.as_of(kept, 0) == []


def test_deep_copies_share_what_their_originals_shared():
    meta, memo = {"id": 1}, {}
    first, second = v.deep_copy([meta], memo), v.deep_copy(v.Tuple([meta]), memo)
    assert first[0] is second[0] is not meta
