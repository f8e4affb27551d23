import gc
import signal
import tempfile

import pytest
from support.course import ECHO, exercise_from, sample_course

from teachflow.course.content.tables import LessonError
from teachflow.course.marking.judge import Judge
from teachflow.diagnostics import Source


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return sample_course(tmp_path_factory.mktemp("course"))


def judged(exercise, code):
    return Judge(exercise).verdict(Source("cell", code))


@pytest.mark.parametrize(
    "code",
    [
        "def kept = lengths.filter { it >= 100 }",
        "kept = lengths.branch { n ->\n big: n >= 100\n}.big",
        "kept = lengths.toSortedList().flatMap { all -> all.reverse() }.filter { n -> n >= 100 }.view()",
        "workflow {\n kept = lengths | filter { n -> n >= 100 }\n}",
        "def isLong(n) { n >= 100 }\nkept = lengths.filter { n -> isLong(n) }",
        f"{ECHO}\nkept = ECHO(lengths.filter {{ n -> n >= 100 }})",
    ],
)
def test_any_right_solution_passes(course, code):
    assert judged(course.exercise("long_reads"), code).passed


def test_a_hard_coded_answer_fails_on_unseen_givens(course):
    verdict = judged(course.exercise("long_reads"), "kept = channel.of(100, 150)")
    assert (verdict.passed, verdict.case, verdict.mistake) == (False, 1, None)


def test_an_empty_answer_leaves_no_channel(course):
    (difference,) = judged(course.exercise("long_reads"), "").differences
    assert "does not make a channel named `kept`" in difference.remark


def test_a_number_is_not_its_text(course):
    assert not judged(course.exercise("long_reads"), 'kept = lengths.filter { it > 99 }.map { "$it" }').passed


def test_a_known_mistake_is_recognised_however_it_is_spelt(course):
    verdict = judged(course.exercise("long_reads"), "lengths.filter { x -> !(x <= 100) }.set { kept }")
    assert verdict.mistake.name == "boundary"
    (difference,) = verdict.differences
    assert [difference.expected.items[place] for place in difference.missing] == [100]


def test_a_mistake_that_agrees_only_on_the_shown_givens_is_not_mistaken_for_a_known_one(course):
    assert judged(course.exercise("long_reads"), "kept = lengths.filter { n -> n > 120 }").mistake is None


def test_a_mistake_of_order_fails_and_is_recognised(course):
    code = "kept = COUNT(texts).map { it[1] as Integer }\nnamed = texts.map { it.name }.merge(kept)"
    assert judged(course.exercise("word_counts"), code).mistake.name == "paired_by_arrival"


def test_a_file_may_have_the_learners_name_but_not_other_contents(course):
    exercise = course.exercise("line_counter")
    process = "process COUNT {\ninput: path f\noutput: path '*.n'\nscript: \"%s > ${f.baseName}.n\"\n}"
    assert judged(exercise, process % "printf %s \\$(grep -c . $f)").passed
    assert not judged(exercise, process % "wc -c < $f").passed


def test_published_files_count_by_path_and_contents_and_not_by_mode(course):
    exercise = course.exercise("publish_notes")
    assert judged(exercise, "output {\n notes {\n path { 'notes/' }\n mode 'copy'\n }\n}").passed
    assert not judged(exercise, "output {\n notes {\n path 'note'\n }\n}").passed


def test_the_learners_own_definition_replaces_the_given_one(course):
    exercise = course.exercise("one_task_only")
    assert judged(exercise, f"{exercise.cases[0].define}\nALIGN(samples, 'hg38')").passed


def test_an_error_points_into_the_learners_cell(course):
    verdict = judged(course.exercise("long_reads"), "\nkept = lenghts")
    assert "cell:2:8" in verdict.trial.error_text


GROUPS = f"""
solution = "groups = ECHO(rows).groupTuple()"
[given]
define = '''{ECHO}'''
before = "rows = channel.of(['a', 1, 'x'], ['a', 2, 'y'], ['a', 3, 'z'], ['b', 4, 'w'])"
[[unseen]]
before = "rows = channel.of(['c', 2, 'p'], ['c', 1, 'q'])"
[results]
channels = ["groups"]
"""


