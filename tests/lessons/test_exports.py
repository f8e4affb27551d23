import json
import re
from pathlib import Path

import pytest
from support.kernel import started_kernel
from support.lessons import COURSE, EXPORTABLE, contents, export, run_cells, run_project, set_out, succeed

from teachflow.course.authoring.build import lesson_cells
from teachflow.course.files import files_under

PUBLISHED = (
    "[str(each.target) for each in get_ipython().teachflow.notebook.runs.workflows()[-1].trace.published]"
)


@pytest.mark.parametrize("lesson", EXPORTABLE, ids=lambda lesson: lesson.name)
def test_the_exported_last_workflow_publishes_what_the_notebook_did(lesson, tmp_path):
    if missing := lesson.missing_tools():
        pytest.skip(f"needs {missing}")
    notebook, project = set_out(lesson, tmp_path), tmp_path / "project"
    with started_kernel(notebook.parent) as kernel:
        run_cells(kernel, lesson)
        targets = json.loads(kernel.python(f"__import__('json').dumps({PUBLISHED})"))
    published = contents(
        notebook.parent, [Path(each).relative_to(notebook.parent).as_posix() for each in targets]
    )
    assert published

    command = export(notebook, project)
    notebook.parent.rename(tmp_path / "out_of_reach")

    linted = succeed(project, "lint", ".")
    assert not re.search(r"^(Warn |note\[)", linted.stdout + linted.stderr, re.MULTILINE), linted
    assert run_project(project, *command) == published


def test_the_pipeline_that_a_lesson_edits_on_disk_runs_without_its_notebook(tmp_path):
    """That lesson has no `%%workflow` to export. What the learner takes away is the folder."""
    (lesson,) = (each for each in COURSE.lessons if each.name == "15_other_pipelines")
    if missing := lesson.missing_tools():
        pytest.skip(f"needs {missing}")
    home, project = set_out(lesson, tmp_path).parent, tmp_path / "project"
    cells = [
        cell.text for cell in lesson_cells(COURSE, lesson) if cell.is_code and "my_readcheck" in cell.text
    ]
    with started_kernel(home) as kernel:
        for text in cells:
            kernel.run(text)
    published = contents(home, [f"with_gc/{name}" for name in files_under(home / "with_gc")])
    assert b"gc_percent" in published["with_gc/summary.tsv"]

    project.mkdir()
    for name in ("my_readcheck", "data"):
        (home / name).rename(project / name)
    home.rename(tmp_path / "out_of_reach")
    assert run_project(project, "run", *cells[-1].split()[1:]) == published
