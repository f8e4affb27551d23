from support.lessons import LESSONS

QUESTIONS = [question for lesson in LESSONS for question in lesson.questions.values()]


def test_the_course_has_at_least_60_exercises():
    assert sum(len(lesson.exercise_ids) for lesson in LESSONS) >= 60


def test_the_course_has_at_least_100_questions():
    assert len(QUESTIONS) >= 100


def test_half_of_the_questions_are_about_code_that_runs():
    assert sum(bool(question.code) for question in QUESTIONS) >= len(QUESTIONS) / 2