def test_a_group_may_come_in_any_order_but_its_columns_must_line_up(tmp_path):
    exercise = exercise_from(tmp_path, GROUPS)
    assert judged(
        exercise, "groups = rows.groupTuple().map { k, n, s -> [k, n.reverse(), s.reverse()] }"
    ).passed
    assert not judged(exercise, "groups = rows.groupTuple(sort: true)").passed


def test_with_item_order_the_order_must_be_right_and_guaranteed(tmp_path):
    text = GROUPS.replace("ECHO(rows).groupTuple()", "rows") + "item_order = true"
    exercise = exercise_from(tmp_path, text)
    assert judged(exercise, "groups = rows.map { it }").passed
    assert "not guarantee" in judged(exercise, "groups = ECHO(rows)").differences[0].remark
    assert (
        "wrong order"
        in judged(exercise, "groups = rows.toList().flatMap { it.reverse() }").differences[0].remark
    )


def test_the_kind_counts_only_where_the_exercise_says(tmp_path):
    text = GROUPS.replace("ECHO(rows).groupTuple()", "rows.first()")
    assert judged(exercise_from(tmp_path, text), "groups = rows.take(1)").passed
    verdict = judged(exercise_from(tmp_path, f"{text}kind = true"), "groups = rows.take(1)")
    assert "must be a value channel" in verdict.differences[0].remark


def test_an_answer_that_is_right_under_only_some_orders_fails(tmp_path):
    exercise = exercise_from(tmp_path, GROUPS.replace("ECHO(rows).groupTuple()", "rows.first()"))
    assert not judged(exercise, "groups = ECHO(rows).first()").passed


def test_printed_paths_are_the_same_in_any_folder(tmp_path):
    code = "channel.fromPath('*.txt').view().collectFile(name: 'all').view()"
    text = f'solution = "{code}"\n[given.files]\n"a.txt" = ""\n[[unseen]]\n[results]\nprinted = true'
    assert judged(exercise_from(tmp_path, text), code).passed


@pytest.mark.parametrize(("raises", "own_words_pass"), [("No files match", False), ("...", True)])
def test_an_unseen_set_can_require_a_failure(tmp_path, raises, own_words_pass):
    text = f"""
    solution = "found = channel.fromPath('*.txt', checkIfExists: true)"
    given.files = {{ "a.txt" = "a" }}
    unseen = [{{ files = {{}}, raises = "{raises}" }}]
    results.channels = ["found"]
    """
    exercise, unchecked = exercise_from(tmp_path, text), "found = channel.fromPath('*.txt')"
    assert judged(exercise, exercise.solution).passed
    assert judged(exercise, unchecked).case == 1
    assert judged(exercise, f"{unchecked}.ifEmpty {{ error 'none' }}").passed is own_words_pass


def test_directives_are_compared_as_each_task_has_them(tmp_path):
    text = """
    answer_file = "nextflow.config"
    solution = "process { ext.args = { \\"-n $n\\" }; container = 'a:1'; memory = { 1.MB * n } }"
    given.define = "process P {\\ninput: val n\\nscript: 'true'\\n}"
    given.after = "P(channel.of(1, 2))"
    unseen = [{ after = "P(3)" }]
    results.directives = { P = ["ext.args", "container", "memory"] }
    """
    exercise = exercise_from(tmp_path, text)
    right = (
        "process { withName: P { ext.args = { '-n ' + n }; container = 'a:1'; memory = { 1024.KB * n } } }"
    )
    assert judged(exercise, right).passed
    (difference,) = judged(exercise, right.replace("a:1", "a:2")).differences
    assert {"ext.args": "-n 2", "container": "a:2", "memory": "2 MB"} in difference.actual.items


def test_a_file_can_be_compared_through_a_command(tmp_path):
    process = "process P {\noutput: path 'a.tar'\nscript: '%s'\n}\nP()"
    text = f"""
    solution = \"\"\"{process % "echo 1 > a; tar cf a.tar a"}\"\"\"
    unseen = [{{}}]
    results = {{ channels = ["P.out"], read_with = {{ "*.tar" = 'tar xOf "$1"' }} }}
    """
    exercise = exercise_from(tmp_path, text)
    assert judged(exercise, process % "echo 1 > other; tar cf a.tar other").passed
    assert not judged(exercise, process % "echo 2 > a; tar cf a.tar a").passed
    assert "cannot read a.tar" in judged(exercise, process % "echo 1 > a.tar").trial.error_text


