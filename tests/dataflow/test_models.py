"""Each operator against a plain list model. `flow` also checks the lineage and drops of every run."""

import functools
import itertools
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.flows import Queue, Single, emitted, flow

from teachflow.dataflow.registry import OPERATOR_NAMES, operator_info
from teachflow.diagnostics import ScriptError
from teachflow.values import (
    Closure,
    Criteria,
    FilePath,
    GroupKey,
    Record,
    RuntimeContext,
    Tuple,
    activate,
    make_range,
)

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)

numbers = st.lists(st.integers(0, 6), max_size=12)
pairs = st.lists(st.tuples(st.sampled_from("abcd"), st.integers(0, 99)).map(list), max_size=8)
nested = st.lists(st.recursive(st.integers(0, 9), lambda inner: st.lists(inner, max_size=3), max_leaves=6))
seeds = st.none() | st.integers(0, 50)


def bag(items):
    return Counter(map(repr, items))


def grouped(items):
    groups = {}
    for key, value in items:
        groups.setdefault(key, []).append(value)
    return groups


def leaves(value):
    return [leaf for part in value for leaf in leaves(part)] if isinstance(value, list) else [value]


def spliced(items):
    return [part for item in items for part in (item if isinstance(item, list) else [item])]


MODELS = [
    ("map", [lambda n: n * 2 or None], lambda xs: [n * 2 for n in xs if n]),
    ("flatMap", [lambda n: [n] * n], lambda xs: [n for n in xs for _ in range(n)]),
    ("filter", [lambda n: n % 2], lambda xs: [n for n in xs if n % 2]),
    ("filter", [3], lambda xs: [n for n in xs if n == 3]),
    ("unique", [], lambda xs: list(dict.fromkeys(xs))),
    ("unique", [lambda n: n % 3], lambda xs: [ns[0] for ns in grouped((n % 3, n) for n in xs).values()]),
    ("distinct", [], lambda xs: [n for n, _ in itertools.groupby(xs)]),
    ("first", [], lambda xs: xs[:1]),
    ("first", [lambda n: n > 3], lambda xs: [n for n in xs if n > 3][:1]),
    ("last", [], lambda xs: xs[-1:] or [None]),
    ("take", [0], lambda xs: []),
    ("take", [3], lambda xs: xs[:3]),
    ("take", [-1], lambda xs: xs),
    ("until", [lambda n: n == 4], lambda xs: list(itertools.takewhile(lambda n: n != 4, xs))),
    ("collect", [], lambda xs: [xs] if xs else []),
    ("toList", [], lambda xs: [xs]),
    ("toSortedList", [], lambda xs: [sorted(xs)]),
    ("toSortedList", [lambda a, b: b - a], lambda xs: [sorted(xs, reverse=True)]),
    ("count", [], lambda xs: [len(xs)]),
    ("count", [2], lambda xs: [xs.count(2)]),
    ("sum", [], lambda xs: [sum(xs) if xs else None]),
    ("min", [], lambda xs: [min(xs, default=None)]),
    ("max", [lambda n: n % 4], lambda xs: [max(xs, key=lambda n: n % 4, default=None)]),
    ("max", [lambda a, b: a % 4 - b % 4], lambda xs: [max(xs[::-1], key=lambda n: n % 4, default=None)]),
    ("reduce", [lambda a, b: a - b], lambda xs: [functools.reduce(int.__sub__, xs) if xs else None]),
    ("reduce", ["", lambda text, n: f"{n}{text}"], lambda xs: ["".join(map(str, xs[::-1]))]),
    ("ifEmpty", ["none"], lambda xs: xs or ["none"]),
    ("toDouble", [], lambda xs: [float(n) for n in xs]),
    ("dump", [], lambda xs: xs),
]


@pytest.mark.parametrize(("name", "args", "model"), MODELS, ids=[model[0] for model in MODELS])
@seeded
@given(items=numbers, seed=seeds)
def test_one_input(name, args, model, items, seed):
    assert emitted(items, name, *args, seed=seed) == model(items)


