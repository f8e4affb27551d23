"""One offline page that shows an instructor who needs help, and with what."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeAlias

from teachflow.course.drawing.prose import code_block, markdown
from teachflow.course.grading.hand_ins import HandIn
from teachflow.course.grading.marks import NOT_ATTEMPTED, Grades, Marked
from teachflow.course.questions.question import answer_text
from teachflow.support.wording import plural
from teachflow.views.static.markup import Content, code, document, prose, tag

_TITLE = "Who needs help"
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_OWN_TITLES = (_TITLE, "What the class found hard")  # the second is 0.1.0's
_FIRST_ANSWERS_SHOWN = 5

# For each exercise and mistake, those who made it. The commonest comes first.
_Mistakes: TypeAlias = dict[tuple[str, str], list[Marked]]


def summary(grades: Grades, strays: Sequence[HandIn]) -> bytes:
    mistakes = _mistakes(grades)
    head = tag("meta", name="color-scheme", content="light dark")
    styles = Path(__file__).with_name("summary.css").read_text(encoding="utf-8")
    counts = f"{plural(len(grades.rows), 'student')} and {plural(len(grades.lessons), 'lesson')}."
    body = [
        tag("h1", _TITLE),
        tag("p", counts, " Those who solved the fewest core exercises come first."),
        [
            tag("p", prose(f"`{name}` was not marked: {why}"), class_="warning")
            for name, why in grades.unmarked.items()
        ],
        _grid(grades, mistakes),
        _mistake_list(grades, mistakes),
        _questions(grades),
        _files(grades, strays),
    ]
    return document(_TITLE, _POLICY, styles, head, body).encode("utf-8", "backslashreplace")


def is_summary(content: bytes) -> bool:
    return any(f"<title>{title}</title>".encode() in content for title in _OWN_TITLES)


def _mistakes(grades: Grades) -> _Mistakes:
    found = defaultdict(list)
    for row in grades.rows:
        for name, mark in row.exercises.items():
            if not mark.passed and mark != NOT_ATTEMPTED:
                found[name, mark.mistake].append(row)
    return dict(sorted(found.items(), key=lambda pair: -len(pair[1])))


def _grid(grades: Grades, mistakes: _Mistakes) -> Content:
    lessons: list[Content] = []
    headings: list[Content] = []
    classes: dict[str, str] = {}  # of each exercise's column
    for lesson in grades.lessons:
        names = [name for name in lesson.exercise_ids if name not in grades.unmarked]
        if names:
            lessons.append(
                tag("th", lesson.title, colspan=str(len(names)), class_="lesson", title=lesson.title)
            )
        for name in names:
            classes[name] = "first " * (name == names[0]) + "optional " * (name in lesson.optional_ids)
            title = lesson.exercise(name).title
            headings.append(tag("th", tag("span", name), class_=f"{classes[name]}exercise", title=title))
    numbers = {mistake: number for number, mistake in enumerate(mistakes, 1)}
    rows = sorted(grades.rows, key=lambda row: (grades.completion(row).exercises.done, len(row.done)))
    solved = (
        tag("td", str(sum(row.exercises[name].passed for row in rows)), class_=f"{each}mark")
        for name, each in classes.items()
    )
    header = tag("tr", tag("th", "Student"), tag("th", "Exercises"), tag("th", "Questions"), headings)
    table = tag(
        "table",
        tag("thead", tag("tr", tag("th", colspan="3"), lessons), header),
        tag("tbody", (_grid_row(grades, row, classes, numbers) for row in rows)),
        tag("tfoot", tag("tr", tag("td", tag("small", "Solved by"), colspan="3"), solved)),
    )
    legend = [
        [tag("span", "✓", class_="solved"), " solved \N{EM SPACE}"],
        [tag("span", "✕", class_="wrong"), " wrong, click for the mistake \N{EM SPACE}"],
        [tag("span", "·", class_="untried"), " not attempted \N{EM SPACE} Pale columns are optional."],
    ]
    return [tag("p", legend, class_="legend"), tag("div", table, class_="grid")]


def _grid_row(
    grades: Grades, row: Marked, classes: dict[str, str], numbers: dict[tuple[str, str], int]
) -> Content:
    student, total, cells = row.student, grades.completion(row), []
    for name, column in classes.items():
        mark = row.exercises[name]
        if number := numbers.get((name, mark.mistake)):
            link = tag("a", "✕", href=f"#mistake-{number}", title=mark.mistake)
            cells.append(tag("td", link, class_=f"{column}mark wrong"))
        else:
            sign, state = ("✓", "solved") if mark.passed else ("·", "untried")
            cells.append(tag("td", sign, class_=f"{column}mark {state}"))
    warning = (
        tag("a", "⚠ ", href="#problems", title="; ".join(student.problems)) if student.problems else None
    )
    questions = str(total.questions) if row.questions else tag("small", "none sent")
    name = tag("th", warning, student.name, title=student.name)
    return tag("tr", name, tag("td", str(total.exercises)), tag("td", questions), cells)


def _mistake_list(grades: Grades, mistakes: _Mistakes) -> Iterator[Content]:
    yield tag("h2", "The commonest mistakes, and who made them")
    if not mistakes:
        yield tag("p", "No exercise was answered wrongly.")
    titles = {name: each.exercise(name).title for each in grades.lessons for name in each.exercise_ids}
    for number, ((name, mistake), rows) in enumerate(mistakes.items(), 1):
        answers = (
            [tag("small", row.student.name), code_block(row.exercises[name].code.strip())] for row in rows
        )
        yield tag(
            "div",
            tag("div", tag("b", f"{plural(len(rows), 'student')}: {titles[name]} "), tag("small", name)),
            tag("div", prose(mistake)),
            tag("details", tag("summary", _names(rows), class_="who"), answers),
            class_="mistake",
            id=f"mistake-{number}",
        )


def _questions(grades: Grades) -> Iterator[Content]:
    missed: defaultdict[str, defaultdict[str, list[Marked]]] = defaultdict(lambda: defaultdict(list))
    for row in grades.rows:
        for name, mark in row.questions.items():
            if mark.first is not None and not mark.right_at_first:
                missed[name][answer_text(mark.first)].append(row)
    if missed:
        yield tag("h2", "Questions most often missed at the first try")
    counts = Counter({name: sum(map(len, answers.values())) for name, answers in missed.items()})
    for name, count in counts.most_common():
        question = next(each.questions[name] for each in grades.lessons if name in each.question_ids)
        answers = sorted(missed[name].items(), key=lambda pair: -len(pair[1]))[:_FIRST_ANSWERS_SHOWN]
        yield tag(
            "details",
            tag("summary", tag("b", f"{plural(count, 'student')}: "), name),
            markdown(question.prompt),
            code_block(question.code) if question.code else None,
            _list(["Their first answer", "Who"], ([code(text), _names(rows)] for text, rows in answers)),
            class_="mistake",
        )


def _files(grades: Grades, strays: Sequence[HandIn]) -> Iterator[Content]:
    students = [row.student for row in grades.rows]
    if troubled := [[each.name, "; ".join(each.problems)] for each in students if each.problems]:
        yield [tag("h2", "Hand-ins to look at", id="problems"), _list(["Student", "Problem"], troubled)]
    yield tag("h2", "Every file")
    for name, files in [*((each.name, each.files) for each in students), ("Nobody's", list(strays))]:
        marked = sum(not file.reason for file in files)
        ordered = sorted(files, key=lambda file: (bool(file.reason), file.is_routine, file.path))
        rows = ([file.path, f"Not marked: {file.reason}" if file.reason else "Marked"] for file in ordered)
        title = tag("summary", name, tag("small", f" {marked} marked, {len(files) - marked} not"))
        yield tag("details", title, _list(["File", ""], rows)) if files else None


def _names(rows: Iterable[Marked]) -> str:
    return ", ".join(row.student.name for row in rows)


def _list(header: Sequence[str], rows: Iterable[Sequence[Content]]) -> Content:
    lines = (tag("tr", (tag("td", cell) for cell in row)) for row in rows)
    return tag("table", tag("tr", (tag("th", cell) for cell in header)), lines, class_="list")
