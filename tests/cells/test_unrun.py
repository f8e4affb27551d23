"""`%%writefile`, `!` and Python cells never run unasked. The one that is missing is named and offered."""

import pytest
from support.notebooks import Cells

from teachflow.dataflow import Stored


@pytest.mark.parametrize(
    ("written", "reader"),
    [
        ("m.nf\ndef one() { 1 }", "include { one } from './m'\nprintln one()"),
        ("a.csv\n1", "channel.fromPath('a.csv').splitCsv().flatten().view()"),
        ("a.csv\n1", "%%workflow\nchannel.fromPath('*.csv').count().view()"),
        ("bin/one\n#!/bin/sh\nprintf 1", "process P {\noutput: stdout\nscript: 'one'\n}\nP().view()"),
    ],
)
def test_a_file_that_is_not_written_yet(tmp_path, written, reader):
    cells = Cells(tmp_path, "%%writefile other.txt\nx", f"%%writefile {written}", reader)
    outcome = cells.at(2)
    assert outcome.offered == [1]
    assert f"`%%writefile {written.split()[0]}`" in outcome.result.notes[0].title
    assert not (tmp_path / written.split()[0]).exists()
    cells.at(1)
    outcome = cells.at(2)
    assert (outcome.lines, outcome.offered) == (["1"], [])


def test_an_edited_writefile_cell_is_offered_but_an_edited_file_is_left_alone(tmp_path):
    cells = Cells(tmp_path, "%%writefile a.txt\n1", "a = file('a.txt').text.trim()", "println a")
    cells.at(0)
    (tmp_path / "a.txt").write_text("mine", encoding="utf-8")
    assert cells.at(2).offered == []
    cells.edit(0, "%%writefile a.txt\n2")
    outcome = cells.at(2)
    assert (outcome.lines, outcome.offered, outcome.codes) == (["mine"], [0], ["needs-cell"])


def test_a_command_is_offered_only_where_a_file_is_missing(tmp_path):
    cells = Cells(tmp_path, "!ls | head", "!echo 1 > a.txt", "println file('a.txt').text", "println 1 / 0")
    assert (cells.at(2).offered, cells.at(3).offered) == ([1], [])
    assert not (tmp_path / "a.txt").exists()


@pytest.mark.parametrize("reader", ["b.view()", "%%workflow\nb.view()"])
def test_a_channel_from_python(tmp_path, reader):
    cells = Cells(tmp_path, "%%python\na = teachflow.channel([1])", "b = a.map { n -> n + 1 }", reader)
    outcome = cells.at(2)
    assert (outcome.offered, outcome.ran_first) == ([0], [])
    assert "`a` comes from the Python cell `a = teachflow.channel([1])`" in outcome.result.error.render()
    cells.notebook.turn_to(cells.page, "0")
    cells.notebook.give("a", Stored([1]))
    assert cells.at(2).lines == ["2"]
    cells.edit(0, "%%python\na = teachflow.channel([2])")
    assert cells.at(2).offered == [0]


def test_for_a_failed_task_the_commands_above_its_first_call_are_offered(tmp_path):
    process = "%%process P\nscript:\n'tool'"
    assert Cells(tmp_path, "!make tool", process, "P()", "!make report", "P()").at(4).offered == [0]


def test_a_name_that_python_makes_in_some_other_way(tmp_path):
    cells = Cells(tmp_path, "%%python\nprint(1)", "%%python\nrows = load()", "rows.view()", "typo.view()")
    assert (cells.at(2).offered, cells.at(3).offered) == ([1], [])


def test_a_cell_that_changes_files_to_make_its_channel(tmp_path):
    (tmp_path / "a.txt").touch()
    cells = Cells(
        tmp_path, "moved = channel.fromPath('*.txt').map { f -> f.moveTo('b.old') }", "moved.count().view()"
    )
    assert cells.at(1).offered == [0]
    assert (tmp_path / "a.txt").exists()
    cells.at(0)
    assert cells.at(1).lines == ["1"]


def test_for_an_environment_variable_only_the_cell_that_sets_it_is_offered(tmp_path):
    cells = Cells(
        tmp_path,
        "!make $TOKEN_FILE",
        "%%python\nos.environ['TOKEN_FILE'] = 'a'",
        "%%python\nprint(1)",
        "def token() { env('TOKEN_FILE') ?: error('none') }",
        "println token()",
    )
    assert cells.at(4).offered == [1]


def test_a_file_that_a_task_was_given_is_not_missing(tmp_path):
    (tmp_path / "a.txt").touch()
    process = "%%process P\ninput: path a\noutput: stdout\nscript: 'true'"
    cells = Cells(tmp_path, "!make", process, "P(file('a.txt')).map { text -> 1 / 0 }")
    outcome = cells.at(2)
    assert (outcome.statuses, outcome.offered) == (["completed"], [])
    assert outcome.result.error