@seeded
@given(nested)
def test_opening_lists(items):
    assert emitted(items, "flatten") == leaves(items)
    assert emitted(items, "flatMap") == spliced(items)
    assert emitted(items, "collect") == ([spliced(items)] if spliced(items) else [])
    assert emitted(items, "collect", flat=False) == ([items] if items else [])


@seeded
@given(numbers, st.integers(1, 4), st.integers(0, 3), st.booleans())
def test_buffer_by_size(items, size, skip, remainder):
    batches = [items[start : start + size] for start in range(skip, len(items), size + skip)]
    expected = [batch for batch in batches if remainder or len(batch) == size]
    assert emitted(items, "buffer", size=size, skip=skip, remainder=remainder) == expected


@seeded
@given(numbers)
def test_buffer_by_condition(items):
    ends = [place + 1 for place, n in enumerate(items) if n == 3]
    assert emitted(items, "buffer", 3) == [items[a:b] for a, b in itertools.pairwise([0, *ends])]


@seeded
@given(numbers, st.integers(1, 3), st.integers(0, 2), st.booleans())
def test_collate(items, step, overlap, remainder):
    size = step + overlap
    windows = [items[start : start + size] for start in range(0, len(items), step)]
    expected = [window for window in windows if remainder or len(window) == size]
    assert emitted(items, "collate", size, step, remainder) == expected
    if not overlap:
        assert emitted(items, "collate", size, remainder) == expected


@seeded
@given(pairs)
def test_grouping_and_transposing(items):
    groups = [[key, values] for key, values in grouped(items).items()]
    assert emitted(items, "groupTuple") == groups
    assert emitted(items, "groupBy") == groups
    assert emitted([item[::-1] for item in items], "groupTuple", by=1) == [group[::-1] for group in groups]
    assert bag(emitted(groups, "transpose")) == bag(items)


@seeded
@given(pairs, st.integers(1, 3), st.booleans())
def test_groups_of_a_size(items, size, remainder):
    cut = [
        [key, all_[at : at + size]]
        for key, all_ in grouped(items).items()
        for at in range(0, len(all_), size)
    ]
    expected = bag(group for group in cut if remainder or len(group[1]) == size)
    assert bag(emitted(items, "groupTuple", size=size, remainder=remainder)) == expected
    keyed = emitted([[GroupKey(key, size), n] for key, n in items], "groupTuple", remainder=remainder)
    assert bag([key.target, values] for key, values in keyed) == expected


@seeded
@given(pairs, seeds)
def test_sorting_makes_groups_the_same_in_any_order(items, seed):
    expected = bag([key, sorted(values)] for key, values in grouped(items).items())
    assert bag(emitted(items, "groupTuple", sort=True, ordered=False, seed=seed)) == expected


@seeded
@given(pairs, pairs, seeds, st.booleans())
def test_join(left, right, seed, remainder):
    lefts, rights = grouped(left), grouped(right)
    pair_off = itertools.zip_longest if remainder else zip
    expected = [[key, *pair] for key in "abcd" for pair in pair_off(lefts.get(key, []), rights.get(key, []))]
    assert bag(emitted(left, "join", Queue(right), remainder=remainder, seed=seed)) == bag(expected)


@seeded
@given(pairs, pairs, seeds, st.booleans())
def test_record_join(left, right, seed, remainder):
    lefts, rights = [Record(id=k, a=n) for k, n in left], [Record(id=k, b=n) for k, n in right]
    expected = [a | b for a in lefts for b in rights if a["id"] == b["id"]]
    matched = {record["id"] for record in expected}
    expected += [record for record in lefts + rights if remainder and record["id"] not in matched]
    assert bag(emitted(lefts, "join", Queue(rights), by="id", remainder=remainder, seed=seed)) == bag(
        expected
    )


@seeded
@given(pairs, pairs, seeds)
def test_combine(left, right, seed):
    product = list(itertools.product(left, right))
    assert bag(emitted(left, "combine", Queue(right), seed=seed)) == bag(a + b for a, b in product)
    assert bag(emitted(left, "combine", right, seed=seed)) == bag(a + b for a, b in product)
    by_key = emitted(left, "combine", Queue(right), by=0, seed=seed)
    assert bag(by_key) == bag(a + b[1:] for a, b in product if a[0] == b[0])


