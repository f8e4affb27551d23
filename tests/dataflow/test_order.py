"""What is guaranteed about order, and the orders that a seed or a hash gives."""

import pytest
from support.flows import Queue, emitted
from support.running import run_script

from teachflow.dataflow.hash_order import murmur3
from teachflow.values.java.random import JavaRandom

UNORDERED = "channel.of(['a', 1]).mix(channel.of(['a', 2]))"


def last_channel(script, folder, **options):
    result = run_script(script, folder, **options)
    assert result.error is None, result.error.render()
    return result.trace.channels[-1]


@pytest.mark.parametrize(
    ("steps", "ordered", "varies"),
    [
        ("map { x -> x }", False, False),
        ("count()", True, False),
        ("toList()", True, True),
        ("toList().map { all -> all }.flatten()", False, True),
        ("toSortedList().flatMap()", True, False),
        ("toSortedList { x -> x[1] }", True, False),
        ("toSortedList { x -> x[0] }", True, True),
        ("groupTuple(sort: { n -> n > 0 })", False, True),
        ("collect(sort: true)", True, False),
        ("groupTuple()", False, True),
        ("groupTuple(sort: true)", False, False),
        ("first()", True, True),
        ("take(1)", False, True),
        ("unique()", False, False),
        ("unique { x -> x[0] }", False, True),
        ("max { x -> x[1] }", True, False),
        ("max { x -> x[0] }", True, True),
        ("join(channel.of(['a', 3]))", False, True),
        ("merge(channel.of(1, 2))", False, True),
        ("merge(channel.value(1))", False, False),
        ("collectFile { x -> x.join() }", True, False),
        ("collectFile(sort: 'index') { x -> x.join() }", True, True),
    ],
)
def test_what_follows_an_unordered_channel(steps, ordered, varies, tmp_path):
    channel = last_channel(f"{UNORDERED}.{steps}", tmp_path)
    assert (channel.ordered, channel.varies()) == (ordered, varies)


def test_gathering_an_ordered_channel_does_not_vary(tmp_path):
    channel = last_channel("channel.of(1, 2).collect().flatten()", tmp_path)
    assert channel.ordered
    assert not channel.varies()


def test_seeds_give_every_interleaving_and_each_seed_repeats():
    orders = [tuple(emitted([1, 2], "mix", Queue("a"), seed=seed)) for seed in [*range(30), 0]]
    assert set(orders) == {(1, 2, "a"), (1, "a", 2), ("a", 1, 2)}
    assert orders[0] == orders[-1]


def test_a_glob_is_sorted_unless_a_seed_shuffles_it(tmp_path):
    script, files = "channel.fromPath('*.x').view { f -> f.baseName }", {f"{n}.x": "" for n in "fedcba"}
    assert run_script(script, tmp_path, files=files).lines == list("abcdef")
    shuffled = run_script(script, tmp_path, seed=1).lines
    assert shuffled != sorted(shuffled) == list("abcdef")


def test_the_hash_is_murmur3():
    assert murmur3(b"") == 0
    assert murmur3(b"hello") % 2**64 == 0xCBD8A7B341BD9B02
    assert murmur3(b"The quick brown fox jumps over the lazy dog") % 2**64 == 0xE34BBC7BBC071B6C


def test_the_random_numbers_are_java_s():
    random = JavaRandom(42)
    assert [random.below(10) for _ in range(10)] == [0, 3, 8, 4, 0, 5, 5, 8, 9, 3]
