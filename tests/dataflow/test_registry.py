"""Every operator's example runs, and its help tells the truth about it."""

import inspect
import subprocess
import sys
from pathlib import Path

import pytest
from support.flows import check_lineage
from support.running import run_script

from teachflow.dataflow.reference import reference_page
from teachflow.dataflow.registry import all_factories, all_operators, operator_info

UNITS = [*all_factories(), *all_operators()]
each_unit = pytest.mark.parametrize("unit", UNITS, ids=lambda unit: unit.name)


@pytest.fixture(autouse=True)
def watch_quickly(monkeypatch):
    monkeypatch.setenv("NXF_DIRWATCHER_INTERVAL", "10ms")


@each_unit
def test_the_example_prints_its_output(unit, tmp_path):
    result = run_script(unit.example.script, tmp_path, files=unit.example.files)
    assert result.error is None, result.error.render()
    assert result.lines == unit.example.output.splitlines()
    check_lineage(result.trace)


@each_unit
def test_the_example_gives_the_same_items_in_any_legal_order(unit, tmp_path):
    result = run_script(unit.example.script, tmp_path, files=unit.example.files, seed=3)
    expected = unit.example.output.splitlines()
    assert (result.lines == expected) if unit.order != "lost" else (sorted(result.lines) == sorted(expected))


@pytest.mark.parametrize("unit", [u for u in UNITS if u.returns != "nothing"], ids=lambda unit: unit.name)
def test_the_result_is_of_the_stated_kind_and_order(unit, tmp_path):
    trace = run_script(unit.example.script, tmp_path, files=unit.example.files).trace
    node = next(node for node in trace.nodes if unit.name in (node.name, node.kind))
    assert (len(node.outputs) > 1) == (unit.returns == "several")
    assert node.outputs[0].is_value == (unit.returns == "value")
    assert node.outputs[0].ordered == (unit.order != "lost")


@each_unit
def test_the_signatures_name_the_parameters_of_the_behaviour(unit):
    named = {part.strip("[").partition(":")[0] for form in unit.takes for part in form.split(", ") if part}
    assert named == set(inspect.signature(unit.wire).parameters) - {"call"}
    assert unit.summary.endswith(".")


def test_an_unknown_name_has_no_information():
    assert operator_info("mapp") is None


def test_listing_the_names_imports_no_operator():
    code = "import sys, teachflow.dataflow.registry; print([m for m in sys.modules if 'flow.operators' in m])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_the_reference_page_is_current():
    page = Path(__file__).parents[2] / "docs" / "operators.md"
    assert page.read_text(encoding="utf-8") == reference_page()
