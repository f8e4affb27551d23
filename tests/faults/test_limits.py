"""Runaway cells, in a kernel that has 4 GB of addresses and the limits that a learner gets."""

import re
from pathlib import Path

import pytest
from support.command import teachflow
from support.faults import assert_no_fault_of_ours, process, under_ulimit
from support.kernel import eventually, started_kernel

from teachflow.diagnostics import limits

pytestmark = pytest.mark.xdist_group("faults-limits")

LIMITS = [each for each in vars(limits).values() if isinstance(each, limits.Limit)]
RUNAWAYS = [
    ("NESTING", "[" * 5000 + "]" * 5000),
    ("NESTING", "channel.of(1)" + ".map { n -> n }" * 5000),
    ("NESTING", "workflow again { again() }\nworkflow { again() }"),
    ("RECURSION", "def deeper(n) { deeper(n + 1) }\ndeeper(1)"),
    ("RECURSION", "def wider(n) { [n].collect { m -> wider(m + 1) } }\nwider(1)"),
    ("RECURSION", "def f = null\nf = { n -> f.call(n + 1) }\nf.call(1)"),
    ("ITEMS", "channel.of(1..1e9).view()"),
    ("ITEMS", "channel.fromList(1..1000000000)"),
    ("ITEMS", "channel.of(1..10000).combine(channel.of(1..10000))"),
    ("COLLECTION", "(1..100).inject([1]) { list, _n -> list + list }"),
    ("COLLECTION", "(1..2000000000).collect { n -> n }"),
    ("COLLECTION", "(1..20).toList().permutations()"),
    ("STRING", "(1..100).inject('a') { text, _n -> text + text }"),
    ("STRING", '(1..100).inject("a") { text, _n -> "$text$text" }'),
    ("STRING", "'a'.padLeft(2000000000)"),
    ("STRING", "'a' * 2000000000"),
    ("STRING", "file('huge.nf').text"),
    ("STRING", "channel.fromPath('huge.nf').splitCsv()"),
    ("DIGITS", "2 ** 1000000000"),
    ("TASKS", process("true") + "workflow { P(channel.of(1..1000000)) }"),
    ("CELL_LINES", "(1..2000000000).each { _n -> println 'a' * 10000 }"),
]


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("capped")
    with (folder / "huge.nf").open("wb") as sparse:
        sparse.truncate(20 * 2**30)
    with started_kernel(folder, through=under_ulimit(f"-v {4 * 2**20}")) as started:
        started.run("%%channel kept\nchannel.of(1, 2)")
        yield started
    (folder / "huge.nf").unlink()


def size_of(reply):
    return len(str(reply.outputs))


def test_the_dag_is_drawn_under_the_cap(kernel):
    assert_no_fault_of_ours(kernel.run("%dag"))
    drawn = kernel.python(
        "__import__('teachflow.views.dag.layout').views.dag.layout.lay_out('digraph { a -> b }')"
    )
    assert drawn.startswith("<svg")


@pytest.mark.parametrize(("limit", "cell"), RUNAWAYS, ids=[f"{name} {cell[:30]}" for name, cell in RUNAWAYS])
def test_a_runaway_is_refused_by_name(kernel, limit, cell):
    reply = kernel.attempt(cell)
    assert_no_fault_of_ours(reply)
    assert "teachflow stops at" in reply.error
    assert f"raise TEACHFLOW_MAX_{limit}" in reply.error
    assert size_of(reply) < 500_000
    assert kernel.run("kept.sum().view()").stdout == "3\n"


def test_values_that_together_fill_the_memory_are_refused_and_let_go(kernel):
    reply = kernel.attempt("channel.of(1..100000).map { n -> 'a' * (20000000 + n) }")
    assert_no_fault_of_ours(reply)
    assert "memory" in reply.error
    assert kernel.run("channel.of(1..50).map { n -> 'a' * (20000000 + n) }.count().view()").stdout == "50\n"


def test_memory_has_a_limit_where_the_system_sets_none(tmp_path):
    with started_kernel(tmp_path, TEACHFLOW_MAX_MEMORY="300") as kernel:
        error = kernel.attempt("channel.of(1..300).map { n -> 'a' * (10000000 + n) }").error
    assert "teachflow stops at 300 MB of memory" in error


def test_a_limit_is_adjusted_in_a_live_kernel(kernel):
    cell = "def down(n) { n ? down(n - 1) : 'ground' }\ndown(1100)"
    assert "1,000 nested calls" in kernel.attempt(cell).error
    try:
        assert kernel.run(f"%env TEACHFLOW_MAX_RECURSION=1200\n{cell}").shown == "ground"
    finally:
        kernel.run("%env TEACHFLOW_MAX_RECURSION=1000")


@pytest.mark.parametrize("step", ["on(n + 1)", "[n].collect { m -> on(m + 1) }"])
def test_a_limit_raised_beyond_the_stack_does_not_crash(tmp_path, step):
    (tmp_path / "main.nf").write_text(f"def on(n) {{ {step} }}\nworkflow {{ on(1) }}", encoding="utf-8")
    done = teachflow(tmp_path, "run", "main.nf", TEACHFLOW_MAX_RECURSION="99999999999")
    assert done.returncode == 1
    assert "nested" in done.stdout


@pytest.mark.parametrize(
    "cell",
    [
        "error('a' * 50000000)",
        "(1..100).inject([1]) { list, _n -> [list, list] }",
        "!yes | head -c 50000000",
        process("yes | head -c 50000000", directives="debug true") + "workflow { P(1) }",
        process("yes | head -c 50000000 >&2; exit 1") + "workflow { P(1) }",
    ],
)
def test_a_flood_does_not_fill_the_page(kernel, cell):
    reply = kernel.attempt(cell)
    assert_no_fault_of_ours(reply)
    assert 0 < size_of(reply) < 500_000


def test_data_is_not_read_as_a_script(kernel):
    assert "too large to be a script" in kernel.attempt("include { P } from './huge.nf'").error


def test_an_endless_channel_runs_until_it_is_interrupted(kernel):
    request = kernel.send("channel.interval('1ms').subscribe { n -> if (n == 20) { file('on').text = '' } }")
    eventually((kernel.folder / "on").exists)
    kernel.manager.interrupt_kernel()
    assert kernel.collect(request).error == "Interrupted."


def test_the_manual_gives_each_limit_with_its_default():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
    listed = re.findall(r"\| ([\d,]+) \| `(TEACHFLOW_MAX_\w+)` \|", page)
    assert sorted(listed) == sorted((f"{each.default:,}", each.variable) for each in LIMITS)
