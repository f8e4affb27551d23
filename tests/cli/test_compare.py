"""`teachflow compare`. In place of Nextflow stands teachflow itself, with a change of the test's choosing."""

import os
import shlex

import nbformat
import pytest
from support.command import COMMAND, teachflow
from support.running import write_files

SCRIPT = """\
params.who = ['Ada', 'Bo']
params.outdir = 'results'
process GREET {
    publishDir params.outdir
    input:
    val who
    output:
    path "${who}.txt"
    script:
    "echo hello ${who} from ${file('data/place.txt').text.trim()} > ${who}.txt"
}
workflow { GREET(channel.of(params.who).flatten()).view() }
"""


@pytest.fixture
def project(tmp_path):
    write_files(tmp_path / "project", {"main.nf": SCRIPT, "data/place.txt": "the pond\n"})
    return tmp_path / "project"


@pytest.fixture
def compare(project, tmp_path):
    def run(*words, before="", after="", **variables):
        stand_in = f'#!/bin/bash\n{before}\n{shlex.join(COMMAND)} "$@" || exit\n{after}\n'
        write_files(tmp_path, {"bin/nextflow": stand_in})
        path = f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"
        return teachflow(project, "compare", *words, PATH=path, **variables)

    return run


def test_equal_runs_agree_and_leave_the_folder_as_it_was(compare, project):
    before = sorted(project.rglob("*"))
    done = compare("main.nf", "--outdir", str(project / "out"))
    assert done.stdout.startswith("teachflow and Nextflow agree on 2 printed lines, 2 tasks and 2 files.")
    assert done.returncode == 0
    assert sorted(project.rglob("*")) == before


def test_lines_tasks_and_files_that_differ_are_listed(compare):
    change = "sed -i \"s/, 'Bo'//; s/hello/goodbye/\" main.nf; touch -r data/place.txt main.nf"
    done = compare("main.nf", before=change, after="rm data/place.txt")
    assert done.returncode == 1
    for difference in (
        "Tasks of GREET\n  teachflow  2\n  Nextflow   1\n",
        "Files that only one wrote\n  teachflow  results/Bo.txt\n",
        "Files that only one removed\n  Nextflow   data/place.txt\n",
        "results/Ada.txt\n  teachflow  hello Ada from the pond\n  Nextflow   goodbye Ada from the pond\n",
        "/project/work/xx/xxxxxx/Bo.txt\n",
    ):
        assert difference in done.stdout


def test_a_failure_is_compared_by_its_first_line(compare, project):
    (project / "main.nf").write_text("workflow { println 'start'; error 'no samples' }")
    assert "agree. Each failed with exit status 1: no samples" in compare("main.nf").stdout
    done = compare("main.nf", before="echo 'workflow { }' > main.nf")
    assert "  teachflow  failed with exit status 1: no samples\n  Nextflow   succeeded" in done.stdout


def test_a_run_cannot_write_through_a_link(compare, project, tmp_path):
    write_files(tmp_path, {"shared/reads.txt": "mine"})
    (project / "linked").symlink_to(tmp_path / "shared")
    (project / "data/up").symlink_to(project)
    (project / "main.nf").write_text("file('linked/reads.txt').text = 'changed'")
    assert "and 1 file." in compare("main.nf").stdout
    assert (tmp_path / "shared/reads.txt").read_text() == "mine"


def test_a_notebook_is_exported_and_its_runs_can_be_kept(compare, project, tmp_path):
    cell = nbformat.v4.new_code_cell(
        "%%workflow --n 3\nchannel.of(params.n).collectFile(name: 'n', storeDir: '.')"
    )
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), project / "lesson.ipynb")
    done = compare("--keep", str(tmp_path / "kept"), "lesson.ipynb")
    assert done.returncode == 0, done.stdout + done.stderr
    assert [path.read_text() for path in (tmp_path / "kept").rglob("export/n")] == ["3", "3"]


def test_a_run_that_hangs_is_stopped(compare, project):
    (project / "main.nf").write_text("println 1")
    assert "Nextflow   ran out of time" in compare("--timeout", "2", "main.nf", before="sleep 60").stdout


def test_what_cannot_be_compared_is_refused(compare, project):
    assert "There is no `nextflow` on PATH" in teachflow(project, "compare", "main.nf", PATH="/none").stderr
    assert "Cannot find script file: mian.nf" in compare("mian.nf").stderr
    assert "does not take `-shuffle`" in compare("main.nf", "-shuffle", "1").stderr
    assert "needs a new or empty folder" in compare("--keep", "data", "main.nf").stderr
    assert "TEACHFLOW_MAX_COMPARE_COPY" in compare("main.nf", TEACHFLOW_MAX_COMPARE_COPY="0").stderr
