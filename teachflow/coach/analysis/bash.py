"""A task's script as bash sees it: where its placeholders stand, and what it printed and made."""

from __future__ import annotations

import glob
import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import pairwise

from teachflow.coach.analysis.code import root_of, text_of
from teachflow.coach.analysis.ports import Process, definition_of
from teachflow.coach.fixes.edits import occurrences
from teachflow.dataflow import Task
from teachflow.diagnostics import Span
from teachflow.syntax import nodes as n
from teachflow.tasks.lifecycle import folder
from teachflow.values import StagedPath, Value

INDENT_RULE = (
    "Nextflow removes only the indent that all lines share, and the line after the break has none."
    " Python and the end of a here-document cannot stand that indent."
)

_HOLE = "\0"
_QUOTED = r"""(?s)\\.|<<-?\s*['"]?(\w+).*?(?:\n\s*\1\b|\Z)|'[^']*'?|"(?:\\.|[^"\\])*"?|(?<!\S)#[^\n]*"""
_BAR = rf"{_QUOTED}|\$\([^()]*\)|\|\||\|"  # after all that may hide one
_STRING_ENDS = r"""^(\"\"\"|\'\'\')|(\"\"\"|\'\'\')$|^(["'])(.*)\3$"""
_PLACEHOLDER = r"(?<!\\)[$!]\{[^{}]*\}|(?<!\\)\$[^\W\d][\w.]*"


class Placeholder:
    """`${expr}` in a script. `before` and `after` are the rest of its line."""

    def __init__(self, expr: n.Expr, script: str, position: int) -> None:
        self.expr = expr
        self.name = expr.name if isinstance(expr, n.Name) else ""
        self._script, self._position = script, position
        self.before = script[script.rfind("\n", 0, position) + 1 : position]
        self.after = script[position + 1 :].partition("\n")[0]

    @property
    def span(self) -> Span:
        """The whole placeholder, with its `$` and braces."""
        source, start, end = self.expr.span
        dollar = source.text.rfind("$", 0, start)
        return Span(source, dollar, end if dollar == start - 1 else source.text.index("}", end) + 1)

    @property
    def in_bash(self) -> bool:
        return is_bash(self._script)

    @property
    def is_bare(self) -> bool:
        """Outside quotes, comments and here-documents, so that bash splits it into words."""
        return self.in_bash and not self._quotation

    @property
    def is_quoted_word(self) -> bool:
        """Bash's own quotes hold just its word, and not code in another language or a whole message."""
        is_word = re.fullmatch(rf"""(["'])[\w./-]*{_HOLE}[\w./-]*\1""", self._quotation)
        return self.in_bash and is_word is not None

    @property
    def is_tested(self) -> bool:
        """In `[ ... ]` or `test`, where an empty word needs its quotes."""
        return re.search(r"(?:\[\s|\btest\s)[^\];]*$", self.before) is not None

    @property
    def quote(self) -> str:
        """The bash quote that it stands in, if any."""
        return self._quotation[:1].strip("<#\\")

    def text_in(self, task: Task) -> str:
        """Its text, where it is an input, a key of one, or a part of a file's name. A `path` is escaped."""
        value = dict(input_expressions(task)).get(self.expr.span.text.replace("?.", "."))
        return value if isinstance(value, str) else ""

    @property
    def _quotation(self) -> str:
        found = re.finditer(_QUOTED, self._script)
        return next((each[0] for each in found if each.start() < self._position < each.end()), "")

    @property
    def is_printed(self) -> bool:
        return re.search(r"\b(echo|printf)\b[^;|&<>(`]*$", self.before) is not None


def input_expressions(task: Task) -> Iterator[tuple[str, Value]]:
    """Code that reads one of the task's inputs, or a part of one, with what it gives."""
    for name, value in task.inputs.items():
        yield name, value
        if isinstance(value, StagedPath):
            stem = value.name.rpartition(".")[0] or value.name
            yield from {
                f"{name}.baseName": stem,
                f"{name}.simpleName": stem,
                f"{name}.name": value.name,
            }.items()
        elif isinstance(value, dict):
            yield from ((f"{name}.{key}", part) for key, part in value.items())


def is_bash(script: str) -> bool:
    first = script.lstrip().partition("\n")[0]
    return not first.startswith("#!") or first.endswith("sh") or "bash" in first


