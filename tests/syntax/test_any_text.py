"""Whatever the text, reading it ends with a tree or a clear refusal, after a linear amount of work."""

import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.any_text import FRAGMENTS, read_every_way

from teachflow.diagnostics import AbortError, Source
from teachflow.syntax import Known, parse_config, parse_script, resolve

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)
pieces = st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join)
PIPELINE = """params.n = 2
process P {
  input: tuple val(id), path(f)
  output: path("*.txt"), emit: texts
  script: "cat $f > ${id}.txt"
}
workflow {
  main: a = channel.of([1, 'x']).branch { v -> b: v[0] > 1 }
  publish: c = P(a.b)
}
output { c { path 'c' } }
"""
NESTED = {
    "parentheses": lambda n: "(" * n + "1" + ")" * n,
    "closures": lambda n: "[].each { " * n + "}" * n,
    "strings": lambda n: '"${' * n + "1" + '}"' * n,
    "signs": lambda n: "!" * n + "true",
    "ifs": lambda n: "if (true) " * n + "1",
    "types": lambda n: "def a: " + "List<" * n + "Path" + ">" * n,
}
CHAINS = {
    "calls": lambda n: "'a'" + ".trim()" * n,
    "terms": lambda n: "1" + " + 1" * n,
    "branches": lambda n: "if (true) 1\nelse " * n + "1",
}


def check(text):
    return resolve(parse_script(Source("cell", text)), Known())


@seeded
@given(st.text() | pieces)
def test_any_text(text):
    read_every_way(text)


@seeded
@given(st.integers(0, len(PIPELINE)), st.integers(0, 6), st.sampled_from(FRAGMENTS))
def test_a_pipeline_with_one_slip(position, removed, added):
    read_every_way(PIPELINE[:position] + added + PIPELINE[position + removed :])


@pytest.mark.parametrize("kind", NESTED)
def test_deep_nesting_is_refused(kind):
    assert check(NESTED[kind](50)) == ()
    with pytest.raises(AbortError, match="levels of nesting"):
        check(NESTED[kind](5_000))


def test_deep_config_is_refused():
    with pytest.raises(AbortError, match="levels of nesting"):
        parse_config(Source("config", "a {" * 5_000))


def test_the_nesting_limit_can_be_set(monkeypatch):
    monkeypatch.setenv("TEACHFLOW_MAX_NESTING", "10")
    with pytest.raises(AbortError, match="stops at 10 levels"):
        check(NESTED["parentheses"](11))


@pytest.mark.parametrize("kind", CHAINS)
def test_a_long_chain_works_and_an_endless_one_is_refused(kind):
    assert check(CHAINS[kind](1_500)) == ()
    with pytest.raises(AbortError, match="in one chain"):
        check(CHAINS[kind](3_000))


def calls_made(text):
    """Work is counted, not timed, so that a busy machine changes nothing."""
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    read_every_way(text)  # patterns compile on first use
    sys.setprofile(count)
    try:
        read_every_way(text)
    finally:
        sys.setprofile(None)
    return calls


@settings(seeded, max_examples=25)
@given(pieces)
def test_work_grows_in_step_with_the_text(piece):
    assert calls_made(piece * 120) < 5 * calls_made(piece * 30)


def test_work_grows_in_step_with_nesting():
    def nested(levels):
        return "f({ a -> " * levels + "}), 1\n" * levels

    assert calls_made(nested(40)) < 5 * calls_made(nested(10))
