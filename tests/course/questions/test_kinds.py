import pytest
from support.course import ECHO, question_from, sample_course

from teachflow.course.progress import Progress
from teachflow.course.widgets.quiz import Quiz


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return sample_course(tmp_path_factory.mktemp("course"))


def static_form(question, folder):
    return Quiz(question, "Question", Progress(folder)).static


def predicting(folder, code):
    return question_from(folder, f"kind = 'predict'\ncode = '''{ECHO}\n{code}\n'''")


@pytest.mark.parametrize(
    ("code", "allowed", "refused"),
    [
        ("channel.of(1, 2).view()", ["1 2"], ["2 1", "1", "1 2 2"]),
        ("ECHO(channel.of(1, 2)).view()", ["1 2", "2 1"], ["1 1"]),
        ("channel.of(1).mix(channel.of(2)).view()", ["1 2", "2 1"], []),
        ("ECHO(channel.of(1, 2)).view()\nprintln 0", ["0 2 1"], ["1 0 2"]),
        ("channel.of(1, 2).view()\nchannel.of(3).view()", ["3 1 2", "1 3 2"], ["2 1 3"]),
        ("channel.of(1, 2).subscribe { println it }", ["1 2"], ["2 1"]),
        ("ECHO(channel.of(2, 1)).toSortedList().map { it.join('\\n') }.view()", ["1 2"], ["2 1"]),
    ],
)
def test_order_counts_only_where_nextflow_guarantees_it(tmp_path, code, allowed, refused):
    question = predicting(tmp_path, code)
    assert [lines for lines in (*allowed, *refused) if question.accepts(lines.replace(" ", "\n"))] == allowed


def test_spaces_quotes_and_blank_lines_do_not_count_in_a_prediction(tmp_path):
    question = predicting(tmp_path, "channel.of('a', 'b').collect().view()")
    assert question.answer == "['a', 'b']"
    assert question.accepts("\r\n [a,b] \r\n")
    assert not question.accepts("[ab]")
    assert not question.accepts("a, b")


def test_a_wrong_prediction_gets_the_writers_feedback_or_a_nudge(course, tmp_path):
    assert "does not open a list" in (course.question("doubled")).feedback_on("2\n4\n")
    question = predicting(tmp_path, "channel.of(1, 2).view()")
    assert "another order" in question.feedback_on("2\n1")
    assert "more is printed" in question.feedback_on("1")
    assert "not on the right lines" in question.feedback_on("1 2")


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("[A, 2.0]\n[b, 3]", "Line 1 is close: capital and small letters"),
        ("[a, 2]\n[b, 3]", "the right value, but is written another way"),
        ("[a, 2.0]\nb, 3", "Lines that are right: 1 of your 2. Line 2 is close: look at the brackets."),
        ("[a 2.0]", "That is close: look at the brackets, commas"),
        ("[2.0, a]", "the right parts, in another order"),
        ("[b, 4]", "something else stands in place of `` 4 ``"),
        ("[b]", "something is missing after `` b ``"),
        ("[a, 2.0]\n[b, 3]\ndone", "you have more lines"),
    ],
)
def test_a_near_miss_is_told_what_is_off(tmp_path, typed, says):
    assert says in predicting(tmp_path, "channel.of(['a', 2.0], ['b', 3]).view()").feedback_on(typed)


def test_a_prediction_that_is_far_off_is_not_called_close(tmp_path):
    assert predicting(tmp_path, "println 'one'").feedback_on("two or three") == ""


def test_a_wrong_order_of_steps_is_told_what_it_does(tmp_path):
    steps = [".map { n -> n + 1 }", ".map { n -> n * 10 }"]
    code = "code = 'channel.of(1, 2)____.view()'"
    question = question_from(tmp_path, f"kind = 'steps'\n{code}\nsteps = {steps}")
    assert "prints `` 11 ``, then `` 21 ``" in question.feedback_on(steps[::-1])
    prose = question_from(tmp_path, "kind = 'steps'\nsteps = ['a', 'b', 'c']")
    assert "1 of 3" in prose.feedback_on(["b", "a", "c"])


def test_the_engine_counts_the_tasks(course):
    question = course.question("shortest_queue")
    assert [answer for answer in (0, 1, 3, True, "1") if question.accepts(answer)] == [1]


def test_multiple_choice_needs_every_right_option_and_no_other(course):
    question = course.question("gather_kind")
    value, one, three = (option.label for option in question.options)
    assert question.accepts([one, value])
    assert not any(map(question.accepts, ([value], [value, one, three], value, None, [[], {}])))


def test_any_order_of_steps_that_does_the_same_is_right(tmp_path):
    text = """kind = "steps"
    code = "____"
    steps = ["a = 1", "b = 2", "println a + b"]"""
    question = question_from(tmp_path, text)
    assert question.accepts(["b = 2", "a = 1", "println a + b"])
    assert not question.accepts(["println a + b", "a = 1", "b = 2"])
    assert not question.accepts(["println 3"])
    assert not question.accepts(question.starting_order)


def test_options_are_shuffled_the_same_way_each_time(tmp_path):
    options = ", ".join(
        f"{{ text = '{n}', feedback = 'f', correct = {str(n == 0).lower()} }}" for n in range(6)
    )
    question = question_from(tmp_path, f"kind = 'single'\noptions = [{options}]")
    assert (
        [label for label, _ in question.with_seed(1).choices()]
        == [label for label, _ in question.choices()]
        != list("012345")
    )


def test_the_static_form_asks_the_question_without_answering_it(course, tmp_path):
    for question in (each for lesson in course.lessons for each in lesson.questions.values()):
        static = static_form(question, tmp_path)
        assert question.prompt in static.text
        assert all(label in static.text for label, _ in question.choices())
        secrets = set(question.texts()) - {question.prompt, *dict(question.choices())}
        assert not any(secret in static.text + static.html for secret in secrets if secret)
    assert static_form(course.question("one_list"), tmp_path).text.count("flatten") == 1


def test_html_in_a_question_stays_text(tmp_path):
    options = "{ text = '<b>x</b>', feedback = 'f', correct = true }, { text = '`<i>`', feedback = 'f' }"
    html = static_form(question_from(tmp_path, f"kind = 'single'\noptions = [{options}]"), tmp_path).html
    assert "&lt;b&gt;x" in html
    assert "&lt;i&gt;" in html
