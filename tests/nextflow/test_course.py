"""The course's quiz code, exercise solutions and exports give on Nextflow what they give here."""

import json
import shlex

import pytest
from support.command import teachflow
from support.kernel import started_kernel
from support.lessons import COURSE, EXPORTABLE, run_cells, set_out
from support.nextflow import assert_agreement, compare_script, needs_nextflow

from teachflow.course.marking.script import assemble
from teachflow.diagnostics import CompileError, Source
from teachflow.syntax.declarations import OutputBlock

pytestmark = needs_nextflow
NEVER_THE_SAME_TWICE = {
    "clinic_one_file": "its tasks race to publish one file",
    "capstone_test": "its task runs `teachflow test`, which prints times",
}
EXERCISES = [lesson.exercise(name) for lesson in COURSE.lessons for name in lesson.exercise_ids]


def as_file(code, fixture, viewed=()):
    """The code and what it is given, laid out as one script. `viewed` names channels to print."""
    try:
        *declarations, entry = assemble(Source("answer", code), fixture).declarations
    except CompileError:
        return code
    views = [f'{name}.view {{ item -> "{name}: ${{item}}" }}' for name in viewed]
    sections = {
        "main": [*(statement.span.text for statement in entry.main), *views],
        "publish": [emit.span.text for emit in entry.publishes],
        "onComplete": [statement.span.text for statement in entry.on_complete],
        "onError": [statement.span.text for statement in entry.on_error],
    }
    body = [line for label, lines in sections.items() if lines for line in (f"{label}:", *lines)]
    before = [each.span.text for each in declarations if not isinstance(each, OutputBlock)]
    after = [each.span.text for each in declarations if isinstance(each, OutputBlock)]
    return "\n".join([*before, "workflow {", *body, "}", *after, ""])


def check(script, fixture, folder, more_files=None):
    files = {**fixture.files, **{name: path.read_bytes() for name, path in fixture.copied.items()}}
    files |= more_files or {}
    flags = [flag for flag in shlex.split(fixture.flags) if flag != "-resume"]
    if fixture.config:
        files["nextflow.config"] = f"{files.get('nextflow.config', '')}\n{fixture.config}"
    if fixture.params:
        files["given.json"] = json.dumps(dict(fixture.params))
        flags += ["-params-file", "given.json"]
    assert_agreement(compare_script(script, folder, *flags, files=files), races=True)


def programs_of(question):
    """Its code, with each of the writer's fillings in the blank."""
    if not question.has_blank:
        return [question.code] if question.code else []
    return [question.filled(filling) for filling in question.fillings()]


@pytest.mark.parametrize(
    ("question", "code"),
    [
        pytest.param(question, code, id=f"{name}-{number}")
        for lesson in COURSE.lessons
        for name, question in lesson.questions.items()
        for number, code in enumerate(programs_of(question), 1)
    ],
)
def test_quiz_code(question, code, tmp_path):
    if why := NEVER_THE_SAME_TWICE.get(question.id):
        pytest.skip(why)
    check(as_file(code, question.fixture), question.fixture, tmp_path)


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.id)
def test_exercise_solution(exercise, tmp_path):
    if why := NEVER_THE_SAME_TWICE.get(exercise.id):
        pytest.skip(why)
    fixture, saved = exercise.cases[0], exercise.answer_file
    script = as_file("" if saved else exercise.solution, fixture, exercise.results.channels)
    check(script, fixture, tmp_path, {saved: exercise.solution} if saved else None)


@pytest.mark.parametrize("lesson", EXPORTABLE, ids=lambda lesson: lesson.name)
def test_export(lesson, tmp_path):
    if missing := lesson.missing_tools():
        pytest.skip(f"it needs {missing}")
    if lesson.name == "13_software":
        pytest.skip("Nextflow would download a Conda package")
    notebook = set_out(lesson, tmp_path)
    with started_kernel(notebook.parent) as kernel:
        run_cells(kernel, lesson)  # some cells build programs that the workflow calls
    done = teachflow(notebook.parent, "compare", notebook.name, NXF_HOME=str(tmp_path / "home"))
    assert done.returncode == 0, done.stdout + done.stderr
    assert " agree on " in done.stdout
