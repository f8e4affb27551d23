"""A fix is shown only if the edited code compiles and clears the note, and checking it changes nothing."""

import pytest
from support.coaching import apply_fixes, coached, printed, told

from teachflow.cells import Notebook
from teachflow.cells.page import PageCell
from teachflow.coach.fixes import proving
from teachflow.coach.rules.dataflow import keys
from teachflow.diagnostics.notes import Edit

UNEQUAL = "channel.of([7, 'a']).join(channel.of(['7', 'b']))"
WITH_TASK = "process P {\n    script:\n    'echo x >> LOG'\n}\nworkflow {\n    P()\n    %s\n}"


@pytest.mark.parametrize(
    "text", ["map { k -> k .", "map { k -> nowhere }.", "map { k -> k }.", "map { k -> k.nothing() }."]
)
def test_a_bad_fix_is_left_out_and_the_note_stays(text, tmp_path, monkeypatch):
    def edits(_context, step, *_):
        return [Edit(step.span._replace(end=step.span.start), text)]

    monkeypatch.setattr(keys, "_converted", edits)
    [note] = coached(UNEQUAL, tmp_path)[1]
    assert (note.code, note.edits, note.fix) == ("key-type", (), "")


@pytest.mark.parametrize(
    ("script", "proof"),
    [
        (UNEQUAL, proving.RUNS),
        (WITH_TASK % UNEQUAL, proving.CONNECTS),
        (f"file('LOG').append('x\\n')\n{UNEQUAL}", proving.COMPILES),
        (f"file('LOG') << 'x\\n'\n{UNEQUAL}", proving.COMPILES),
        (f"['sh', '-c', 'echo x >> LOG'].execute().waitFor()\n{UNEQUAL}", proving.COMPILES),
        (f"def f = file('LOG')\nf.text = (f.exists() ? f.text : '') + 'x\\n'\n{UNEQUAL}", proving.COMPILES),
    ],
)
def test_the_check_repeats_no_effect_and_says_how_far_it_went(script, proof, tmp_path):
    log = tmp_path / "log.txt"
    [note] = coached(script.replace("LOG", str(log)), tmp_path)[1]
    assert note.fix
    assert note.more.endswith(proof)
    assert (log.read_text(encoding="utf-8") if log.exists() else "") == "x\n" * ("LOG" in script)
    assert len((tmp_path / ".nextflow/history").read_text(encoding="utf-8").splitlines()) == 1


def test_checking_a_fix_to_a_config_file_runs_no_script_that_writes(tmp_path):
    script = "file('log.txt').append('x')"
    [note] = coached(script, tmp_path, files={"nextflow.config": "process.cpus: 2"})[1]
    assert note.fix == "process.cpus = 2"
    assert not (tmp_path / "log.txt").exists()


def test_one_fix_mends_several_mistakes_if_it_takes_that_to_compile(tmp_path):
    script = "import groovy.json.JsonOutput\nfor (n in [1]) { println(JsonOutput.toJson(True)) }"
    notes = coached(script, tmp_path)[1]
    assert "also mends" in told(notes)
    assert printed(coached(apply_fixes(notes[:1], tmp_path), tmp_path)[0]) == ["true"]


def test_a_fix_that_leaves_the_code_broken_is_not_shown(tmp_path):
    [note] = coached("workflow {\n    println(True)\n    println(nowhere)\n}", tmp_path)[1]
    assert (note.code, note.fix) == ("python-habit", "")


def test_checking_a_fix_leaves_the_notebook_as_it_was(tmp_path):
    notebook = Notebook(tmp_path)
    notebook.execute("seen = []")
    [note] = notebook.execute(f"%%channel pairs\nseen.add(1)\n{UNEQUAL}").notes
    assert note.more.endswith(proving.RUNS)
    assert list(notebook.value("pairs").values) == []
    assert len(notebook.value("seen")) <= 1


def test_a_fix_is_checked_without_running_the_cells_behind_it(tmp_path):
    notebook = Notebook(tmp_path)
    texts = ["%%channel ns\nchannel.of(1).map { n -> file('log.txt') << 'x'; n }", "ns.mix(ns ns)"]
    notebook.turn_to([PageCell(str(place), text) for place, text in enumerate(texts)], "1")
    [note] = notebook.execute(texts[1]).notes
    assert note.fix == "ns.mix(ns, ns)"
    assert not (tmp_path / "log.txt").exists()
