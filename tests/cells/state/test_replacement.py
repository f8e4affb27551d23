"""Replacement by name: what goes stale, what is released, and what the DAG is made of."""

import gc
import shutil
import weakref

import pytest
from support.notebooks import SHOUT

from teachflow.cells.cell_traces import cell_traces
from teachflow.views.model.joined_trace import JoinedTrace


def drawn(cells):
    history = JoinedTrace(cell_traces(cells.notebook))
    return [
        (node.name + "*" * node.details.stale, [each.producer.name for each in node.inputs])
        for node in history.nodes
    ]


def test_what_was_built_from_a_replaced_name_says_what_to_rerun(cells):
    second, third = "b = a.map { n -> n * 2 }", "c = b.map { n -> n + 1 }"
    cells.run("a = channel.of(1)", second, third, "other = channel.of(0)", "a = channel.of(5)")
    outcome = cells.run("c.view()")
    assert outcome.lines == ["3"]
    assert outcome.result.notes[0].title == "`c` is stale: rerun cell [2], then cell [3]"
    assert not cells.is_stale("other")
    outcome = cells.run(second, third, "c.view()")
    assert (outcome.lines, outcome.codes) == (["11"], [])


def test_what_is_built_from_a_stale_name_is_stale(cells):
    cells.run("a = channel.of(1)", "b = a.map { n -> n }", "a = channel.of(2)", "c = b.map { n -> n }")
    assert cells.is_stale("c")


def test_running_a_cell_again_to_the_same_result_makes_nothing_stale(cells):
    first = "a = channel.of('x')"
    cells.run(SHOUT, first, "b = shout(a)", first, SHOUT)
    assert not cells.is_stale("b")
    cells.run("a = channel.of('y')")
    assert cells.is_stale("b")


def test_the_same_cell_with_another_result_does(cells):
    first = "a = channel.fromPath('*.txt')"
    cells.run(first, "b = a.count()")
    (cells.folder / "new.txt").touch()
    cells.run(first)
    assert cells.is_stale("b")


def test_a_function_that_a_process_calls_counts(cells):
    cells.run(
        "def word() { 'a' }", '%%process say\noutput:\nstdout\nscript:\n"echo ${word()}"', "said = say()"
    )
    cells.run("def word() { 'b' }")
    assert "`word` was replaced" in cells.run("said").result.notes[0].cause


def test_only_the_params_that_changed_count(cells):
    cells.run(
        "%%params\nn: Integer = 1\nm: Integer = 1", "a = channel.of(params.n)", "b = channel.of(params.m)"
    )
    cells.run("%%params\nn: Integer = 1\nm: Integer = 2\nextra: String = 'x'")
    assert (cells.is_stale("a"), cells.is_stale("b")) == (False, True)


def test_configuration_counts_for_processes_and_for_params(cells):
    cells.run(SHOUT, "params.n = 1", "plain = channel.of(1)", "n = channel.of(params.n)", "loud = shout('a')")
    cells.run("%%config\nprocess.cpus = 1")
    assert [cells.is_stale(name) for name in ("plain", "n", "loud")] == [False, False, True]
    cells.run("%%config\nparams.n = 2")
    assert [cells.is_stale(name) for name in ("plain", "n")] == [False, True]


def test_forget(cells):
    cells.run(SHOUT, "a = channel.of('x')", "b = a.map { s -> s }", "c = shout('x')", "%forget a shout")
    assert cells.is_stale("b")
    assert cells.is_stale("c")
    assert "`%forget a` removed it" in cells.error("a.view()")
    assert "`%forget a` removed it" in cells.error("%%workflow\nb.view()")
    assert "`shout` is not defined" in cells.error("shout('x')")


def test_a_channel_and_a_process_replace_each_other(cells):
    cells.run(SHOUT, "shout = channel.of(1)")
    assert cells.printed("shout.view()") == ["1"]
    assert cells.printed(SHOUT, "shout('a').view()") == ["A"]


def test_a_comment_silences_the_notes_on_cells(cells):
    cells.run("x = channel.of(1)", "y = x.map { n -> n }")
    assert cells.run("x = x.map { n -> n * 2 } // teachflow: ignore compounding").codes == []
    assert cells.run("y.view() // teachflow: ignore compounding").codes == ["stale"]
    assert cells.run("%%channel\n// teachflow: ignore stale\ny.view()").codes == []


