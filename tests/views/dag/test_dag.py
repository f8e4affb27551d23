"""The DAG of one run, and of several cells."""

import re
import signal
import threading
from xml.etree import ElementTree

import pytest
from support.views import BOOKS, COUNT, MARKUP, quoted, traced

from teachflow.cells.cell_traces import CellTrace
from teachflow.dataflow import Stored, StoredBundle
from teachflow.views.dag import as_text, outline
from teachflow.views.dag.layout import lay_out
from teachflow.views.model.joined_trace import JoinedTrace
from teachflow.views.model.presenter import Presenter
from teachflow.views.model.steps import steps_of

TALLY = """
workflow tally {
    take:
    books

    main:
    count(books)

    emit:
    count.out
}
"""
ECHO = "process echo {\ninput:\nval x\noutput:\nval x, topic: seen\nscript:\n'true'\n}"


def arrows(graph):
    names = {vertex.id: vertex.lines[0] if vertex.lines else "end" for vertex in graph.vertices}
    return [(names[edge.source], names[edge.target], *edge.lines) for edge in graph.edges]


def all_forms(trace):
    texts = as_text(trace)
    return {**texts, "svg": lay_out(texts["dot"])}


def svg_texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_edges_have_names_kinds_and_counts_and_operators_fold_away(tmp_path):
    body = "texts = channel.fromPath('data/*').take(1)\ntally(texts).collect()"
    trace = traced(tmp_path, body, declarations=COUNT + TALLY, files=BOOKS)
    assert arrows(outline(trace)) == [
        ("channel.fromPath", "take", "queue, 2 items"),
        ("take", "count", "texts", "queue, 1 item"),
        ("count", "publishDir", "1 file"),
        ("count", "collect", "queue, 1 item"),
        ("collect", "end", "value, 1 item"),
    ]
    assert arrows(outline(trace, folded=True)) == [
        ("channel.fromPath", "count", "queue, 2 items", "→ texts: queue, 1 item"),
        ("count", "publishDir", "1 file"),
        ("count", "end", "queue, 1 item", "→ value, 1 item"),
    ]
    forms = all_forms(trace)
    assert "tally" in svg_texts(forms["svg"])
    assert 'subgraph group_0["tally"]' in forms["mmd"]


def test_a_topic_follows_its_writers(tmp_path):
    trace = traced(tmp_path, "channel.topic('seen').view()\necho(1)", declarations=ECHO)
    assert [edge[:2] for edge in arrows(outline(trace))] == [
        ("1", "echo"),
        ("echo", "seen"),
        ("seen", "view"),
    ]


def test_markup_stays_text_in_every_format(tmp_path):
    for start in range(0, len(MARKUP), 20):
        name = f"<{MARKUP[start : start + 20]}>"
        forms = all_forms(traced(tmp_path, f"channel.topic({quoted(name)}).view()"))
        assert name in svg_texts(forms["svg"])
        [label] = re.findall(r'step0\{\{"([\w .,#;=-]*)<br>topic"\}\}\n', forms["mmd"])
        assert re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label) == name


def two_cells(folder, **options):
    first = traced(folder, "numbers = channel.of(1).mix(channel.of(2, 3))\nchannel.of('unrelated')")
    numbers = first.channels[2]
    givens = {"numbers": Stored(list(first.values_in(numbers)), ordered=False)}
    second = traced(folder, "tens = numbers.map { n -> n * 10 }", imported=givens, **options)
    return [
        CellTrace(first, "In [1]"),
        CellTrace(second, "In [2]", stale=True, links={second.nodes[0]: numbers}),
    ]


def sources(history, channel):
    return {
        history.value(item): [history.value(p) for p in history.parents_of(item)] for item in channel.items
    }


def test_cells_join_where_one_reads_another(tmp_path):
    history = JoinedTrace(two_cells(tmp_path, seed=1))
    assert ("mix", "map", "numbers", "queue, 3 items") in arrows(outline(history))
    assert sources(history, history.channels[-1]) == {10: [1], 20: [2], 30: [3]}
    assert {"stale", "In [1]", "In [2]"} <= set(svg_texts(all_forms(history)["svg"]))


def test_a_channels_history_holds_only_what_fed_it(tmp_path):
    parts = two_cells(tmp_path)
    history = JoinedTrace(parts, parts[1].trace.channels[-1:])
    assert [node.name for node in history.nodes] == ["of", "of", "mix", "map"]
    assert Presenter(history).payload()["complete"]


def test_a_workflows_repeat_of_a_cell_is_shown_once_and_paired_by_value(tmp_path):
    cell = traced(tmp_path, "channel.of(1, 2)")
    workflow = traced(tmp_path, "channel.of(3, 2, 1).map { n -> -n }")
    repeat = CellTrace(
        workflow, hidden=frozenset(workflow.nodes[:1]), joins={workflow.channels[0]: cell.channels[0]}
    )
    history = JoinedTrace([CellTrace(cell), repeat])
    assert [node.name for node in history.nodes] == ["of", "map"]
    assert sources(history, history.channels[1]) == {-3: [], -2: [2], -1: [1]}
    assert Presenter(history).payload()["complete"]


def test_the_unread_outlets_of_an_earlier_branch_are_left_out(tmp_path):
    givens = {"parts": StoredBundle([("small", Stored([1])), ("large", Stored([20]))])}
    trace = traced(tmp_path, "parts.large.map { n -> n + 1 }", imported=givens)
    assert [node.name for node in steps_of(trace)] == ["parts.large", "map"]
    assert [vertex.lines[0] for vertex in outline(trace).vertices if vertex.lines] == ["parts.large", "map"]


def test_an_interrupt_does_not_wait_for_a_layout(monkeypatch):
    ended = threading.Event()

    def interrupt_and_go_on(_dot):
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        return ended.wait(60)

    monkeypatch.setattr("teachflow.views.dag.layout._render", interrupt_and_go_on)
    with pytest.raises(KeyboardInterrupt):
        lay_out("digraph {}")
    assert any(thread.name == "stoppable" for thread in threading.enumerate())
    ended.set()


def test_only_a_graph_with_very_many_long_edges_is_drawn_with_straight_lines(tmp_path):
    def gathered(steps):
        chain = [f"c{n + 1} = c{n}.map {{ n -> n }}" for n in range(steps)]
        names = ", ".join(f"c{n + 1}" for n in range(steps))
        trace = traced(tmp_path, "\n".join(["c0 = channel.of(1)", *chain, f"c0.mix({names})"]))
        return all_forms(trace)

    assert "splines=line" not in gathered(20)["dot"]
    large = gathered(200)
    assert "splines=line" in large["dot"]
    assert svg_texts(large["svg"]).count("map") == 200
