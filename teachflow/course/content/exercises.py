"""Exercises, as the files in `exercises/` declare them."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from teachflow.course.content.claims import ALL_PROCESSES
from teachflow.course.content.fixtures import FIXTURE_KEYS, Fixture, read_fixture
from teachflow.course.content.tables import Table, checked_id, read_toml
from teachflow.interpreter.process.directive_names import DIRECTIVES

_KEYS = (
    *("title", "prompt", "starter", "hints", "solution", "explanation", "also_right"),
    *("answer_file", "given", "unseen", "results", "wrong"),
)


class Strictness(NamedTuple):
    """What counts when two results are compared."""

    item_order: bool = False
    group_order: bool = False
    list_order: bool = True
    line_order: bool = True
    word_order: bool = True
    file_names: bool = True
    file_contents: bool = True
    kind: bool = False
    publish_mode: bool = False


class Results(NamedTuple):
    """What is compared."""

    channels: tuple[str, ...] = ()
    printed: bool = False
    published: bool = False
    tasks: tuple[str, ...] = ()
    task_names: bool = False
    directives: Mapping[str, tuple[str, ...]] = {}  # for each process
    read_with: Mapping[str, str] = {}  # for a pattern of file names, the command that prints such a file


class Mistake(NamedTuple):
    name: str
    code: str
    feedback: str


class Exercise(NamedTuple):
    id: str
    title: str
    prompt: str
    starter: str
    hints: tuple[str, ...]
    solution: str
    explanation: str
    also_right: tuple[str, ...]
    answer_file: str
    cases: tuple[Fixture, ...]  # the shown inputs, then the unseen ones
    results: Results
    strictness: Strictness
    wrong: tuple[Mistake, ...]

    def texts(self) -> list[str]:
        """All of its Markdown."""
        return [self.prompt, *self.hints, self.explanation, *(each.feedback for each in self.wrong)]

    def is_untouched(self, answer: str) -> bool:
        """Space inside it counts: to mend a misplaced line break changes nothing else."""
        return answer.strip(" \t\r\n") in ("", self.starter.strip(" \t\r\n"))


def read_exercise(path: Path, lesson_files: Mapping[str, Path]) -> Exercise:
    table = read_toml(path)
    table.allow(_KEYS)
    if not table.texts("hints"):
        raise table.error("`hints` must list at least one hint")
    results = table.table("results", (*Results._fields, *Strictness._fields))
    defaults = Strictness._field_defaults
    wrong = table.table("wrong")
    return Exercise(
        id=checked_id(path.stem, table.where),
        title=table.required("title"),
        prompt=table.required("prompt"),
        starter=table.text("starter"),
        hints=table.texts("hints"),
        solution=table.required("solution"),
        explanation=table.text("explanation"),
        also_right=table.texts("also_right"),
        answer_file=table.text("answer_file") and table.inner_path(table.text("answer_file")),
        cases=_cases(table, lesson_files),
        results=_results(results),
        strictness=Strictness(*(results.get(name, default) for name, default in defaults.items())),
        wrong=tuple(_mistake(name, wrong.table(name, ("code", "feedback"))) for name in wrong.data),
    )


def _cases(table: Table, lesson_files: Mapping[str, Path]) -> tuple[Fixture, ...]:
    shown = table.table("given", FIXTURE_KEYS)
    unseen = table.tables("unseen", (*FIXTURE_KEYS, "raises"))
    if not unseen:
        raise table.error("add at least one `[[unseen]]` set of inputs, so that a hard-coded answer fails")
    merged = [Table(shown.data | each.data, each.where) for each in unseen]
    return tuple(read_fixture(each, lesson_files) for each in (shown, *merged))


def _results(table: Table) -> Results:
    if isinstance(table.data.get("tasks"), bool):
        tasks: tuple[str, ...] = (ALL_PROCESSES,) if table.data["tasks"] else ()
    else:
        tasks = table.texts("tasks")
    printed, published, names = (table.get(key, False) for key in ("printed", "published", "task_names"))
    directives, commands = table.table("directives"), table.table("read_with")
    by_process = {process: directives.texts(process) for process in directives.data}
    for name in (name for names in by_process.values() for name in names):
        if name.partition(".")[0] not in DIRECTIVES or name == "ext":
            raise directives.error(
                f"`{name}` is not a directive; for `ext`, name one entry, as in `ext.args`"
            )
    results = Results(table.texts("channels"), printed, published, tasks, names, by_process)
    if results == Results():
        raise table.error(f"name what is compared: {', '.join(Results._fields[:-1])}")
    return results._replace(read_with={pattern: commands.required(pattern) for pattern in commands.data})


def _mistake(name: str, table: Table) -> Mistake:
    return Mistake(name, table.required("code"), table.required("feedback"))
