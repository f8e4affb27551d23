"""Scripts, the bodies of magics, and config files."""

from pathlib import Path

import pytest

from teachflow.diagnostics import CompileError, Source, Unsupported
from teachflow.syntax import declarations as d
from teachflow.syntax import (
    parse_config,
    parse_output,
    parse_params,
    parse_process,
    parse_script,
    parse_workflow,
)

SHOUT = """
tag "$word"
maxErrors -1
input: val word
output:
stdout
path("*.txt"), emit: texts
when: word
script:
def loud = word.toUpperCase()
"echo $loud"
stub: 'true'
"""


def cell(text):
    return Source("cell", text)


def test_every_kind_of_declaration():
    text = """#!/usr/bin/env nextflow
        nextflow.enable.types = true
        include { A; B as C } from './steps'
        params { depth: Integer = 3 }
        record Sample { id: String; bam: Path? }
        enum Strand { PLUS, MINUS, }
        def twice(x: Integer = 1) -> Integer { x * 2 }
        String legacy(Map meta) { meta.id }
        workflow { A() }
        output { reports: Channel<Path> { path 'reports' } }
    """
    flag, include, params, record, enum, twice, legacy, entry, output = parse_script(cell(text)).declarations
    assert (flag.name, flag.value.value) == ("nextflow.enable.types", True)
    assert ([(name.name, name.alias) for name in include.names], include.path) == (
        [("A", "A"), ("B", "C")],
        "./steps",
    )
    assert params.params[0].default.value == 3
    assert [field.type.nullable for field in record.fields] == [False, True]
    assert enum.constants == ("PLUS", "MINUS")
    assert (twice.returns.name, legacy.params[0].name, entry.name) == ("Integer", "meta", None)
    assert output.outputs[0].type.args[0].name == "Path"


@pytest.mark.parametrize("text", [SHOUT, f"process shout {{{SHOUT}}}\n", SHOUT.replace("\n", "\r\n")])
def test_a_process_is_read_from_its_body_or_its_block(text):
    process = parse_process(cell(text), "shout")
    calls = [line.expr for line in (*process.directives, *process.inputs, *process.outputs)]
    assert [call.name for call in calls] == ["tag", "maxErrors", "val", "stdout", "path"]
    assert (process.when.name, process.kind, len(process.body), len(process.stub)) == ("word", "script", 2, 1)
    assert (process.span.text, process.body[1].span.line) == (text.strip(), 11)


def test_outputs_may_follow_the_script_and_a_lone_script_needs_no_label():
    assert parse_process(cell("exec: x = 1\noutput: val x"), "p").outputs[0].span.text == "val x"
    assert parse_process(cell("'echo'"), "p").body[0].expr.value == "echo"


def test_a_typed_process():
    text = """
        input:
        tuple(id: String, reads: List<Path>)
        input: Path
        stage: env 'ID', id
        output: bam: Path = file('a.bam')
        topic: id >> 'ids'
        script: 'true'
    """
    process = parse_process(cell(text), "p", typed=True)
    pair, named_input = process.inputs
    assert (pair.kind, [field.name for field in pair.fields], named_input.name) == (
        "tuple",
        ["id", "reads"],
        "input",
    )
    assert (process.outputs[0].name, process.outputs[0].value.name) == ("bam", "file")
    assert (len(process.stage), len(process.topics)) == (1, 1)


def test_the_types_flag_holds_from_its_line_on():
    script = parse_script(cell("process a {\n'x'\n}\nnextflow.enable.types = true\nprocess b {\n'x'\n}"))
    assert [each.typed for each in script.declarations if isinstance(each, d.ProcessDef)] == [False, True]


def test_a_workflow_with_sections():
    workflow = parse_workflow(cell("take: a; b\nmain:\nc = a\nemit:\nc\nd = b"), "w")
    assert [take.name for take in workflow.takes] == ["a", "b"]
    assert [(emit.name, emit.value.name) for emit in workflow.emits] == [("c", "c"), ("d", "b")]


def test_a_whole_workflow_keeps_its_own_name():
    assert parse_workflow(cell("workflow inner { a() }"), None).name == "inner"


def test_the_entry_workflow_has_handlers():
    entry = parse_workflow(cell("main: a()\npublish: x = a.out\nonComplete: b()\nonError: c()"), None)
    assert [len(part) for part in (entry.main, entry.publishes, entry.on_complete, entry.on_error)] == [1] * 4


def test_params_in_three_forms():
    for text in ("\ndepth: Integer = 3", "params {\n depth: Integer = 3\n}"):
        (block,) = parse_params(cell(text))
        assert block.params[0].name == "depth"
    assert [each.path for each in parse_params(cell("params.a.b = 1\nparams.c = 2"))] == [("a", "b"), ("c",)]


@pytest.mark.parametrize("text", ["a { path 'x' }", "output {\n a { path 'x' }\n}"])
def test_the_output_block_or_its_body(text):
    assert [output.name for output in parse_output(cell(text)).outputs] == ["a"]


def test_only_a_cell_mixes_declarations_and_statements():
    source = cell("params.a = 1\nprintln params.a")
    script = parse_script(source, cell=True)
    assert (type(script.declarations[0]), len(script.statements)) == (d.ParamAssignment, 1)
    with pytest.raises(CompileError, match="Statements cannot be mixed"):
        parse_script(source)


def test_a_pasted_shebang_may_follow_the_magic_line_but_not_a_files_blank_line():
    text = "\n#!/usr/bin/env nextflow\nworkflow { }"
    assert len(parse_script(cell(text), cell=True).declarations) == 1
    with pytest.raises(CompileError, match="Shebang"):
        parse_script(Source("main.nf", text, Path("main.nf")))


def test_agents_are_refused_by_name():
    with pytest.raises(Unsupported, match="`agent`"):
        parse_script(cell("agent helper {\nprompt: 'hi'\n}"))


def test_config():
    text = """
        includeConfig 'base.config'
        params.'odd name' = 1
        process { withName: 'A|B' { memory = { 2.GB * task.attempt } } }
        plugins { id 'nf-hello' }
    """
    include, assign, process, plugins = parse_config(cell(text)).body
    assert (include.path.value, assign.path) == ("base.config", ("params", "odd name"))
    assert (process.body[0].selector, process.body[0].name) == ("withName", "A|B")
    assert plugins.body[0].args[0].value == "nf-hello"
