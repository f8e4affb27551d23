"""How far a learner has come: in the whole course, and in one lesson."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from teachflow.course.completion import Completion, Share, done_in, to_review
from teachflow.course.course import Course
from teachflow.course.lesson import Lesson
from teachflow.course.progress import Progress, SavedProgress
from teachflow.course.widgets.card import warnings_of
from teachflow.support.wording import plural
from teachflow.views.static import Static, table
from teachflow.views.static.markup import GREEN, muted, prose, render, tag, tinted

_BAR = "height:8px;border-radius:4px"
_TRACK = f"{_BAR};display:inline-block;width:90px;margin-right:8px;background-color:rgba(128,134,145,0.25)"


def course_progress(course: Course, progress: Progress) -> Static:
    saved = progress.read()
    lessons = [lesson for lesson in course.lessons if lesson.exercise_ids or lesson.question_ids]
    rows = [_row(lesson.title, [lesson], saved) for lesson in lessons]
    header = ["Lesson", "Exercises solved", "Questions right", "Optional", "To review"]
    listing = table(header, [*rows, _row(tag("b", "The whole course"), lessons, saved)])
    missed = len(to_review(lessons, saved))
    advice = f"You missed {plural(missed, 'question')}. `%progress review` gives you another try." * bool(
        missed
    )
    return Static.of(
        [
            warnings_of(progress),
            tag("div", listing.html, style="display:inline-block"),
            tag("div", prose(advice)),
        ],
        "\n".join(filter(None, [*progress.warnings, listing.text, advice])),
    )


def lesson_progress(lesson: Lesson, folder: Path, progress: Progress) -> Static:
    done = Completion.of([lesson], done_in(progress.read()))
    shares = {
        "Exercises solved": done.exercises,
        "Questions right": done.questions,
        "Optional": done.optional,
    }
    shares = {title: share for title, share in shares.items() if share.total}
    place = f"This lesson's files are in {folder}"
    content = [
        tag(
            "span",
            f"{title} ",
            _bar(share),
            style="margin-right:24px;white-space:nowrap;display:inline-block",
        )
        for title, share in shares.items()
    ]
    return Static.of(
        [warnings_of(progress), content, tag("div", muted(place))],
        "\n".join([*progress.warnings, *(f"{title}: {share}" for title, share in shares.items()), place]),
    )


def _row(title: str, lessons: Sequence[Lesson], saved: SavedProgress) -> list[str]:
    done = Completion.of(lessons, done_in(saved))
    name = render([title, tinted(GREEN, " ✓ done") if done.is_done else None])
    optional = str(done.optional) if done.optional.total else ""
    return [
        name,
        _bar(done.exercises),
        _bar(done.questions),
        optional,
        str(len(to_review(lessons, saved)) or ""),
    ]


def _bar(share: Share) -> Markup:
    if not share.total:
        return muted("none")
    filled = tag("div", style=f"{_BAR};width:{share.done * 100 // share.total}%;background-color:{GREEN}")
    return render([tag("div", filled, style=_TRACK), str(share)])