def test_a_name_built_from_itself_compounds_with_a_note(cells):
    again = "x = x.map { n -> n * 2 }"
    assert cells.run("x = channel.of(1)", again).codes == ["compounding"]
    assert not cells.is_stale("x")
    assert "again" in cells.run(again).result.notes[0].title
    assert cells.printed("x.view()") == cells.printed("%%workflow\nx.view()") == ["4"]


def test_no_compounding_note_where_a_rerun_gives_the_same(cells):
    assert cells.run("x = channel.of(1)\nx = x.map { n -> n * 2 }").codes == []
    assert cells.run("y = x.map { n -> n }\nx = channel.of(3)").codes == []


def test_replaced_traces_are_released(cells):
    cells.run(SHOUT, "base = channel.of(1)")
    texts = ["a = base.map { n -> n }", "base = base.map { n -> n }", "%%workflow\na.view()", "a.view()"]
    first = [weakref.ref(cells.run(text).result.trace) for text in texts]
    cells.run("reader = a.count()", *texts)
    gc.collect()
    assert [trace() for trace in first] == [None] * len(texts)


def test_the_dag_shows_each_step_once(cells):
    workflow = "%%workflow\nshout(b).view()"
    cells.run(SHOUT, *["a = channel.of('x')", "b = a.map { s -> s }", "b.count()", workflow] * 2)
    assert drawn(cells) == [("of", []), ("map", ["of"]), ("shout", ["map"]), ("view", ["shout"])]
    cells.run("a = channel.fromList(['y'])")
    expected = [("fromList", []), ("map*", ["fromList"]), ("shout*", ["map"]), ("view*", ["shout"])]
    assert drawn(cells) == expected


def test_the_dag_keeps_what_a_name_was_built_from(cells):
    cells.run("x = channel.of(1)", "x = x.map { n -> n }", "%%workflow\nx = x.first()\nx.view()")
    assert drawn(cells) == [("of", []), ("map", ["of"]), ("first", ["map"]), ("view", ["first"])]


def test_a_long_chain_of_cells(cells):
    cells.run("c0 = channel.of(0)", *(f"c{n + 1} = c{n}.map {{ n -> n + 1 }}" for n in range(300)))
    assert cells.printed("%%workflow\nc300.view()") == ["300"]
    cells.run("c0 = channel.of(1)")
    assert cells.run("c300").result.notes[0].title.endswith("then cell [7], and so on to cell [301]")


def test_a_configuration_that_only_reads_params_changes_none(cells):
    cells.run("params.n = 1", "n = channel.of(params.n)", "%%config\nprocess.cpus = params.n")
    assert not cells.is_stale("n")


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("m.nf", "def size() { 1 }", "include { size } from './m.nf'\nmade = channel.of(size())"),
        ("nextflow.config", "params.n = 1", "made = channel.of(params.n)"),
        ("sheet.csv", "a,1", "made = channel.fromPath('sheet.csv').splitCsv()"),
        ("sheet.csv", "a,1", "made = channel.fromList(file('sheet.csv').splitCsv())"),
    ],
)
def test_a_file_that_a_channel_came_from_counts_once_its_text_changes(cells, name, text, code):
    cells.run(f"%%writefile {name}\n{text}", code, "other = channel.of(1)")
    cells.run(f"%%writefile {name}\n{text}", "made.view()")
    assert not cells.is_stale("made")
    (cells.folder / name).write_text(text.replace("1", "2"), encoding="utf-8")
    [note] = cells.notebook.execute("made.view()").notes
    assert f"`{name}` changed" in note.cause
    assert not cells.is_stale("other")
    cells.run(code, "made.view()")
    assert not cells.is_stale("made")


def test_a_channel_of_files_is_stale_once_their_work_folders_are_gone(cells):
    process = "%%process touch\noutput:\npath 'a', emit: file\nval 1, emit: one\nscript:\n'touch a'"
    cells.run(process, "made = touch().file")
    shutil.rmtree(cells.folder / "work")
    [note] = cells.notebook.execute("made.view()").notes
    assert "work folders" in note.cause


@pytest.mark.parametrize(
    ("cell", "fix"),
    [("ls data", "!ls data"), ("cd data", "%cd data"), ("nextflow run main.nf", "!teachflow run main.nf")],
)
def test_a_shell_command_in_a_cell_is_told_how_to_run(cells, cell, fix):
    assert f"`{fix}`" in cells.error(cell)
