"""Finds links that lead nowhere and images that are missing. Addresses on the web are not visited."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Sequence
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

from teachflow.coach.manual import notes_page
from teachflow.course.authoring.build import Cell, contents_cells, lesson_cells
from teachflow.course.authoring.findings import Finding
from teachflow.course.content.tables import LessonError
from teachflow.course.course import CONTENTS, Course
from teachflow.course.course_folder import NOTES
from teachflow.course.lesson import Lesson


class _Page(HTMLParser):
    """The links, images and anchors of some Markdown, as JupyterLab would show it."""

    def __init__(self, markdown: str) -> None:
        super().__init__()
        self.links: list[str] = []
        self.images: list[tuple[str, str]] = []  # the source, and the text that stands in for it
        self.anchors: set[str] = set()
        self._heading = ""
        self.feed(MarkdownIt("commonmark").enable("table").render(markdown))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag == "a" and "href" in given:
            self.links.append(given["href"])
        elif tag == "img":
            self.images.append((given.get("src", ""), given.get("alt", "")))
        elif re.fullmatch(r"h\d", tag):
            self._heading = ""
        self.anchors.add(given.get("id", ""))

    def handle_data(self, data: str) -> None:
        self._heading += data

    def handle_endtag(self, tag: str) -> None:
        if re.fullmatch(r"h\d", tag):
            self.anchors.add(self._heading.replace(" ", "-"))


def check_links(course: Course, lesson: Lesson | None, course_folder: Path) -> Iterator[Finding]:
    """Checks a lesson's links, or else the contents'. They may lead to files in `course_folder`."""
    here = lesson.notebook.as_posix() if lesson else CONTENTS
    given = {f"{each.name}/{name}" for each in course.lessons for name in each.files}
    given |= {CONTENTS, NOTES, *(each.notebook.as_posix() for each in course.lessons)}
    page, in_widgets = _Page(_markdown_of(course, here)), _Page("\n\n".join(_widget_texts(lesson)))
    problems = [
        f"the image {source} is in a quiz or hint, which cannot show it" for source, _ in in_widgets.images
    ]
    for source, words in page.images:
        if _place(source, here) not in given:
            problems.append(f"the image {source} is not among the lesson's files")
        if not words.strip():
            problems.append(f"the image {source} needs words for those who cannot see it: `![WORDS](...)`")
    for link in (*page.links, *in_widgets.links):
        address, target = urlsplit(link), _place(link, here)
        if address.scheme or address.netloc:
            continue
        is_given = any(f"{name}/".startswith(f"{target}/") for name in given)
        if target.startswith(("/", "..")) or not (is_given or (course_folder / target).exists()):
            problems.append(f"the link to {link} is dead: a learner's course folder has no {target}")
        elif address.fragment and not _has_anchor(course, target, unquote(address.fragment)):
            problems.append(f"the link to {link} is dead: {target} has no such heading")
    if problems:
        yield Finding("lesson", "its links and images", problems)


def _place(link: str, page: str) -> str:
    """The path from the course folder to what `link` on `page` names."""
    path = unquote(urlsplit(link).path)
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), path)) if path else page


def _has_anchor(course: Course, path: str, anchor: str) -> bool:
    try:
        return anchor in _Page(_markdown_of(course, path)).anchors
    except LessonError:
        return True  # that lesson's fault is reported under its own name


def _markdown_of(course: Course, path: str) -> str:
    """Nothing for a file that is not one of the course's pages."""
    if path == NOTES:
        return notes_page()
    cells: Sequence[Cell] = contents_cells(course) if path == CONTENTS else ()
    for lesson in (each for each in course.lessons if each.notebook.as_posix() == path):
        cells = lesson_cells(course, lesson)
    return "\n\n".join(cell.text for cell in cells if not cell.is_code)


def _widget_texts(lesson: Lesson | None) -> Iterator[str]:
    if lesson:
        yield from (text for question in lesson.questions.values() for text in question.texts())
        for exercise in map(lesson.exercise, lesson.exercise_ids):
            yield from (text for text in exercise.texts() if text != exercise.prompt)
