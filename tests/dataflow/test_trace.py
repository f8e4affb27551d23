"""What operators leave in the trace for views and notes."""

import pytest
from support.flows import Queue, flow
from support.running import run_script

from teachflow.dataflow import CancelToken, Graph, OrderPolicy, Scheduler, SeededOrder, Trace
from teachflow.dataflow.registry import apply_operator, replay
from teachflow.dataflow.topics import Topics
from teachflow.diagnostics import AbortError


def new_graph(order=None):
    return Graph(Trace(), Scheduler(CancelToken(), order or OrderPolicy()))


def parents(trace, node):
    return [list(map(trace.value, trace.parents_of(item))) for item in node.outputs[0].items]


def test_a_join_names_both_parents_and_why_each_other_item_was_dropped():
    trace, node = flow([["a", 1], ["a", 2], ["b", 3]], "join", Queue([["a", 4], ["c", 5]]))
    assert parents(trace, node) == [[["a", 1], ["a", 4]]]
    assert {trace.value(item)[1]: why for item, why in node.drops.items()} == {
        2: "an earlier item took its partner with the key a: `join` pairs one to one",
        3: "no item on the right has the key 'b'",
        5: "no item on the left has the key 'c'",
    }
    assert (node.input_labels, node.details.by, node.details.key_of(["a", 1])) == (
        ["left", "right"],
        [0],
        "a",
    )


def test_a_group_descends_from_its_members_only():
    trace, node = flow([["a", 1], ["b", 2], ["a", 3]], "groupTuple", size=2)
    assert parents(trace, node) == [[["a", 1], ["a", 3]]]
    assert list(node.drops.values()) == ["the group b has 1 of the 2 items it needs"]


def test_file_pairs_remember_what_had_no_mate(tmp_path):
    files = dict.fromkeys(["a_1.fq", "a_2.fq", "b_1.fq"], "")
    script = "channel.fromFilePairs(['*_{1,2}.fq', '*.bam'], checkIfExist: true)"
    details = run_script(script, tmp_path, files=files).trace.nodes[0].details
    assert [(key, [file.name for file in found]) for key, found in details.incomplete] == [("b", ["b_1.fq"])]
    assert details.unmatched == ["*.bam"]
    assert details.options == {"checkIfExist": True}  # misspelt, so `*.bam` did not fail the run


def test_a_stored_file_is_recorded_as_published(tmp_path):
    trace = run_script("channel.of('a').collectFile(name: 'x', storeDir: 'out')", tmp_path).trace
    (published,) = trace.published
    assert str(trace.value(published.item)) == str(published.target) == str(tmp_path / "out" / "x")


def test_a_failure_is_laid_on_the_step_and_item_at_fault(tmp_path):
    trace = run_script("channel.of(1, 0).map { n -> n }.map { n -> 1 / n }.view()", tmp_path).trace
    assert (trace.failure.node.id, trace.value(trace.failure.item)) == (2, 0)


def test_a_shuffled_replay_remembers_where_each_item_was():
    graph = new_graph(SeededOrder(1))
    channel = replay(graph, "letters", "abcdef", is_value=False, ordered=False)
    graph.run()
    positions = channel.producer.details.positions
    assert list(graph.trace.values_in(channel)) == ["abcdef"[p] for p in positions] != list("abcdef")


def test_a_topic_gathers_its_senders_whenever_they_were_wired():
    graph = new_graph()
    topics = Topics(graph)
    topics.send("read", replay(graph, "a", [1], is_value=True, ordered=True))
    topics.channel("read", None)
    topics.channel("unwritten", None)
    topics.send("read", replay(graph, "b", [2, 3], is_value=False, ordered=True))
    topics.send("unread", replay(graph, "c", [4], is_value=False, ordered=True))
    topics.wire()
    graph.run()
    found = {node.name: node.outputs[0] for node in graph.trace.nodes if node.kind == "topic"}
    assert all(channel.closed for channel in found.values())
    held = {name: list(graph.trace.values_in(channel)) for name, channel in found.items()}
    assert held == {"read": [1, 2, 3], "unwritten": [], "unread": [4]}


def test_a_cycle_through_two_topics_is_named():
    graph = new_graph()
    topics = Topics(graph)
    topics.send("b", apply_operator(graph, topics.channel("a", None), "flatten", [], None, typed=False))
    topics.send("a", topics.channel("b", None))
    with pytest.raises(AbortError, match="cycle: topic 'a' -> flatten -> topic 'b' -> topic 'a'"):
        topics.wire()
