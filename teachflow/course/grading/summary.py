"""One offline page that tells an instructor what the class found hard."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from teachflow.course.course import Course
from teachflow.course.drawing.prose import code_block, markdown
from teachflow.course.grading.marks import NOT_ATTEMPTED, Mark, QuizMark, Row
from teachflow.support.wording import clip, plural
from teachflow.views.static import table
from teachflow.views.static.markup import Content, code, muted, prose, render, tag

_COMMONEST = 10
_PER_SUBJECT = 5
_PAGE = "max-width:900px;margin:2em auto;padding:0 1em;font:15px/1.5 system-ui,sans-serif"
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def summary(rows: Sequence[Row], course: Course) -> bytes:
    exercises: defaultdict[str, list[Mark]] = defaultdict(list)
    questions: defaultdict[str, list[QuizMark]] = defaultdict(list)
    for row in rows:
        for name, mark in row.exercises.items():
            exercises[name].append(mark)
        for name, quiz_mark in row.questions.items():
            questions[name].append(quiz_mark)
    head = [
        tag("meta", charset="utf-8"),
        tag("meta", **{"http-equiv": "Content-Security-Policy", "content": _POLICY}),
        tag("meta", name="color-scheme", content="light dark"),
        tag("title", "What the class found hard"),
    ]
    body = [
        tag("h1", "What the class found hard"),
        tag("p", f"From {plural(len(rows), 'submission')}."),
        _commonest(exercises),
        _exercises(exercises, course),
        _questions(questions, course),
        _problems(rows),
    ]
    page = tag("html", tag("head", head), tag("body", body, style=_PAGE), lang="en")
    return f"<!doctype html>\n{page}\n".encode("utf-8", "backslashreplace")


def _mistakes(marks: Sequence[Mark]) -> Counter[str]:
    return Counter(mark.mistake for mark in marks if not mark.passed and mark != NOT_ATTEMPTED)


def _commonest(exercises: dict[str, list[Mark]]) -> Content:
    counts = Counter(
        {(name, text): n for name, marks in exercises.items() for text, n in _mistakes(marks).items()}
    )
    rows = [[str(n), code(name), render(prose(text))] for (name, text), n in counts.most_common(_COMMONEST)]
    listing = table(["Students", "Exercise", "Mistake"], rows, "No exercise was answered wrongly.")
    return [tag("h2", "The commonest mistakes"), listing.html]


def _exercises(exercises: dict[str, list[Mark]], course: Course) -> Iterator[Content]:
    if exercises:
        yield tag("h2", "Exercises, hardest first")
    for name, marks in sorted(
        exercises.items(), key=lambda pair: sum(m.passed for m in pair[1]) / len(pair[1])
    ):
        solved, left = sum(mark.passed for mark in marks), marks.count(NOT_ATTEMPTED)
        yield tag("h3", course.exercise(name).title, " ", muted(name))
        yield tag("p", f"{solved} of {len(marks)} solved it, and {left} did not attempt it.")
        for mistake, count in _mistakes(marks).most_common(_PER_SUBJECT):
            example = next(mark.code for mark in marks if mark.mistake == mistake)
            yield tag(
                "details", tag("summary", tag("b", f"{count}: "), prose(mistake)), code_block(example.strip())
            )


def _questions(questions: dict[str, list[QuizMark]], course: Course) -> Iterator[Content]:
    wrong = {
        name: Counter(
            _spoken(mark.first) for mark in marks if mark.first is not None and not mark.right_at_first
        )
        for name, marks in questions.items()
    }
    if any(wrong.values()):
        yield tag("h2", "Questions most often missed at the first try")
    for name in sorted(filter(wrong.get, wrong), key=lambda name: -wrong[name].total()):
        right = sum(mark.right_at_first for mark in questions[name])
        question = course.question(name)
        yield tag("h3", name, " ", muted(f"{right} of {len(questions[name])} right at first"))
        yield [markdown(question.prompt), code_block(question.code) if question.code else None]
        rows = [[str(count), code(answer)] for answer, count in wrong[name].most_common(_PER_SUBJECT)]
        yield table(["Students", "Their first answer"], rows).html


def _spoken(answer: object) -> str:
    return clip("\n".join(map(str, answer)) if isinstance(answer, list) else str(answer), 400)


def _problems(rows: Sequence[Row]) -> Content:
    troubled = [[row.student, "; ".join(row.problems)] for row in rows if row.problems]
    return (
        [tag("h2", "Submissions to look at"), table(["Student", "Problem"], troubled).html]
        if troubled
        else None
    )
