"""A learner's course folder: finds it, fills it and upgrades it, and never replaces what they edited."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from teachflow.coach.manual import notes_page
from teachflow.course.course import CONTENTS, Course
from teachflow.course.files import copy_missing, files_under, unused_name
from teachflow.course.lesson import Lesson
from teachflow.course.versions import Changes, Versions
from teachflow.diagnostics import AbortError
from teachflow.support.atomic import write_atomically

# teachflow's own copy of the course, which exercises and `--fresh` read. It is the one part that is replaced.
_OWN_COPY = ".course"
_BUILT_IN_MARK = "built-in"
OPENED_COURSE = "TEACHFLOW_COURSE"  # the variable in which `teachflow lab` names its folder to kernels
NOTES = "docs/notes.md"  # where every note says that its entry is


class CourseFolder(NamedTuple):
    folder: Path
    course: Course

    @classmethod
    def around(cls, place: Path) -> CourseFolder:
        """The course of a notebook that runs in `place`. Outside any course folder, the built-in one."""
        for folder in (place, *place.parents):
            if is_course_folder(folder):
                return cls(folder, Course(folder / _OWN_COPY / "lessons"))
            if folder.name == "notebooks" and (beside := Course(folder.with_name("lessons"))).lessons:
                return cls(folder, beside)
        course = Course.built_in()
        in_lesson = any(lesson.name == place.name for lesson in course.lessons)
        return cls(place.parent if in_lesson else place, course)

    def launch_folder(self, lesson: Lesson, place: Path) -> Path:
        """Where a lesson whose notebook started in `place` runs, with its data put there."""
        others = {each.name for each in self.course.lessons} - {lesson.name}
        folder = self.folder / lesson.name if place == self.folder or place.name in others else place
        folder.mkdir(exist_ok=True)
        copy_missing(lesson.files, folder)
        return folder

    def has_newer_notebook(self, lesson: Lesson) -> bool:
        """Whether the last upgrade left the learner's edited notebook in place of a newer one."""
        return lesson.notebook.as_posix() in Versions(self.folder, self.folder / _OWN_COPY).outdated


def install(folder: Path, course: Course | None) -> Changes:
    """Adds what is missing, and updates what was not edited. None means the course that the folder has."""
    versions = _versions(folder)
    course = _refreshed(folder, course)
    notes = folder / _OWN_COPY / "notes.md"
    write_atomically(notes, notes_page().encode())
    files = {CONTENTS: course.notebooks / CONTENTS, NOTES: notes}
    for lesson in course.lessons:
        files |= {f"{lesson.name}/{name}": path for name, path in _lesson_files(lesson).items()}
    return versions.update(files)


def install_fresh(folder: Path, course: Course | None, wanted: str) -> Path:
    """A clean copy of one lesson, in a new folder beside the learner's own. Returns its notebook."""
    if not is_course_folder(folder):
        hint = "Name the course folder, or run this inside it. `teachflow init DIR` makes one."
        raise AbortError("no-course", f"{folder} is not a course folder", None, hint)
    _versions(folder)
    lesson = _refreshed(folder, course).lesson(wanted)
    target = unused_name(folder, f"{lesson.name}-fresh")
    copy_missing(_lesson_files(lesson), target)
    return target / lesson.notebook.name


def scratch_course_folder(folder: Path, course: Course) -> CourseFolder:
    """A new course folder that reads the lessons where they are, built or not."""
    (folder / _OWN_COPY).mkdir(parents=True)
    (folder / _OWN_COPY / "lessons").symlink_to(course.folder.absolute())
    return CourseFolder(folder, course)


def workspaces_in(folder: Path) -> Path:
    """Where JupyterLab remembers the course's open tabs, apart from the user's own."""
    return folder / _OWN_COPY / "workspaces"


def default_folder(place: Path) -> Path:
    """The course folder that `place` is in, or else a new one there."""
    return next(filter(is_course_folder, (place, *place.parents)), place / "teachflow-course")


def is_course_folder(folder: Path) -> bool:
    return (folder / _OWN_COPY / "lessons").is_dir()


def _lesson_files(lesson: Lesson) -> dict[str, Path]:
    return {**lesson.files, lesson.notebook.name: lesson.built_notebook}


def _versions(folder: Path) -> Versions:
    """The folder's record of versions. If it has none, one is made from teachflow's own copy."""
    own = folder / _OWN_COPY
    versions = Versions(folder, own)
    if is_course_folder(folder) and not versions.path.exists():
        notes = {NOTES: own / "notes.md"} if (own / "notes.md").exists() else {}
        versions.assume_given(files_under(own / "lessons") | files_under(own / "notebooks") | notes)
    return versions


def _refreshed(folder: Path, source: Course | None) -> Course:
    own = folder / _OWN_COPY
    mark, held = own / _BUILT_IN_MARK, {lesson.name for lesson in Course(own / "lessons").lessons}
    if source is None and (mark.exists() or not held):
        source = Course.built_in()
    if source is not None and not (own / "lessons").is_symlink():  # a scratch folder reads the real sources
        is_built_in = source.folder.resolve() == Course.built_in().folder.resolve()
        fits = is_built_in or source.extends_built_in if mark.exists() else not is_built_in
        if held and (not fits or held.isdisjoint(each.name for each in source.lessons)):
            raise AbortError("other-course", f"{folder} holds another course", None, "Name a new folder.")
        files = _course_files(source)
        if is_built_in:
            write_atomically(mark, b"")
        else:
            mark.unlink(missing_ok=True)
        _mirror(files, own)
    return Course(own / "lessons")


def _course_files(course: Course) -> dict[str, Path]:
    """The files to copy. Those of built-in lessons are left out, to follow teachflow's upgrades."""
    files = {"lessons/contents.md": course.contents} if course.contents.exists() else {}
    for notebook in (Path(CONTENTS), *(lesson.notebook for lesson in course.own_lessons)):
        if not (course.notebooks / notebook).is_file():
            hint = f"Run `teachflow build --lessons {course.folder}` first."
            raise AbortError("not-built", f"{course.notebooks / notebook} has not been built", None, hint)
        files[f"notebooks/{notebook}"] = course.notebooks / notebook
    for lesson in course.own_lessons:
        files |= {f"lessons/{lesson.name}/{name}": path for name, path in files_under(lesson.folder).items()}
    return files


def _mirror(files: Mapping[str, Path], own: Path) -> None:
    for name, source in files.items():
        target, content = own / name, source.read_bytes()
        if not target.is_file() or target.read_bytes() != content:
            write_atomically(target, content, executable=bool(source.stat().st_mode & 0o100))
    for name, path in files_under(own).items():
        if name not in files and name.startswith(("lessons/", "notebooks/")) and path.suffix != ".part":
            path.unlink(missing_ok=True)
