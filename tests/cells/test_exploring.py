"""`%%channel` and bare cells: what they keep, and what a failure leaves alone."""

import pytest
from support.notebooks import SHOUT, Cells

from teachflow.cells.reading.escapes import pieces
from teachflow.dataflow import CancelToken, Stored
from teachflow.runtime.host import Host
from teachflow.runtime.options import RunOptions
from teachflow.runtime.run import rerun


def test_later_cells_read_a_channel_without_running_its_tasks(cells):
    cells.run(SHOUT, "%%channel loud\nshout(channel.of('a', 'b'))")
    outcome = cells.run("loud.view()")
    assert sorted(outcome.lines) == ["A", "B"]
    assert outcome.statuses == []


def test_a_channel_keeps_its_kind(cells):
    cells.run("total = channel.of(1, 2).sum()\nqueue = channel.of(3)")
    assert cells.notebook.value("total").is_value
    assert not cells.notebook.value("queue").is_value


def test_a_cell_is_wired_before_anything_flows(cells):
    assert cells.printed("channel.of(1).view()\nprintln 'wired'") == ["wired", "1"]


def test_a_later_cell_cannot_change_stored_items(cells):
    cells.run("%%channel metas\nchannel.of([id: 1])", "metas.map { meta -> meta.id = 2; meta }")
    assert cells.printed("metas.view()") == ["[id:1]"]


@pytest.mark.parametrize(
    "body",
    [
        "channel.of(7)",
        "other = channel.of(7)",
        "def other = channel.of(7)",
        "numbers = channel.of(7)",
        "channel.of(7).set { numbers }",
        "channel.of(7) | set { other }",
        "if (true) { numbers = channel.of(7) } else { numbers = channel.empty() }",
    ],
)
def test_the_name_gets_the_last_expression(cells, body):
    cells.run(f"%%channel numbers\n{body}")
    assert cells.printed("numbers.view()") == cells.printed("%%workflow\nnumbers.view()") == ["7"]


def test_plain_values_functions_and_types_carry_over(cells):
    cells.run(
        "def twice(n) { n * 2 }",
        "enum Strand { PLUS, MINUS }",
        "def limit = 2\nstrands = channel.of(Strand.PLUS, Strand.MINUS)\nseen = []",
        "seen << twice(limit)",
    )
    body = "println seen\nstrands.filter { s -> s == Strand.PLUS }.view()"
    assert cells.printed(body) == cells.printed(f"%%workflow\n{body}") == ["[4]", "PLUS"]


def test_branches_carry_over_by_label(cells):
    cells.run("%%channel sized\nchannel.of(1, 20).branch { n ->\n small: n < 10\n large: true\n}")
    assert cells.printed("sized.large.view()") == ["20"]


def test_process_outputs_carry_over_from_a_cell_that_names_something(cells):
    cells.run(SHOUT, "shout('a')")
    assert "called in cell [2], which names nothing" in cells.error("shout.out.view()")
    cells.run("%%channel loud\nshout('b')", "shout('scratch')")
    assert cells.printed("shout.out.view()") == cells.printed("%%workflow\nshout.out.view()") == ["B"]


def test_a_cell_that_names_nothing_leaves_nothing(cells):
    cells.run(SHOUT, "shout('a').view()")
    assert not cells.notebook.scope.variables


def test_a_process_can_be_called_in_each_cell_but_not_twice_in_one(cells):
    cells.run(SHOUT, "a = shout('a')", "a = shout('a')", "b = shout('b')")
    assert "Process 'shout' has been already used" in cells.error("shout('a')\nshout('b')")


def test_a_failed_cell_keeps_earlier_definitions_and_shows_what_flowed(cells):
    cells.run(SHOUT, "%%channel numbers\nchannel.of(1, 0)")
    failed = cells.attempt("%%channel numbers\nchannel.of(2, 0).map { n -> 4 / n }").result
    assert "Division by zero" in failed.error.render()
    assert [list(failed.trace.values_in(each)) for each in failed.trace.channels] == [[2, 0], [2]]
    assert "`wrod` is not defined" in cells.error('%%process shout\ninput:\nval word\nscript:\n"echo $wrod"')
    assert cells.printed("shout(numbers.first()).view()") == ["1"]


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("%%channel x\nchannel.of(1)\n  .map { n -> m }", "cell [1]:3:15"),
        ("\n\n%%channel\n  nope", "cell [1]:4:3"),
        ("%%channel x\r\nchannel.of(1)\r\nnope", "cell [1]:3:1"),
        ("// nothing\nnope", "cell [1]:2:1"),
        ("%%channel 2x\n1", "cell [1]:1:11"),
        ("%%config\nprocess.cpus = = 2", "cell [1]:2:16"),
    ],
)
def test_errors_point_where_the_learner_looks(cells, text, place):
    assert place in cells.error(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("%%process\nscript:\n'true'", "A process needs a name"),
        ("%%process a\nprocess b {\nscript:\n'true'\n}", "calls it `b`"),
        ("%%channel a b\n1", "Unexpected `b`"),
        ("%%channel -bg\n1", "go with `%%workflow`"),
        ("%%channel a\nprintln 1", "does not end with one"),
        ("%%channel a\nworkflow { }", "without `workflow { }`"),
        ("%%workflow A -resume\nprintln 1", "only defined here"),
        ("%%workflow --name 'open\nprintln 1", "No closing quotation"),
        ("%%workflow -resum\nprintln 1", "Did you mean `-resume`?"),
        ("%%chanel\n1", "Did you mean `%%channel`?"),
        ("%forget nothing", "There is no `nothing`"),
        ("exit(3)", "exit status 3"),
    ],
)
def test_a_wrong_cell_says_what_is_wrong(cells, text, message):
    assert message in cells.error(text)


