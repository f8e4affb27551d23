"""Topics across cells."""

import pytest
from support.notebooks import joined

from teachflow.views.model.labels import code_of

READ = "channel.topic('versions').toSortedList().view()"


def sender(name, topic="versions"):
    return (
        f"%%process {name}\ninput:\nval x\noutput:\nval x, emit: same\nval '{name}', topic: {topic}\nexec:\nx"
    )


@pytest.fixture(autouse=True)
def processes(cells):
    cells.run(sender("A"), sender("B"), sender("C", "other"))


def test_a_cell_reads_what_live_names_and_it_itself_sent(cells):
    cells.run("a = A(1).same", "a = A(1).same", "B(1)")
    assert cells.printed(READ) == ["[A]"]
    assert cells.printed(f"B(1)\n{READ}") == ["[A, B]"]
    assert cells.printed("%forget a", READ) == ["[]"]


def test_a_cell_that_sends_and_reads_does_not_hear_its_last_run(cells):
    both = f"a = A(1).same\n{READ}"
    assert cells.printed(both, both) == ["[A]"]


def test_what_was_sent_goes_with_the_last_name_of_its_cell(cells):
    cells.run("a = A(1).same", "b = B(1).same", "a = channel.empty()")
    assert cells.printed(READ) == ["[B]"]


def test_a_reader_hears_the_producers_above_it_whether_or_not_they_have_run(cells):
    cells.write("a = A(1).same", "plain = 1", READ, "b = B(1).same")
    cells.at(-1)
    outcome = cells.at(-2)
    assert (outcome.lines, len(outcome.ran_first)) == (["[A]"], 1)
    cells.page.insert(-2, cells.page.pop())
    assert cells.stale() == {6: "What was sent to a topic has changed."}
    assert cells.at(-1).lines == ["[A, B]"]


def test_a_workflow_sees_only_its_own_producers(cells):
    cells.run("a = A(1).same", "b = B(1).same")
    assert cells.printed(f"%%workflow\nb.count()\n{READ}") == ["[B]"]


def test_a_cycle_through_earlier_cells_is_refused_before_any_task(cells):
    cells.run("a = A(1).same", "seen = channel.topic('versions')", "few = seen.unique()")
    result = cells.attempt("B(few)").result
    assert "topic 'versions' -> ... -> B -> topic 'versions'" in result.error.render()
    assert not result.trace.tasks


def test_a_cycle_through_two_topics(cells):
    cells.run("c = C(channel.topic('versions')).same")
    cycle = "topic 'versions' -> ... -> A -> topic 'versions'"
    assert cycle in cells.error("A(channel.topic('other'))")
    cells.run("%forget c", "A(channel.topic('other'))")


@pytest.mark.parametrize("reader", ["seen = channel.topic('versions')", f"%%workflow\na.mix(b)\n{READ}"])
def test_the_dag_has_one_node_for_a_topic(cells, reader):
    cells.run("a = A(1).same", "b = B(1).same", reader)
    nodes = joined(cells).nodes
    [topic] = [node for node in nodes if node.kind == "topic"]
    assert [channel.producer.name for channel in topic.inputs] == ["A", "B"]
    assert [node.name for node in nodes if node.kind == "process"] == ["A", "B"]


def test_a_view_names_the_process_behind_each_earlier_send(cells):
    cells.run("a = A(1).same", "b = B(1).same")
    nodes = cells.run(READ).result.trace.nodes
    assert [code_of(node) for node in nodes if node.kind == "stored"] == ["A → versions", "B → versions"]
