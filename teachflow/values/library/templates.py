"""Groovy's SimpleTemplateEngine and GStringTemplateEngine, which fill `${...}` and run `<% ... %>`."""

from __future__ import annotations

import re
from functools import partial

from teachflow.diagnostics import AbortError, CompileError, ScriptError, Source
from teachflow.values.java.lines import normalized
from teachflow.values.library.file_contents import Writer, text_of
from teachflow.values.model.classes import ClassValue
from teachflow.values.model.errors import failure
from teachflow.values.model.method_tables import Table
from teachflow.values.model.objects import Builtin, Value
from teachflow.values.model.paths import FilePath
from teachflow.values.model.runtime_context import ambient
from teachflow.values.ops.printing import joined, show

ENGINE = Table("TemplateEngine")
TEMPLATE = Table("Template")
ENGINE_CLASSES = Table("static SimpleTemplateEngine", "static GStringTemplateEngine")


class TemplateEngine(Builtin):
    def __init__(self, java: ClassValue) -> None:
        self.captures_print = java.name == "SimpleTemplateEngine"  # else `println` goes to the console


class Template(Builtin):
    def __init__(self, engine: TemplateEngine, code: Source) -> None:
        self.engine, self.code = engine, code


@ENGINE.method("createTemplate(source: String|File|Reader) -> Template")
def _create(engine: TemplateEngine, source: Value) -> Template:
    """A template from text, or from a file."""
    name = source.name if isinstance(source, FilePath) else "a template"
    return Template(engine, Source(name, _as_code(text_of(source))))


def _as_code(template: str) -> str:
    """Statements that write the text to `out`. As in Groovy, it counts as a string in triple quotes."""
    statements = []
    for place, part in enumerate(re.split(r"(?s)<%(.*?)%>", normalized(template))):
        if place % 2 == 0:
            quoted = re.sub(r'(\$\{[^}]*\})|"', lambda found: found[1] or '\\"', part)
            statements += [f'out.print("""{quoted}""")'] * bool(part)
        else:
            statements.append(f"out.print({part[1:]})" if part.startswith("=") else part)
    return "\n".join(statements)


@TEMPLATE.method("make(binding?: Map) -> String")
def _make(template: Template, binding: dict[str, Value] | None = None) -> str:
    """The text, with the keys of the map as variables."""
    pieces: list[str] = []

    def write(end: str, value: Value = "") -> None:
        pieces.append(show(value) + end)

    printers = {"print": partial(write, ""), "println": partial(write, "\n")}
    variables = {**(binding or {}), "out": Writer(pieces.append)}
    try:
        ambient().run_groovy(template.code, variables, printers if template.engine.captures_print else {})
    except AbortError:
        raise
    except ScriptError as error:  # its position would be in code that the learner never wrote
        found = error.diagnostic
        kind = "GroovyRuntimeException" if isinstance(error, CompileError) else "MissingPropertyException"
        near = f" (near `{found.span.text[:40]}`)" if found.span else ""
        message = f"In {template.code.name}: {found.message}{near}"
        raise failure("bad-template", found.exception or kind, message, found.hint) from None
    return joined("", pieces)


ENGINE_CLASSES.add("new() -> TemplateEngine", "A maker of templates.", TemplateEngine)
