"""What the kernel tells the JupyterLab extension, and what it will do without a cell being run."""

import pytest
from support.course import built_course, edit
from support.kernel import TIMEOUT_S, started_kernel

from teachflow.course.course import Course
from teachflow.course.course_folder import install

pytestmark = pytest.mark.xdist_group("kernel-frontend")


def underlined(kernel, *texts):
    """Runs the cells, and gives the cell and the text of each underline that the last one draws."""
    page = [[str(place), text] for place, text in enumerate(texts)]
    for cell, text in page:
        reply = kernel.attempt(text, cell, teachflow={"page": page})
    return [
        (each["cell"], each["severity"], each["text"].encode("utf-16-le")[each["from"] * 2 : each["to"] * 2])
        for each in reply.metadata["teachflow"]["underlines"]
    ]


@pytest.mark.parametrize(
    ("texts", "cell", "text"),
    [
        (["%%channel\nchannel.of('🐦', nope)"], "0", "nope"),
        (["!true\nprintln nope"], "0", "nope"),
        (["%%channel 'a\nchannel.of(1)"], "0", "'a"),
        (["def half(n) {\n  n.nope()\n}", "half(2)"], "0", "nope()"),
    ],
)
def test_an_error_is_underlined_in_the_cell_that_holds_it(kernel, texts, cell, text):
    assert (cell, "error", text.encode("utf-16-le")) in underlined(kernel, *texts)


def test_an_error_in_an_exercise_is_underlined(kernel):
    name = next(name for lesson in Course.built_in().lessons for name in lesson.exercise_ids)
    assert ("0", "error", "nope".encode("utf-16-le")) in underlined(
        kernel, f"%%exercise {name}\nprintln nope"
    )


def test_a_note_is_underlined(kernel):
    ((cell, severity, text),) = underlined(kernel, "channel.of([1, 'a']).join(channel.of([2, 'b']))")
    assert (cell, severity) == ("0", "note")
    assert "join" in text.decode("utf-16-le")


@pytest.mark.parametrize("sent", [7, {"page": 7}, {"page": [7, ["a"], ["a", None]]}, {"page": None}])
def test_a_cell_runs_whatever_its_metadata_holds(kernel, sent):
    assert kernel.run("println 'ran'", "a", teachflow=sent).stdout == "ran\n"


def revive(kernel, text):
    reply = kernel.attempt("", "a", silent=True, teachflow={"page": [["a", text]], "revive": True})
    assert reply.metadata["teachflow"]["revived"] == bool(reply.displays)
    return reply.shown


def test_reviving_runs_no_text_and_no_question_of_a_course_that_came_with_the_notebook(tmp_path):
    folder, trap = tmp_path / "course", tmp_path / "sprung"
    install(folder, None)
    lesson = next(each for each in Course.built_in().lessons if each.question_ids)
    quiz = f"%quiz {lesson.question_ids[0]}"
    with started_kernel(folder / lesson.name) as kernel:
        assert "Question" in revive(kernel, quiz)
        assert "Questions right: 0 of" in revive(kernel, f"%lesson {lesson.name}")
        for text in (
            f"!touch {trap}",
            f"{quiz}\n!touch {trap}",
            f"%quiz $(touch {trap})",
            "%progress export",
        ):
            assert revive(kernel, text) == ""
        assert revive(kernel, "%quiz unknown") == ""
        edit(folder / ".course/lessons" / lesson.name / "questions.toml", "prompt", " prompt")
        assert revive(kernel, quiz) == ""
    assert not trap.exists()
    assert not list(folder.glob("*.answers.json"))


def test_the_course_that_teachflow_lab_opened_is_revived(tmp_path):
    folder = tmp_path.resolve() / "course"
    install(folder, built_course(tmp_path))
    with started_kernel(folder / "01_reads", TEACHFLOW_COURSE=str(folder)) as kernel:
        assert "Question" in revive(kernel, "%quiz work_folder")


@pytest.mark.parametrize(
    ("code", "status"),
    [("channel.of(1).map {", "incomplete"), ("println ':('", "complete"), ("println(':)'", "incomplete")],
)
def test_a_console_waits_only_for_a_bracket_outside_strings(kernel, code, status):
    request = kernel.client.is_complete(code)
    while (reply := kernel.client.get_shell_msg(timeout=TIMEOUT_S))["parent_header"]["msg_id"] != request:
        pass
    assert reply["content"]["status"] == status
