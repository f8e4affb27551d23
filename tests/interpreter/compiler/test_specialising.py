"""A function that is rewritten while it runs still does, and reports, what it did."""

import math

import pytest
from support.cases import CASES, check_case
from support.running import run_script

from teachflow.interpreter.compiler import generated, lines, specialising
from teachflow.values.model.events import MissingKey

OFTEN = 20_000


@pytest.fixture
def slow_steps(monkeypatch):
    """The operations that ran with neither a shortcut nor a direct call."""
    steps, perform = [], lines.Site.perform
    monkeypatch.setattr(
        lines.Site, "perform", lambda site, *args: steps.append(site.operation) or perform(site, *args)
    )
    return steps


def run_body(body, folder, before=""):
    return run_script(f"{before}\nworkflow {{\n{body}\n}}", folder)


@pytest.mark.parametrize(
    "case", [case for case in CASES if not case.file.startswith("process")], ids=lambda case: case.id
)
def test_a_case_passes_when_specialised_at_once(case, tmp_path, monkeypatch):
    monkeypatch.setattr(generated, "PATIENCE", 0)
    check_case(case, tmp_path)


@pytest.mark.parametrize(
    "loop", ["println((1..%d).sum { n -> %s })", "channel.of(1..%d).map { n -> %s }.sum().view()"]
)
def test_a_closure_that_is_already_running_takes_the_shortcuts(loop, tmp_path, slow_steps):
    result = run_body("def step = 3\n" + loop % (OFTEN, "n % 7 * step"), tmp_path)
    assert result.lines == [str(sum(n % 7 * 3 for n in range(1, OFTEN + 1)))]
    assert 0 < len(slow_steps) < OFTEN / 5


@pytest.mark.parametrize(
    "term",
    [
        "[n, 1.5, 2L][n % 3] + 1",
        "n * 1000003 % 9",
        "[a: 1][n % 2 ? 'a' : 'b'] ?: 0",
        "(n < 9000 ? n : 0.5) + 1",
    ],
)
def test_a_shortcut_that_keeps_missing_is_given_up(term, tmp_path, slow_steps, monkeypatch):
    monkeypatch.setattr(specialising, "_BEARABLE_SLOW_LINES_PER_S", 0)
    body = f"println((1..{5 * OFTEN}).sum {{ n -> {term} }})"
    printed = run_body(body, tmp_path).lines
    assert len(slow_steps) < 2 * OFTEN
    monkeypatch.setattr(generated, "PATIENCE", math.inf)
    assert printed == run_body(body, tmp_path).lines


@pytest.mark.parametrize(
    "body",
    [
        f"def read = 'A' * 120\n(1..{OFTEN}).each {{ n -> read{' + read' * 12} }}",
        f"(1..1000).collect {{ k -> {{ n -> n * k }} }}.each {{ f -> (1..{OFTEN // 1000}).each(f) }}",
        f"(['ACGT'] * {OFTEN})*.size()",
    ],
    ids=["many misses in a row", "many closures", "a spread"],
)
def test_no_loop_stays_slow(body, tmp_path, slow_steps, monkeypatch):
    monkeypatch.setattr(specialising, "_BEARABLE_SLOW_LINES_PER_S", 0)
    assert run_body(body, tmp_path).error is None
    assert len(slow_steps) < OFTEN / 2


def test_a_miss_repeats_no_change(tmp_path, monkeypatch):
    monkeypatch.setattr(specialising, "_BEARABLE_SLOW_LINES_PER_S", math.inf)
    body = f"""def seen = []; def count = 0
        (1..{OFTEN}).each {{ n ->
            seen << n + 1
            count += 1
            def wrapped = n * 1000000 + count
        }}
        println([seen.size(), count, seen[-1]])"""
    assert run_body(body, tmp_path).lines == [f"[{OFTEN}, {OFTEN}, {OFTEN + 1}]"]


@pytest.mark.parametrize(
    ("step", "code", "place"),
    [
        ("n + 5 % (n - last)", "division-by-zero", "5 % (n - last)"),
        ("(n < last ? [size: 1] : null).size + 1", "null-receiver", "(n < last ? [size: 1] : null).size"),
        ("'abc'[0..(n < last ? 1 : null)].size()", "illegal-argument", "0..(n < last ? 1 : null)"),
    ],
)
def test_a_late_error_has_its_place(step, code, place, tmp_path):
    error = run_body(f"def last = {OFTEN}\n(1..last).each {{ n -> {step} }}", tmp_path).error
    assert (error.diagnostic.code, error.diagnostic.span.text) == (code, place)


def test_an_older_version_that_is_still_running_keeps_its_places(tmp_path):
    function = f"def outer(n) {{\n if (n) return n + 1\n (1..{OFTEN}).each {{ k -> outer(k) }}\n 7 % n\n}}"
    assert run_body("outer(0)", tmp_path, function).error.diagnostic.span.text == "7 % n"


def test_a_late_event_has_its_place(tmp_path):
    result = run_body(f"(1..{OFTEN}).each {{ n -> (n < {OFTEN} ? [id: 1] : [di: 1]).id }}", tmp_path)
    [(_, span)] = result.trace.placed_events(MissingKey)
    assert span.text.endswith(".id")


def test_a_script_catches_what_a_shortcut_missed(tmp_path):
    step = "try { 1 % (n % 1000) < 0 }\ncatch (e: ArithmeticException) { true }"
    body = f"println((0..<{OFTEN}).count {{ n ->\n{step} }})"
    assert run_body(body, tmp_path).lines == [str(OFTEN // 1000)]


def test_deep_branches_can_be_specialised(tmp_path):
    body = "try { if (n + 1 > 0) {\n" * 20 + "n * 2\n" + "} } catch (e: Exception) { 0 }\n" * 20
    assert run_body(f"println((1..{OFTEN}).sum {{ n ->\n{body} }})", tmp_path).lines == [
        str(OFTEN * (OFTEN + 1))
    ]


def test_a_variable_may_have_the_name_of_a_class(tmp_path):
    body = f"def Math = 'abc'\nprintln((1..{OFTEN}).sum {{ n -> Math.size() }})"
    assert run_body(body, tmp_path).lines == [str(3 * OFTEN)]
