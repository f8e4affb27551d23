"""One lesson's folder. Each part is read when it is first needed."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from typing import TYPE_CHECKING

from teachflow.course.content.exercises import Exercise, read_exercise
from teachflow.course.content.outline import Section, is_optional, read_sections
from teachflow.course.content.tables import (
    LessonError,
    Table,
    front_matter,
    read_text,
    read_toml,
    without_front_matter,
)
from teachflow.course.content.tools import Tool, read_tools
from teachflow.course.files import files_under

if TYPE_CHECKING:
    from teachflow.course.questions.question import Question

_FRONT_MATTER_KEYS = ("summary", "minutes", "part", "tools", "package_data")
_OWN_FILES = ("lesson.md", "questions.toml", "exercises")


class Lesson:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.name = folder.name
        self.source = folder / "lesson.md"
        self.notebook = Path(self.name, f"{self.name}.ipynb")  # within `notebooks/` or a course folder
        self.built_notebook = folder.parent.parent / "notebooks" / self.notebook

    @cached_property
    def text(self) -> str:
        return read_text(self.source)

    @property
    def body(self) -> str:
        return without_front_matter(self.text)

    @cached_property
    def sections(self) -> list[Section]:
        return read_sections(self.body)

    @property
    def title(self) -> str:
        for section in self.sections:
            if section.level == 1:
                return section.title
        raise LessonError(self.source, "it needs a title: a line that starts with `# `")

    @property
    def summary(self) -> str:
        return self._front_matter.text("summary")

    @property
    def part(self) -> str:
        """The heading that it stands under in the contents."""
        return self._front_matter.text("part")

    @property
    def minutes(self) -> int:
        """0 for a reference, such as the operator gallery."""
        return self._front_matter.get("minutes", 0)

    @property
    def tools(self) -> list[Tool]:
        return read_tools(self._front_matter.table("tools"))

    def missing_tools(self) -> list[Tool]:
        return [tool for tool in self.tools if tool.path() is None]

    @cached_property
    def files(self) -> dict[str, Path]:
        """What goes in the launch folder: each path there, and where it comes from."""
        own = files_under(self.folder)
        data = {name: path for name, path in own.items() if name.partition("/")[0] not in _OWN_FILES}
        wanted = self._front_matter.table("package_data")
        return data | {wanted.inner_path(name): _package_file(wanted, name) for name in wanted.data}

    @cached_property
    def questions(self) -> dict[str, Question]:
        from teachflow.course.questions.kinds import read_questions  # it imports the engine and ipywidgets

        return read_questions(self._questions_table, self.files)

    def exercise(self, name: str) -> Exercise:
        return read_exercise(self._exercise_file(name), self.files)

    @property
    def question_ids(self) -> list[str]:
        return list(self._questions_table.data)

    @cached_property
    def exercise_ids(self) -> list[str]:
        """In the order in which the lesson sets them."""
        placed = [name for section in self.sections for name in section.ids_after("%%exercise")]
        found = sorted(path.stem for path in self.folder.glob("exercises/[!.]*.toml"))
        return list(dict.fromkeys([*(name for name in placed if name in found), *found]))

    @cached_property
    def optional_ids(self) -> set[str]:
        """The exercises and questions that say that they are optional, or stand in an optional section."""
        sections = [section for section in self.sections if section.optional]
        titles = {name: read_toml(self._exercise_file(name)).text("title") for name in self.exercise_ids}
        return {
            *(
                name
                for each in sections
                for magic in ("%%exercise", "%quiz")
                for name in each.ids_after(magic)
            ),
            *(name for name, title in titles.items() if is_optional(title)),
            *(name for name in self.question_ids if self._questions_table.table(name).get("optional", False)),
        }

    def core(self, ids: Iterable[str]) -> list[str]:
        """Those that are not optional."""
        return [name for name in ids if name not in self.optional_ids]

    def _exercise_file(self, name: str) -> Path:
        return self.folder / "exercises" / f"{name}.toml"

    @cached_property
    def _questions_table(self) -> Table:
        path = self.folder / "questions.toml"
        return read_toml(path) if path.exists() else Table({}, str(path))

    @cached_property
    def _front_matter(self) -> Table:
        return front_matter(self.text, self.source, _FRONT_MATTER_KEYS)


def _package_file(table: Table, name: str) -> Path:
    package, colon, inner = table.required(name).partition(":")
    if not (package and colon):
        raise table.error(f"`{name}` must come from `PACKAGE:PATH`")
    try:
        path = Path(str(distribution(package).locate_file(inner)))
    except PackageNotFoundError:
        raise table.error(f"the package `{package}` is not installed") from None
    if not path.is_file():
        raise table.error(f"the package `{package}` has no file `{inner}`")
    return path
