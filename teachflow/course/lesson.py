"""One lesson's folder. Each part is read when it is first needed."""

from __future__ import annotations

import re
from functools import cached_property
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from typing import TYPE_CHECKING

import yaml

from teachflow.course.content.exercises import Exercise, read_exercise
from teachflow.course.content.tables import LessonError, Table, read_text, read_toml
from teachflow.course.files import files_under

if TYPE_CHECKING:
    from teachflow.course.questions.question import Question

_FRONT_MATTER = re.compile(r"---\n(.*?)^---$", re.DOTALL | re.MULTILINE)
_OWN_FILES = ("lesson.md", "questions.toml", "exercises")


class Lesson:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.name = folder.name
        self.source = folder / "lesson.md"
        self.notebook = Path(self.name, f"{self.name}.ipynb")  # within `notebooks/` or a course folder

    @cached_property
    def text(self) -> str:
        return read_text(self.source)

    @cached_property
    def title(self) -> str:
        heading = re.search(r"^# +(.+)", _FRONT_MATTER.sub("", self.text, 1), re.MULTILINE)
        if heading is None:
            raise LessonError(self.source, "it needs a title: a line that starts with `# `")
        return heading[1].strip()

    @property
    def summary(self) -> str:
        return self._front_matter.text("summary")

    @property
    def minutes(self) -> int:
        """0 for a reference, such as the operator gallery."""
        return self._front_matter.get("minutes", 0)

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

        return read_questions(self._questions_file, self.files) if self._questions_file.exists() else {}

    def exercise(self, name: str) -> Exercise:
        return read_exercise(self.folder / "exercises" / f"{name}.toml", self.files)

    @cached_property
    def question_ids(self) -> list[str]:
        return list(read_toml(self._questions_file).data) if self._questions_file.exists() else []

    @cached_property
    def exercise_ids(self) -> list[str]:
        """In the order in which the lesson sets them."""
        placed = re.findall(r"^%%exercise +(\S+)", self.text, re.MULTILINE)
        found = sorted(path.stem for path in self.folder.glob("exercises/[!.]*.toml"))
        return list(dict.fromkeys([*(name for name in placed if name in found), *found]))

    @property
    def _questions_file(self) -> Path:
        return self.folder / "questions.toml"

    @cached_property
    def _front_matter(self) -> Table:
        found = _FRONT_MATTER.match(self.text)
        try:
            data = yaml.safe_load(found[1]) if found else None
        except yaml.YAMLError as error:
            raise LessonError(self.source, f"the front matter is not valid YAML: {error}") from None
        return Table(data or {}, str(self.source), ("summary", "minutes", "package_data"))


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
