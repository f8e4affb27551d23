"""The parser's public functions. Each returns a tree or raises CompileError."""

from __future__ import annotations

from teachflow.diagnostics import Source
from teachflow.syntax import declarations as d
from teachflow.syntax.nodes import Expr, Stmt
from teachflow.syntax.parsing.configs import ConfigParser
from teachflow.syntax.parsing.scripts import ScriptParser


def parse_script(source: Source, *, cell: bool = False, typed: bool = False) -> d.Script:
    """A cell may mix declarations and statements. `typed` carries the types flag from an earlier cell."""
    parser, _ = _start(source, typed=typed)
    return parser.whole(lambda: parser.script(cell=cell))


def parse_process(source: Source, name: str, *, typed: bool = False) -> d.ProcessDef:
    """The body of the process `name`, or a whole definition, which keeps its own name."""
    parser, start = _start(source, typed=typed)

    def body() -> d.ProcessDef:
        sections = parser.sections()
        return parser.process_from(name, parser.since(start), sections)

    return parser.whole(parser.process if parser.at_block("process", named=True) else body)


def parse_workflow(source: Source, name: str | None, *, typed: bool = False) -> d.WorkflowDef:
    """The body of the workflow `name`, or a whole definition, which keeps its own name."""
    parser, start = _start(source, typed=typed)

    def body() -> d.WorkflowDef:
        sections = parser.sections()
        return parser.workflow_from(name, parser.since(start), sections, borrows=name is None)

    is_whole = parser.at_block("workflow") or parser.at_block("workflow", named=True)
    return parser.whole(parser.workflow if is_whole else body)


def parse_params(source: Source) -> tuple[d.Declaration, ...]:
    """A `params` block, its body, or `params.x = ...` lines."""
    parser, start = _start(source)

    def declaration() -> d.Declaration:
        if parser.at_dotted_assignment("params"):
            return parser.param_assignment()
        if not parser.at_block("params"):
            parser.unexpected()
        return parser.params_block()

    def script() -> d.Script:
        if parser.token.text == "params" or parser.token.kind == "end":
            found = parser.lines(declaration)
            parser.check_blocks(found)
        else:
            params = parser.lines(parser.param)
            found = (d.ParamsBlock(parser.since(start), params),)
        return d.Script(parser.since(start), found)

    return parser.whole(script).declarations


def parse_output(source: Source) -> d.OutputBlock:
    """An `output` block or its body."""
    parser, start = _start(source)

    def body() -> d.OutputBlock:
        outputs = parser.lines(parser.output)
        return d.OutputBlock(parser.since(start), outputs)

    return parser.whole(parser.output_block if parser.at_block("output") else body)


def parse_config(source: Source) -> d.Config:
    parser = ConfigParser(source)
    return parser.whole(parser.config)


def parse_expression(source: Source) -> Expr:
    parser, _ = _start(source)
    return parser.whole(parser.expression)


def parse_statements(source: Source, *, groovy: bool = False) -> tuple[Stmt, ...]:
    """`groovy` allows Groovy's freer line breaks, labels and names, for files that Groovy itself reads."""
    parser, start = _start(source, groovy=groovy)

    def script() -> d.Script:
        statements = parser.lines(parser.labelled if groovy else parser.statement)
        return d.Script(parser.since(start), (), statements)

    return parser.whole(script).statements


def _start(source: Source, *, typed: bool = False, groovy: bool = False) -> tuple[ScriptParser, int]:
    """A parser at the first real token, and that token's position."""
    parser = ScriptParser(source, groovy=groovy)
    parser.typed = typed
    parser.separators()
    return parser, parser.token.start
