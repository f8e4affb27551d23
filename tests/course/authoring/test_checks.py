"""Each fault that a writer can make in a question or an exercise is found, and named."""

import pytest
from support.course import ECHO, exercise_from, question_from

from teachflow.course.authoring.check_exercises import check_exercise
from teachflow.course.authoring.check_questions import check_question
from teachflow.course.content.tables import LessonError

RIGHT, WRONG = "correct = true, feedback = 'f'", "feedback = 'f'"
RACING = f"given.define = '''{ECHO}'''\n"
LOSES_AN_ITEM = "channel.of([1, 0], [2, 0]).join(channel.of([1, 5])).view()"


def two_options(right, wrong):
    return f"\noptions = [{{ {right}, {RIGHT} }}, {{ {wrong}, {WRONG} }}]"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (
            f"{RACING}kind = 'predict'\ncode = 'ECHO(channel.of(1, 2, 3)).collect().view()'",
            "does not guarantee",
        ),
        (
            f"{RACING}kind = 'predict'\ncode = 'ECHO(channel.of(1, 2, 3)).first().view()'",
            "does not guarantee",
        ),
        ("kind = 'predict'\ncode = 'channel.of(1)'", "prints nothing"),
        ("kind = 'predict'\ncode = \"println file('a')\"", "absolute path"),
        ("kind = 'predict'\ncode = 'println 1'\nwrong = [{ answer = '1', feedback = 'f' }]", "is right"),
        (f"{RACING}kind = 'tasks'\nprocess = 'ECO'\ncode = 'ECHO(1)'", "`ECO`, which was not called"),
        (
            "kind = 'single'\ncode = 'println 1'"
            + two_options("text = 'a', prints = 2", "text = 'b', prints = 3"),
            "'a' is marked correct, but `prints` claims",
        ),
        (
            "kind = 'single'\ncode = 'println ____'\nprints = 2"
            + two_options("code = '2'", "code = '1 + 1'"),
            "'1 + 1' is not marked correct",
        ),
        (
            f"{RACING}kind = 'single'\ncode = 'ECHO(1)'\ntasks = 2" + two_options("text = 'a'", "text = 'b'"),
            "`tasks` claims 2, but it is 1",
        ),
        (
            "kind = 'operator'\ncode = 'channel.of(1, 2).____'"
            + two_options("code = 'last()'", "code = 'max()'"),
            "'max()' is not marked correct",
        ),
        (f"kind = 'predict'\ncode = '{LOSES_AN_ITEM}'", "its code draws a note"),
        ("kind = 'steps'\ncode = '____'\nsteps = ['a = 1', 'b = 2']", "same result in any order"),
    ],
)
def test_a_faulty_question_is_found(tmp_path, text, problem):
    assert problem in "\n".join(check_question(question_from(tmp_path, text)).problems)


def test_a_question_may_draw_the_note_that_it_claims(tmp_path):
    text = f"kind = 'predict'\ncode = '{LOSES_AN_ITEM}'"
    (note,) = question_from(tmp_path, text).real_run.notes
    assert check_question(question_from(tmp_path, f"{text}\nnotes = ['{note.code}']")).problems == []


def test_a_question_may_race_if_its_answer_does_not(tmp_path):
    text = f"{RACING}kind = 'predict'\ncode = 'ECHO(channel.of(1, 2, 3)).collect().view {{ it.size() }}'"
    assert check_question(question_from(tmp_path, text)).problems == []


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("kind = 'singel'", "`kind` must be one of"),
        ("kind = 'predict'\ncode = 'x'\nexplaination = ''", "Did you mean `explanation`"),
        ("kind = 'predict'\ncode = 3", "`code` must be text"),
        ("kind = 'single'\ncode = 'x'" + two_options("text = 'a'", "text = 'b'"), "make claims about `code`"),
        (
            f"kind = 'single'\noptions = [{{ text = 'a', {RIGHT} }}, {{ text = 'b' }}]",
            "`feedback` is missing",
        ),
        ("kind = 'single'" + two_options("text = 'a'", "text = 'b'").replace("true", "false"), "exactly one"),
        ("kind = 'predict'\ncode = 'x'\ngiven.files = { '../a' = '' }", "inside the launch folder"),
        ("kind = 'predict'\ncode = 'x'\ngiven.copy = ['data']", "which the lesson does not have"),
        ("kind = ", "not valid TOML"),
    ],
)
def test_a_slip_in_the_file_is_named(tmp_path, text, problem):
    with pytest.raises(LessonError) as raised:
        question_from(tmp_path, text)
    assert problem in raised.value.render()
    assert "questions.toml" in raised.value.render()


SOUND = f"""
solution = "big = numbers.filter {{ it > 2 }}"
starter = "big = numbers"
results.channels = ["big"]
given.before = "numbers = channel.of(1, 3, 4, 5)"
unseen = [{{ before = "numbers = channel.of(2, 7, 8)" }}]
{RACING}
"""


def test_a_sound_exercise_has_no_problem(tmp_path):
    assert check_exercise(exercise_from(tmp_path, SOUND)).problems == []


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (SOUND.replace('"big = numbers"', '"big = numbers.filter { it >= 3 }"'), "the starter passes"),
        (SOUND.replace("2, 7, 8", "5, 4, 3, 2"), "a hard-coded answer would pass"),
        (SOUND.replace('["big"]', '["bgi"]'), "no single channel named `bgi`"),
        (SOUND.replace("numbers.filter { it > 2 }", "ECHO(numbers).toList()"), "set `list_order = false`"),
        (SOUND.replace("numbers.filter { it > 2 }", "ECHO(numbers).first()"), "the same result each time"),
        (
            SOUND.replace("numbers.filter", "ECHO(numbers).filter") + "results.item_order = true",
            "`item_order`",
        ),
        (
            SOUND.replace("numbers.filter { it > 2 }", "numbers.map { [it, 0] }.join(channel.of([3, 1]))"),
            "a note",
        ),
        (SOUND + "also_right = ['big = numbers.filter { it > 1 }']", "`also_right` 1 does not pass"),
        (
            SOUND + "wrong.a = { code = 'big = numbers.filter { it >= 3 }', feedback = 'f' }",
            "`wrong.a` passes",
        ),
        (
            SOUND + "wrong.a = { code = 'big = numbers', feedback = 'f' }\n"
            "wrong.b = { code = 'big = numbers.unique()', feedback = 'g' }",
            "`wrong.b` behaves as `wrong.a`",
        ),
    ],
)
def test_a_faulty_exercise_is_found(tmp_path, text, problem):
    assert problem in "\n".join(check_exercise(exercise_from(tmp_path, text)).problems)