@seeded
@given(numbers, seeds)
def test_combining_with_a_value_keeps_the_order(items, seed):
    trace, node = flow(items, "combine", Single(["x"]), seed=seed)
    assert node.outputs[0].ordered
    assert list(trace.values_in(node.outputs[0])) == [[n, "x"] for n in items]


@seeded
@given(pairs, pairs, seeds)
def test_cross(left, right, seed):
    left = [list(item) for item in dict(left).items()]
    expected = [[a, b] for a in left for b in right if a[0] == b[0]]
    assert bag(emitted(left, "cross", Queue(right), seed=seed)) == bag(expected)


@seeded
@given(numbers, numbers, numbers, seeds)
def test_several_inputs(a, b, c, seed):
    assert bag(emitted(a, "mix", Queue(b), Queue(c), seed=seed)) == bag(a + b + c)
    assert emitted(a, "concat", Queue(b), Queue(c), seed=seed) == a + b + c
    assert emitted(a, "merge", Queue(b), Queue(c), seed=seed) == list(map(list, zip(a, b, c, strict=False)))
    assert emitted(a, "merge", Single(b[:1]), seed=seed) == [[n, m] for n in a for m in b[:1]]
    assert emitted(Single(a[:1]), "merge", Queue(b), seed=seed) == [[n, m] for n in a[:1] for m in b[:1]]


@seeded
@given(numbers)
def test_several_outputs(items):
    criteria = Criteria(lambda n: n, 1)
    criteria.labels = ("low", "high")
    criteria.route = lambda n: (n // 3, -n) if n < 6 else None
    criteria.fan_out = lambda n: [n, n * n]
    for name, expected in {
        "branch": [[-n for n in items if n < 3], [-n for n in items if 3 <= n < 6]],
        "multiMap": [items, [n * n for n in items]],
    }.items():
        trace, node = flow(items, name, criteria)
        assert [list(trace.values_in(channel)) for channel in node.outputs] == expected


@seeded
@given(numbers, st.integers(0, 14), st.integers(0, 99))
def test_random_sample(items, size, seed):
    drawn = emitted(items, "randomSample", size, seed)
    assert len(drawn) == min(size, len(items))
    assert bag(drawn) <= bag(items)
    assert emitted(items, "randomSample", size, seed) == drawn


def first_of(*args):
    return args[0] if args else None


anything = st.recursive(
    st.sampled_from([None, True, 0, 1, -2, 2.5, "", "a", "a,b\n1", FilePath("absent"), make_range(1, 2)]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.lists(inner, max_size=3).map(Tuple)
        | st.dictionaries(st.just("id"), inner).map(Record)
        | st.builds(GroupKey, inner, st.just(2))
    ),
    max_leaves=5,
)
odd_items = st.lists(anything, max_size=4)
odd_arguments = anything | odd_items.map(Queue) | st.builds(Closure, st.just(first_of), st.integers(0, 3))


@pytest.mark.parametrize("name", sorted(set(OPERATOR_NAMES) - {"set", "subscribe"}))
@settings(seeded, max_examples=60)
@given(data=st.data())
def test_any_items_and_arguments_end_in_a_result_or_a_script_error(name, data, tmp_path_factory):
    unit = operator_info(name)
    plausible = {"Channel": odd_items.map(Queue), "Integer": st.integers(-2, 3), "Boolean": st.booleans()}

    def argument(declared):
        likely = [strategy for kind, strategy in plausible.items() if kind in declared]
        return data.draw(st.one_of(*likely * 6, odd_arguments))

    form = data.draw(st.sampled_from(unit.takes))
    args = [
        argument(part) for part in form.split(", ") if part and (part[0] != "[" or data.draw(st.booleans()))
    ]
    chosen = data.draw(st.lists(st.sampled_from(unit.options), max_size=2)) if unit.options else []
    options = {option.name: argument(option.type) for option in chosen}
    with activate(RuntimeContext(tmp_path_factory.getbasetemp(), write=len)), suppress(ScriptError):
        flow(data.draw(odd_items), name, *[options] * bool(options), *args, typed=data.draw(st.booleans()))
