"""What holds for every note: silencing, folding, bounds, safety, cost, and cells."""

import subprocess
import sys

import pytest
from support.coaching import coached, told
from support.command import start, teachflow

from teachflow.cells import Notebook
from teachflow.coach import review
from teachflow.coach.rules.dataflow import keys
from teachflow.views.static import note_cards

LOSSY = "channel.of(['a', 1], ['b', 2]).join(channel.of(['a', 3])).view()"
AWK = '''process P {{
    script:
{above}    """
    echo a b | awk '{{print $2}}'
    """{beside}
}}
workflow {{ P() }}'''


def codes(notes):
    return [note.code for note in notes]


@pytest.mark.parametrize(
    ("script", "left"),
    [
        (f"{LOSSY}  // teachflow: ignore join-dropped", 0),
        (f"// teachflow: ignore key-type, join-dropped\n{LOSSY}", 0),
        (f"{LOSSY}  // teachflow: ignore key-type", 1),
        (f"{LOSSY}  // teachflow: ignore join-dropped\n{LOSSY}", 1),
        (f"{LOSSY}\n// teachflow: ignore join-dropped", 1),
        (f"println('// teachflow: ignore join-dropped'); {LOSSY}", 1),
        (AWK.format(above="    // teachflow: ignore bash-variable\n", beside=""), 0),
        (AWK.format(above="", beside="  // teachflow: ignore bash-variable"), 0),
        (AWK.format(above="", beside=""), 1),
    ],
)
def test_a_comment_silences_one_code_on_one_line(script, left, tmp_path):
    assert len(coached(script, tmp_path)[1]) == left


def test_repeats_fold_into_one_note_with_a_count(tmp_path):
    script = "channel.of(1..500).map { n -> [size: n] }.map { meta -> meta.sise }\n"
    [note] = coached(script, tmp_path)[1]
    assert "(500 times)" in note.render()


def test_a_note_stays_short_however_many_items_it_concerns(tmp_path):
    script = "channel.of(1..20000).map { n -> [n, 'x' * 500] }.join(channel.of([1, 'y']))"
    [note] = coached(script, tmp_path)[1]
    assert "19,999 items" in note.title
    assert len(note.render()) < 1500
    assert len(note.items) == 100


def test_a_note_points_at_its_items_and_its_step(tmp_path):
    result, [note] = coached(LOSSY, tmp_path)
    assert [result.trace.value(item) for item in note.items] == [["b", 2]]
    assert [result.trace.nodes[node].name for node in note.nodes] == ["join"]
    assert note.span.text.startswith("join(")


def test_a_faulty_rule_is_logged_and_loses_only_its_own_note(tmp_path, monkeypatch):
    monkeypatch.delenv("TEACHFLOW_COACH_LOG")
    result, _ = coached(f"{LOSSY}\nchannel.fromPath('*.absent')", tmp_path)
    monkeypatch.setattr(keys.join_dropped, "find", lambda context: 1 / 0)
    assert codes(review(result.run)) == ["empty-glob"]
    log = (tmp_path / ".nextflow.log").read_text(encoding="utf-8")
    assert "The rule for note[join-dropped] failed." in log
    assert "ZeroDivisionError" in log


def test_a_faulty_rule_in_another_process_reaches_the_log_that_fails_a_test(tmp_path, coach_log):
    (tmp_path / "main.nf").write_text(LOSSY, encoding="utf-8")
    probe = (
        "from teachflow.coach.rules.dataflow import keys; keys.join_dropped.find = lambda context: 1 / 0\n"
        "from teachflow.cli.main import main; main(['-q', 'run', 'main.nf'])"
    )
    done = subprocess.run(
        [sys.executable, "-c", probe], cwd=tmp_path, capture_output=True, encoding="utf-8", check=True
    )
    assert (done.stdout, done.stderr) == ("[a, 1, 3]\n", "")
    assert "ZeroDivisionError" in coach_log.read_text(encoding="utf-8")
    coach_log.unlink()


