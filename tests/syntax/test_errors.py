"""Each mistake gets its own code, at the place marked `§`."""

import pytest

from teachflow.diagnostics import CompileError, Source
from teachflow.syntax import Known, parse_config, parse_script, resolve, resolve_config

TYPED = "nextflow.enable.types = true\n"
ONE_INPUT = "process P {\ninput: val x\nscript: 'true'\n}\n"

PARSING = [
    ("for-loop", "§for (a in b) { c }"),
    ("for-loop", "§for (int i = 0; i < 3; i++) { }"),
    ("while-loop", "§while (a) { i++ }"),
    ("switch", "§switch (a) { case 1: b }"),
    ("import", "§import groovy.json.*"),
    ("increment", "i++§\nb"),
    ("spread", "a = [b, §*c]"),
    ("dsl1", "process P {\ninput: path(f) §from ch\nscript: ''\n}"),
    ("dsl1", "process P {\noutput: stdout into §ch\nscript: ''\n}"),
    ("mixed-statements", "workflow { }\n§println 1"),
    ("unclosed", "workflow {\n  a.map §{ x ->\n    x\n  b()\n}"),
    ("unclosed", "workflow {\n  a§(b\n  c()\n}"),
    ("unclosed", "a = §[1, 2"),
    ("unclosed", "a = §'b\nc = 'd'"),
    ("unclosed", 'a = §"b\nc = "d"'),
    ("unclosed", 'a = §"5 $"\nb'),
    ("unclosed", "a = §'''b\nc"),
    ("unclosed", 'process A {\nscript:\n§"""\na\n}\nprocess B {\nscript:\n"""\ncat a b\n"""\n}'),
    ("unclosed", "a\n§/* b"),
    ("odd-character", "a = §\u201cb\u201d"),
    ("odd-character", "a§\u00a0= 1"),
    ("hash-comment", "a = 1 §# it's b"),
    ("bad-escape", r"a = §'\d+'"),
    ("bash-placeholder", '"${name§:-x}"'),
    ("bash-placeholder", '"${§#names[@]}"'),
    ("bad-number", "a = §089"),
    ("bad-number", "a = §1e99999999999999999999"),
    ("nested-function", "workflow {\ndef f§(a) { a }\n}"),
    ("incomplete", "b = §a.\nview()"),
    ("reserved-word", "a = [§class: 1]"),
    ("reserved-word", "a.map { §_, b -> b }"),
    ("assignment-target", "§f() = 1"),
    ("duplicate-argument", "f(a: 1, §a: 2)"),
    ("unexpected-input", "f(1, 2 §3)"),
    ("unexpected-input", 'a = "b\nc"\nd = e\nf(1 §2)'),
    ("unexpected-input", "a()\n§}"),
    ("invalid-definition", "§process P {\noutput: stdout\ninput: val x\nscript: ''\n}"),
    ("invalid-definition", "§process P {\ninput:\noutput: stdout\nscript: ''\n}"),
    ("invalid-definition", "§process P {\noutput: stdout\n}"),
    ("invalid-definition", "§process P { script: '' }"),
    ("invalid-definition", "§process {\nscript: ''\n}"),
    ("invalid-definition", "§workflow W {\na = 1\nemit: a\n}"),
    ("missing-script", "process P {\ninput: val x\n§'echo'\n}"),
    ("missing-script", "§process P { }"),
    ("invalid-directive", "process P {\n§cpus = 2\nscript: ''\n}"),
    ("needs-types", "process P {\ninput: §x: Path\nscript: ''\n}"),
    ("needs-types", "workflow W {\ntake: §x: Path\nmain: x\n}"),
    ("invalid-input", TYPED + "process P {\ninput: §val x\nscript: ''\n}"),
    ("invalid-topic", TYPED + "process P {\ntopic: §a\nscript: ''\n}"),
    ("legacy-param", TYPED + "§params.a = 1"),
    ("misplaced-section", "workflow W {\nmain: a = 1\n§publish: b = a\n}"),
    ("misplaced-section", "workflow {\n§take: a\nmain: a\n}"),
    ("unnamed-output", "workflow W {\nemit:\n§a.b\nc\n}"),
    ("invalid-output", "workflow {\nmain: a\npublish: §a >> 'b'\n}"),
    ("duplicate-block", "workflow { }\n§workflow { }"),
    ("mixed-params", "params.a = 1\n§params { b: Path }\nworkflow { }"),
    ("no-entry-workflow", "§output { }"),
    ("invalid-record", "record R { §a }"),
    ("feature-flag", "§nextflow.enable.types = a"),
]
RESOLVING = [
    ("undefined-name", "println §a"),
    ("undefined-name", 'println "§$HOME"'),
    ("undefined-name", "if (true) { def a = 1 }\nprintln §a"),
    ("undefined-name", "def f = { 1 }\n§f()"),
    ("undefined-name", "def a: List<§Sample> = []"),
    ("undefined-name", "println §meta.Id"),
    ("undefined-name", "process P {\noutput: val §a\nscript:\ndef a = 1\n''\n}"),
    ("undefined-name", TYPED + "workflow { channel.of(1) | §view }"),
    ("already-declared", "a = 1\n[1].each { §a -> a }"),
    ("already-declared", ONE_INPUT + "§workflow P { }"),
    ("already-declared", "workflow {\nmain: a = 1\npublish:\nb = a\n§b = a\n}"),
    ("already-included", "include { A; §B as A } from './m'"),
    ("assigned-builtin", "§log = 1"),
    ("assigned-undeclared", "def f() { §a = 1 }"),
    ("closure-variable", "[1].each { x -> §a = x }"),
    ("call-in-closure", ONE_INPUT + "workflow { [1].each { x -> §P(x) } }"),
    ("call-outside-workflow", ONE_INPUT + "def f() { §P(1) }"),
    ("argument-count", ONE_INPUT + "workflow { §P(1, 2) }"),
    ("unknown-directive", "process P {\n§cpu 2\nscript: ''\n}"),
    ("unknown-directive", "workflow { }\noutput { a { index { §mode 'copy' } } }"),
    ("unknown-qualifier", "process P {\ninput: §value 1\nscript: ''\n}"),
    ("feature-flag", "§nextflow.enable.typs = true"),
    ("reserved-name", "§def run() { }"),
    ("invalid-criteria", "channel.of(1).branch §{ v -> v }"),
    ("invalid-criteria", "channel.of(1).multiMap { v -> a: v; b: v; §a: v }"),
    ("mixed-publish", "workflow { }\noutput { a { §path { f -> f >> 'x'; 'y' } } }"),
]
CONFIG = [
    ("config-equals", "§process { cpus 2 }"),
    ("config-equals", "process { cpus = 2; memory §'1 GB' }"),
    ("config-statement", "§def a = 1"),
    ("config-statement", "process { §if (a) { cpus = 1 } }"),
    ("incomplete", "§process.cpus"),
    ("config-include", "process { §includeConfig 'a' }"),
    ("undefined-name", "process.executor = §slurm"),
    ("undefined-name", "process.tag = { §meta.id }()"),
    ("unclosed", "process §{\ncpus = 2"),
]


