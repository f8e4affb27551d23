"""What generating Python must not change: depth, names, positions and the time to start."""

import pytest
from support.running import run_script

from teachflow.interpreter.compiler import accumulators, generated

DEPTH = 40  # beyond what Python allows in one function


def printed(body, folder, before=""):
    result = run_script(f"{before}\nworkflow {{\n{body}\n}}", folder)
    assert result.error is None, result.error.render()
    return result.lines


def test_a_long_chain_of_branches_can_return_and_assign_from_any_depth(tmp_path):
    branches = " else ".join(f"if (n == {n}) {{ seen += {n}\n if (stop) return -seen }}" for n in range(300))
    function = f"def pick(n, stop) {{ def seen = 1000\n {branches}\n seen }}"
    assert printed("println([pick(3, true), pick(299, true), pick(299, false)])", tmp_path, function) == [
        "[-1003, -1299, 1299]"
    ]


def test_deeply_nested_catches(tmp_path):
    body = "try {\n" * DEPTH + "1 / 0\n" + "} catch (e: IOException) { println 'no' }\n" * (DEPTH - 1)
    assert printed(body + "} catch (e: Exception) { println e.message }", tmp_path) == ["Division by zero"]


def test_a_failed_assertion_shows_parts_at_any_depth(tmp_path):
    test = "".join(f"n == {n} ? 0 : " for n in range(DEPTH)) + "n - 77"
    error = run_script(f"workflow {{ [77].each {{ n -> assert {test} }} }}", tmp_path).error
    assert "n - 77 is 0" in error.diagnostic.hint


def test_deep_closures_share_a_variable(tmp_path):
    body = "def n = 0\n" + "[1].each { \n" * DEPTH + "n += it\n" + "}\n" * DEPTH + "println n"
    assert printed(f"[1].each {{ _x ->\n{body} }}", tmp_path) == ["1"]


@pytest.mark.parametrize("name", ["scope", "len", "located", "k0", "v1", "extra", "lines", "__builtins__"])
def test_the_names_of_generated_code_are_not_the_scripts(name, tmp_path):
    assert printed(f'[1].each {{ {name} -> println "${{{name} + 1}}" }}', tmp_path) == ["2"]
    assert run_script(f"workflow {{ println {name} }}", tmp_path).error is not None


def test_no_text_of_a_script_enters_the_python_source_and_unused_code_is_not_compiled(tmp_path, monkeypatch):
    sources, bytecode = [], generated._bytecode
    monkeypatch.setattr(generated, "_bytecode", lambda source: sources.append(source) or bytecode(source))
    unused = 'def unused(n) { n % 7 }\nprocess UNUSED {\nscript: "echo ${8 % 7}"\n}'
    body = "def zebra = [zebra: 'zebra\\'}{']\nprintln \"zebra ${zebra.zebra.size()}\""
    assert printed(body, tmp_path, unused) == ["zebra 8"]
    assert sources and not any("zebra" in source or "%" in source for source in sources)


def test_code_of_one_shape_keeps_its_own_positions(tmp_path):
    script = "workflow {\n[1].each { a -> 1 / a }\n[0].each { b -> 2 / b }\n}"
    assert run_script(script, tmp_path).error.diagnostic.span.text == "2 / b"


def test_one_place_sees_many_types(tmp_path):
    body = "println([1, 2147483647, 1L, 1.5, 1.5d, 'a', [0], 1.GB].collect { it + it })"
    assert printed(body, tmp_path) == ["[2, -2, 2, 3.0, 3.0, aa, [0, 0], 2 GB]"]


@pytest.mark.parametrize("step", ["all += n", "all = all + [n]"])
@pytest.mark.parametrize("place", ["%s", "[1].each { _once ->\n%s }"])
def test_a_list_that_only_its_variable_holds_grows_without_copies(step, place, tmp_path, monkeypatch):
    grown, add = [], accumulators.add_in_place
    monkeypatch.setattr(accumulators, "add_in_place", lambda *args: grown.append(1) or add(*args))
    body = f"def all = []\n(1..50).each {{ n -> {step} }}\nprintln(all.sum())"
    assert printed(place % body, tmp_path) == ["1275"]
    assert len(grown) >= 49


@pytest.mark.parametrize("closure", ["{ all -> all + 1 }", "{ all, word: String -> all + word }"])
def test_a_long_fold_shows_its_own_value_in_an_error(closure, tmp_path):
    error = run_script(f"workflow {{ (1..200).inject([7]) {closure} }}", tmp_path).error
    assert "[[7], 1]" in error.render()
