"""Puts one text through every reader in teachflow.syntax. Shared by the property tests and the fuzzer."""

from teachflow import syntax
from teachflow.diagnostics import ScriptError, Source
from teachflow.syntax.nodes import walk

FRAGMENTS = [
    *"{}()[]'\"/\\$.,:;=<>?*+-!~|&#\n ",
    *("'''", '"""', "${", "!{", "->", "//", "/*", "*/", "..", ">>", "?:", "1", "0x", "2.5", "a", "B", "é"),
    *("def ", "if ", "else ", "try ", "catch ", "return ", "new ", " as ", " in ", "for ", "import ", "it"),
    *(
        "process P {\n",
        "workflow {\n",
        "workflow W {\n",
        "params",
        "output",
        "record R",
        "enum E",
        "include ",
    ),
    *(
        "input:",
        "output:",
        "script:",
        "when:",
        "stub:",
        "take:",
        "main:",
        "emit:",
        "publish:",
        "tuple",
        "val ",
    ),
    *(" from ", ".branch", ".multiMap", ".set", "path ", "includeConfig ", "nextflow.enable.types = true\n"),
]
_READERS = [
    lambda source: syntax.resolve(_inside(syntax.parse_script(source)), syntax.Known()),
    lambda source: syntax.free_names(syntax.parse_script(source, cell=True, typed=True)),
    lambda source: syntax.resolve_config(_inside(syntax.parse_config(source)), syntax.Known()),
    lambda source: syntax.free_names(_inside(syntax.parse_process(source, "P"))),
    lambda source: syntax.free_names(_inside(syntax.parse_workflow(source, None))),
    lambda source: syntax.parse_statements(source, groovy=True),
    lambda source: syntax.parse_template(source, "!"),
    syntax.parse_template,
    syntax.parse_expression,
    syntax.parse_params,
    syntax.parse_output,
]


def read_every_way(text):
    """Each reader must end with a tree or an error that can be shown, and tokens must lose no text."""
    source = Source("any", text)
    position = 0
    for token in syntax.tokens(source):
        assert token.start >= position
        assert not text[position : token.start].strip(" \t\\\r\n")
        position = token.end
    assert position == len(text)
    for read in _READERS:
        try:
            read(source)
        except ScriptError as error:
            assert all(0 <= each.span.start <= each.span.end <= len(text) for each in error.diagnostics)
            assert error.render()


def _inside(tree):
    assert all(0 <= node.span.start <= node.span.end <= len(node.span.source.text) for node in walk(tree))
    return tree
