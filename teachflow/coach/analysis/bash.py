"""Where a process's placeholders stand in its script, as bash will see them."""

from __future__ import annotations

import glob
import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import pairwise

from teachflow.coach.analysis.code import root_of, text_of
from teachflow.dataflow import Task
from teachflow.diagnostics import Span
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import ProcessDef
from teachflow.tasks.lifecycle import folder
from teachflow.values import StagedPath

INDENT_RULE = (
    "Nextflow removes only the indent that all lines share, and the line after the break has none."
    " Python and the end of a here-document cannot stand that indent."
)

_HOLE = "\0"
_QUOTED = r"""(?s)\\.|<<-?\s*['"]?(\w+).*?(?:\n\s*\1\b|\Z)|'[^']*'?|"(?:\\.|[^"\\])*"?|(?<!\S)#[^\n]*"""
_LINE = re.compile(r"\S[^\n]*")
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
        """With its `$` and braces."""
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
        return (
            self.in_bash
            and re.fullmatch(rf"""(["'])[\w./-]*{_HOLE}[\w./-]*\1""", self._quotation) is not None
        )

    @property
    def is_tested(self) -> bool:
        """In `[ ... ]` or `test`, where an empty word needs its quotes."""
        return re.search(r"(?:\[\s|\btest\s)[^\];]*$", self.before) is not None

    @property
    def quote(self) -> str:
        """The bash quote that it stands in, if any."""
        return self._quotation[:1].strip("<#\\")

    def text_in(self, task: Task) -> str | None:
        """Its text, where it is an input, a key of one, or a part of a file's name. A `path` is escaped."""
        value = task.inputs.get(self.name)
        if isinstance(self.expr, n.Property):
            owner, key = task.inputs.get(self.expr.receiver.span.text), self.expr.name
            if isinstance(owner, StagedPath) and key in ("name", "baseName", "simpleName"):
                value = owner.name if key == "name" else owner.name.rpartition(".")[0] or owner.name
            elif isinstance(owner, dict):
                value = owner.get(key)
        return value if isinstance(value, str) else None

    @property
    def _quotation(self) -> str:
        found = re.finditer(_QUOTED, self._script)
        return next((each[0] for each in found if each.start() < self._position < each.end()), "")

    @property
    def is_printed(self) -> bool:
        return re.search(r"\b(echo|printf)\b[^;|&<>(`]*$", self.before) is not None


def is_bash(script: str) -> bool:
    first = script.lstrip().partition("\n")[0]
    return not first.startswith("#!") or first.endswith("sh") or "bash" in first


def keeps_its_indent(task: Task) -> bool:
    """Whether the script kept its margin, where that does harm: outside bash, or in a here-document."""
    lines = [line for line in task.script.split("\n")[1:] if line.strip()]
    ends = re.findall(r"""(?<!<)<<-?\s*['"]?(\w+)""", task.script)
    if is_bash(task.script):
        return any(
            re.search(rf"(?m)^ +{end}$", task.script) and not re.search(rf"(?m)^{end}$", task.script)
            for end in ends
        )
    return task.status == "failed" and bool(lines) and lines[0][0] in " \t"


def scripts_of(definition: ProcessDef) -> list[n.Expr]:
    """The strings that the `script:` section can end in."""
    return list(_final_strings(definition.body)) if definition.kind == "script" else []


def _final_strings(body: Sequence[n.Stmt]) -> Iterator[n.Expr]:
    match body[-1] if body else None:
        case n.If(then=then, otherwise=otherwise):
            yield from (*_final_strings(then), *_final_strings(otherwise))
        case n.ExprStmt(expr=expr) | n.Return(value=n.Expr() as expr):
            if isinstance(root := root_of(expr), n.Interpolation) or text_of(root):
                yield root


def placeholders(definition: ProcessDef) -> Iterator[Placeholder]:
    for string in scripts_of(definition):
        if isinstance(string, n.Interpolation):
            script = "".join(
                part.replace(_HOLE, "") if isinstance(part, str) else _HOLE for part in string.parts
            )
            holes = (match.start() for match in re.finditer(_HOLE, script))
            yield from (
                Placeholder(part, script, next(holes)) for part in string.parts if isinstance(part, n.Expr)
            )


def assigns(script: str, name: str) -> bool:
    """Whether the script itself gives a variable of this name a value."""
    word = re.escape(name)
    setting = rf"(?<![\w$.-]){word}\+?=|\b(for|read|local|declare|mapfile)\b[^;\n$]*(?<![\w-]){word}\b"
    return re.search(rf"{setting}|\bmy\s+\\?\${word}\b", script) is not None


def stderr_tail(task: Task) -> list[str]:
    """The last lines of a task's standard error."""
    return folder.tail(task.work_dir / folder.STDERR) if task.work_dir else []


def commands_at(task: Task, line: int) -> list[str]:
    """The parts of the pipes on a line of the task's script, and on the lines that continue it."""
    lines = task.script.split("\n")
    start, stop = line - 1, line
    while start > 0 and lines[start - 1].rstrip().endswith(("\\", "|")):
        start -= 1
    while stop < len(lines) and lines[stop - 1].rstrip().endswith(("\\", "|")):
        stop += 1
    text = "\n".join(lines[start:stop]).replace("\\\n", " ")
    bars = [
        found.start() for found in re.finditer(rf"{_QUOTED}|\$\([^()]*\)|\|\||\|", text) if found[0] == "|"
    ]
    return [text[left + 1 : right].strip() for left, right in pairwise([-1, *bars, len(text)])]


def written_line(task: Task, line: int) -> Span | None:
    """Where the learner wrote that line of the task's script. The whole script, if that is unclear."""
    lines = [each.strip() for each in task.script.split("\n")]
    if not (task.written and 0 < line <= len(lines)):
        return task.written
    source, wanted = task.written.source, lines[line - 1]
    found = []
    for each in _LINE.finditer(source.text, task.written.start, task.written.end):
        text = re.sub(
            r"""^(\"\"\"|\'\'\')|(\"\"\"|\'\'\')$|^(["'])(.*)\3$""", lambda quotes: quotes[4] or "", each[0]
        )
        fixed = [re.sub(r"\\(.)", r"\1", piece) for piece in re.split(_PLACEHOLDER, text.rstrip("\\"))]
        if "".join(fixed).strip() and fnmatchcase(wanted, "*".join(map(glob.escape, fixed)) + "*"):
            found.append(Span(source, *each.span()))
    earlier = lines[: line - 1].count(wanted)
    return found[earlier] if earlier < len(found) else task.written