def keeps_its_indent(task: Task) -> bool:
    """Whether the script kept its margin, where that does harm: outside bash, or in a here-document."""
    lines = [line for line in task.script.split("\n")[1:] if line.strip()]
    if is_bash(task.script):
        ends = set(re.findall(r"""(?<!<)<<-?\s*['"]?(\w+)""", task.script))
        return bool(ends.difference(lines).intersection(line.lstrip(" ") for line in lines))
    return task.status == "failed" and bool(lines) and lines[0][0] in " \t"


def scripts_of(process: Process) -> list[n.Expr]:
    """The strings that the `script:` section can end in."""
    definition = definition_of(process)
    return list(_final_strings(definition.body)) if definition.kind == "script" else []


def _final_strings(body: Sequence[n.Stmt]) -> Iterator[n.Expr]:
    match body[-1] if body else None:
        case n.If(then=then, otherwise=otherwise):
            yield from (*_final_strings(then), *_final_strings(otherwise))
        case n.ExprStmt(expr=expr) | n.Return(value=n.Expr() as expr):
            if isinstance(root := root_of(expr), n.Interpolation) or text_of(root):
                yield root


def placeholders(process: Process) -> Iterator[Placeholder]:
    for parts in (each.parts for each in scripts_of(process) if isinstance(each, n.Interpolation)):
        script = "".join(part.replace(_HOLE, "") if isinstance(part, str) else _HOLE for part in parts)
        holes = (match.start() for match in re.finditer(_HOLE, script))
        yield from (Placeholder(part, script, next(holes)) for part in parts if isinstance(part, n.Expr))


def assigns(script: str, name: str) -> bool:
    """Whether the script itself gives a variable of this name a value."""
    word = re.escape(name)
    setting = rf"(?<![\w$.-]){word}\+?=|\b(for|read|local|declare|mapfile)\b[^;\n$]*(?<![\w-]){word}\b"
    return re.search(rf"{setting}|\bmy\s+\\?\${word}\b", script) is not None


def stderr(task: Task) -> str:
    """The last lines of a task's standard error."""
    return "\n".join(folder.tail(task.work_dir / folder.STDERR)) if task.work_dir else ""


def files_made(task: Task) -> list[str]:
    """What the script left in its folder, besides its inputs."""
    staged = {each.name for each in task.staged}
    found = folder.visible_files(task.work_dir) if task.work_dir else []
    return [name for name in found if name not in staged]


def written_word(task: Task, word: str) -> Span | None:
    """Where the learner wrote this word of the task's script. The whole script, if it was filled in."""
    return task.written and next(occurrences(task.written, re.escape(word)), task.written)


def commands_at(task: Task, line: int) -> list[str]:
    """The parts of the pipes on a line of the task's script, and on the lines that continue it."""
    lines = task.script.split("\n")
    start, stop = line - 1, line
    while start > 0 and lines[start - 1].rstrip().endswith(("\\", "|")):
        start -= 1
    while stop < len(lines) and lines[stop - 1].rstrip().endswith(("\\", "|")):
        stop += 1
    text = "\n".join(lines[start:stop]).replace("\\\n", " ")
    bars = [found.start() for found in re.finditer(_BAR, text) if found[0] == "|"]
    return [text[left + 1 : right].strip() for left, right in pairwise([-1, *bars, len(text)])]


def written_line(task: Task, line: int) -> Span | None:
    """Where the learner wrote that line of the task's script. The whole script, if that is unclear."""
    lines = [each.strip() for each in task.script.split("\n")]
    if not (task.written and 0 < line <= len(lines)):
        return task.written
    wanted, found = lines[line - 1], []
    for each in occurrences(task.written, r"\S[^\n]*"):
        text = re.sub(_STRING_ENDS, r"\4", each.text)
        fixed = [re.sub(r"\\(.)", r"\1", piece) for piece in re.split(_PLACEHOLDER, text.rstrip("\\"))]
        if "".join(fixed).strip() and fnmatchcase(wanted, "*".join(map(glob.escape, fixed)) + "*"):
            found.append(each)
    earlier = lines[: line - 1].count(wanted)
    return found[earlier] if earlier < len(found) else task.written