def test_the_command_prints_nextflows_message_first(tmp_path):
    (tmp_path / "main.nf").write_text("channel.of('a').view { word -> word.upper() }", encoding="utf-8")
    done = start(tmp_path, "-q", "run", "main.nf", stderr=subprocess.STDOUT)
    said, _ = done.communicate(timeout=60)
    assert done.returncode == 1
    assert said.index("Unknown method invocation") < said.index("\nnote[python-habit]")


def test_a_note_changes_neither_the_output_nor_the_status(tmp_path):
    (tmp_path / "main.nf").write_text(LOSSY, encoding="utf-8")
    done = teachflow(tmp_path, "-q", "run", "main.nf")
    assert (done.returncode, done.stdout) == (0, "[a, 1, 3]\n")
    assert "teachflow lint --explain join-dropped" in done.stderr
    assert "failOnMismatch" not in done.stderr
    assert "failOnMismatch" in (tmp_path / ".nextflow.log").read_text(encoding="utf-8")


def test_a_clean_run_loads_no_rule_about_errors_and_nothing_heavy(tmp_path):
    (tmp_path / "main.nf").write_text("channel.of(1).view()", encoding="utf-8")
    probe = (
        "import sys; from teachflow.cli.main import main; main(['-q', 'run', 'main.nf']); print(*sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", probe], cwd=tmp_path, capture_output=True, encoding="utf-8", check=True
    )
    loaded = set(done.stdout.split())
    assert "teachflow.coach" in loaded
    assert not loaded & {"difflib", "csv", "teachflow.coach.rules.syntax.dsl1", "teachflow.coach.presenting"}


def test_the_card_carries_its_entry_and_keeps_items_as_text(tmp_path):
    _, notes = coached(LOSSY.replace("'b'", "'<img src=x>'"), tmp_path)
    html = note_cards(notes).html
    assert "keep only the keys that both channels have" in html
    assert "&lt;img src=x&gt;" in html
    assert "<img" not in html


PAIR = '%%process PAIR\ninput:\nval left\nval right\n\nscript:\n"echo ${left} ${right}"'
PASS = "%%process PASS\ninput:\nval thing\n\noutput:\nval thing\n\nscript:\n'true'"


@pytest.mark.parametrize(
    ("cells", "code", "words"),
    [
        (
            [PAIR, "%%channel ref\nchannel.of('x')", "PAIR(channel.of(1, 2), ref)"],
            "unread-items",
            "ref.first()",
        ),
        ([PAIR, PASS, "%%workflow\nn = channel.of(1, 2)\nPAIR(n, PASS(n))"], "order-dependent", "fair true"),
        (
            [PASS, "%%channel none\nchannel.of(1).filter { n -> n > 1 }", "PASS(none)"],
            "empty-channel",
            "`none`",
        ),
        (["%%process OLD\ninput:\nval n from ns\n\nscript:\n'true'"], "dsl1", "NAME(ns)"),
        (["process OLD {\ninput:\nval n from 1, 2\n\nscript:\n'true'\n}"], "dsl1", "OLD(channel.of(1, 2))"),
        (['%%process LOOP\nscript:\n"for n in 1; do echo $n; done"'], "bash-variable", "echo \\$n"),
        (["%%workflow\nchannel.of(1, 2.view()"], "unclosed", "channel.of(1, 2).view()"),
        (["%%config\nprocess.debug = True"], "python-habit", "process.debug = true"),
    ],
)
def test_cells_get_notes_too(cells, code, words, tmp_path):
    notebook = Notebook(tmp_path)
    notes = [notebook.execute(cell).notes for cell in cells][-1]
    assert codes(notes) == [code], told(notes)
    assert words in told(notes)


def test_channels_from_one_earlier_cell_are_not_said_to_race(tmp_path):
    notebook = Notebook(tmp_path)
    split = "%%channel parts\nPASS(channel.of(1, 2)).multiMap { n ->\n  one: n\n  two: n\n}"
    results = [notebook.execute(cell) for cell in (PAIR, PASS, split, "PAIR(parts.one, parts.two)")]
    assert [(result.ok, result.notes) for result in results] == [(True, [])] * 4
