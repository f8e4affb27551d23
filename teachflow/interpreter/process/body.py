"""A process's `script:`, `shell:`, `exec:` or `stub:` section, and what it gives for one task."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from teachflow.diagnostics import ScriptError, Source, Span
from teachflow.interpreter.compiler import compile_block, compile_expression
from teachflow.interpreter.process.declarations import Deferred, invalid
from teachflow.interpreter.scope import Scope
from teachflow.support.named_tuples import NamedTuple
from teachflow.syntax import nodes, parse_template
from teachflow.syntax.declarations import ProcessDef
from teachflow.values import FilePath, Value, show
from teachflow.values.java.lines import unindented
from teachflow.values.model.numbers import BLANKS


class Text(NamedTuple):
    """Unrendered source, with the `params.x` and `task.ext.x` that it mentions. -resume compares both."""

    source: str
    mentions: dict[str, Deferred]


class Rendered(NamedTuple):
    command: str
    text: Text
    template: Path | None = None


class Body:
    def __init__(self, definition: ProcessDef, use_stub: bool, template_dirs: Sequence[Path]) -> None:
        self.is_stub = use_stub and definition.stub is not None
        statements = definition.stub if self.is_stub and definition.stub else definition.body
        self.is_exec = definition.kind == "exec"
        self._is_shell = definition.kind == "shell" and not self.is_stub
        self._template_dirs = template_dirs
        self._templates: dict[str | Path, tuple[Deferred, Text]] = {}
        self.span = statements[0].span.to(statements[-1].span) if statements else None
        self.run = compile_block(statements, in_script=not (self.is_exec or self._is_shell))
        self.text = Text(self.span.text if self.span else "", _mentions(statements))

    def render(self, scope: Scope, task_name: str) -> Rendered:
        result = self.run(scope)
        template = Path(result) if isinstance(result, FilePath) else None
        if template or (self._is_shell and result is not None):
            expand, text = self._template(template or show(result), task_name)
            text = text if template else Text(self.text.source, text.mentions)
            return Rendered(_tidy(show(expand(scope))), text, template)
        if result == "":
            raise ScriptError("empty-script", f"Process `{task_name}` script is empty", self.span)
        return Rendered(_tidy(show(result)), self.text)

    def find_template(self, args: Sequence[Value], span: Span) -> FilePath:
        if len(args) != 1 or not args[0]:
            raise invalid("`template` takes the name of one file", span)
        places = [folder / "templates" / show(args[0]) for folder in self._template_dirs]
        return FilePath(next((place for place in places if place.exists()), places[-1]))

    def _template(self, origin: str | Path, task_name: str) -> tuple[Deferred, Text]:
        if origin not in self._templates:
            try:
                source = Source.read(origin) if isinstance(origin, Path) else Source("shell block", origin)
            except OSError:
                message = f"Process `{task_name}` can't find template file: {origin}"
                raise ScriptError("missing-template", message, self.span) from None
            tree = parse_template(source, "!" if self._is_shell else "$")
            self._templates[origin] = (
                compile_expression(tree, in_script=True),
                Text(source.text, _mentions([tree])),
            )
        return self._templates[origin]


def _tidy(script: str) -> str:
    return unindented(script).strip(BLANKS)


def with_interpreter(command: str, shell: Sequence[str]) -> str:
    if command.startswith("#!"):
        return f"{command}\n"
    first, newline, rest = " ".join(shell).strip().partition("\n")  # nf-core once put `set -e` on later lines
    words = " ".join(first.split()) + newline + rest
    return f"#!{'' if words.startswith('/') else '/usr/bin/env '}{words}\n{command}\n"


def is_bash(script: str) -> bool:
    return "bash" in re.split(r"[ /]", script.partition("\n")[0])


def _mentions(roots: Iterable[nodes.Node]) -> dict[str, Deferred]:
    return {name: compile_expression(node) for root in roots for name, node in _chains(root)}


def _chains(root: nodes.Node) -> Iterator[tuple[str, nodes.Property]]:
    inner = set()
    for node in nodes.walk(root):
        if isinstance(node, nodes.Property) and node not in inner:
            names = []
            link: nodes.Expr = node
            while isinstance(link, nodes.Property):
                inner.add(link)
                names.append(link.name)
                link = link.receiver
            name = ".".join([link.name, *reversed(names)]) if isinstance(link, nodes.Name) else ""
            if name.startswith(("params.", "task.ext.")):
                yield name, node
