import json
import re
from pathlib import Path

import pytest
from support.kernel import started_kernel
from support.lessons import EXPORTABLE, contents, export, run_cells, run_project, set_out, succeed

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
