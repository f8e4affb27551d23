"""Works out from its path whose each file is. Where the path does not settle that, it says so."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple, TypeAlias

from teachflow.course.course import Course
from teachflow.course.grading.hand_ins import HandIn

# `Ana Lopez_4711_assignsubmission_file_` is a folder, or the start of a file's name.
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_")
# `lopezana_LATE_4711_90210_notebook.ipynb`: the student's ID, and then the file's.
_CANVAS = re.compile(r"(?!lesson_)(?P<name>\D.*?)(_late)?_(?P<id>[1-9]\d*)_[1-9]\d*_.", re.IGNORECASE)
_COURSE_FOLDER = "teachflow-course"
_DOWNLOADED_AGAIN = re.compile(r" ?\(\d+\)")
_NOT_A_NAME = (
    rf"\.(ipynb|json|txt|zip|answers)\b|{_DOWNLOADED_AGAIN.pattern}|-copy\d+|( -)? copy\b( \d+)?"
    rf"|-checkpoint|-fresh(-\d+)?|{_COURSE_FOLDER}"
    r"|(?<![a-z])(quiz|progress|answers|contents|notebooks?|archive|untitled\d*|lesson[ _-]?\d+)(?![a-z])"
)
_UNKNOWN = "its path does not say whose it is, so put it in a folder with the student's name"


class Owner(NamedTuple):
    name: str
    doubt: str = ""


class _Named(NamedTuple):
    file: HandIn
    names: tuple[str, ...]  # the parts of its path, without whatever cannot be a person's name


_Owned: TypeAlias = Iterator[tuple[HandIn, Owner]]


def find_owners(files: Sequence[HandIn], course: Course) -> dict[HandIn, Owner]:
    """The student of each file. A stray file, such as a README beside their folders, is left out."""
    owners = dict(_by_course_website(files))
    taken = {owner.name.casefold() for owner in owners.values()}
    for file, owner in _by_path([file for file in files if file not in owners], course):
        is_taken = owner.name.casefold() in taken
        doubt = "the download has a student of this name too, and this file is not part of theirs"
        owners[file] = Owner(f"{owner.name} (not in the download)", doubt) if is_taken else owner
    return owners


def _by_course_website(files: Sequence[HandIn]) -> _Owned:
    found = {file: match for file in files if (match := _website_name(file.parts))}
    ids = Counter((name, scope) for name, _, scope in set(found.values()))
    shared = {name for (name, _), count in ids.items() if count > 1}
    for file, (name, number, _) in found.items():
        doubt = "another student has the same name, so the website's ID is added"
        yield file, Owner(f"{name} ({number})", doubt) if name in shared else Owner(name)


def _website_name(parts: tuple[str, ...]) -> tuple[str, str, tuple[str, ...]] | None:
    """The name, the ID, and the folder within which that ID holds. Moodle's differs for each assignment."""
    for depth, part in enumerate(unicodedata.normalize("NFC", part) for part in parts):
        if match := _MOODLE.match(part):
            return match["name"], match["id"], parts[:depth]
        if (
            depth
            and (depth == len(parts) - 1 or part.lower().endswith(".zip"))
            and (match := _CANVAS.match(part))
        ):
            return match["name"], match["id"], ()
    return None


def _by_path(files: Sequence[HandIn], course: Course) -> _Owned:
    lessons = sorted((lesson.name for lesson in course.lessons), key=len, reverse=True)
    spellings = [*lessons, *(name.lstrip("0123456789_") for name in lessons if name.count("_") > 1)]
    not_a_name = re.compile("|".join([*map(re.escape, spellings), _NOT_A_NAME]), re.IGNORECASE)
    work = [file for file in files if not file.is_routine]
    folders = _common_folders(work or files)  # they say nothing of who is who
    top, named = len(folders), []
    for file in (file for file in files if file.parts[:top] == folders):
        parts = file.parts[top:]
        # Inside a course folder, names are those of files and not of people.
        end = next((n for n, part in enumerate(parts, 1) if _COURSE_FOLDER in part), len(parts))
        if file.is_routine:
            end = min(end, len(parts) - 1) if parts[0] not in lessons else 0
        named.append(_Named(file, _names(parts[:end], not_a_name)))
    is_in_lesson_folder = any(part in lessons for file in work for part in file.parts[:-1])
    above = _names(folders, not_a_name)
    if above and (is_in_lesson_folder or len(above) > 1) and _is_one_course(named, top, lessons):
        yield from ((each.file, Owner(above[-1])) for each in named)
    else:
        yield from _split(named, top)


def _common_folders(files: Sequence[HandIn]) -> tuple[str, ...]:
    levels = zip(*(file.parts[:-1] for file in files), strict=False)
    return tuple(level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels))


def _names(parts: Sequence[str], not_a_name: re.Pattern[str]) -> tuple[str, ...]:
    cleaned = (not_a_name.sub("", unicodedata.normalize("NFC", part)).strip(" _.-") for part in parts)
    return tuple(filter(None, cleaned))


def _is_one_course(named: Sequence[_Named], top: int, lessons: Sequence[str]) -> bool:
    """Whether the files are laid out as one student's, with no sign of a second."""
    notebooks = [each for each in named if each.file.is_notebook and not each.file.is_routine]
    return (
        not any(each.names and each.file.parts[top] not in lessons for each in notebooks)
        and not any(_DOWNLOADED_AGAIN.search(each.file.parts[top]) for each in notebooks)
        and not (notebooks and all(each.names for each in notebooks))
        and not _has_rivals(named, 0)
    )


def _has_rivals(named: Sequence[_Named], depth: int) -> bool:
    """Whether two notebooks for one lesson, or two files of answers, go by different names."""
    names = defaultdict(set)
    for file, path in (each for each in named if each.names[depth:]):
        for subject in file.lessons if file.quiz is None else ["quiz"]:
            names[subject].add(path[depth].casefold())
    return any(len(rivals) > 1 for rivals in names.values())


def _split(named: Sequence[_Named], top: int, above: tuple[str, ...] = ()) -> _Owned:
    """Each name at this depth is a student, unless there are signs of several below it."""
    depth, groups = len(above), defaultdict(list)
    for each in named:
        if each.names[depth:]:
            groups[each.names[depth].casefold()].append(each)
        elif (package := _package_of(each.file, top)) or not each.file.is_routine:
            yield each.file, Owner(f"(unknown) {package or each.file.path}", _UNKNOWN)
    for group in groups.values():
        path = (*above, min(each.names[depth] for each in group))
        if _has_rivals(group, depth + 1):
            yield from _split(group, top, path)
        else:
            owner = Owner("/".join(path), _doubt(group, top, above))
            yield from ((each.file, owner) for each in group)


def _package_of(file: HandIn, top: int) -> str:
    """The zip or course folder that the file came in, if any. All in one are one person's."""
    is_packed = re.search(rf"\.zip$|{_COURSE_FOLDER}", file.parts[top], re.IGNORECASE)
    return "/".join(file.parts[1 : top + 1]) if is_packed else ""


def _doubt(group: Sequence[_Named], top: int, above: tuple[str, ...]) -> str:
    if above:
        return f"{'/'.join(above)} holds the same work under several names, so each name has a row"
    sources = {each.file.parts[top] for each in group}
    again = sorted(name for name in sources if _DOWNLOADED_AGAIN.search(name))
    has_first = any(_DOWNLOADED_AGAIN.sub("", name) in sources for name in again)
    return (
        f"{', '.join(again)} counts as a second copy; if it is someone else's, rename it" if has_first else ""
    )
