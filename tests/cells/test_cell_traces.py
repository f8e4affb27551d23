"""What the notebook's DAG is made of."""

from support.notebooks import SHOUT, joined


def drawn(cells):
    return [
        (node.name + "*" * node.details.stale, [each.producer.name for each in node.inputs])
        for node in joined(cells).nodes
    ]


def test_the_dag_shows_each_step_once_and_marks_the_stale(cells):
    workflow = "%%workflow\nshout(b).view()"
    cells.run(SHOUT, *["a = channel.of('x')", "b = a.map { s -> s }", "b.count()", workflow] * 2)
    assert drawn(cells) == [("of", []), ("map", ["of"]), ("shout", ["map"]), ("view", ["shout"])]
    cells.edit(5, "a = channel.fromList(['y'])")
    cells.at(5)
    expected = [("fromList", []), ("map*", ["fromList"]), ("shout*", ["map"]), ("view*", ["shout"])]
    assert drawn(cells) == expected


def test_the_dag_keeps_what_a_name_was_built_from(cells):
    cells.run("x = channel.of(1)", "x = x.map { n -> n }", "%%workflow\nx = x.first()\nx.view()")
    assert drawn(cells) == [("of", []), ("map", ["of"]), ("first", ["map"]), ("view", ["first"])]