def failure(text, *, config=False):
    source = Source("main.nf", text.replace("§", ""))
    parse, check = (parse_config, resolve_config) if config else (parse_script, resolve)
    with pytest.raises(CompileError) as raised:
        check(parse(source), Known())
    return raised.value


@pytest.mark.parametrize(("code", "text"), PARSING + RESOLVING)
def test_script_error(code, text):
    causes = [each for each in failure(text).diagnostics if each.code != "after-removed"]
    assert [(each.code, each.span.start) for each in causes] == [(code, text.index("§"))]


@pytest.mark.parametrize(("code", "text"), CONFIG)
def test_config_error(code, text):
    error = failure(text, config=True)
    assert [(each.code, each.span.start) for each in error.diagnostics] == [(code, text.index("§"))]
    assert "ERROR ~ Config parsing failed" in error.render()


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a = 1 \u2013 2", "This is U+2013 (en dash). Type `-` instead."),
        ("reads = 1\nprintln raeds", "Did you mean `reads`?"),
        ("process P {\ninputs: val x\nscript: ''\n}", "Did you mean `input`?"),
        ("def f = { 1 }\nf()", "`f.call(...)`"),
        ('a = "5 $"\nb', "For a dollar sign"),
        ("a = params.input / 2 / 3", "the start of a string"),
        ("a = 2GB", "`2.GB`"),
        ("workflow {\ninclude { A } from './a'\n}", "at the top level"),
        ("input: val x", "directly inside a process"),
    ],
)
def test_the_hint_names_the_cause(text, shown):
    assert shown in failure(text).diagnostic.hint


@pytest.mark.parametrize("line", ["println a\n", "import a.B\n"])
def test_the_list_of_errors_is_bounded(line):
    assert len(failure(line * 500).diagnostics) == 100


def test_every_undefined_name_is_listed_in_reading_order():
    text = 'workflow { a() }\nprocess P {\ntag "$b"\nscript: "echo $PWD"\n}'
    assert [(each.name, each.details.kind, each.details.process) for each in failure(text).diagnostics] == [
        ("a", "function", None),
        ("b", "variable", None),
        ("PWD", "variable", "P"),
    ]