def test_hints_know_the_whole_notebook(cells):
    cells.run(SHOUT, "words = channel.of('a')")
    assert "Did you mean `words`?" in cells.error("wordz.view()")
    assert "Did you mean `shout`?" in cells.error("shuot('a')")
    assert "sees only what is passed to it" in cells.error("%%workflow inner\nwords.view()")
    assert "name of a process that this cell needs" in cells.error("%%channel shout\nshout(words)")


def test_a_closure_parameter_cannot_hide_a_variable_that_the_cell_reads(cells):
    cells.run("reads = channel.of(1)")
    for magic in ("%%channel", "%%workflow"):
        assert "`reads` is already declared" in cells.error(f"{magic}\nreads.map {{ reads -> reads }}")


def test_channels_inside_a_list_are_refused_except_in_a_workflow(cells):
    cells.run("both = [channel.of(1), channel.of(2)]")
    assert "does not carry the channels inside `both`" in cells.error("both[1].view()")
    assert cells.printed("%%workflow\nboth[1].view()") == ["2"]


def test_a_seed_gives_a_repeatable_order_and_a_rerun_changes_nothing(tmp_path):
    def mixed(seed):
        cells = Cells(tmp_path, options=RunOptions(tmp_path, seed=seed))
        return cells, cells.run("%%channel all\nchannel.of(1..4).mix(channel.of(5..8))").result

    assert len({tuple(mixed(seed)[1].value.values) for seed in range(8)}) > 2
    cells, result = mixed(1)
    again = rerun(result.run, 2).trace
    assert list(again.values_in(again.channels[-1])) == mixed(2)[1].value.values
    assert cells.notebook.value("all") == result.value


def test_a_cancelled_cell_binds_nothing(cells):
    cancel = CancelToken()
    cancel.cancel()
    assert cells.notebook.execute(
        "a = channel.of(1)", lambda _plan, work: work(Host(cancel=cancel))
    ).interrupted
    assert not cells.notebook.scope.variables


def test_a_given_channel_is_a_name_like_any_other(cells):
    cells.notebook.give("given", Stored([1, 2]))
    cells.run("given = given.map { n -> n + 1 }")
    assert cells.printed("given.view()") == cells.printed("%%workflow\ngiven.view()") == ["2", "3"]


def test_an_empty_writefile_cell_keeps_the_file(cells):
    cells.run("%%writefile samples.csv\na,b", "%%writefile NO_FILE\n", "%%writefile NO_FILE\n")
    assert "left as it is" in cells.error("%%writefile samples.csv\n\n")
    assert (cells.folder / "samples.csv").read_text(encoding="utf-8") == "a,b\n"


def test_writefile_makes_the_folder_and_the_run_bit(cells):
    cells.run("%%writefile bin/greet\n#!/bin/sh\nprintf 'hi {1,2}'", "%%writefile -a bin/greet\nprintf '!'")
    cells.run("%%process greet\noutput:\nstdout\nscript:\n'greet'")
    assert cells.printed("greet().view()") == ["hi {1,2}!"]
    assert "Cannot write" in cells.error("%%writefile bin/greet/inner\nx")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("!ls\nx = 1\n%dag", ["!ls", "\nx = 1\n", "%dag"]),
        ("// why\n!echo a \\\n  b\n// done", ["!echo a \\\n  b"]),
        ("?map", ["?map"]),
        ("map?", ["map?"]),
        ("ch.filter { x ->\n  !x\n}", None),
        ("ok = a &&\n  !b", None),
        ("s = '''\n!not a command\n%nor this\n'''", None),
        ('s = """${x}\n!not a command\n"""', None),
        ("x = a\n  ? b\n  : c", None),
    ],
)
def test_only_whole_lines_between_statements_escape_from_nextflow(text, found):
    assert [piece.text.replace("\n\n", "\n") for piece in pieces(text)] == (found or [text])


def test_the_coach_sees_runs_definitions_and_errors(cells):
    assert cells.run("channel.of([1, 'a']).join(channel.of([2, 'b']))").codes
    assert cells.run("%%process p\nscript:\n\"awk '{ print $2 }' x\"").codes
    assert cells.attempt("for (x in 1..3) { println x }").codes
