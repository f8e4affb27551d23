"""A trial of a fix reads the learner's files, changes none of them, and says honestly how it went."""

from teachflow.cells import Notebook
from teachflow.kernel.running.fixes import NotebookFixes


def tried(folder, cell):
    folder.mkdir(exist_ok=True)
    result = Notebook(folder).execute(cell)
    [note] = result.notes
    return NotebookFixes(result, result.rebuild, list).try_out(note)


def test_it_reads_inputs_beside_the_launch_folder_and_writes_only_to_its_copy(tmp_path):
    (tmp_path / "outer.txt").write_text("ebb", encoding="utf-8")
    cell = (
        "file('copy.txt').text = file('../outer.txt').text\nchannel.of(file('copy.txt').text 'flow').view()"
    )
    outcome = tried(tmp_path / "lesson", cell)
    assert (outcome["worked"], outcome["printed"]) == (True, "ebb\nflow\n")
    assert not (tmp_path / "lesson/copy.txt").exists()
    assert (tmp_path / "outer.txt").read_text(encoding="utf-8") == "ebb"


def test_it_says_so_if_a_task_then_fails(tmp_path):
    outcome = tried(tmp_path, "process P {\n    cpus = 1\n    script:\n    'exit 3'\n}\nworkflow { P() }")
    assert not outcome["worked"]
    assert "the run fails" in outcome["headline"]
