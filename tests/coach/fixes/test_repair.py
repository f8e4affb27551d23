"""Repair search reaches every kind of cell, and `lint`, and its work is bounded on a long script."""

from pathlib import Path

import pytest
from support.coaching import coached, told

from teachflow.cells import Notebook
from teachflow.coach.linting import lint
from teachflow.syntax.parsing.cursor import Cursor

SAY = "%%process SAY\ninput:\nval word\noutput:\nval word\nscript:\n'true'"


@pytest.mark.parametrize(
    ("cells", "fix"),
    [
        (["channel.of('a' 'b')"], "channel.of('a', 'b')"),
        (["left = 1", "right = 2", "%%channel both\nchannel.of(left right)"], "channel.of(left, right)"),
        (["samples = channel.of(1)", "smaples.view()"], "samples.view()"),
        ([SAY, "%%workflow\nSAY(GATTACA)"], "SAY('GATTACA')"),
        ([SAY, "%%workflow\nsay('a')"], "SAY('a')"),
        ([SAY.replace("input:", "cpus = 2\ninput:")], "cpus 2"),
        ([SAY.replace("val word\ns", "val word,\ns")], "val word"),
        (["%%workflow TWICE\ntake:\nns\nemit:\nns.map { n => n * 2 }"], "ns.map { n -> n * 2 }"),
        (["%%params\ndna: string = 'ACGT'"], "dna: String = 'ACGT'"),
        (["%%output\nrows {\n    mode: 'copy'\n}"], "mode 'copy'"),
        (["%%config\nprocess.cpus: 2"], "process.cpus = 2"),
        (["%%config\nprocess { cpus 2 }"], "process { cpus = 2 }"),
        (["%%config\nprocess { ext { args { '-v' } } }"], "process { ext { args = { '-v' } } }"),
        (["workflow \n    channel.of(1).view()\n}"], "workflow { "),
        (["%% channel ns\nchannel.of(1)"], "%%channel ns"),
        (["%channel\nchannel.of(1)"], "%%channel"),
        ([SAY.replace("%%process", "%%proces")], "%%process SAY"),
    ],
)
def test_in_a_cell(cells, fix, tmp_path):
    notebook = Notebook(tmp_path)
    notes = [notebook.execute(cell).notes for cell in cells][-1]
    assert [note.fix for note in notes] == [fix], told(notes)


@pytest.mark.parametrize(
    ("name", "text", "fix"),
    [
        ("a.nf", "println(['a' 'b'])", "println(['a', 'b'])"),
        ("a.config", "params.x = [1 2]", "params.x = [1, 2]"),
    ],
)
def test_in_lint(name, text, fix, tmp_path):
    (tmp_path / name).write_text(text, encoding="utf-8")
    [report] = lint([Path(name)], tmp_path)
    assert [note.fix for note in report.notes] == [fix]


def test_a_comma_between_the_names_under_take(tmp_path):
    [note] = Notebook(tmp_path).execute("%%workflow SUM\ntake:\nleft, right\nemit:\nleft + right").notes
    assert note.fix == "left; right"
    assert "`take:`" in note.cause


@pytest.mark.parametrize(
    "text",
    [
        "process { includeConfig 'x' }",
        "process {\n    includeConfig 'x'\n}",
        "docker { def on = true }",
        "profiles {\n    big {\n        process { includeConfig 'x' }\n    }\n}",
    ],
)
def test_a_config_block_is_never_made_a_closure(text, tmp_path):
    (tmp_path / "a.config").write_text(text, encoding="utf-8")
    [report] = lint([Path("a.config")], tmp_path)
    assert report.errors
    assert not report.notes, told(report.notes)
    assert not Notebook(tmp_path).execute(f"%%config\n{text}").notes


@pytest.mark.parametrize(
    ("slip", "fixes"),
    [
        ("channel.of('a' 'b')", ["channel.of('a', 'b')"]),
        ("channel.of(1, 2.view()", ["channel.of(1, 2).view()"]),
        ("a b c d ? ?", []),
    ],
)
def test_a_long_script_is_parsed_only_a_few_times_over(slip, fixes, tmp_path, monkeypatch):
    lines = [
        f"    n{number} = channel.of({number}).map {{ n -> [id: n, size: n * 2] }}" for number in range(500)
    ]
    script = "\n".join(["workflow {", *lines[:300], f"    {slip}", *lines[300:], "}"])
    parsed, start = [], Cursor.__init__

    def counting(self, source, *args, **options):
        parsed.append(len(source.text))
        start(self, source, *args, **options)

    monkeypatch.setattr(Cursor, "__init__", counting)
    assert [note.fix for note in coached(script, tmp_path)[1]] == fixes
    assert sum(parsed) < 20 * len(script)
