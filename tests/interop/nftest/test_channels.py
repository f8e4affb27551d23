"""Each expected value here is what nf-test 0.9.5 gave for the same code, on Nextflow 26.04.6."""

import json
from pathlib import Path

import pytest

EMITS = "workflow GIVEN {\ntake:\nitems\nmain:\nsame = items\nemit:\nsame\n}"


@pytest.fixture
def snapshot_of(nf_test):
    def run(items, subject="snapshot(workflow.out.same)", *flags):
        body = f"""when {{ workflow {{ '''input[0] = channel.of({items})''' }} }}
        then {{ assert {subject}.match() }}"""
        return nf_test("workflow", body, *flags, head='workflow "GIVEN"', files={"main.nf": EMITS})

    return run


def stored():
    """On one line, with the keys and the numbers as they are written."""
    text = Path("tests/main.nf.test.snap").read_text(encoding="utf-8")
    return json.dumps(json.loads(text, parse_float=str)["sees"]["content"][0], ensure_ascii=False)


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ("10, 9, -1, 100", "[-1, 9, 10, 100]"),
        ("'b', 'B', '10', '9', 'ｚ', '😀'", '["10", "9", "B", "b", "😀", "ｚ"]'),  # noqa: RUF001
        ("[z: 1, a: 'q'], [z: 2, a: 'Q']", '[{"a": "Q", "z": 2}, {"a": "q", "z": 1}]'),
        (
            "[[z: 1, a: 'a'], 'x'], [[z: 0, a: 'b'], 'y']",
            '[[{"z": 0, "a": "b"}, "y"], [{"z": 1, "a": "a"}, "x"]]',
        ),
        ("[[id: 's1'], 1], [[id: 's1_b'], 3]", '[[{"id": "s1_b"}, 3], [{"id": "s1"}, 1]]'),
        (
            "[z: [y: 1, b: [[d: 1, c: 2], [[f: 1, e: 2]]]], a: 1]",
            '[{"a": 1, "z": {"b": [{"c": 2, "d": 1}, [{"f": 1, "e": 2}]], "y": 1}}]',
        ),
        ("['b', null], ['a', [k: null]]", '[["a", {"k": null}], ["b", null]]'),
        ("[[3, 1] as Set, 1..3, [2: 'b', 1: 'a']]", '[[[3, 1], [1, 2, 3], {"2": "b", "1": "a"}]]'),
        ("[1e10d, 1.5f, 1.50]", '[["1.0E+10", "1.5", "1.50"]]'),
        (
            "[groupKey('a', 2), 2.GB]",
            '[[{"groupSize": 2, "groupTarget": "a"},'
            ' {"bytes": 2147483648, "giga": 2, "kilo": 2097152, "mega": 2048}]]',
        ),
    ],
)
def test_the_order_of_items_and_keys(snapshot_of, items, expected):
    status, printed = snapshot_of(items)
    assert (status, stored()) == (0, expected)
    assert "Warning" not in printed


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ("2.5, 0.1", '["2.5", "0.1"]'),
        ("30000000000, 20000000000", "[30000000000, 20000000000]"),
        ("true, false, true", "[true, false, true]"),
        ("'b', 2, 'a', 1", '["b", 2, "a", 1]'),
        ("[['b'], 1], [['a'], 2]", '[[["b"], 1], [["a"], 2]]'),
    ],
)
def test_what_nf_test_cannot_compare_stays_in_arrival_order(snapshot_of, items, expected):
    status, printed = snapshot_of(items)
    assert (status, stored()) == (0, expected)
    assert printed.count("Cannot sort channel") == printed.count("Cannot sort channel `same`") == 1


@pytest.mark.parametrize(
    ("items", "cause"),
    [("[null, 2], [null, 1]", "null"), ("[1], [1, 2]", "shape"), ("'/no/b/x', '/no/a/x'", "named `x`")],
)
def test_what_stops_nf_test_fails_with_the_cause(snapshot_of, items, cause):
    status, printed = snapshot_of(items)
    assert status == 1
    assert cause in printed
    assert "autoSort false" in printed


def test_the_whole_workflow(snapshot_of):
    snapshot_of("2, 1", "snapshot(workflow)")
    assert stored() == (
        '{"success": true, "exitStatus": 0, "errorMessage": null, "errorReport": null, "failed": false,'
        ' "trace": {"tasksCount": 0, "tasksFailed": 0, "tasksSucceeded": 0}, "stdout": [], "stderr": [],'
        ' "out": {"0": [1, 2], "same": [1, 2]}, "name": "workflow"}'
    )


def test_a_snapshot_with_keys_in_another_order_fails_until_it_is_updated(snapshot_of):
    items, subject = "[[z: 1, a: 2], 'x']", "snapshot(workflow.out.same)"
    Path("tests").mkdir()
    old = {"sees": {"content": [[[{"a": 2, "z": 1}, "x"]]]}}
    Path("tests/main.nf.test.snap").write_text(json.dumps(old), encoding="utf-8")
    status, printed = snapshot_of(items)
    assert status == 1
    assert "Only the order" in printed
    assert snapshot_of(items, subject, "--update-snapshot")[0] == 0
    assert snapshot_of(items, subject, "--ci")[0] == 0


def test_a_failed_task_gives_nextflows_status_and_no_channels(nf_test):
    files = {"main.nf": 'process FAIL {\nscript:\n"exit 3"\n}'}

    def printed(check):
        return nf_test("process", f"then {{ assert {check} }}", head='process "FAIL"', files=files)[1]

    assert "PASSED" in printed("process.exitStatus == 1")
    assert "Process has no output channels" in printed("process.out")
    assert "Assertion failed" in printed("process.success")


def test_a_function_keeps_its_keys_in_order(nf_test):
    files = {"main.nf": "def describe() { [zone: 1, area: 2] }"}
    body = "then { assert snapshot(function.result).match()\nsnapshot(function) }"
    _, printed = nf_test("function", body, head='function "describe"', files=files)
    assert stored() == '{"zone": 1, "area": 2}'
    assert "cannot make a snapshot of `function` itself" in printed


def test_a_setting_of_the_suite_warns_inside_a_test(nf_test):
    body = 'process "SIGHT"\nwhen { process { "input[0] = 1" } }\nthen { assert process.success }'
    status, printed = nf_test("process", body)
    assert status == 0
    assert "nf-test accepts `process` only above the tests" in printed
