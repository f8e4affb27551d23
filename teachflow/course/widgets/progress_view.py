"""How far a learner has come: in the whole course, and in one lesson."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from teachflow.course.course import Course
from teachflow.course.lesson import Lesson
from teachflow.course.progress import Progress, SavedProgress
from teachflow.course.widgets.card import warnings_of
from teachflow.support.wording import plural
from teachflow.views.static import Static, table
from teachflow.views.static.cards import prose
from teachflow.views.static.markup import GREEN, muted, render, tag, tinted

_BAR = "height:8px;border-radius:4px"
_TRACK = f"{_BAR};display:inline-block;width:90px;margin-right:8px;background-color:rgba(128,134,145,0.25)"


class Share(NamedTuple):
    done: int
    total: int

    def __str__(self) -> str:
        return f"{self.done} of {self.total}"


class Completion(NamedTuple):
    exercises: Share
    questions: Share
    to_review: list[str]

    @classmethod
    def of(cls, lessons: Sequence[Lesson], record: SavedProgress) -> Completion:
        exercises = [name for lesson in lessons for name in lesson.exercise_ids]
        questions = [name for lesson in lessons for name in lesson.question_ids]
        solved = sum(record.exercises[name].solved for name in exercises if name in record.exercises)
        answered = {name: record.questions[name] for name in questions if name in record.questions}
        return cls(
            Share(solved, len(exercises)),
            Share(sum(each.right for each in answered.values()), len(questions)),
            [name for name, each in answered.items() if each.missed],
        )

    @property
    def is_done(self) -> bool:
        return all(share.done == share.total for share in (self.exercises, self.questions))


def course_progress(course: Course, progress: Progress) -> Static:
    record = progress.read()
    lessons = [lesson for lesson in course.lessons if lesson.exercise_ids or lesson.question_ids]
    rows = [_row(lesson.title, Completion.of([lesson], record)) for lesson in lessons]
    whole = Completion.of(lessons, record)
    header = ["Lesson", "Exercises solved", "Questions right", "To review"]
    listing = table(header, [*rows, _row(tag("b", "The whole course"), whole)])
    advice = (
        f"You missed {plural(len(whole.to_review), 'question')}. `%progress review` gives you another try."
    )
    advice = advice if whole.to_review else ""
    return Static.of(
        [
            warnings_of(progress),
            tag("div", listing.html, style="display:inline-block"),
            tag("div", prose(advice)),
        ],
        "\n".join(filter(None, [*progress.warnings, listing.text, advice])),
    )


def lesson_progress(lesson: Lesson, folder: Path, progress: Progress) -> Static:
    completion = Completion.of([lesson], progress.read())
    shares = {"Exercises solved": completion.exercises, "Questions right": completion.questions}
    shares = {title: share for title, share in shares.items() if share.total}
    place = f"This lesson's files are in {folder}"
    content = [
        tag("span", f"{title} ", _bar(share), style="margin-right:24px") for title, share in shares.items()
    ]
    return Static.of(
        [warnings_of(progress), content, tag("div", muted(place))],
        "\n".join([*progress.warnings, *(f"{title}: {share}" for title, share in shares.items()), place]),
    )


def _row(title: str, completion: Completion) -> list[str]:
    name = render([title, tinted(GREEN, " ✓ done") if completion.is_done else None])
    return [
        name,
        _bar(completion.exercises),
        _bar(completion.questions),
        str(len(completion.to_review) or ""),
    ]


def _bar(share: Share) -> Markup:
    if not share.total:
        return muted("none")
    filled = tag(
        "div",
        style=f"{_BAR};width:{share.done * 100 // share.total}%;background-color:{GREEN}",
    )
    return render(
        [
            tag(
                "div",
                filled,
                style=_TRACK,
            ),
            str(share),
        ]
    )
