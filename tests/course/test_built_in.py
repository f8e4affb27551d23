from teachflow.course.course import Course


def test_the_course_has_enough_to_practise_on():
    lessons = [lesson for lesson in Course.built_in().lessons if lesson.minutes]
    questions = [question for lesson in lessons for question in lesson.questions.values()]
    assert len(lessons) >= 16
    assert all(lesson.part and lesson.summary and lesson.questions for lesson in lessons)
    assert sum(len(lesson.exercise_ids) for lesson in lessons) >= 60
    assert len(questions) >= 100
    assert sum(bool(question.code) for question in questions) >= len(questions) / 2
    assert len({question.kind for question in questions}) == 6


def test_it_is_held_to_real_layouts_and_its_minutes_and_starts_with_no_tools():
    course = Course.built_in()
    assert set(course.checks) == {"layout", "minutes"}
    assert not any(lesson.tools for lesson in course.lessons[:12])
