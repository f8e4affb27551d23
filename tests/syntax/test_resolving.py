"""What the resolver accepts, what it warns of, and the names that it finds free."""

import pytest

from teachflow.diagnostics import CompileError, Source
from teachflow.syntax import Known, free_names, parse_config, parse_script, resolve, resolve_config
from teachflow.syntax.declarations import Script


def parse(text, name="cell"):
    return parse_script(Source(name, text), cell=True)


def warnings(text, **known):
    return [each.code for each in resolve(parse(text), Known(**known))]


@pytest.mark.parametrize(
    "text",
    [
        "println groovy.json.JsonOutput.toJson(new java.io.File('a'))",
        "channel.of(1).set { a }\na | collect | view",
        "if (true) { a = 1 }\nprintln a",
        "def f(a) { a }\ndef f(a, b) { a + b }",
        "enum E { A }\nrecord R { e: E }\ndef f(r: R) -> E { r.e ?: E.A }",
        "include { A } from './not-loaded'\nA(1)\nA.out.view()",
        "try { error 'a' } catch (e: IOException) { println 'b' }",
        "process P {\ntag n\ninput: each path(f)\noutput: tuple val(n), stdout, emit: b\nexec: n = f\n}",
        "workflow W {\nmain: def a = 1\nemit:\na\nb = a\n}",
    ],
)
def test_right_code_draws_nothing(text):
    assert warnings(text) == []


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("deprecated-channel", "Channel.of(1)"),
        ("implicit-it", "[1].each { println it }"),
        ("unused-variable", "workflow { a = 1 }"),
        ("unused-parameter", "[1].each { a, _b -> 1 }"),
        ("dropped-text", 'println "$2"'),
        ("params-in-workflow", "workflow { params.a = 1 }"),
        ("external-mutation", "a = [:]\nchannel.of(1) | map { v -> a.b = v }"),
        ("directory-in-process", 'process P {\n"ls $projectDir"\n}'),
        ("deprecated-shell", "process P {\nshell: 'ls'\n}"),
        ("single-emit", "workflow W {\nemit: a = 1\n}"),
        ("missing-type", "nextflow.enable.types = true\nprocess P {\ninput: a\nscript: ''\n}"),
    ],
)
def test_warning(code, text):
    assert warnings(text) == [code]


def test_known_names_may_be_used_and_defined_again():
    assert (
        warnings(
            "def words = P(words)\nf(words as R)",
            variables={"words"},
            processes={"P"},
            functions={"f"},
            types={"R"},
        )
        == []
    )


def test_a_process_cannot_see_a_notebooks_variable():
    with pytest.raises(CompileError, match="`words` is not defined"):
        warnings('process P {\n"echo $words"\n}', variables={"words"})


def test_calls_to_a_known_process_are_counted():
    with pytest.raises(CompileError, match="expected 2 but received 1"):
        warnings("P(1)", processes={"P"}, inputs={"P": 2})


def test_a_script_assembled_from_cells_reports_in_each():
    first, second = parse("def f() { a }", "first"), parse("\nworkflow { f(b) }", "second")
    with pytest.raises(CompileError) as raised:
        resolve(Script(second.span, first.declarations + second.declarations), Known())
    assert [str(each.span) for each in raised.value.diagnostics] == ["first:1:11", "second:2:14"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("a = a.map { b -> f(b, it) }", {"a", "f", "it"}),
        ("a = 1; b = a; c += b", {"c"}),
        ("a | P | set { b }; b.view { it }", {"a", "P"}),
        ("count = 1; println count", {"println"}),
        ("def f(r: R) { f(g(r)) }", {"R", "g"}),
        (
            'process P {\ncpus params.n\ninput: val a\noutput: stdout\nscript: "$a ${g(task)}"\n}',
            {"params", "g"},
        ),
        ("workflow W {\ntake: a\nemit:\nb\nc = P(a)\n}", {"b", "P"}),
    ],
)
def test_free_names(text, names):
    script = parse(text)
    assert free_names(script.declarations[0] if script.declarations else script) == names


def test_a_process_setting_may_read_the_inputs_of_a_task():
    text = """
        profiles { test { includeConfig 'test.config'; process.tag = { meta.id } } }
        process { publishDir = [path: { "${params.out}/${meta.id}" }] }
        workflow.onComplete = { println workflow.duration }
    """
    warnings = resolve_config(parse_config(Source("nextflow.config", text)), Known())
    assert [each.code for each in warnings] == ["config-handler"]


def test_a_setting_that_reads_the_task_at_once_is_told_to_use_braces():
    with pytest.raises(CompileError) as caught:
        resolve_config(parse_config(Source("nextflow.config", "process.cpus = 2 * task.attempt")), Known())
    assert "in braces" in caught.value.diagnostic.hint
