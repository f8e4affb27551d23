"""`teachflow clean`, and `teachflow log`, which reads the same records."""

import io
import shutil

import pytest
from support.running import run_script, write_files

from teachflow.cli.main import main
from teachflow.dataflow import Observer
from teachflow.diagnostics import Source
from teachflow.runtime.host import Host
from teachflow.runtime.options import RunOptions
from teachflow.runtime.run import run as run_pipeline

SCRIPT = """
process MAKE {
    publishDir 'results/linked'
    publishDir 'results/copied', mode: 'copy'
    input:
    val name
    output:
    path "${name}.txt"
    script:
    "echo made > ${name}.txt"
}
workflow { MAKE(params.name ?: 'a').collectFile(name: 'all.txt').splitText(file: true) }
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    project = tmp_path / "project"
    run_script(SCRIPT, project, "-name", "first", files={"work/notes.txt": "mine", "data/a.csv": "1"})
    monkeypatch.chdir(project)
    return project


def work_folders(folder):
    return sorted(path for path in (folder / "work").rglob("??/*") if len(path.name) == 30)


def test_it_names_the_links_first_and_removes_only_work_folders(folder, capsys):
    assert len(work_folders(folder)) == 3
    assert main(["clean", "-f"]) == 0
    warning, _, removals = capsys.readouterr().out.partition("Removed")
    assert "results/linked/a.txt" in warning
    assert "results/copied" not in warning + removals
    assert work_folders(folder) == []
    for name in ("work/notes.txt", "data/a.csv", "results/copied/a.txt", "results/linked/a.txt", "main.nf"):
        assert (folder / name).is_file()
    assert main(["clean", "-f"]) == 0


TREE = """
process MAKE {
    publishDir params.to, mode: params.mode
    input:
    path given
    output:
    path 'tree'
    path given
    script:
    "mkdir tree; echo made > tree/leaf; ln -s leaf tree/twig; ln -s ../${given} tree/input"
}
workflow { MAKE(file('data/a.csv')) }
"""


@pytest.mark.parametrize("mode", ["symlink", "rellink"])
@pytest.mark.parametrize("place", ["out", "../out"])
def test_results_stay_readable_under_a_new_name(folder, place, mode):
    run_script(TREE, folder, "--to", place, "--mode", mode)
    final = (folder / place).rename(folder / f"{place}-final")
    assert main(["clean", "-f"]) == 0
    assert work_folders(folder) == []
    texts = [(final / name).read_text() for name in ("tree/leaf", "tree/twig", "tree/input", "a.csv")]
    assert texts == ["made\n", "made\n", "1", "1"]


def test_results_of_a_renamed_project_are_brought_back(folder, monkeypatch):
    monkeypatch.chdir(renamed := folder.rename(folder.with_name("renamed")))
    assert main(["clean", "-f"]) == 0
    assert (renamed / "results/linked/a.txt").read_text() == "made\n"


def test_results_that_it_kept_are_still_results(folder):
    assert main(["clean", "-f"]) == 0
    run_script(SCRIPT, folder)
    assert not (folder / "set-aside").exists()


def test_in_a_cell_it_does_not_wait_for_an_answer(folder, monkeypatch, capsys):
    monkeypatch.setenv("JPY_PARENT_PID", "1")
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    assert main(["clean"]) == 1
    assert "add `-f`" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "typed", "left"), [([], "", 3), ([], "no\n", 3), (["-n", "-f"], "", 3), ([], "y\n", 0)]
)
def test_it_needs_a_yes(folder, monkeypatch, words, typed, left):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    main(["clean", *words])
    assert len(work_folders(folder)) == left


def test_a_folder_that_another_run_reused_is_kept(folder):
    reused = run_script(SCRIPT, folder, "-resume").trace.tasks[0].work_dir
    other = run_script(SCRIPT, folder, "--name", "b", "-name", "other").trace.tasks[0].work_dir
    assert main(["clean", "-f", "first", "other"]) == 0
    assert (reused.exists(), other.exists()) == (True, False)


def test_cleaning_a_copy_leaves_the_original(folder, monkeypatch):
    copy = shutil.copytree(folder, folder.with_name("copy"), symlinks=True)
    monkeypatch.chdir(copy)
    assert main(["clean", "-f"]) == 0
    assert (len(work_folders(folder)), len(work_folders(copy))) == (3, 0)


def test_a_damaged_record_cannot_name_other_folders(folder):
    write_files(folder, {".nextflow/runs/odd.jsonl": '{"folder": "data"}\n[1]\n{"task_id": 1, "wor'})
    assert main(["clean", "-f"]) == 0
    assert (folder / "data/a.csv").is_file()


def test_it_refuses_while_a_run_is_alive(folder, capsys):
    class Cleaner(Observer):
        def on_begin(self, trace):
            self.status = main(["clean", "-f"])

    run_pipeline(
        Source("main.nf", "println(1)"), RunOptions(folder, resume=True), Host([cleaner := Cleaner()])
    )
    assert cleaner.status == 1
    assert "still going" in capsys.readouterr().err
    assert len(work_folders(folder)) == 3


def test_log_lists_runs_and_their_tasks(folder, capsys):
    run_script(SCRIPT, folder, "-resume", "-name", "second")

    def printed(*words):
        assert main(["log", *words]) == 0
        return capsys.readouterr().out.splitlines()

    assert [[cell.strip() for cell in row.split("\t")[2:4]] for row in printed()] == [
        ["RUN NAME", "STATUS"],
        ["first", "OK"],
        ["second", "OK"],
    ]
    assert printed("last", "-f", "process,status") == ["MAKE\tCACHED"]
    assert printed("-before", "second", "-f", "status,exit") == ["COMPLETED\t0"]
    assert printed("first", "second", "-F", "status != 'CACHED'") == printed("first")