def test_with_resume_the_second_run_is_judged(tmp_path):
    process = "process P {\n%s\nscript: 'true'\n}\nP()"
    text = f'solution = """{process % ""}"""\ngiven.flags = "-resume"\nunseen = [{{}}]\nresults.tasks = true'
    (difference,) = judged(exercise_from(tmp_path, text), process % "cache false").differences
    assert (difference.expected.items, difference.actual.items) == ([0], [1])


def test_an_answer_can_be_a_script_in_bin(tmp_path):
    text = """
    answer_file = "bin/twice"
    solution = "#!/bin/bash\\necho $(($1 * 2))"
    given.define = "process P {\\ninput: val n\\noutput: stdout\\nscript: \\"twice $n\\"\\n}"
    given.after = "P(4)"
    unseen = [{ after = "P(5)" }]
    results.channels = ["P.out"]
    """
    exercise = exercise_from(tmp_path, text)
    assert judged(exercise, "            \n#!/bin/sh\nexpr $1 + $1").passed
    assert judged(exercise, "            \n#!/usr/bin/awk -f\nBEGIN { print ARGV[1] * 2 }").passed
    assert not judged(exercise, "#!/bin/sh\necho 8").passed


def test_a_failing_model_solution_is_the_lessons_fault(tmp_path):
    exercise = exercise_from(tmp_path, GROUPS.replace("ECHO(rows)", "ECHO(nothing)"))
    with pytest.raises(LessonError, match="its model solution fails on the shown inputs"):
        judged(exercise, "groups = rows")


@pytest.mark.parametrize(
    "code",
    [
        "process P {\nscript: 'sleep 600'\n}\nP()",
        "(1..1000000).each { (1..1000000).each { x -> x } }",
    ],
)
def test_a_hanging_answer_can_be_interrupted(course, code):
    judge = Judge(course.exercise("long_reads"))
    judge.expected(0)
    earlier = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.5)
    try:
        with pytest.raises(KeyboardInterrupt):
            judge.verdict(Source("cell", code))
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)


def test_no_folder_outlasts_the_verdict(course, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    verdict = judged(course.exercise("one_task_only"), "ALIGN(samples, 'hg38')")
    assert list(tmp_path.iterdir()) == [verdict.trial.folder]
    del verdict
    gc.collect()
    assert not list(tmp_path.iterdir())


def test_two_mistakes_with_the_same_error_are_told_apart_by_where_it_points(tmp_path):
    process = "process P {\noutput: path '%s'\nscript: 'touch %s'\n}\nP()"
    text = f"""
    solution = '''{process % ("new", "new")}'''
    wrong.script_only = {{ feedback = "f", code = '''{process % ("old", "new")}''' }}
    wrong.output_only = {{ feedback = "f", code = '''{process % ("new", "old")}''' }}
    unseen = [{{}}]
    results.channels = ["P.out"]
    """
    assert judged(exercise_from(tmp_path, text), process % ("new", "other")).mistake.name == "output_only"


def test_an_answer_that_only_mends_the_spacing_is_an_attempt(course):
    exercise = course.exercise("long_reads")._replace(starter="kept =\N{NO-BREAK SPACE}lengths")
    assert exercise.is_untouched("      \nkept =\N{NO-BREAK SPACE}lengths\n")
    assert not exercise.is_untouched("kept = lengths")


@pytest.mark.parametrize(("wanted", "given"), [("record(id: 1)", "[id: 1]"), ("[id: 1]", "record(id: 1)")])
def test_a_record_is_a_map_but_a_map_is_no_record(tmp_path, wanted, given):
    text = f"solution = 'said = channel.of({wanted})'\nunseen = [{{}}]\nresults.channels = ['said']"
    verdict = judged(exercise_from(tmp_path, text), f"said = channel.of({given})")
    assert verdict.passed is given.startswith("record")
